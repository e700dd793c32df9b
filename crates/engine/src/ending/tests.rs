use std::ops::ControlFlow;

use tengen_board::Color::{Black, White};
use tengen_board::{Point, Size};
use tengen_game::{Game, Rules};

use super::*;
use crate::{Engine, Job, Network, Settings, Status, Task};

const PASS: Decision = Decision::Move(Move::Pass);

/// Territory is 13 to 8 and area 28 to 21.
const FINISHED: &str = "
    . X . X O . O
    X X X X O O O
    . . . X O . .
    . . . X O . .
    . . . X O . .
    X X X X O O O
    . X . X O . O";

const DAME_LEFT: &str = "
    . X . X O . O
    X X X X O O O
    . . X . O . .
    . . X . O . .
    . O X . O . .
    X X X X O O O
    . X . X O . O";

/// An amount of search, and what it is done with.
#[derive(Clone, Copy, Debug)]
enum Effort {
    Playouts(u64),
    Visits(u64),
}

const LEAST: [Effort; 2] = [Effort::Playouts(1), Effort::Visits(1)];
const AMPLE: [Effort; 2] = [Effort::Playouts(500), Effort::Visits(100)];

fn any_effort() -> impl Iterator<Item = Effort> {
    LEAST.into_iter().chain(AMPLE)
}

fn engine_for(game: Game, effort: Effort) -> Engine {
    let (network, playouts) = match effort {
        Effort::Playouts(playouts) => (None, Some(playouts)),
        Effort::Visits(visits) => (Some(Network::builtin()), Some(visits)),
    };
    let settings = Settings { threads: 1, network, playouts, seed: Some(1), ..Settings::default() };
    Engine::new(game, settings).unwrap()
}

fn engine(diagram: &str, rules: Rules, komi: f32, effort: Effort) -> Engine {
    let mut game = Game::from_board(&diagram.parse().unwrap()).unwrap();
    game.set_rules(rules);
    game.set_komi(komi).unwrap();
    engine_for(game, effort)
}

/// How many stones `color` plays before passing, while the opponent only passes.
fn stones_before_passing(engine: &mut Engine, task: &Task) -> usize {
    let passes = |_: &usize| {
        engine.game_mut().play(task.color.opponent(), Move::Pass).unwrap();
        engine.think(task, |_| ControlFlow::Continue(())).decision == PASS
    };
    (0..60).find(passes).expect("the engine never passed")
}

fn has_dead_stones(engine: &mut Engine) -> bool {
    let verdict = engine.verdict();
    engine.game().size().points().any(|point| verdict.status(point) == Some(Status::Dead))
}

#[test]
fn a_finished_game_is_passed_at_any_strength_and_any_score() {
    for rules in [Rules::JAPANESE, Rules::CHINESE, Rules::TROMP_TAYLOR, Rules::STONE_SCORING] {
        let cases = [(4.5, LEAST), (4.5, AMPLE), (-30.0, AMPLE), (5.0, AMPLE), (20.5, LEAST)];
        for (komi, effort) in cases.into_iter().flat_map(|(komi, all)| all.map(|one| (komi, one))) {
            let mut engine = engine(FINISHED, rules, komi, effort);
            engine.settings_mut().resign = false;
            assert_eq!(engine.play(Black), PASS, "{rules}, komi {komi}, {effort:?}");
            assert_eq!(engine.play(White), PASS, "{rules}, komi {komi}, {effort:?}");
        }
    }
}

#[test]
fn dame_are_filled_where_they_may_count() {
    for effort in any_effort() {
        for (rules, unknown, stones) in
            [(Rules::JAPANESE, false, 0), (Rules::CHINESE, false, 3), (Rules::JAPANESE, true, 3)]
        {
            let mut engine = engine(DAME_LEFT, rules, -10.5, effort);
            engine.settings_mut().rules_unknown = unknown;
            assert_eq!(stones_before_passing(&mut engine, &Task::new(Black)), stones, "{rules}");
            assert!(has_dead_stones(&mut engine));
        }
    }
}

#[test]
fn clean_up_captures_even_a_group_with_an_eye() {
    let diagram = "
        . X . X O . O
        X X X X O O O
        . . . X O . .
        X X X X X O .
        O O O O X O .
        O . . O X O O
        O . O O X O .";
    for effort in any_effort() {
        let mut engine =
            engine(&diagram.replacen("O . . O", "O X . O", 1), Rules::CHINESE, 0.5, effort);
        assert!(has_dead_stones(&mut engine));
        stones_before_passing(&mut engine, &Task::new(Black).clean_up());
        assert_eq!(engine.game().prisoners(Black), 9);
    }
}

