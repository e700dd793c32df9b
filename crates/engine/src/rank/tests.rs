use std::collections::HashSet;
use std::ops::ControlFlow;

use tengen_board::Color::{Black, White};
use tengen_board::{Move, Size};
use tengen_game::Game;

use super::*;
use crate::{Choice, Decision, Engine, Settings, Task};

fn engine(game: &Game, rank: &str, threads: usize, seed: u64) -> Engine {
    let (rank, seed) = (Some(rank.parse().unwrap()), Some(seed));
    Engine::new(game.clone(), Settings { rank, threads, seed, ..Settings::default() }).unwrap()
}

fn choice(engine: &mut Engine) -> Choice {
    engine.think(&Task::new(Black).advice(), |_| ControlFlow::Continue(()))
}

fn empty() -> Game {
    Game::new(Size::square(9).unwrap())
}

/// How many of 40 seeds answer White's `stone` with `answer`.
fn answers(diagram: &str, stone: &str, rank: &str, answer: &str) -> usize {
    let mut game = Game::from_board(&diagram.parse().unwrap()).unwrap();
    let [stone, answer] = [stone, answer].map(|text| game.size().parse_vertex(text).unwrap());
    game.play(White, stone).unwrap();
    let plays = |&seed: &u64| engine(&game, rank, 1, seed).play(Black) == Decision::Move(answer);
    (0..40).filter(plays).count()
}

#[test]
fn ranks_are_read_as_people_write_them() {
    for (text, name) in [("25k", "25k"), ("1 kyu", "1k"), ("1D", "1d"), ("9dan", "9d")] {
        assert_eq!(text.parse::<Rank>().unwrap().to_string(), name);
    }
    for text in ["", "k", "8", "0k", "26k", "0d", "10d", "1p", "-1k", "999k", "8級", "级"] {
        assert!(text.parse::<Rank>().is_err(), "{text}");
    }
    assert_eq!(Rank::dan(2).above(Rank::kyu(2)), 3);
    assert_eq!(
        [i32::MIN, 1, i32::MAX].map(|by| Rank::kyu(1).raised(by).to_string()),
        ["25k", "1d", "9d"]
    );
}

#[test]
fn every_refusal_of_a_rank_names_the_strongest() {
    let settings = Settings { rank: Some(Rank::STRONGEST.raised(1)), ..Settings::default() };
    for error in [Engine::new(empty(), settings).err(), "10d".parse::<Rank>().err()] {
        let message = error.unwrap().to_string();
        assert!(message.contains(&format!("from 25k to {}", Rank::STRONGEST)), "{message}");
    }
}

#[test]
fn each_rank_sees_more_than_the_one_below() {
    for steps in 0..Rank::STRONGEST.above(Rank::WEAKEST) {
        let [low, high] = [steps, steps + 1].map(|steps| Rank::WEAKEST.raised(steps).skill());
        assert!(
            low != high && low.visits <= high.visits && low.awareness <= high.awareness,
            "{low:?}"
        );
    }
    assert!(
        (1..10)
            .map(|level| Rank::of_level(level).unwrap())
            .is_sorted_by(|a, b| a.is_some() && a < b)
    );
    assert!((1..=10).all(|level| Rank::level_of(Rank::of_level(level).unwrap()) == level));
    assert!(
        Rank::of_level(10) == Ok(None) && Rank::of_level(0).is_err() && Rank::of_level(11).is_err()
    );
}

#[test]
fn the_weakest_rank_answers_a_plain_atari_most_of_the_time() {
    // White plays D5, and Black's two stones have only E3 left.
    let diagram = "
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . O . . . .
        . . . . X O . . .
        . . . O X O . . .
        . . . . . . . . .
        . . X . . . X . .
        . . . . . . . . .";
    assert!((28..40).contains(&answers(diagram, "D5", "25k", "E3")));
}

