use std::ops::ControlFlow;

use futures_lite::future::block_on;
use tengen_board::{Board, Color, PointSet};
use tengen_game::{Fate, Rules};
use tengen_life::{Enclosure, Fight, Reader, Reading};

/// The fight for all of a colour's stones, none of which may lie outside the wall.
pub fn fight(board: &Board, defender: Color, rules: &Rules) -> Fight {
    let target: PointSet =
        board.size().points().filter(|&p| board.stone(p) == Some(defender)).collect();
    Fight::group(defender, target, Enclosure::closed(board, defender, &target), rules)
}

pub fn solve(fight: &Fight, board: &Board, to_move: Color) -> Reading {
    let reading = block_on(
        Reader::new(1 << 22).solve(fight, board, to_move, &mut |_| ControlFlow::Continue(())),
    );
    let reading = reading.unwrap();
    assert!(reading.has_all_moves);
    let is_hopeless =
        reading.fate == if to_move == fight.defender { Fate::Dead } else { Fate::Alive };
    assert_eq!(reading.moves.is_empty(), is_hopeless, "{reading:?} in\n{board}");
    reading
}
