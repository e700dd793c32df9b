//! Capturing races at three or four liberties.

use tengen_board::{Board, Color, Point};

use super::{Moves, self_atari};

/// Smaller chains are short of liberties all the time, and seldom in a race.
const MIN_STONES: usize = 3;

/// When the last move took a liberty of a chain in a race, takes one of its rival's.
pub(crate) fn take_liberty(board: &Board, color: Color, last: Point, moves: &mut Moves) {
    for chain in board.adjacent_chains(last, color) {
        let liberties = chain.liberty_count();
        if !(3..=4).contains(&liberties) || chain.size() < MIN_STONES {
            continue;
        }
        let mut rivals = Moves::new();
        for rival in chain.opponents() {
            if rival.size() > 1
                && (2..=liberties).contains(&rival.liberty_count())
                && !rival.contains(last)
            {
                rivals.push_new(rival.head());
            }
        }
        for rival in rivals.iter().filter_map(|&head| board.chain(head)) {
            // Shared liberties come last, since they cost both sides one.
            let outside =
                rival.liberties().take(rival.liberty_count()).filter(|&p| !chain.touches(p));
            outside
                .filter(|&p| self_atari::is_safe(board, color, p))
                .for_each(|p| moves.push_new(p));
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
