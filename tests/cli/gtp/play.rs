//! Whole games, and what makes one differ from the next.

use std::collections::HashSet;
use std::thread;
use std::time::Duration;

use crate::driver::{QUICK, Tengen, is_vertex, numbers};

/// Tengen against itself, each move checked by a second process.
fn self_play(options: &str, size: &str) -> Vec<String> {
    let (mut engine, mut referee) = (Tengen::start(options), Tengen::start("--threads 1"));
    engine.run(&format!("boardsize {size}"));
    referee.run(&format!("boardsize {size}"));
    let mut moves: Vec<String> = Vec::new();
    for color in ["b", "w"].iter().cycle().take(400) {
        let played = engine.run(&format!("genmove {color}"));
        assert_eq!(referee.run(&format!("is_legal {color} {played}")), "1");
        referee.run(&format!("play {color} {played}"));
        moves.push(played);
        if moves.ends_with(&["pass".into(), "pass".into()]) {
            assert!(engine.run("final_score").ends_with(".5"));
            return moves;
        }
    }
    panic!("the game did not end: {moves:?}");
}

#[test]
fn a_seeded_game_ends_and_repeats_exactly() {
    let options = format!("{QUICK} --no-resign");
    let game = self_play(&options, "7");
    assert!(game.len() > 12, "{game:?}");
    assert_eq!(self_play(&options, "7"), game);
}

#[test]
fn odd_boards_are_played_to_the_end_on_two_threads() {
    for size in ["2", "3", "2 7", "6 4"] {
        self_play("--threads 2 --playouts 100 --no-resign", size);
    }
}

#[test]
fn without_a_seed_games_differ() {
    let opening = |_| {
        let mut engine = Tengen::start("--threads 1 --playouts 100");
        engine.run("boardsize 9 / genmove b / genmove w / genmove b / genmove w / showboard")
    };
    assert!((0..6).map(opening).collect::<HashSet<_>>().len() > 1);
}

#[test]
fn reg_genmove_repeats_itself_and_plays_nothing() {
    let mut engine = Tengen::start("--threads 1 --playouts 100");
    let first = engine.run("boardsize 9 / reg_genmove b");
    assert!(is_vertex(&first));
    for _ in 0..4 {
        assert_eq!(engine.run("reg_genmove b"), first);
    }
    assert_eq!(engine.run("list_stones b"), "");
}

#[test]
fn an_adjourned_game_is_taken_up_with_its_clocks() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("adjourned.sgf");
    let mut engine = Tengen::start(QUICK);
    engine.run("boardsize 9 / kgs-rules aga / kgs-time_settings byoyomi 600 30 5");
    engine.run("play w E5 / time_left b 30 2 / time_left w 123 0");
    let saved = engine.run(&format!("printsgf {} / printsgf", file.display()));
    assert!(saved.contains("WL[123]") && saved.contains("OB[2]"), "{saved}");
    assert_eq!(Tengen::start(QUICK).run(&format!("loadsgf {} / printsgf", file.display())), saved);
}

#[test]
fn the_prior_is_a_distribution_over_legal_moves_best_first() {
    let listed = Tengen::start(QUICK).run("boardsize 9 / play b E5 / tengen-prior w");
    let pairs: Vec<_> = listed.lines().map(|line| line.split_once(' ').unwrap()).collect();
    let shares: Vec<f64> = pairs.iter().map(|(_, share)| share.parse().unwrap()).collect();
    assert!(pairs.iter().all(|&(vertex, _)| vertex != "E5"));
    assert!(shares.is_sorted_by(|a, b| a >= b) && (shares.iter().sum::<f64>() - 1.0).abs() < 1e-3);
}

/// The visits of White's search after Black has moved, limited to one new playout.
fn visits_for_white(engine: &mut Tengen) -> f64 {
    numbers(&engine.analyze("lz-analyze w 1", 0.0), "visits").iter().sum()
}

#[test]
fn pondering_grows_the_tree_and_survives_other_commands() {
    let mut engine = Tengen::start(&format!("{QUICK} --ponder --analysis-playouts 1"));
    engine.run("boardsize 9 / genmove b / time_left b 100 0");
    let has_grown = (0..500).any(|_| {
        thread::sleep(Duration::from_millis(100));
        visits_for_white(&mut engine) > 1000.0
    });
    assert!(has_grown);
}