#[test]
fn a_bent_four_is_played_out_under_area_rules_alone() {
    let diagram = "
        . X . X X O .
        X X X X X O O
        X X X X X O .
        O O X X X O O
        . O X X X O .
        X O O O X O O
        X X . O X O .";
    for (rules, prisoners) in [(Rules::JAPANESE, 0), (Rules::CHINESE, 7)] {
        for effort in AMPLE {
            let mut engine = engine(diagram, rules, 0.5, effort);
            stones_before_passing(&mut engine, &Task::new(Black));
            assert_eq!(engine.game().prisoners(Black), prisoners, "{rules}, {effort:?}");
        }
    }
}

#[test]
fn an_opening_pass_is_answered_with_a_stone() {
    for (handicap, effort) in [2, 2, 5, 5].into_iter().zip(any_effort()) {
        let mut game = Game::new(Size::square(13).unwrap());
        game.place_fixed_handicap(handicap).unwrap();
        game.play(White, Move::Pass).unwrap();
        assert!(matches!(engine_for(game, effort).play(Black), Decision::Move(Move::Play(_))));
    }
}

#[test]
fn a_hopeless_game_is_resigned_but_not_a_drawn_or_a_close_one() {
    for effort in AMPLE {
        let resigns = |komi, unknown| {
            let mut engine = engine(FINISHED, Rules::CHINESE, komi, effort);
            engine.settings_mut().rules_unknown = unknown;
            (0..4).any(|_| {
                let decision = engine.play(White);
                engine.game_mut().undo();
                decision == Decision::Resign
            })
        };
        assert!(resigns(3.5, false) && resigns(0.5, true));
        assert!(!resigns(7.0, false) && !resigns(6.5, false));
        // White is only a point and a half behind on territory.
        assert!(!resigns(3.5, true));
    }
}

#[test]
fn white_plays_on_at_the_start_of_a_handicap_game() {
    let mut game = Game::new(Size::square(9).unwrap());
    game.place_fixed_handicap(6).unwrap();
    for effort in AMPLE {
        let mut engine = engine_for(game.clone(), effort);
        for _ in 0..8 {
            assert!(matches!(engine.play(White), Decision::Move(Move::Play(_))));
            engine.play(Black);
        }
    }
}

/// `FINISHED` after two handicap stones, with no rules stated. Black leads by 5 less the komi under
/// Chinese and Japanese rules, and by 7 less the komi without compensation.
fn unstated_handicap_game(komi: f32) -> Game {
    let board: tengen_board::Board = FINISHED.parse().unwrap();
    let stones = |color| -> Vec<Point> {
        board.size().points().filter(|&point| board.stone(point) == Some(color)).collect()
    };
    let (black, white) = (stones(Black), stones(White));
    let mut game = Game::new(board.size());
    game.set_komi(komi).unwrap();
    game.place_free_handicap(&black[..2]).unwrap();
    for turn in 0..black.len() {
        game.play(White, white.get(turn).map_or(Move::Pass, |&it| it.into())).unwrap();
        game.play(Black, black.get(turn + 2).map_or(Move::Pass, |&it| it.into())).unwrap();
    }
    game
}

#[test]
fn without_stated_rules_a_game_is_resigned_only_if_it_is_lost_with_and_without_compensation() {
    for effort in AMPLE {
        let resigns = |komi, is_stated| {
            let mut game = unstated_handicap_game(komi);
            while game.passes() > 0 {
                game.undo();
            }
            if is_stated {
                game.set_rules(Rules::CHINESE);
            }
            let mut engine = engine_for(game, effort);
            assert_eq!(engine.verdict().count().lead(Black), 5.0 - komi);
            (0..4).any(|_| {
                let decision = engine.play(Black);
                engine.game_mut().undo();
                decision == Decision::Resign
            })
        };
        // Without compensation Black is only a point and a half behind.
        assert!(resigns(8.5, true) && !resigns(8.5, false));
        assert!(resigns(12.5, false));
    }
}

/// A clock on which each deadline has either passed already or never will.
fn time_left(is_usual_missed: bool, is_last_missed: bool, is_running_out: bool) -> TimeLeft {
    TimeLeft {
        usual: Deadline::when(move || is_usual_missed),
        last: Deadline::when(move || is_last_missed),
        duration: std::time::Duration::ZERO,
        is_running_out,
    }
}

