//! Boards as text: `X` is Black, `O` is White and `.` is empty.

use core::fmt;
use core::str::FromStr;

use crate::vertex::COLUMNS;
use crate::{Board, Color, Size, SizeError};

/// Why a text is not a diagram of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DiagramError {
    /// Too few or too many rows or columns.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// The row of this number, from 1 at the top, is not as long as the first.
    #[error("row {0} from the top is not as long as the first")]
    Ragged(usize),
    /// A character that stands for nothing.
    #[error("{0:?} is none of X, O and .")]
    Symbol(char),
}

/// Reads one row a line. Spaces, row numbers and a line of column letters are skipped.
impl FromStr for Board {
    type Err = DiagramError;

    fn from_str(text: &str) -> Result<Board, DiagramError> {
        let rows = text
            .lines()
            .map(|line| line.chars().filter(|c| !c.is_whitespace() && !c.is_ascii_digit()))
            .filter(|symbols| !matches!(symbols.clone().next(), None | Some('A')));
        let width = rows.clone().next().map_or(0, Iterator::count);
        let size = Size::new(width, rows.clone().count())?;
        if let Some(row) = rows.clone().position(|symbols| symbols.count() != width) {
            return Err(DiagramError::Ragged(row + 1));
        }
        let mut board = Board::new(size);
        for (point, symbol) in size.points().zip(rows.flatten()) {
            match symbol {
                'X' => board.set_stone(point, Some(Color::Black)),
                'O' => board.set_stone(point, Some(Color::White)),
                '.' => {}
                _ => return Err(DiagramError::Symbol(symbol)),
            }
        }
        Ok(board)
    }
}

/// Draws the rows with their numbers, then the column letters, with no closing line end.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.size();
        for point in size.points() {
            if size.column(point) == 0 {
                write!(f, "{:2}", size.height() - size.row(point))?;
            }
            f.write_str(match self.stone(point) {
                Some(Color::Black) => " X",
                Some(Color::White) => " O",
                None => " .",
            })?;
            if size.column(point) + 1 == size.width() {
                writeln!(f)?;
            }
        }
        f.write_str("  ")?;
        COLUMNS[..size.width()].iter().try_for_each(|&letter| write!(f, " {}", char::from(letter)))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}
