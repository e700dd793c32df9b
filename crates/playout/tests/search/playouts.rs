//! Whole playouts.

use tengen_board::{Board, Color, Move, Size};
use tengen_playout::{Playout, Policy};

#[test]
fn every_move_is_legal_and_the_game_ends_on_any_size() {
    let mut playout = Playout::new(1);
    for (width, height) in [(2, 2), (2, 9), (5, 5), (9, 9), (19, 7), (25, 25)] {
        let empty = Board::new(Size::new(width, height).unwrap());
        for policy in [Policy::Light, Policy::Tactical].repeat(30) {
            playout.run(policy, &empty, Color::Black, &[]);
            let mut board = empty.clone();
            for (&mv, color) in playout.moves().iter().zip(Color::BOTH.into_iter().cycle()) {
                assert_eq!(board.play(color, mv), Ok(()), "{board:?}");
            }
            assert_eq!(board.hash(), playout.board().hash());
            let is_cut_off = playout.moves().len() == 3 * width * height;
            assert!(is_cut_off || playout.moves().ends_with(&[Move::Pass; 2]));
        }
    }
}

/// In how many of 200 playouts the stone at `vertex` stays its owner's.
fn survivals(diagram: &str, vertex: &str) -> usize {
    let board: Board = diagram.parse().unwrap();
    let point = board.size().parse_vertex(vertex).unwrap().point().unwrap();
    let mut playout = Playout::new(1);
    let survives = |&first: &Color| {
        playout.run(Policy::Tactical, &board, first, &[]);
        playout.owner(point) == board.stone(point)
    };
    Color::BOTH.repeat(100).into_iter().filter(survives).count()
}

const SEKI: &str = "
    7 . O X . O X .
    6 O O X . O X X
    5 . O X X O X .
    4 O O O O X X X
    3 . O . O X . X
    2 O O O O X X X
    1 . O . O X . X
      A B C D E F G";

#[test]
fn a_seki_stands() {
    assert_eq!([survivals(SEKI, "C7"), survivals(SEKI, "E7")], [200, 200]);
}

#[test]
fn a_nakade_kills() {
    let diagram = "
        6 . X . X . X .
        5 X X X X X X X
        4 X X X X X X .
        3 O O O O X X X
        2 . . O O X . X
        1 . X . O X X .
          A B C D E F G";
    let survivals = survivals(diagram, "A3");
    assert!(survivals <= 20, "{survivals}");
}