/// What the engine decides for `color` after an ample search, if that leaves only so much time.
fn decide_in(engine: &mut Engine, task: &Task, time_left: TimeLeft) -> Decision {
    engine.settings_mut().analysis_playouts = engine.settings().playouts;
    let mut analysis = engine.analyze(task, |_| ControlFlow::Continue(()));
    engine.decide(task, &mut analysis, Some(&time_left))
}

fn name(engine: &Engine, decision: Decision) -> String {
    match decision {
        Decision::Move(Move::Play(point)) => engine.game().size().vertex(point).to_string(),
        other => format!("{other:?}"),
    }
}

#[test]
fn a_late_judgement_is_replaced_by_a_dame_and_not_by_a_pass() {
    for effort in AMPLE {
        let mut engine = engine(DAME_LEFT, Rules::JAPANESE, -10.5, effort);
        engine.game_mut().play(White, Move::Pass).unwrap();
        let late = decide_in(&mut engine, &Task::new(Black), time_left(true, true, true));
        assert!(["D3", "D4", "D5"].contains(&name(&engine, late).as_str()), "{late:?}");
        assert_eq!(decide_in(&mut engine, &Task::new(Black), time_left(false, false, false)), PASS);
    }
}

#[test]
fn without_a_harmless_move_the_judgement_is_waited_for_and_the_count_agrees_with_it() {
    for effort in AMPLE {
        let mut engine = engine(FINISHED, Rules::JAPANESE, 4.5, effort);
        engine.game_mut().play(White, Move::Pass).unwrap();
        assert_eq!(decide_in(&mut engine, &Task::new(Black), time_left(true, false, false)), PASS);
        // The count needs no more time, so it is the very verdict that the pass was based on.
        let kept = Job::new(|_| engine.verdict_in_steps()).step();
        assert_eq!(kept.unwrap().outcome().to_string(), "B+0.5");
    }
}

#[test]
fn an_unjudged_pass_is_left_for_when_every_stone_costs_a_point_or_the_clock() {
    for effort in AMPLE {
        for (rules, is_running_out, passes) in [
            (Rules::CHINESE, false, false),
            (Rules::CHINESE, true, true),
            (Rules::JAPANESE, false, true),
        ] {
            let mut engine = engine(FINISHED, rules, 4.5, effort);
            engine.game_mut().play(White, Move::Pass).unwrap();
            let time = time_left(true, true, is_running_out);
            let decision = decide_in(&mut engine, &Task::new(Black), time);
            assert_eq!(decision == PASS, passes, "{rules}, {effort:?}");
            let Decision::Move(mv) = decision else { panic!("it resigned") };
            engine.game_mut().play(Black, mv).unwrap();
            let lead = if rules == Rules::CHINESE { 2.5 } else { 0.5 };
            assert_eq!(engine.verdict().count().lead(Black), lead);
        }
    }
}

#[test]
fn a_hurried_clean_up_still_attacks_the_dead_stones() {
    let diagram = FINISHED.replacen(". . . X O", ". O . X O", 1);
    for effort in AMPLE {
        let mut engine = engine(&diagram, Rules::TROMP_TAYLOR, 4.5, effort);
        engine.game_mut().play(White, Move::Pass).unwrap();
        let decision = decide_in(&mut engine, &Task::new(Black), time_left(true, true, true));
        assert!(["A5", "B4", "C5"].contains(&name(&engine, decision).as_str()), "{decision:?}");
    }
}

#[test]
fn a_hopeless_game_is_not_resigned_without_a_verdict() {
    for effort in AMPLE {
        let resigns = |is_late| {
            let mut engine = engine(DAME_LEFT, Rules::CHINESE, -30.5, effort);
            (0..4).any(|_| {
                let time = time_left(is_late, is_late, false);
                decide_in(&mut engine, &Task::new(White), time) == Decision::Resign
            })
        };
        assert!(resigns(false) && !resigns(true), "{effort:?}");
    }
}

#[test]
fn a_search_that_failed_altogether_still_ends_in_a_stone() {
    let game = Game::new(tengen_board::Size::square(9).unwrap());
    let settings = Settings { threads: 1, ..Settings::default() };
    let (mut engine, task) = (Engine::new(game.clone(), settings).unwrap(), Task::new(Black));
    let mut nothing_found = engine.study(&game, &task).analysis();
    assert!(nothing_found.candidates.is_empty());
    assert!(matches!(
        engine.decide(&task, &mut nothing_found, None),
        Decision::Move(Move::Play(_))
    ));
}
