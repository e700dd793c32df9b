//! Noticing mirror Go: an opponent who answers every move on the point opposite the centre.

use tengen_board::{Board, Color, Move, Point, Size};
use tengen_game::Turn;

use crate::Symmetry;

/// So many copies make a copier. Strong players also mirror an opening for a few moves, but not from
/// a stone on the centre.
const COPIES: usize = 6;
const COPIES_FROM_THE_CENTRE: usize = 3;
/// A copier is still one after so many recent moves that it could not copy.
const EXCEPTIONS: usize = 2;

/// The point opposite this one, through the centre.
pub fn opposite(size: Size, point: Point) -> Point {
    Symmetry::HALF_TURN.image(size, point)
}

/// The point that is its own opposite, if both sides of the board are odd.
pub fn centre(size: Size) -> Option<Point> {
    size.point(size.width() / 2, size.height() / 2).filter(|&point| opposite(size, point) == point)
}

/// Whether `color` has copied the latest of the opponent's moves that it answered, and nearly all of
/// those just before.
pub fn is_copying(board: &Board, turns: &[Turn], color: Color) -> bool {
    let size = board.size();
    let has_centre = centre(size).is_some_and(|point| board.stone(point) == Some(color));
    let least = if has_centre { COPIES_FROM_THE_CENTRE } else { COPIES };
    let answers = turns.windows(2).rev().filter(|pair| pair[1].color == color);
    let mut are_copies = answers.take(least + EXCEPTIONS).map(|pair| {
        pair[0].color != color && copy_of(size, pair[0].mv).is_some_and(|copy| pair[1].mv == copy)
    });
    are_copies.next() == Some(true) && 1 + are_copies.filter(|&is_copy| is_copy).count() >= least
}

pub(crate) fn copy_of(size: Size, mv: Move) -> Option<Move> {
    mv.point().map(|point| opposite(size, point).into())
}

#[cfg(test)]
mod tests {
    use tengen_game::Game;

    use super::*;

    fn copier(moves: &str) -> Option<Color> {
        let mut game = Game::new(Size::square(9).unwrap());
        for vertex in moves.split(' ') {
            game.play(game.to_move(), game.size().parse_vertex(vertex).unwrap()).unwrap();
        }
        Color::BOTH.into_iter().find(|&color| is_copying(game.board(), game.turns(), color))
    }

    #[test]
    fn a_copier_is_noticed_and_forgotten_when_it_stops() {
        assert_eq!(copier("E5 C3 G7 C7 G3"), None);
        assert_eq!(copier("E5 C3 G7 C7 G3 B5 H5"), Some(Color::Black));
        assert_eq!(copier("E5 C3 G7 C7 G3 B5 H5 E2"), Some(Color::Black));
        assert_eq!(copier("E5 C3 G7 C7 G3 B5 H5 E2 E3"), None);
        assert_eq!(copier("C3 G7 C7 G3 B5 H5 E2 E8 D2 F8"), None);
        assert_eq!(copier("C3 G7 C7 G3 B5 H5 E2 E8 D2 F8 B4 H6"), Some(Color::White));
        assert_eq!(copier("C3 G7 C7 G3 B5 H5 E2 E8 D2 F8 B4 H6 E5 A1 C5 G5"), Some(Color::White));
    }
}
