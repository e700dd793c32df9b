//! Board dimensions and the geometry that follows from them.
//!
//! Points are laid out row by row with a border all round, so that neighbours are fixed offsets.
//! One border column serves as both the right edge of a row and the left edge of the next.

use core::fmt;

use crate::{Point, PointList, PointSet};

/// The width and height of a board, each from 2 to 25.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u8,
    height: u8,
}

/// A board was asked for with a side outside 2 to 25.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a board of {width}x{height} is not supported: each side must be from 2 to 25")]
pub struct SizeError {
    width: usize,
    height: usize,
}

impl Size {
    /// The shortest side.
    pub const MIN: usize = 2;
    /// The longest side, which is as far as GTP's letters go.
    pub const MAX: usize = 25;
    /// The number of points on the largest board.
    pub const MAX_AREA: usize = Size::MAX * Size::MAX;
    /// 19x19.
    pub const STANDARD: Size = Size { width: 19, height: 19 };

    /// A board of `width` columns and `height` rows.
    ///
    /// # Errors
    /// If a side is outside 2 to 25.
    pub const fn new(width: usize, height: usize) -> Result<Size, SizeError> {
        if width < Size::MIN || width > Size::MAX || height < Size::MIN || height > Size::MAX {
            return Err(SizeError { width, height });
        }
        Ok(Size { width: width as u8, height: height as u8 })
    }

    /// A square board.
    ///
    /// # Errors
    /// If `side` is outside 2 to 25.
    pub const fn square(side: usize) -> Result<Size, SizeError> {
        Size::new(side, side)
    }

    /// The number of columns.
    #[inline]
    pub const fn width(self) -> usize {
        self.width as usize
    }

    /// The number of rows.
    #[inline]
    pub const fn height(self) -> usize {
        self.height as usize
    }

    /// The number of points.
    #[inline]
    pub const fn area(self) -> usize {
        self.width() * self.height()
    }

    /// The point at a column and row counted from zero at the top left, if it is on the board.
    #[inline]
    pub const fn point(self, column: usize, row: usize) -> Option<Point> {
        if column < self.width() && row < self.height() { Some(self.at(column, row)) } else { None }
    }

    /// The column of a point on the board, from zero at the left.
    #[inline]
    pub const fn column(self, point: Point) -> usize {
        (point.index() % self.stride()).saturating_sub(1)
    }

    /// The row of a point on the board, from zero at the top.
    #[inline]
    pub const fn row(self, point: Point) -> usize {
        (point.index() / self.stride()).saturating_sub(1)
    }

    /// Whether a point is on the board.
    #[inline]
    pub const fn contains(self, point: Point) -> bool {
        let row = point.index() / self.stride();
        !point.index().is_multiple_of(self.stride()) && row >= 1 && row <= self.height()
    }

    /// The lines between two points, across or down, whichever are more.
    pub fn distance(self, a: Point, b: Point) -> usize {
        self.column(a).abs_diff(self.column(b)).max(self.row(a).abs_diff(self.row(b)))
    }

    /// Every point, row by row from the top left.
    #[inline]
    pub fn points(self) -> impl Iterator<Item = Point> + Clone {
        (0..self.height()).flat_map(move |row| (0..self.width()).map(move |x| self.at(x, row)))
    }

    /// The points on the board that share a line with `point`.
    pub fn neighbours(self, point: Point) -> impl Iterator<Item = Point> + Clone {
        self.adjacent(point).into_iter().filter(move |&next| self.contains(next))
    }

    /// A flood fill: adds to `seen` and `found` the connected points around `start` that pass
    /// `belongs`.
    /// It adds none if `start` is in `seen` or fails the test. `belongs` is also asked about points
    /// of the border, and must refuse them.
    #[inline]
    pub fn flood(
        self,
        start: Point,
        belongs: impl Fn(Point) -> bool,
        seen: &mut PointSet,
        found: &mut PointList,
    ) {
        let mut done = found.len();
        if belongs(start) && seen.insert(start) {
            found.push(start);
        }
        while let Some(&point) = found.get(done) {
            done += 1;
            for next in self.adjacent(point) {
                if belongs(next) && seen.insert(next) {
                    found.push(next);
                }
            }
        }
    }

    /// The position of a point in [`points`](Self::points): `row * width + column`.
    #[inline]
    pub const fn index(self, point: Point) -> usize {
        self.row(point) * self.width() + self.column(point)
    }

    /// The points north, east, south and west of `point`. Some may be on the border, where the
    /// board reports [`Cell::Edge`](crate::Cell::Edge).
    #[inline]
    pub const fn adjacent(self, point: Point) -> [Point; 4] {
        let down = self.stride() as i16;
        [point.offset(-down), point.offset(1), point.offset(down), point.offset(-1)]
    }

    /// The points north-east, south-east, south-west and north-west of `point`, border included.
    #[inline]
    pub const fn diagonals(self, point: Point) -> [Point; 4] {
        let down = self.stride() as i16;
        [
            point.offset(1 - down),
            point.offset(down + 1),
            point.offset(down - 1),
            point.offset(-down - 1),
        ]
    }

    /// The eight points around `point`, border included: the adjacent ones, then the diagonals.
    #[inline]
    pub fn surrounding(self, point: Point) -> impl Iterator<Item = Point> + Clone {
        self.adjacent(point).into_iter().chain(self.diagonals(point))
    }

    /// Every [`Point::index`] of this size, border included, is below this.
    #[inline]
    pub(crate) const fn index_limit(self) -> usize {
        (self.height() + 2) * self.stride() + 1
    }

    #[inline]
    const fn stride(self) -> usize {
        self.width() + 1
    }

    #[inline]
    const fn at(self, column: usize, row: usize) -> Point {
        Point(((row + 1) * self.stride() + column + 1) as u16)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}
