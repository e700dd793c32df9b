//! Taking stones that are in atari.

use tengen_board::{Board, ByColor, Color, Point, PointList};

use super::branchless::matching;
use super::self_atari;

/// The move that takes the opposing chain at `stone`, unless a ko or a snapback forbids it.
#[inline]
pub(crate) fn of(board: &Board, color: Color, stone: Point) -> Option<Point> {
    let chain = board.chain(stone).filter(|chain| chain.color() != color)?;
    let point = chain.last_liberty()?;
    self_atari::is_playable(board, color, point).then_some(point)
}

/// Stones of chains that were put in atari, by owner, the newest last. Some have got out since.
#[derive(Default)]
pub(crate) struct Ataris(ByColor<PointList<32>>);

impl Ataris {
    /// Notes the chains in atari at and beside the last move.
    #[inline]
    pub(crate) fn note(&mut self, board: &Board, last: Point) {
        let [a, b, c, d] = board.size().adjacent(last);
        for stone in matching([a, b, c, d, last], |point| board.liberty_count(point) == 1) {
            if let Some(owner) = board.stone(stone) {
                self.0[owner].push(stone);
            }
        }
    }

    #[inline]
    pub(crate) fn has_victims_for(&self, color: Color) -> bool {
        !self.0[color.opponent()].is_empty()
    }

    /// The capture of the newest opposing chain that is still in atari.
    #[inline]
    pub(crate) fn take(&mut self, board: &Board, color: Color) -> Option<Point> {
        std::iter::from_fn(|| self.0[color.opponent()].pop())
            .find_map(|stone| of(board, color, stone))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tactics::diagram::at;

    #[test]
    fn takes_a_stone_in_atari_but_not_back_in_a_ko() {
        let mut board: Board = "
            3 . X O .
            2 X O . O
            1 . X O .
              A B C D"
            .parse()
            .unwrap();
        let (b2, c2) = (at(&board, "B2"), at(&board, "C2"));
        assert_eq!(of(&board, Color::Black, b2), Some(c2));
        board.force(Color::Black, c2);
        assert_eq!(of(&board, Color::White, c2), None);
    }

    #[test]
    fn leaves_the_bait_of_a_snapback() {
        let board: Board = "
            4 . . . . .
            3 O O O O .
            2 X X X O .
            1 O . X O .
              A B C D E"
            .parse()
            .unwrap();
        assert_eq!(of(&board, Color::Black, at(&board, "A1")), None);
    }
}
