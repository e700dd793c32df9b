//! Problems of every basic kind, with Black to play.

use tengen_board::{Color, Move};
use tengen_game::Rules;
use tengen_playout::prior::weights::Weights;
use tengen_playout::{Params, Playouts};

use crate::{game, search_with};

/// The search must choose one of `answers`, and see that the game hangs on moving first. So must
/// that of a WebAssembly build, which lacks the prior's weights.
#[track_caller]
fn solves(diagram: &str, komi: f32, answers: &str) {
    for weights in [Weights::embedded(), None] {
        let strategy = || Playouts::with_weights(Params::default(), weights);
        let mut game = game(diagram, Rules::CHINESE, komi);
        let best = search_with(strategy(), &game, 3000).candidates.remove(0);
        let line: Vec<_> =
            best.variation.iter().map(|&mv| game.size().vertex(mv).to_string()).collect();
        assert!(answers.contains(&line[0]), "{line:?}, with weights: {}", weights.is_some());

        game.play(Color::Black, Move::Pass).unwrap();
        let after_pass = 1.0 - search_with(strategy(), &game, 1000).candidates[0].win_rate;
        assert!(best.win_rate > after_pass + 0.25, "{} against {after_pass}", best.win_rate);
    }
}

#[test]
fn kills_a_bulky_five() {
    let diagram = "
        6 . X . X . X X
        5 X X X X X X X
        4 X X X X X X X
        3 O O O O X X X
        2 . . O O X X X
        1 . . . O X X X
          A B C D E F G";
    solves(diagram, 30.5, "B1");
}

#[test]
fn lives_at_the_vital_point() {
    let diagram = "
        6 . O . O . O O
        5 O O O O O O O
        4 O O O O O O O
        3 X X X X O O O
        2 . . X X O O O
        1 . . . X O O O
          A B C D E F G";
    solves(diagram, -30.5, "B1");
}

#[test]
fn kills_seven_on_the_second_line_with_a_hane() {
    let diagram = "
        5 . X . X . X . X X
        4 X X X X X X X X X
        3 X X X X X X X X X
        2 X O O O O O O O X
        1 . . . . . . . . .
          A B C D E F G H J";
    solves(diagram, 30.5, "B1 H1");
}

#[test]
fn throws_in_to_make_an_eye_false() {
    let diagram = "
        5 . X . X . X . X
        4 X X X X X X X X
        3 X X X X X X X X
        2 O O O O O X X X
        1 O . O . . O . X
          A B C D E F G H";
    solves(diagram, 30.5, "E1");
}

#[test]
fn plays_a_snapback() {
    let diagram = "
        5 . X . X O . O
        4 X X X X O O O
        3 X X X X O . O
        2 X O O X O O O
        1 X . . O O O O
          A B C D E F G";
    solves(diagram, 0.5, "C1");
}

#[test]
fn wins_a_race_from_the_outside() {
    let diagram = "
        6 . O . O O X X . X .
        5 O O O O O X X X X X
        4 O O O O O X X X X X
        3 O O O O O X X X X X
        2 O X X X X O O O X X
        1 O . . X . O . . X X
          A B C D E F G H J K";
    solves(diagram, 0.5, "G1 H1");
}

#[test]
fn makes_a_seki_inside_an_eye() {
    let diagram = "
        6 . X . X X X X
        5 X X X X X X X
        4 X X X X X X X
        3 O O O O O O X
        2 O O O O O O X
        1 . X . X . O X
          A B C D E F G";
    solves(diagram, 12.5, "C1");
}

#[test]
fn takes_the_ko_that_decides_the_game() {
    let diagram = "
        5 . X X O O .
        4 X X X O O O
        3 . X X O O .
        2 X X O . O O
        1 X X X O O O
          A B C D E F";
    solves(diagram, 0.5, "D2");
}

#[test]
fn gives_atari_away_from_the_ladder_breaker() {
    let diagram = "
        9 . X . X X X O . O
        8 X X X X X X O O O
        7 X O O O X X O . O
        6 X O O O X X O O O
        5 X X O . . X O O .
        4 . . . X . X O O O
        3 . O . . . O O O .
        2 . O O O O O O O O
        1 . O . O . O . O .
          A B C D E F G H J";
    solves(diagram, -11.5, "C4");
}
