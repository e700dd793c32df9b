//! AVX-512 with VNNI in plain Rust, so that any machine tests the layouts of its wide vectors and
//! its unsigned bytes.

use std::array;

use bytemuck::cast;
use pulp::{Scalar512b, f32x16};

use super::{Arithmetic, Format};

#[derive(Clone, Copy)]
pub struct Vnni<const BYTES: bool>;

impl<const BYTES: bool> Arithmetic for Vnni<BYTES> {
    type Simd = Scalar512b;
    const FORMAT: Format = if BYTES { Format::UnsignedBytes } else { Format::Pairs };

    fn simd(self) -> Scalar512b {
        Scalar512b
    }

    #[inline(always)]
    fn multiply_add(self, input: f32x16, weight: f32x16, sum: f32x16) -> f32x16 {
        let [input, weight, sum]: [[i32; 16]; 3] = cast([input, weight, sum]);
        cast::<[i32; 16], _>(array::from_fn(|lane| {
            let (a, b) = (input[lane], weight[lane]);
            let product = |shift: i32| match BYTES {
                true => i32::from((a >> shift) as u8) * i32::from((b >> shift) as i8),
                false => i32::from((a >> shift) as i16) * i32::from((b >> shift) as i16),
            };
            let odd_bytes = if BYTES { product(8) + product(24) } else { 0 };
            sum[lane].wrapping_add(product(0)).wrapping_add(product(16)).wrapping_add(odd_bytes)
        }))
    }

    fn floats(self, sum: f32x16) -> f32x16 {
        cast(cast::<_, [i32; 16]>(sum).map(|sum| sum as f32))
    }
}
