//! Getting out of atari.

use tengen_board::{Board, Cell, Color, Point, PointList};

use super::branchless::{gain, matching, weak_rivals};
use super::{Moves, capture, ladder, self_atari};

/// Saves the chains that the last move put in atari: by a capture, or by running if no ladder waits.
#[inline]
pub(crate) fn from_atari(board: &Board, color: Color, last: Point, moves: &mut Moves) {
    let is_in_atari = |next| (board.cell(next) == color.into()) & (board.liberty_count(next) == 1);
    for chain in
        matching(board.size().adjacent(last), is_in_atari).filter_map(|next| board.chain(next))
    {
        let Some(liberty) = chain.last_liberty() else { continue };
        let mut victims = PointList::new();
        weak_rivals(board, chain, 1, &mut victims);
        victims
            .iter()
            .filter_map(|&victim| capture::of(board, color, victim))
            .for_each(|p| moves.push_new(p));

        let gets_out = match gain(board, chain, liberty) {
            0 => false,
            1 => {
                // Stones inside an eye do not get out, but their capture may be made worthless.
                if is_inside_eye(board, color, liberty)
                    && self_atari::is_nakade(board, color, liberty)
                {
                    moves.push_new(liberty);
                }
                false
            }
            2 => !ladder::catches(board, chain, liberty),
            _ => true,
        };
        if gets_out && self_atari::is_safe(board, color, liberty) {
            moves.push_new(liberty);
        }
    }
}

/// Whether the way on from `liberty` leads to a point that the opponent has walled in.
#[inline]
fn is_inside_eye(board: &Board, color: Color, liberty: Point) -> bool {
    let is_walled_in = |next| {
        let around = board.neighbourhood(next);
        (board.cell(next) == Cell::Empty)
            & (around.adjacent(Cell::Empty) == 1)
            & !around.touches(color.into())
    };
    matching(board.size().adjacent(liberty), is_walled_in).next().is_some()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tactics::diagram::replies;

    #[test]
    fn runs_or_captures() {
        let diagram = "
            5 . . . . .
            4 . X O . .
            3 X O X . .
            2 . . O . .
            1 . . . . .
              A B C D E";
        assert_eq!(replies(from_atari, diagram, "C2"), "B2 D3");
    }

    #[test]
    fn runs_a_ladder_only_towards_a_friend() {
        let ladder = "
            7 . . . . . . .
            6 . . . . . ? .
            5 . . . . . . .
            4 . . O . . . .
            3 . O X . . . .
            2 . . O O . . .
            1 . . . . . . .
              A B C D E F G";
        assert_eq!(replies(from_atari, &ladder.replace('?', "."), "C4"), "");
        assert_eq!(replies(from_atari, &ladder.replace('?', "X"), "C4"), "D3");
    }

    #[test]
    fn adds_a_stone_inside_an_eye_so_that_the_capture_gives_one_eye() {
        let diagram = "
            3 O O O O X
            2 . O O O X
            1 . X O O .
              A B C D E";
        assert_eq!(replies(from_atari, diagram, "C1"), "A1");
    }

    #[test]
    fn does_not_crawl_along_the_edge() {
        let diagram = "
            3 . . . . . .
            2 . . O . . .
            1 . O X . . .
              A B C D E F";
        assert_eq!(replies(from_atari, diagram, "B1"), "");
    }
}
