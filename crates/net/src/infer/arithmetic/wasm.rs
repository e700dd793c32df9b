//! WebAssembly's dot products of 16-bit integers.

use std::arch::wasm32::{f32x4_convert_i32x4, i32x4_add, i32x4_dot_i16x8};

use bytemuck::cast;
use pulp::f32x4;
use pulp::wasm::Simd128;

use super::{Arithmetic, Format};

#[derive(Clone, Copy)]
pub struct Pairs(pub Simd128);

impl Arithmetic for Pairs {
    type Simd = Simd128;
    const FORMAT: Format = Format::Pairs;

    #[inline(always)]
    fn simd(self) -> Simd128 {
        self.0
    }

    #[inline(always)]
    fn multiply_add(self, input: f32x4, weight: f32x4, sum: f32x4) -> f32x4 {
        cast(i32x4_add(cast(sum), i32x4_dot_i16x8(cast(input), cast(weight))))
    }

    #[inline(always)]
    fn floats(self, sum: f32x4) -> f32x4 {
        cast(f32x4_convert_i32x4(cast(sum)))
    }
}
