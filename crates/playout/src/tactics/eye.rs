//! Keeping an eye from being made false.

use tengen_board::{Board, Cell, Color, Point};

use super::branchless::matching;
use super::{Moves, self_atari};

/// When the last move took one corner of an eye, takes the corner that would make it false.
#[inline]
pub(crate) fn repair(board: &Board, color: Color, last: Point, moves: &mut Moves) {
    let is_ringed =
        |eye| (board.cell(eye) == Cell::Empty) & board.neighbourhood(eye).is_ringed_by(color);
    for eye in matching(board.size().diagonals(last), is_ringed) {
        let around = board.neighbourhood(eye);
        // With two corners open, either will do later.
        if around.is_eye(color) & (around.diagonal(Cell::Empty) == 1) {
            let is_contested = |&corner: &Point| {
                Color::BOTH.iter().all(|&side| self_atari::is_safe(board, side, corner))
            };
            board
                .size()
                .diagonals(eye)
                .into_iter()
                .filter(is_contested)
                .for_each(|corner| moves.push(corner));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tactics::diagram::replies;

    #[test]
    fn takes_the_last_corner_unless_the_opponent_cannot() {
        let diagram = "
            5 . . . ? .
            4 . O X . ?
            3 . X . X .
            2 . X X X .
            1 . . . . .
              A B C D E";
        assert_eq!(replies(repair, &diagram.replace('?', "."), "B4"), "D4");
        assert_eq!(replies(repair, &diagram.replace('?', "X"), "B4"), "");
    }
}
