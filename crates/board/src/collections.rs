//! Fixed-size collections of points.

use core::ops::{Deref, DerefMut, Index, IndexMut};

use arrayvec::ArrayVec;

use crate::{Point, Size};

/// A value for every point, border included.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PointMap<T>([T; Point::LIMIT]);

impl<T: Copy> PointMap<T> {
    /// A map with `value` everywhere.
    #[inline]
    pub const fn new(value: T) -> PointMap<T> {
        PointMap([value; Point::LIMIT])
    }

    /// The values that a board of `size` uses, by [`Point::index`], border included.
    #[inline]
    pub fn in_use(&self, size: Size) -> &[T] {
        &self.0[..size.index_limit()]
    }

    /// The same as [`in_use`](PointMap::in_use), for writing.
    #[inline]
    pub fn in_use_mut(&mut self, size: Size) -> &mut [T] {
        &mut self.0[..size.index_limit()]
    }

    #[inline]
    pub(crate) fn copy_from(&mut self, source: &PointMap<T>, size: Size) {
        self.in_use_mut(size).copy_from_slice(source.in_use(size));
    }
}

impl<T: Copy + Default> Default for PointMap<T> {
    fn default() -> PointMap<T> {
        PointMap::new(T::default())
    }
}

impl<T> Index<Point> for PointMap<T> {
    type Output = T;

    #[inline]
    fn index(&self, point: Point) -> &T {
        &self.0[point.index()]
    }
}

impl<T> IndexMut<Point> for PointMap<T> {
    #[inline]
    fn index_mut(&mut self, point: Point) -> &mut T {
        &mut self.0[point.index()]
    }
}

/// A set of points, one bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PointSet([u64; Point::LIMIT / 64]);

impl PointSet {
    /// The empty set.
    #[inline]
    pub const fn new() -> PointSet {
        PointSet([0; Point::LIMIT / 64])
    }

    /// Whether the set holds `point`.
    #[inline]
    pub const fn contains(&self, point: Point) -> bool {
        self.0[point.index() / 64] >> (point.index() % 64) & 1 == 1
    }

    /// Adds a point, and says whether it was new.
    #[inline]
    pub const fn insert(&mut self, point: Point) -> bool {
        let is_new = !self.contains(point);
        self.0[point.index() / 64] |= 1 << (point.index() % 64);
        is_new
    }

    /// Takes a point out.
    #[inline]
    pub const fn remove(&mut self, point: Point) {
        self.0[point.index() / 64] &= !(1 << (point.index() % 64));
    }

    /// The number of points.
    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether the set holds no point.
    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    /// The points, row by row from the top left.
    pub fn iter(&self) -> impl Iterator<Item = Point> + use<> {
        (0..).step_by(64).zip(self.0).flat_map(|(base, mut word): (u16, u64)| {
            core::iter::from_fn(move || {
                if word == 0 {
                    return None;
                }
                let bit = word.trailing_zeros() as u16;
                word &= word - 1;
                Some(Point(base + bit))
            })
        })
    }
}

impl Extend<Point> for PointSet {
    fn extend<I: IntoIterator<Item = Point>>(&mut self, points: I) {
        for point in points {
            self.insert(point);
        }
    }
}

impl FromIterator<Point> for PointSet {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> PointSet {
        let mut set = PointSet::new();
        set.extend(points);
        set
    }
}

/// A list of at most `N` points, by default enough for the largest board.
///
/// A full list ignores further points, which suits questions such as "up to three liberties".
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PointList<const N: usize = { Size::MAX_AREA }>(ArrayVec<Point, N>);

impl<const N: usize> PointList<N> {
    /// The empty list.
    #[inline]
    pub fn new() -> PointList<N> {
        PointList(ArrayVec::new())
    }

    /// Appends a point, if there is room.
    #[inline]
    pub fn push(&mut self, point: Point) {
        let _ = self.0.try_push(point);
    }

    /// Appends a point that is not in the list yet, if there is room.
    #[inline]
    pub fn push_new(&mut self, point: Point) {
        if !self.iter().fold(false, |is_listed, &listed| is_listed | (listed == point)) {
            self.push(point);
        }
    }

    /// Removes and returns the last point.
    #[inline]
    pub fn pop(&mut self) -> Option<Point> {
        self.0.pop()
    }

    /// Empties the list.
    #[inline]
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Whether the list holds `N` points.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.0.is_full()
    }
}

impl<const N: usize> Deref for PointList<N> {
    type Target = [Point];

    #[inline]
    fn deref(&self) -> &[Point] {
        &self.0
    }
}

impl<const N: usize> DerefMut for PointList<N> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Point] {
        &mut self.0
    }
}

impl<const N: usize> FromIterator<Point> for PointList<N> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> PointList<N> {
        let mut list = PointList::new();
        points.into_iter().take(N).for_each(|point| list.push(point));
        list
    }
}
