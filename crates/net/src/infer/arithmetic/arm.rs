//! NEON's dot products of bytes. Its 16-bit multiply-adds do no more at once than those of floats,
//! so they are not used.
#![allow(unsafe_code)]

use std::arch::aarch64::{int32x4_t, vcvtq_f32_s32};
use std::arch::{asm, is_aarch64_feature_detected};

use bytemuck::cast;
use pulp::aarch64::Neon;
use pulp::f32x4;

use super::{Arithmetic, Format};

/// A value of this type exists only on a CPU that has `sdot`.
#[derive(Clone, Copy, Debug)]
pub struct DotProducts(Neon);

impl DotProducts {
    pub fn try_new() -> Option<Self> {
        Neon::try_new().filter(|_| is_aarch64_feature_detected!("dotprod")).map(Self)
    }
}

/// This is assembly because the intrinsic is not stable.
#[inline]
#[target_feature(enable = "dotprod")]
fn sdot(mut sum: int32x4_t, a: int32x4_t, b: int32x4_t) -> int32x4_t {
    // SAFETY: the feature provides the instruction, which touches only these registers.
    unsafe {
        asm!(
            "sdot {:v}.4s, {:v}.16b, {:v}.16b",
            inout(vreg) sum,
            in(vreg) a,
            in(vreg) b,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    sum
}

impl Arithmetic for DotProducts {
    type Simd = Neon;
    const FORMAT: Format = Format::SignedBytes;

    #[inline(always)]
    fn simd(self) -> Neon {
        self.0
    }

    #[inline(always)]
    fn multiply_add(self, input: f32x4, weight: f32x4, sum: f32x4) -> f32x4 {
        // SAFETY: `self` proves that the CPU has the instruction, which touches no memory.
        cast(unsafe { sdot(cast(sum), cast(input), cast(weight)) })
    }

    #[inline(always)]
    fn floats(self, sum: f32x4) -> f32x4 {
        // SAFETY: `self.0` proves that the CPU has NEON.
        cast(unsafe { vcvtq_f32_s32(cast(sum)) })
    }

    #[inline(always)]
    fn enable(self, body: impl FnOnce()) {
        #[target_feature(enable = "neon,dotprod")]
        fn run(body: impl FnOnce()) {
            body();
        }
        // SAFETY: `self` proves that the CPU has these features.
        unsafe { run(body) }
    }
}
