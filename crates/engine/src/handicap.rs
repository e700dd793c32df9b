//! Where the engine puts handicap stones when it may choose.

use tengen_board::{Point, Size};
use tengen_game::Game;

/// The points for so many stones: the star points, and any more in the widest gaps.
pub(crate) fn free_points(game: &Game, stones: usize) -> Vec<Point> {
    let (size, stars) = (game.size(), stones.min(game.max_fixed_handicap()));
    let mut points = game.clone().place_fixed_handicap(stars).unwrap_or_default();
    while points.len() < stones {
        let open = size.points().filter(|point| !points.contains(point));
        let Some(best) = open.max_by_key(|&point| room(size, point, &points)) else { break };
        points.push(best);
    }
    points
}

/// The squared distance to the nearest stone, for which the edge counts too. Of equally roomy
/// points, those on the fourth line are best.
fn room(size: Size, point: Point, stones: &[Point]) -> (usize, usize) {
    let (column, row) = (size.column(point), size.row(point));
    let line = 1 + column.min(row).min(size.width() - 1 - column).min(size.height() - 1 - row);
    let distances = stones.iter().map(|&stone| {
        size.column(stone).abs_diff(column).pow(2) + size.row(stone).abs_diff(row).pow(2)
    });
    (distances.fold(line * line, usize::min), usize::MAX - line.abs_diff(4))
}
