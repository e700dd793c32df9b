//! Telling a sacrifice from a blunder. Refusing the blunders is what keeps a seki standing.

use tengen_board::{Board, Cell, Color, Point, PointList};

use super::nakade;

/// Throw-ins of up to this many stones make false eyes and snapbacks, and cost little otherwise.
const MAX_THROW_IN: usize = 2;

/// Whether a move is legal and leaves its chain two liberties, or captures something.
#[inline]
pub(crate) fn is_safe(board: &Board, color: Color, point: Point) -> bool {
    is_plainly_safe(board, color, point) || is_safe_though_cramped(board, color, point)
}

/// Whether a move is legal, and is no self-atari of several stones to no purpose.
#[inline]
pub(crate) fn is_playable(board: &Board, color: Color, point: Point) -> bool {
    is_plainly_safe(board, color, point)
        || (board.is_legal(color, point) && !is_blunder(board, color, point))
}

/// A quick test, without a branch, that most safe moves pass.
#[inline]
fn is_plainly_safe(board: &Board, color: Color, point: Point) -> bool {
    let has_room =
        |next: Point| (board.cell(next) == color.into()) & (board.liberty_count(next) > 2);
    let is_open = board.neighbourhood(point).adjacent(Cell::Empty) >= 2;
    (board.cell(point) == Cell::Empty)
        & board.size().adjacent(point).iter().fold(is_open, |any, &next| any | has_room(next))
}

fn is_safe_though_cramped(board: &Board, color: Color, point: Point) -> bool {
    board.is_legal(color, point)
        && match *board.liberties_after::<2>(color, point) {
            [liberty] => {
                board.captures(color, point) > 0 && is_sacrifice(board, color, point, liberty)
            }
            ref liberties => !liberties.is_empty(),
        }
}

fn is_blunder(board: &Board, color: Color, point: Point) -> bool {
    board.neighbourhood(point).touches(color.into())
        && matches!(*board.liberties_after::<2>(color, point), [liberty] if !is_sacrifice(board, color, point, liberty))
}

/// Whether a self-atari fills the opponent's eye space with a shape that leaves it one eye.
pub(crate) fn is_nakade(board: &Board, color: Color, point: Point) -> bool {
    board.is_legal(color, point)
        && matches!(*board.liberties_after::<2>(color, point), [liberty] if fills_eye(board, color, point, liberty))
}

fn is_sacrifice(board: &Board, color: Color, point: Point, liberty: Point) -> bool {
    let stones = board.chain_size_after(color, point);
    if stones <= MAX_THROW_IN {
        true
    } else if board.captures(color, point) > 0 {
        // The stones are taken back. That is no loss only if it leaves a dead shape.
        stones == 3 && board.adjacent_chains(point, color).any(|chain| chain.liberty_count() > 1)
    } else {
        fills_eye(board, color, point, liberty)
    }
}

fn fills_eye(board: &Board, color: Color, point: Point, liberty: Point) -> bool {
    if board.chain_size_after(color, point) > nakade::MAX_POINTS {
        return false;
    }
    let mut shape = PointList::<{ nakade::MAX_POINTS }>::new();
    shape.push(point);
    board
        .adjacent_chains(point, color)
        .flat_map(|chain| chain.stones())
        .for_each(|p| shape.push_new(p));
    // Inside an eye, every wall shares the last liberties. In a seki the outer wall does not.
    let mut walls = shape.iter().flat_map(|&stone| board.adjacent_chains(stone, color.opponent()));
    nakade::is_dead_shape(board.size(), &shape)
        && walls.all(|wall| wall.touches(point) || wall.touches(liberty))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tactics::diagram::at;

    fn blunders(diagram: &str, color: Color, vertex: &str) -> bool {
        let board: Board = diagram.parse().unwrap();
        !is_playable(&board, color, at(&board, vertex))
    }

    #[test]
    fn neither_side_fills_a_seki() {
        let seki = "
            7 . O X . O X .
            6 O O X . O X X
            5 . O X X O X .
            4 O O O O X X X
            3 . . . O X . .
              A B C D E F G";
        for color in Color::BOTH {
            assert!(blunders(seki, color, "D5") && blunders(seki, color, "D4"));
        }
    }

    #[test]
    fn fills_an_eye_with_a_dead_shape_only() {
        let diagram = "
            4 X X X X X X X
            3 X O O O O O X
            2 O O O . O O O
            1 O O X X X . O
              A B C D E F G";
        assert!(!blunders(diagram, Color::Black, "D2"));
        assert!(blunders(diagram, Color::Black, "F1"));
    }

    #[test]
    fn a_throw_in_is_no_blunder_but_not_safe() {
        let board: Board = "
            3 . . . . .
            2 . O O . .
            1 O . . O .
              A B C D E"
            .parse()
            .unwrap();
        let point = at(&board, "B1");
        assert!(is_playable(&board, Color::Black, point) && !is_safe(&board, Color::Black, point));
    }
}
