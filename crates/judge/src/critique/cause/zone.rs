//! The names of the board's corners, sides and centre.

use tengen_board::{Point, Size};

/// The part of the board that a point is in, such as `upper side`.
pub fn zone(size: Size, point: Point) -> &'static str {
    const ZONES: [[&str; 3]; 3] = [
        ["upper left corner", "upper side", "upper right corner"],
        ["left side", "centre", "right side"],
        ["lower left corner", "lower side", "lower right corner"],
    ];
    let third = |line: usize, lines: usize| (6 * line + 3) / (2 * lines);
    ZONES[third(size.row(point), size.height())][third(size.column(point), size.width())]
}
