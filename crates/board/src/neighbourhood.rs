//! The eight points around a point.

use crate::{Cell, Color};

/// The cells around a point, two bits each: the four of [`Size::adjacent`](crate::Size::adjacent)
/// from the lowest bits up, then the four of [`Size::diagonals`](crate::Size::diagonals).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Neighbourhood(pub(crate) u16);

impl Neighbourhood {
    /// The sixteen bits, with each [`Cell`] as its number. They suit a table of 3x3 shapes.
    #[inline]
    pub const fn bits(self) -> u16 {
        self.0
    }

    /// How many of the four adjacent points hold `cell`.
    #[inline]
    pub fn adjacent(self, cell: Cell) -> usize {
        count(self.matches(cell) & 0xFF)
    }

    /// How many of the four diagonal points hold `cell`.
    #[inline]
    pub fn diagonal(self, cell: Cell) -> usize {
        count(self.matches(cell) >> 8)
    }

    /// Whether any of the four adjacent points holds `cell`.
    #[inline]
    pub fn touches(self, cell: Cell) -> bool {
        self.matches(cell) & 0xFF != 0
    }

    /// Whether every adjacent point is a stone of `color` or off the board.
    #[inline]
    pub fn is_ringed_by(self, color: Color) -> bool {
        // A colour's bit is set in its own stones and in the edge alone.
        let bits = 0x55 * color as u16;
        self.0 & bits == bits
    }

    /// Whether the point is ringed by `color`, and the opponent holds too few diagonals to make
    /// the eye false: it takes two in the open, and one on the edge.
    #[inline]
    pub fn is_eye(self, color: Color) -> bool {
        let spoilt = self.diagonal(color.opponent().into()) + usize::from(self.touches(Cell::Edge));
        self.is_ringed_by(color) & (spoilt < 2)
    }

    /// The low bit of each two-bit field that holds `cell`.
    #[inline]
    pub(crate) fn matches(self, cell: Cell) -> u16 {
        let difference = self.0 ^ (0x5555 * cell as u16);
        !(difference | difference >> 1) & 0x5555
    }
}

/// Adds up four two-bit fields. Baseline x86-64 has no instruction that counts bits.
#[inline]
fn count(fields: u16) -> usize {
    let pairs = (fields + (fields >> 4)) & 0xF;
    usize::from((pairs & 3) + (pairs >> 2))
}