#[test]
fn only_a_beginner_runs_a_lost_ladder() {
    // White plays E6, and running at D5 only leads to the edge.
    let diagram = "
        . . . . . . . . .
        . . . . . . . . .
        . . . O . . . X .
        . . O X . . . . .
        . . O . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .";
    assert!(answers(diagram, "E6", "25k", "D5") > 0);

    let mut game = Game::from_board(&diagram.parse().unwrap()).unwrap();
    let [atari, run] = ["E6", "D5"].map(|text| game.size().parse_vertex(text).unwrap());
    game.play(White, atari).unwrap();
    let analysis = choice(&mut engine(&game, "25k", 1, 0)).analysis;
    let runs = |skill: Skill| {
        (0..20_000).filter(|&seed| pick(skill, &game, &analysis, seed) == run.point()).count()
    };
    let [beginner, last_to_run, first_to_read] = [25, 16, 15].map(|kyu| Rank::kyu(kyu).skill());
    let counts = [beginner, last_to_run, first_to_read].map(runs);
    assert!(matches!(counts, [14_900..15_900, 6_050..6_850, 0]), "{counts:?}");
    // It is the reading that keeps 15k from running, and not its awareness.
    assert!(runs(Skill { reads_ladders: false, ..first_to_read }) > 0);
}

#[test]
fn a_rank_follows_its_opponent_round_the_board() {
    for rank in ["20k", "5k"] {
        let mut engine = engine(&Game::new(Size::STANDARD), rank, 1, 3);
        (0..160).for_each(|_| _ = engine.play(engine.game().to_move()));
        let size = Size::STANDARD;
        let stones: Vec<_> = engine.game().turns().iter().filter_map(|it| it.mv.point()).collect();
        let far = stones.windows(2).filter(|pair| size.distance(pair[0], pair[1]) > 4).count();
        assert!((15..45).contains(&far), "{rank}: {far}");
    }
}

#[test]
fn only_a_weak_rank_connects_into_a_shortage_of_liberties() {
    // White plays B2. If Black connects at D2, F1 captures all four stones.
    let diagram = "
        . . . . . . . . .
        . . . . . . X . .
        . . X . . . . . .
        . . . . . . . . .
        . . . . . . X . .
        . . . . . . . . .
        . . O O O O . . .
        . . X . X X O . .
        . . O O O . . . .";
    assert!(answers(diagram, "B2", "20k", "D2") > 0);
    assert_eq!(answers(diagram, "B2", "9k", "D2"), 0);
}

#[test]
fn weak_moves_vary_and_are_likelier_than_random_ones() {
    let choices: Vec<_> =
        (0..30).map(|seed| choice(&mut engine(&empty(), "15k", 1, seed))).collect();
    let played = choices.iter().map(|Choice { decision, analysis }| {
        analysis.candidates.iter().find(|c| Decision::Move(c.mv) == *decision).unwrap()
    });
    assert!(played.clone().map(|c| c.mv).collect::<HashSet<_>>().len() >= 10);
    let mean_prior = played.map(|c| c.prior).sum::<f32>() / 30.0;
    assert!(mean_prior > 2.0 / 81.0, "{mean_prior}");
}

#[test]
fn a_rank_plays_alike_whatever_the_cores_and_earlier_analysis() {
    for rank in ["20k", "4d"] {
        let alone = choice(&mut engine(&empty(), rank, 1, 5));
        let mut helped = engine(&empty(), rank, 4, 5);
        helped.settings_mut().analysis_playouts = Some(300);
        assert_eq!(helped.analyze(&Task::new(Black), |_| ControlFlow::Continue(())).visits, 300);
        let helped = choice(&mut helped);
        assert_eq!(helped.decision, alone.decision);
        assert_eq!(helped.analysis.candidates, alone.analysis.candidates);
    }
}

#[test]
fn the_weakest_rank_plays_a_game_to_its_end_and_leaves_its_eyes_alone() {
    for seed in 0..3 {
        let mut engine = engine(&Game::new(Size::square(7).unwrap()), "25k", 1, seed);
        engine.settings_mut().resign = false;
        while engine.game().passes() < 2 {
            let (board, color) = (engine.game().board().clone(), engine.game().to_move());
            if let Decision::Move(Move::Play(point)) = engine.play(color) {
                let life = board.unconditional_life();
                let is_wall = |it| board.stone(it) == Some(color) && life[it].is_some();
                assert!(!board.size().neighbours(point).all(is_wall), "{board:?}");
            }
            assert!(engine.game().turns().len() < 100);
        }
        assert!(engine.verdict().is_finished());
    }
}
