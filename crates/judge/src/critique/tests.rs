use tengen_board::Color::{Black, White};
use tengen_game::{Game, Turn};
use tengen_runtime::{Control, Effort, Runtime, SearchSetup, complete};

use super::*;

fn critique(diagram: &str, color: Color, vertex: &str) -> (Critique, String) {
    let game = Game::from_board(&diagram.parse().unwrap()).unwrap();
    let setup = SearchSetup { seed: Some(1), ..SearchSetup::new(Runtime::new(1, 64).unwrap()) };
    let effort = Effort { visits: Some(15), time: None };
    let mut critic = Critic::new(&setup, effort, 1, Control::default());
    let turn = Turn { color, mv: game.size().parse_vertex(vertex).unwrap() };
    let critique = complete(critic.examine(&game, turn)).unwrap();
    let sentence = critique.cause.map(|cause| cause.sentence(game.size())).unwrap_or_default();
    (critique, sentence)
}

const THREE: &str = "
    . . . X O . . O .
    . X . X O . . . .
    . . . X O . O . .
    . X . X O . . . .
    . . . X O O . O .
    . . . X X O . . .
    X X X X X O . O .
    O O O O X O . . .
    . . . O X O . . .";

#[test]
fn a_group_that_is_left_to_die_or_to_live_is_named() {
    let (left, sentence) = critique(THREE, White, "H6");
    assert_eq!(sentence, "White's group at A2 dies.");
    assert!(left.loss() > 10.0 && left.played.moves[1] == left.rivals[0].first(), "{left:?}");
    assert_eq!(
        critique(THREE, Black, "A9").1,
        "White's group at A2 lives, though it could have been captured."
    );
}

#[test]
fn the_only_good_move_has_merit_and_no_cause() {
    let ((found, sentence), thresholds) =
        (critique(THREE, White, "B1"), Thresholds::of(None, None));
    assert!(
        thresholds.finds_merit(&found) && !thresholds.finds_fault(&found) && sentence.is_empty()
    );
}

#[test]
fn a_lost_ladder_is_named() {
    let diagram = "
        . . . . . . . . .
        . . . . . . . . .
        . . O . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . X . . . . . .
        . X O . . . . . .
        . . X X . . O . .
        . . . . . . . . .";
    assert_eq!(critique(diagram, White, "D3").1, "This ladder fails.");
}

#[test]
fn a_move_in_a_settled_corner_misses_the_open_side() {
    let diagram = "
        . O . O X . . . . . .
        O O O O X . . . X . .
        . . . O X . . . . . .
        . . . O X . . . . . .
        O O O O X X . . X . .
        . . . . . . . . . . .
        . . . . . . . . . . .
        . . . . . . . . . . .
        . . O . . . . . . . .
        . . . . . . . . . . .
        . . . . . . . . . . .";
    let sentence = critique(diagram, White, "A9").1;
    assert!(sentence.ends_with("was bigger.") && !sentence.contains("upper"), "{sentence}");
}

#[test]
fn the_margin_grows_with_the_players_strength() {
    let builtin = tengen_runtime::Network::builtin();
    let [unknown, kyu, dan] =
        [None, Some(0.45), Some(0.75)].map(|share| Thresholds::of(Some(&builtin), share));
    assert_eq!([unknown.margin, kyu.margin, dan.margin], [3.0, 3.0, 7.0]);
    assert_eq!([kyu.better_network, dan.better_network], [None, Some("KataGo's b10c128")]);
}
