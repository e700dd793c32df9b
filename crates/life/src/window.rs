//! Where the points of a fight lie in a row of bits.

use tengen_board::{Point, PointSet, Size};

/// The smallest rectangle around a fight. One bit after each row is unused, so that no shift
/// carries a point over to the other side.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    pub size: Size,
    left: usize,
    top: usize,
    pub stride: usize,
    rows: usize,
}

impl Window {
    pub fn around(size: Size, area: &PointSet) -> Self {
        let span = |place: fn(Size, Point) -> usize| {
            let places = || area.iter().map(|point| place(size, point));
            let first = places().min().unwrap_or(0);
            (first, places().max().unwrap_or(0) + 1 - first)
        };
        let ((left, columns), (top, rows)) = (span(Size::column), span(Size::row));
        Self { size, left, top, stride: columns + 1, rows }
    }

    pub fn words(self) -> usize {
        (self.stride * self.rows - 1).div_ceil(64)
    }

    #[inline]
    pub fn hash(self) -> u64 {
        ((self.left << 16 | self.top << 8 | self.stride) as u64) << 40
    }

    /// `point` must lie inside.
    pub fn index(self, point: Point) -> usize {
        (self.size.row(point) - self.top) * self.stride + self.size.column(point) - self.left
    }

    pub fn point(self, index: usize) -> Point {
        let point =
            self.size.point(self.left + index % self.stride, self.top + index / self.stride);
        point.expect("moves are points of the area")
    }
}
