//! Sets of points in as few words as the fight needs.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, Shl, Shr, Sub, SubAssign};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Bits<const N: usize>([u64; N]);

/// The derived one would call `memcmp`, which took a third of the time on large boards.
impl<const N: usize> PartialEq for Bits<N> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Self(from_fn(|place| self.0[place] ^ other.0[place])).is_empty()
    }
}

impl<const N: usize> Bits<N> {
    pub const NONE: Self = Self([0; N]);
    pub const ALL: Self = Self([u64::MAX; N]);

    #[inline]
    pub fn single(index: usize) -> Self {
        Self(from_fn(|word| u64::from(word == index / 64) << (index % 64)))
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.into_iter().fold(0, BitOr::bitor) == 0
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline]
    pub fn count(self) -> u32 {
        self.0.into_iter().map(u64::count_ones).sum()
    }

    /// Whether it has two points or more.
    #[inline]
    pub fn has_several(self) -> bool {
        self != self.lowest()
    }

    /// Its first point, if it has any.
    #[inline]
    pub fn lowest(self) -> Self {
        let mut is_found = false;
        Self(self.0.map(|word| {
            let bit = if is_found { 0 } else { word & word.wrapping_neg() };
            is_found |= word != 0;
            bit
        }))
    }

    #[inline]
    pub fn lowest_two(self) -> Self {
        let first = self.lowest();
        first | (self - first).lowest()
    }

    /// Those of its points that are in `better`, if there are any, and otherwise all.
    #[inline]
    pub fn preferring(self, better: Self) -> Self {
        if self.meets(better) { self & better } else { self }
    }

    #[inline]
    pub fn contains(self, index: usize) -> bool {
        self.0[index / 64] >> (index % 64) & 1 == 1
    }

    /// The 64 places from `index` on. Those before the first and after the last are empty.
    #[inline]
    pub fn word_at(self, index: isize) -> u64 {
        let word = |place: isize| self.0.get(place as usize).map_or(0, |&word| u128::from(word));
        ((word((index >> 6) + 1) << 64 | word(index >> 6)) >> (index & 63)) as u64
    }

    /// Two words of it at a time, which is what an entry of the table holds.
    #[inline]
    pub fn pair(self, number: usize) -> [u64; 2] {
        from_fn(|place| self.0.get(2 * number + place).copied().unwrap_or(0))
    }

    #[inline]
    pub fn set_pair(&mut self, number: usize, pair: [u64; 2]) {
        self.0.iter_mut().skip(2 * number).zip(pair).for_each(|(word, new)| *word = new);
    }

    /// Each of its points as a set.
    #[inline]
    pub fn points(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let point = (!self.is_empty()).then(|| self.lowest())?;
            self -= point;
            Some(point)
        })
    }

    #[inline]
    pub fn indices(self) -> impl Iterator<Item = usize> {
        (0..N).flat_map(move |place| {
            let mut word = self.0[place];
            std::iter::from_fn(move || {
                let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
                word &= word - 1;
                Some(64 * place + bit)
            })
        })
    }

    /// The same as [`Self::indices`], in a tighter loop.
    #[inline]
    pub fn for_each(self, mut visit: impl FnMut(usize)) {
        for (place, mut word) in self.0.into_iter().enumerate() {
            while word != 0 {
                visit(64 * place + word.trailing_zeros() as usize % 64);
                word &= word - 1;
            }
        }
    }

    /// Stirs it into a hash.
    #[inline]
    pub fn mix_into(self, hash: u64) -> u64 {
        self.0.into_iter().fold(hash, |hash, word| {
            let product = u128::from(hash ^ word) * 0x9E37_79B9_7F4A_7C15;
            (product as u64 ^ (product >> 64) as u64).wrapping_add(hash.rotate_left(29))
        })
    }
}

/// The points that are in at least one, two and three of four sets.
#[inline]
pub(crate) fn at_least<const N: usize>([a, b, c, d]: [Bits<N>; 4]) -> [Bits<N>; 3] {
    let (any, both) = ([a | b, c | d], [a & b, c & d]);
    [
        any[0] | any[1],
        both[0] | both[1] | (any[0] & any[1]),
        (both[0] & any[1]) | (both[1] & any[0]),
    ]
}

macro_rules! wordwise {
    ($trait:ident, $method:ident, |$a:ident, $b:ident| $word:expr) => {
        impl<const N: usize> $trait for Bits<N> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                let combine = |$a: u64, $b: u64| $word;
                Self(from_fn(|place| combine(self.0[place], other.0[place])))
            }
        }
    };
}

wordwise!(BitAnd, bitand, |a, b| a & b);
wordwise!(BitOr, bitor, |a, b| a | b);
wordwise!(BitXor, bitxor, |a, b| a ^ b);
wordwise!(Sub, sub, |a, b| a & !b);

impl<const N: usize> BitOrAssign for Bits<N> {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const N: usize> SubAssign for Bits<N> {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

/// A shift must be by 1 to 63 places.
impl<const N: usize> Shl<u32> for Bits<N> {
    type Output = Self;

    #[inline]
    fn shl(self, by: u32) -> Self {
        let below = |place: usize| if place > 0 { self.0[place - 1] >> (64 - by) } else { 0 };
        Self(from_fn(|place| self.0[place] << by | below(place)))
    }
}

impl<const N: usize> Shr<u32> for Bits<N> {
    type Output = Self;

    #[inline]
    fn shr(self, by: u32) -> Self {
        let above = |place: usize| if place + 1 < N { self.0[place + 1] << (64 - by) } else { 0 };
        Self(from_fn(|place| self.0[place] >> by | above(place)))
    }
}
