//! Points and moves.

/// A point of a board, or of the border around it.
///
/// A point has meaning only with the [`Size`](crate::Size) that made it. Points of one size are
/// ordered row by row from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Point(pub(crate) u16);

impl Point {
    /// Every [`index`](Point::index) is below this.
    // A power of two, so that a mask replaces the bounds check.
    pub const LIMIT: usize = 1024;

    /// A border point on every size. It stands for "no chain".
    pub(crate) const NONE: Point = Point(0);

    /// A number for use in tables, unique among the points of one size.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize & (Point::LIMIT - 1)
    }

    #[inline]
    pub(crate) const fn offset(self, delta: i16) -> Point {
        Point(self.0.wrapping_add_signed(delta))
    }
}

/// What a player does with a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Move {
    /// Plays no stone.
    Pass,
    /// Plays a stone.
    Play(Point),
}

impl Move {
    /// Where the stone goes, unless this is a pass.
    #[inline]
    pub const fn point(self) -> Option<Point> {
        match self {
            Move::Pass => None,
            Move::Play(point) => Some(point),
        }
    }
}

impl From<Point> for Move {
    #[inline]
    fn from(point: Point) -> Move {
        Move::Play(point)
    }
}
