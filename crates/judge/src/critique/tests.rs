use tengen_board::Color::White;
use tengen_game::{Game, Turn};
use tengen_runtime::{Control, Effort, Runtime, SearchSetup, complete};

use super::*;

pub(super) fn critic() -> Critic {
    let setup = SearchSetup { seed: Some(1), ..SearchSetup::new(Runtime::new(1, 64).unwrap()) };
    Critic::new(&setup, Effort { visits: Some(15), time: None }, 1, Control::default())
}

pub(super) fn critique(diagram: &str, color: Color, vertex: &str) -> (Critique, String) {
    let (game, mut critic) = (Game::from_board(&diagram.parse().unwrap()).unwrap(), critic());
    let turn = Turn { color, mv: game.size().parse_vertex(vertex).unwrap() };
    let mut critique = complete(critic.examine(&game, turn)).unwrap();
    complete(critic.explain(&game, &mut critique)).unwrap();
    let sentence = critique.cause.clone().map(|cause| cause.sentence).unwrap_or_default();
    (critique, sentence)
}

pub(super) const THREE: &str = "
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
fn the_only_good_move_has_merit_and_no_cause() {
    let ((found, sentence), thresholds) =
        (critique(THREE, White, "B1"), Thresholds::of(None, None));
    assert!(
        thresholds.finds_merit(&found) && !thresholds.finds_fault(&found) && sentence.is_empty()
    );
}

#[test]
fn the_margin_grows_with_the_players_strength() {
    let builtin = tengen_runtime::Network::builtin();
    let [unknown, kyu, dan] =
        [None, Some(0.45), Some(0.75)].map(|share| Thresholds::of(Some(&builtin), share));
    assert_eq!([unknown.margin, kyu.margin, dan.margin], [3.0, 3.0, 7.0]);
    assert_eq!([kyu.better_network, dan.better_network], [None, Some("KataGo's b10c128")]);
}
