//! Fights between chains of two liberties.

use tengen_board::{Board, Chain, Color, Point};

use super::{Moves, capture, self_atari};

/// The liberties that take a chain out of reach of another atari.
const WAY_OUT: usize = 3;

/// Attacks the last stone if it has two liberties, and defends the chains that it left with two.
pub(crate) fn fight(board: &Board, color: Color, last: Point, moves: &mut Moves) {
    if let Some(chain) = board.chain(last).filter(|chain| chain.color() != color) {
        attack(board, chain, moves);
    }
    for chain in board.adjacent_chains(last, color) {
        defend(board, chain, moves);
    }
}

/// The two liberties of a chain, each with how many new ones extending there gains, up to three.
#[inline]
fn extensions(board: &Board, chain: Chain) -> Option<[(Point, usize); 2]> {
    let gain = |liberty| board.liberties_after::<4>(chain.color(), liberty).len().saturating_sub(1);
    chain.two_liberties().map(|[a, b]| [(a, gain(a)), (b, gain(b))])
}

/// Gives atari from the side that leaves no way out, which is also how a ladder is played.
fn attack(board: &Board, chain: Chain, moves: &mut Moves) {
    let Some([a, b]) = extensions(board, chain) else { return };
    for ((atari, _), (_, gain)) in [(a, b), (b, a)] {
        if gain < WAY_OUT && self_atari::is_safe(board, chain.color().opponent(), atari) {
            moves.push_new(atari);
        }
    }
}

fn defend(board: &Board, chain: Chain, moves: &mut Moves) {
    let Some([a, b]) = extensions(board, chain) else { return };
    // With two ways out there is no hurry.
    if a.1.min(b.1) >= WAY_OUT {
        return;
    }
    for ((extension, gain), (_, other_gain)) in [(a, b), (b, a)] {
        if gain >= other_gain.max(2) && board.is_legal(chain.color(), extension) {
            moves.push_new(extension);
        }
    }
    capture::beside(board, chain, moves);
    for rival in chain.opponents().filter(|rival| rival.liberty_count() == 2) {
        attack(board, rival, moves);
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
