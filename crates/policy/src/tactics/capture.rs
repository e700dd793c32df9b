//! Taking stones that are in atari.

use tengen_board::{Board, Chain, Color, Point};

use super::{Moves, self_atari};

/// The move that takes the opposing chain at `stone`, unless a ko or a snapback forbids it.
#[inline]
pub(crate) fn of(board: &Board, color: Color, stone: Point) -> Option<Point> {
    let chain = board.chain(stone).filter(|chain| chain.color() != color)?;
    let point = chain.last_liberty()?;
    (board.is_legal(color, point) && !self_atari::is_blunder(board, color, point)).then_some(point)
}

/// The captures that give `chain` more liberties.
pub(crate) fn beside(board: &Board, chain: Chain, moves: &mut Moves) {
    for victim in chain.opponents().filter(|victim| victim.liberty_count() == 1) {
        if let Some(point) = of(board, chain.color(), victim.head()) {
            moves.push_new(point);
        }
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
