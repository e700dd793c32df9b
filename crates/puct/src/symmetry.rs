//! The eight ways to show a board to a network.

use tengen_board::{Point, Size};

/// A reflection or rotation, numbered as KataGo does: 1 flips the rows and 2 the columns, and
/// then 4 transposes them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Symmetry(u8);

impl Symmetry {
    /// Flips both the columns and the rows.
    pub(crate) const HALF_TURN: Self = Self(3);
    pub const COUNT: u8 = 8;

    /// The symmetry of a number, taken modulo eight.
    pub fn new(number: u8) -> Self {
        Self(number % Self::COUNT)
    }

    /// A term of the cache's key, which keeps apart the evaluations under each symmetry.
    pub(crate) fn key(self) -> u64 {
        (u64::from(self.0) + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }

    /// The point that `point` becomes.
    pub(crate) fn image(self, size: Size, point: Point) -> Point {
        let index = self.index(size, point);
        size.point(index % size.width(), index / size.width()).expect("an image is on the board")
    }

    /// Where the network sees `point`. Only a square board is transposed, so that a batch keeps
    /// one shape.
    pub fn index(self, size: Size, point: Point) -> usize {
        let (mut x, mut y) = (size.column(point), size.row(point));
        if self.0 & 2 != 0 {
            x = size.width() - 1 - x;
        }
        if self.0 & 1 != 0 {
            y = size.height() - 1 - y;
        }
        if self.0 & 4 != 0 && size.width() == size.height() {
            (x, y) = (y, x);
        }
        y * size.width() + x
    }
}
