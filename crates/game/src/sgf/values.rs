//! Points, moves, colours and text as SGF spells them.

use tengen_board::{Color, Move, Point, Size};

/// The name of the property for a move of `color`: `B` or `W`.
pub fn letter(color: Color) -> &'static str {
    match color {
        Color::Black => "B",
        Color::White => "W",
    }
}

pub(super) fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace(']', "\\]")
}

/// The colour whose letter or, in old files, number this is.
pub(super) fn color(text: &str) -> Option<Color> {
    match text.trim() {
        "B" | "b" | "1" => Some(Color::Black),
        "W" | "w" | "2" => Some(Color::White),
        _ => None,
    }
}

/// A move as the value of a property: `dd` for a point, and nothing for a pass.
pub fn spell(size: Size, mv: Move) -> String {
    let Move::Play(point) = mv else { return String::new() };
    [size.column(point), size.row(point)].map(|n| char::from(b'a' + n as u8)).iter().collect()
}

/// A column and a row, which may lie off the board. Capitals stand for lines beyond the 26th,
/// which no board of ours has, so they can only be a writer's whim.
pub(super) fn coordinates(text: &str) -> Option<(usize, usize)> {
    let line = |c: u8| c.is_ascii_alphabetic().then(|| usize::from(c.to_ascii_lowercase() - b'a'));
    let &[column, row] = text.trim().as_bytes() else { return None };
    Some((line(column)?, line(row)?))
}

/// The points of a value: one, or the rectangle between two, as in `aa:cb`. `None` unless they are on
/// the board.
pub fn points(size: Size, text: &str) -> Option<Vec<Point>> {
    if text.trim().is_empty() {
        return Some(Vec::new());
    }
    let (from, to) = text.split_once(':').unwrap_or((text, text));
    let (from, to) = (coordinates(from)?, coordinates(to)?);
    let span = |a: usize, b: usize| a.min(b)..=a.max(b);
    let rows = span(from.1, to.1);
    rows.flat_map(|row| span(from.0, to.0).map(move |column| size.point(column, row))).collect()
}
