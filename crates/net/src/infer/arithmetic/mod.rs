//! The multiply-add at the heart of a matrix product, for each instruction set and [`Format`].
//!
//! A *word* is 32 bits wide, travels as a float, and holds one, two or four channels. The integer
//! instructions are used directly, since `pulp` lacks most of them.

#[cfg(target_arch = "aarch64")]
pub mod arm;
#[cfg(test)]
pub mod emulated;
#[cfg(target_feature = "simd128")]
pub mod wasm;
#[cfg(target_arch = "x86_64")]
pub mod x86;

use pulp::Simd;

use super::simd::{enable, mul_add};

pub type Vector<A> = <<A as Arithmetic>::Simd as Simd>::f32s;

/// What a word holds. Weights are always signed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(dead_code, reason = "no one processor multiplies them all")]
pub enum Format {
    Floats,
    /// Two 16-bit integers.
    Pairs,
    /// Four 8-bit integers.
    SignedBytes,
    /// The same, with 128 added to each activation.
    UnsignedBytes,
    /// As `UnsignedBytes`, where the products of one vector of words are summed in 16 bits.
    NarrowBytes,
}

impl Format {
    pub const fn channels_per_word(self) -> usize {
        match self {
            Self::Floats => 1,
            Self::Pairs => 2,
            Self::SignedBytes | Self::UnsignedBytes | Self::NarrowBytes => 4,
        }
    }

    /// The rows of a panel that has so many rows of words. After those come the values that the
    /// sums start from, which take the 128 off again, and then what one unit stands for in each
    /// channel.
    pub const fn panel_length(self, words: usize, lanes: usize) -> usize {
        match self {
            Self::Floats => words,
            Self::Pairs | Self::SignedBytes => words + 1,
            Self::UnsignedBytes => words + 2,
            Self::NarrowBytes => words + words / lanes + 1,
        }
    }
}

pub trait Arithmetic: Copy {
    type Simd: Simd;
    const FORMAT: Format;

    fn simd(self) -> Self::Simd;

    /// `input * weight + sum`. Integers wrap, so only the last sum needs to fit.
    fn multiply_add(
        self,
        input: Vector<Self>,
        weight: Vector<Self>,
        sum: Vector<Self>,
    ) -> Vector<Self>;

    /// Adds the two 16-bit sums in each word of `narrow` to `sum`, for [`Format::NarrowBytes`].
    #[inline(always)]
    fn widen(self, _narrow: Vector<Self>, _sum: Vector<Self>) -> Vector<Self> {
        unreachable!("the sums are 32 bits wide already")
    }

    fn floats(self, sum: Vector<Self>) -> Vector<Self>;

    /// Runs `body` with the instructions that it needs.
    #[inline(always)]
    fn enable(self, body: impl FnOnce()) {
        enable(self.simd(), body);
    }
}

#[derive(Clone, Copy)]
pub struct Floats<S>(pub S);

impl<S: Simd> Arithmetic for Floats<S> {
    type Simd = S;
    const FORMAT: Format = Format::Floats;

    #[inline(always)]
    fn simd(self) -> S {
        self.0
    }

    #[inline(always)]
    fn multiply_add(self, input: S::f32s, weight: S::f32s, sum: S::f32s) -> S::f32s {
        mul_add(self.0, input, weight, sum)
    }

    #[inline(always)]
    fn floats(self, sum: S::f32s) -> S::f32s {
        sum
    }
}
