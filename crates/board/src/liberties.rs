//! A chain's liberties in one machine word.

use core::hint::select_unpredictable;

use crate::Point;

const SUM_SHIFT: u32 = 10;
const SQUARES_SHIFT: u32 = 30;

/// The count, sum and sum of squares of a set of points.
///
/// One addition updates all three. They give the points themselves back when there are one or
/// two, which is when tactics need them, so no list is kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Liberties(u64);

impl Liberties {
    #[inline]
    fn term(point: Point) -> u64 {
        let index = u64::from(point.0);
        1 | index << SUM_SHIFT | (index * index) << SQUARES_SHIFT
    }

    #[inline]
    pub(crate) fn with_if(self, wanted: bool, point: Point) -> Liberties {
        Liberties(self.0.wrapping_add(select_unpredictable(wanted, Liberties::term(point), 0)))
    }

    #[inline]
    pub(crate) fn without_if(self, wanted: bool, point: Point) -> Liberties {
        Liberties(self.0.wrapping_sub(select_unpredictable(wanted, Liberties::term(point), 0)))
    }

    #[inline]
    pub(crate) fn count(self) -> usize {
        (self.0 & ((1 << SUM_SHIFT) - 1)) as usize
    }

    #[inline]
    fn sum(self) -> u32 {
        (self.0 as u32 & ((1 << SQUARES_SHIFT) - 1)) >> SUM_SHIFT
    }

    #[inline]
    pub(crate) fn only(self) -> Option<Point> {
        (self.count() == 1).then(|| Point(self.sum() as u16))
    }

    /// The second of exactly two points.
    #[inline]
    pub(crate) fn beside(self, first: Point) -> Point {
        Point((self.sum() as u16).wrapping_sub(first.0))
    }

    #[inline]
    pub(crate) fn pair(self) -> Option<[Point; 2]> {
        (self.count() == 2).then(|| {
            // (a - b)² = 2(a² + b²) - (a + b)²
            let sum = self.sum();
            let gap = (2 * (self.0 >> SQUARES_SHIFT) as u32 - sum * sum).isqrt();
            [Point(((sum - gap) / 2) as u16), Point(((sum + gap) / 2) as u16)]
        })
    }
}
