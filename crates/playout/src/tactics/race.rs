//! Capturing races at three or four liberties.

use tengen_board::{Board, Color, Point, PointList};

use super::branchless::{matching, weak_rivals};
use super::{Moves, self_atari};

/// Smaller chains are short of liberties all the time, and seldom in a race.
const MIN_STONES: usize = 3;

/// When the last move took a liberty of a chain in a race, takes one of its rival's.
#[inline]
pub(crate) fn take_liberty(board: &Board, color: Color, last: Point, moves: &mut Moves) {
    let is_short =
        |next| (board.cell(next) == color.into()) & (3..=4).contains(&board.liberty_count(next));
    let short =
        matching(board.size().adjacent(last), is_short).filter_map(|next| board.chain(next));
    for chain in short.filter(|chain| chain.size() >= MIN_STONES) {
        let mut rivals = PointList::new();
        weak_rivals(board, chain, chain.liberty_count(), &mut rivals);
        for rival in rivals.iter().filter_map(|&head| board.chain(head)) {
            if rival.size() > 1 && !rival.contains(last) {
                // Shared liberties come last, since they cost both sides one.
                let outside = rival.liberties().filter(|&liberty| !chain.touches(liberty));
                outside
                    .filter(|&p| self_atari::is_safe(board, color, p))
                    .for_each(|p| moves.push_new(p));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tactics::diagram::replies;

    #[test]
    fn fills_the_outside_liberties_first() {
        let diagram = "
            4 . . . . . . . . .
            3 O O O O X X X X .
            2 O X X X O O O X .
            1 O . . X . . . X .
              A B C D E F G H J";
        assert_eq!(replies(take_liberty, diagram, "A2"), "F1 G1");
    }
}
