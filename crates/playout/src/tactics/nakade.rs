//! Eye spaces that one move reduces to a single eye.

use tengen_board::{Board, Cell, Color, Point, PointList, Size};

use super::Moves;
use super::branchless::matching;

/// The rabbity six is the largest dead shape.
pub(crate) const MAX_POINTS: usize = 6;

/// Plays the vital point of an eye space that the last move closed, or made by a capture.
#[inline]
pub(crate) fn kill(board: &Board, color: Color, last: Point, moves: &mut Moves) {
    let may_be_inside = |point| {
        let around = board.neighbourhood(point);
        let open_sides = around.adjacent(Cell::Empty);
        let is_cramped = (open_sides > 0) & (open_sides + around.diagonal(Cell::Empty) <= 4);
        (board.cell(point) == Cell::Empty) & !around.touches(color.into()) & is_cramped
    };
    for start in matching(board.size().adjacent(last), may_be_inside) {
        let mut space = PointList::new();
        if find_eye_space(board, color, start, &mut space)
            && space.len() >= 3
            && let Some(point) = vital_point(board.size(), &space)
        {
            moves.push_new(point);
        }
    }
}

/// Lists the empty points connected to `start`, and says whether they are few and no stone of
/// `attacker` touches them.
#[inline]
fn find_eye_space(
    board: &Board,
    attacker: Color,
    start: Point,
    space: &mut PointList<MAX_POINTS>,
) -> bool {
    space.push(start);
    let mut done = 0;
    while let Some(&point) = space.get(done) {
        done += 1;
        for next in matching(board.size().adjacent(point), |next| {
            (board.cell(next) == Cell::Empty) & (next != start)
        }) {
            if !space.contains(&next) {
                if space.is_full() | board.neighbourhood(next).touches(attacker.into()) {
                    return false;
                }
                space.push(next);
            }
        }
    }
    true
}

/// Whether these points, once empty, yield only one eye when the attacker moves first.
pub(crate) fn is_dead_shape(size: Size, shape: &[Point]) -> bool {
    let is_square = || shape.iter().all(|&point| links(size, shape, point) == 2);
    shape.len() <= 3 || (shape.len() == 4 && is_square()) || vital_point(size, shape).is_some()
}

/// The point on which the life of an eye space depends.
fn vital_point(size: Size, shape: &[Point]) -> Option<Point> {
    let centre = shape.iter().copied().max_by_key(|&point| links(size, shape, point))?;
    let lines = shape.iter().map(|&point| links(size, shape, point)).sum::<usize>() / 2;
    match (shape.len(), links(size, shape, centre), lines) {
        // Straight or bent three, pyramid four, crossed five, bulky five, rabbity six.
        (3, 2, _) | (4, 3, _) | (5, 4, _) | (5, 3, 5) | (6, 4, 6) => Some(centre),
        (4, 2, 3) => bent_four_in_the_corner(size, shape),
        _ => None,
    }
}

/// The 2-1 point `a` that starts the ko, if a line of four bends round a corner of the board.
///
/// ```text
/// O O O O
/// . O O O
/// . a . O
/// ```
fn bent_four_in_the_corner(size: Size, shape: &[Point]) -> Option<Point> {
    let mut inner = shape.iter().copied().filter(|&point| links(size, shape, point) == 2);
    let (a, b) = (inner.next()?, inner.next()?);
    let sides = |point| size.neighbours(point).count();
    let is_on_edge = shape.iter().all(|&point| sides(point) < 4);
    if is_on_edge && sides(a) == 2 {
        Some(b)
    } else if is_on_edge && sides(b) == 2 {
        Some(a)
    } else {
        None
    }
}

fn links(size: Size, shape: &[Point], point: Point) -> usize {
    let [north, east, south, west] = size.adjacent(point);
    let is_adjacent = |p: Point| (p == north) | (p == east) | (p == south) | (p == west);
    shape.iter().map(|&other| usize::from(is_adjacent(other))).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tactics::diagram::replies;

    #[test]
    fn finds_the_vital_point_of_each_dead_shape() {
        let shapes = [
            ("OOOOO \n OOOOO \n O...O \n OOOOO", "C2"),
            ("OOOOO \n OO.OO \n O..OO \n OOOOO", "C2"),
            ("OOOOO \n OO.OO \n O...O \n OOOOO", "C2"),
            ("OOOOO \n OO..O \n O...O \n OOOOO", "C2"),
            ("OOOOO \n OO.OO \n O...O \n OO.OO", "C2"),
            ("OOOOO \n OO..O \n O...O \n OO.OO", "C2"),
        ];
        for (diagram, vital) in shapes {
            assert_eq!(replies(kill, diagram, "A2"), vital, "{diagram}");
        }
    }

    #[test]
    fn leaves_shapes_that_are_settled_or_open() {
        let shapes = [
            "OOOOOO \n OOOOOO \n O....O \n OOOOOO",
            "OOOOOO \n O..OOO \n O..OOO \n OOOOOO",
            "OOOOOO \n O...OO \n O...OO \n OOOOOO",
            "OOOOOO \n OOO.OO \n O...OO \n OOOOOO",
            "OOOOOO \n OOOOOO \n O...X. \n OOOOOO",
        ];
        for diagram in shapes {
            assert_eq!(replies(kill, diagram, "A2"), "", "{diagram}");
        }
    }

    #[test]
    fn bent_four_is_killable_in_the_corner() {
        let diagram = "
            3 O O O O
            2 . O O O
            1 . . . O
              A B C D";
        assert_eq!(replies(kill, diagram, "D1"), "B1");
    }
}
