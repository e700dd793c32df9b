//! Moves as GTP and players spell them: `D4`, `pass`.

use core::fmt;

use crate::{Move, Size};

/// Column letters skip I.
pub(crate) const COLUMNS: &[u8; Size::MAX] = b"ABCDEFGHJKLMNOPQRSTUVWXYZ";

/// Why a text names no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum VertexError {
    /// Neither a letter and a number nor `pass`.
    #[error("a vertex is a letter other than I and a number, such as D4, or pass")]
    Malformed,
    /// A point that this board does not have.
    #[error("the vertex is off the board")]
    OffBoard,
}

impl Size {
    /// Spells a move: `A1` is the bottom left corner, and a pass is `pass`.
    pub fn vertex(self, mv: impl Into<Move>) -> impl fmt::Display + Copy {
        Vertex { size: self, mv: mv.into() }
    }

    /// Reads a move, in any letter case.
    ///
    /// # Errors
    /// If the text is not a vertex of this board.
    pub fn parse_vertex(self, text: &str) -> Result<Move, VertexError> {
        if text.eq_ignore_ascii_case("pass") {
            return Ok(Move::Pass);
        }
        let (letter, digits) = text.as_bytes().split_first().ok_or(VertexError::Malformed)?;
        let column = COLUMNS.iter().position(|name| name.eq_ignore_ascii_case(letter));
        let column = column.ok_or(VertexError::Malformed)?;
        if digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) {
            return Err(VertexError::Malformed);
        }
        let number = text[1..].parse::<usize>().ok();
        let row = number.and_then(|number| self.height().checked_sub(number));
        row.and_then(|row| self.point(column, row)).map(Move::Play).ok_or(VertexError::OffBoard)
    }
}

#[derive(Clone, Copy)]
struct Vertex {
    size: Size,
    mv: Move,
}

impl fmt::Display for Vertex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Move::Play(point) = self.mv else {
            return f.write_str("pass");
        };
        let letter = char::from(COLUMNS[self.size.column(point)]);
        write!(f, "{letter}{}", self.size.height().saturating_sub(self.size.row(point)))
    }
}
