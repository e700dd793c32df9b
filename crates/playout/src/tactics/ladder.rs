//! Seeing at a glance that running from atari is useless.
//!
//! The board's ladder reader is exact, and would take a fifth of a playout's time. This one plays
//! no stones. It follows the newest stone of the prey, and takes the prey to escape as soon as the
//! ladder meets any complication.

use tengen_board::{Board, Cell, Chain, Point};

use super::branchless::matching;

/// Whether a chain in atari is plainly caught in a ladder if it extends to `liberty`.
#[inline]
pub(crate) fn catches(board: &Board, prey: Chain, liberty: Point) -> bool {
    let mut chase = Chase { board, prey, steps_left: MAX_STEPS };
    chase.catches(liberty, [liberty; 3])
}

/// Enough to cross the largest board, with a look down each wrong turn.
const MAX_STEPS: u32 = 120;

struct Chase<'a> {
    board: &'a Board,
    prey: Chain<'a>,
    steps_left: u32,
}

impl Chase<'_> {
    /// The prey extends to `head`. `played` holds the stones of the chase that may be near it: the
    /// previous head, the last atari, and the one before.
    fn catches(&mut self, head: Point, played: [Point; 3]) -> bool {
        let (board, own) = (self.board, Cell::from(self.prey.color()));
        let adjacent = board.size().adjacent(head);
        let helps = |next: Point| {
            let liberties = board.liberty_count(next);
            let is_friend = (board.cell(next) == own) & !self.prey.contains(next) & (liberties > 1);
            // A chaser with two liberties is put in atari by this move.
            is_friend | ((board.cell(next) != own) & (1..=2).contains(&liberties))
        };
        if self.steps_left == 0 || matching(adjacent, helps).next().is_some() {
            return false;
        }
        self.steps_left -= 1;
        let is_open = |next: Point| (board.cell(next) == Cell::Empty) & !played.contains(&next);
        let mut liberties = matching(adjacent, is_open);
        match (liberties.next(), liberties.next(), liberties.next()) {
            (Some(a), Some(b), None) => [(a, b), (b, a)].into_iter().any(|(atari, way_out)| {
                self.can_chase_from(atari) && self.catches(way_out, [head, atari, played[1]])
            }),
            (_, second, _) => second.is_none(),
        }
    }

    /// Whether the attacker can give atari at `point`. A lone stone there loses two liberties to
    /// the prey, so a further stone of the defender's beside it would leave it in atari.
    fn can_chase_from(&self, point: Point) -> bool {
        let (around, color) = (self.board.neighbourhood(point), self.prey.color());
        !around.touches(color.into()) || around.touches(color.opponent().into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tactics::diagram::at;

    #[test]
    fn agrees_with_the_exact_reader_on_which_stones_break_a_ladder() {
        let ladder: Board = "
            9 . . . . . . . . .
            8 . . . . . . . . .
            7 . . . . . . . . .
            6 . . . . . . . . .
            5 . . . . . . . . .
            4 . . O . . . . . .
            3 . O X . . . . . .
            2 . . O O . . . . .
            1 . . . . . . . . .
              A B C D E F G H J"
            .parse()
            .unwrap();
        let (prey, liberty) = (at(&ladder, "C3"), at(&ladder, "D3"));
        assert!(catches(&ladder, ladder.chain(prey).unwrap(), liberty));
        for (stone, is_caught) in [
            ("B7", true),
            ("D7", true),
            ("E7", false),
            ("F7", false),
            ("G7", false),
            ("H6", false),
            ("H3", true),
        ] {
            let mut board = ladder.clone();
            board.force(board.stone(prey).unwrap(), at(&board, stone));
            assert_eq!(board.is_caught_in_ladder(prey), is_caught, "{stone}");
            assert_eq!(catches(&board, board.chain(prey).unwrap(), liberty), is_caught, "{stone}");
        }
    }
}
