//! The part of the board that a problem is on, as text.

use std::ops::Range;

use tengen_board::Point;
use tengen_session::drill::Position;
use tengen_session::marks::{Mark, Symbol};

/// An edge this near to the stones is shown.
const NEAR_EDGE: usize = 4;

/// The last move stands in brackets, and an empty point of the `frame` is a `+`. The labels that a
/// comment may speak of are listed below.
pub(super) fn diagram(position: &Position, frame: &[Point]) -> String {
    let (Position { rows, last_move, marks }, size) = (position, position.size());
    let symbol = |point| match char::from(rows[size.row(point)].as_bytes()[size.column(point)]) {
        '.' if frame.contains(&point) => '+',
        symbol => symbol,
    };
    let is_shown = |&point: &Point| match symbol(point) {
        '.' => !frame.is_empty(),
        symbol => symbol != '+',
    };
    let shown: Vec<_> = size.points().filter(is_shown).collect();
    let columns = span(shown.iter().map(|&point| size.column(point)), size.width());
    let row_of = |row| columns.clone().filter_map(move |column| size.point(column, row));
    let letters: String =
        row_of(0).map(|point| format!(" {:.1}", size.vertex(point).to_string())).collect();
    let last = last_move.as_ref().and_then(|vertex| vertex.on(size)?.point());

    let mut text = format!("   {letters}\n");
    for row in span(shown.iter().map(|&point| size.row(point)), size.height()) {
        let (mut line, mut gap) = (format!(" {:2}", size.height() - row), ' ');
        for point in row_of(row) {
            let is_last = last == Some(point);
            line.push(if is_last { '(' } else { gap });
            line.push(symbol(point));
            gap = if is_last { ')' } else { ' ' };
        }
        line.push(gap);
        text += line.trim_end();
        text.push('\n');
    }
    let key = |Mark { vertex, symbol }: &Mark| match symbol {
        Symbol::Label { text } => Some(format!("{text} is {vertex}.")),
        _ => None,
    };
    let keys: Vec<_> = marks.iter().filter_map(key).collect();
    if !keys.is_empty() {
        text += &format!("{}\n", keys.join(" "));
    }
    text
}

/// The lines to show: those that are `used`, and one more or all up to a near edge.
fn span(used: impl Iterator<Item = usize> + Clone, lines: usize) -> Range<usize> {
    let (first, last) = (used.clone().min().unwrap_or(0), used.max().unwrap_or(0));
    let start = if first <= NEAR_EDGE { 0 } else { first - 1 };
    let end = if last + NEAR_EDGE + 1 >= lines { lines } else { last + 2 };
    start..end
}
