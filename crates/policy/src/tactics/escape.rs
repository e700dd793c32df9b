//! Getting out of atari.

use tengen_board::{Board, Color, Point};

use super::{Moves, capture};

/// Saves the chains that the last move put in atari: by a capture, or by running if no ladder waits.
pub(crate) fn from_atari(board: &Board, color: Color, last: Point, moves: &mut Moves) {
    for chain in board.adjacent_chains(last, color) {
        let Some(liberty) = chain.last_liberty() else { continue };
        capture::beside(board, chain, moves);
        let gets_out = match board.liberties_after::<3>(color, liberty).len() {
            0 | 1 => false,
            2 => !board.runs_into_ladder(color, liberty),
            _ => true,
        };
        if gets_out && board.is_legal(color, liberty) {
            moves.push_new(liberty);
        }
    }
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
    fn does_not_crawl_along_the_edge() {
        let diagram = "
            3 . . . . . .
            2 . . O . . .
            1 . O X . . .
              A B C D E F";
        assert_eq!(replies(from_atari, diagram, "B1"), "");
    }
}
