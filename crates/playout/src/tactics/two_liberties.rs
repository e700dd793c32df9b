//! Fights between chains of two liberties.

use tengen_board::{Board, Chain, Color, Point, PointList};

use super::branchless::{gain, matching, weak_rivals};
use super::{Moves, capture, self_atari};

/// The new liberties that take a chain out of reach of another atari.
const WAY_OUT: usize = 3;

/// Attacks the last stone if it has two liberties, and defends the chains that it left with two.
#[inline]
pub(crate) fn fight(board: &Board, color: Color, last: Point, moves: &mut Moves) {
    if let Some(chain) = board.chain(last).filter(|chain| chain.color() != color) {
        attack(board, chain, moves);
    }
    let has_two = |next| (board.cell(next) == color.into()) & (board.liberty_count(next) == 2);
    for chain in matching(board.size().adjacent(last), has_two).filter_map(|next| board.chain(next))
    {
        defend(board, chain, moves);
    }
}

/// Gives atari from the side that leaves no way out, which is also how a ladder is played.
fn attack(board: &Board, chain: Chain, moves: &mut Moves) {
    let Some([a, b]) = chain.two_liberties() else { return };
    let works = |atari| gain(board, chain, if atari == a { b } else { a }) < WAY_OUT;
    for atari in matching([a, b], works) {
        if self_atari::is_safe(board, chain.color().opponent(), atari) {
            moves.push_new(atari);
        }
    }
}

fn defend(board: &Board, chain: Chain, moves: &mut Moves) {
    let Some([a, b]) = chain.two_liberties() else { return };
    let (gain_a, gain_b) = (gain(board, chain, a), gain(board, chain, b));
    // With two ways out there is no hurry.
    if gain_a.min(gain_b) >= WAY_OUT {
        return;
    }
    let extension = if gain_a > gain_b { a } else { b };
    if gain_a.max(gain_b) >= 2 && board.is_legal(chain.color(), extension) {
        moves.push_new(extension);
    }
    let mut rivals = PointList::new();
    weak_rivals(board, chain, 2, &mut rivals);
    for rival in rivals.iter().filter_map(|&head| board.chain(head)) {
        match capture::of(board, chain.color(), rival.head()) {
            Some(point) => moves.push_new(point),
            None => attack(board, rival, moves),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tactics::diagram::replies;

    #[test]
    fn drives_a_stone_towards_the_edge() {
        let diagram = "
            4 . . . . . .
            3 . . X . . .
            2 . X O . . .
            1 . . . . . .
              A B C D E F";
        assert_eq!(replies(fight, diagram, "C2"), "D2");
    }

    #[test]
    fn extends_where_that_gains_liberties() {
        let diagram = "
            4 . . . . . .
            3 . O O . . .
            2 . O X . . .
            1 . . . . . .
              A B C D E F";
        assert_eq!(replies(fight, diagram, "C3"), "D2");
    }

    #[test]
    fn wins_a_race_by_one_move() {
        let diagram = "
            4 . . . . . . . .
            3 . O O O X X X .
            2 . O X X O O X .
            1 . O . . . . X .
              A B C D E F G H";
        assert_eq!(replies(fight, diagram, "B2"), "E1 F1");
    }

    #[test]
    fn leaves_a_stone_with_two_ways_out() {
        let diagram = "
            5 . . . . .
            4 . . . . .
            3 . X O X .
            2 . . . . .
            1 . . . . .
              A B C D E";
        assert_eq!(replies(fight, diagram, "C3"), "");
    }
}
