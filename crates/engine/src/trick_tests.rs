//! Cheap tricks that a network alone falls for.

use tengen_board::Color::{Black, White};
use tengen_board::{Move, Size};
use tengen_game::{Game, Rules};
use tengen_runtime::mirror::opposite;

use crate::{Decision, Engine, Settings};

fn settings(visits: u64) -> Settings {
    let (playouts, seed) = (Some(visits), Some(1));
    Settings { threads: 1, playouts, seed, ..Settings::default() }
}

/// After Black A8, White can save only one of the two chains beside it.
#[test]
fn a_double_snapback_is_defended_before_the_dame_are_filled() {
    let diagram = "
        . . . . . . . . . . . . .
        X X X . . X . . . . . . .
        X O X X . X X . . . X . .
        O O X X . X . . . . . . .
        . . O X . X . . X . X . .
        . O O X X O X X X X X X X
        . . O O O O . X O O O O O
        O O X O . . O O O . . . .
        O X X . O . . . . . O . .
        X . X X O . . . . . . . .
        . X . X X O . . . . O . .
        X X X X O O . . . . . . .
        O O O O O . . . . . . . .";
    let mut game = Game::from_board(&diagram.parse().unwrap()).unwrap();
    game.set_rules(Rules::CHINESE);
    game.set_komi(6.5).unwrap();
    let defences = ["A9", "B9", "A8", "A7", "B7"].map(|it| game.size().parse_vertex(it).unwrap());
    let decision = Engine::new(game, settings(200)).unwrap().play(White);
    assert!(defences.map(Decision::Move).contains(&decision), "{decision:?}");
}

/// Plays White against a Black who takes the centre and copies. Returns whether that was harmless for
/// twenty moves.
fn is_mirrored(anti_mirror: Option<bool>) -> bool {
    let (size, mut settings) = (Size::square(13).unwrap(), settings(10));
    (settings.options.anti_mirror, settings.resign) = (anti_mirror, false);
    let mut game = Game::new(size);
    game.set_komi(0.5).unwrap();
    game.play(Black, size.parse_vertex("G7").unwrap()).unwrap();
    (0..20).all(|_| {
        let decision = Engine::new(game.clone(), settings.clone()).unwrap().play(White);
        let Decision::Move(Move::Play(point)) = decision else { panic!("{decision:?}") };
        game.play(White, point.into()).unwrap();
        let _ = game.play(Black, opposite(size, point).into());
        game.prisoners(White) <= game.prisoners(Black)
    })
}

#[test]
fn a_copier_soon_loses_stones_unless_that_is_switched_off() {
    assert_eq!([None, Some(false)].map(is_mirrored), [false, true]);
}
