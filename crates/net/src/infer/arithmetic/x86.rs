//! The integer arithmetic of AVX2 and AVX-512, each with and without VNNI.
#![allow(unsafe_code)]

use std::arch::asm;
use std::arch::x86_64::*;

use bytemuck::cast;
use pulp::x86::{V3, V4};

use super::{Arithmetic, Format, Vector};

/// Multiplies 16-bit integers, with the instructions that its field vouches for.
#[derive(Clone, Copy)]
pub struct Pairs<T>(pub T);

/// The same for 8-bit integers.
#[derive(Clone, Copy)]
pub struct Bytes<T>(pub T);

/// A value of this type exists only on a CPU that multiplies and adds integers in one instruction.
#[derive(Clone, Copy, Debug)]
pub struct Vnni<S>(S);

impl Vnni<V4> {
    pub fn avx512() -> Option<Self> {
        V4::try_new().filter(|_| is_x86_feature_detected!("avx512vnni")).map(Self)
    }
}

impl Vnni<V3> {
    pub fn avx() -> Option<Self> {
        V3::try_new().filter(|_| is_x86_feature_detected!("avxvnni")).map(Self)
    }
}

/// Defines a multiply-add whose last instruction is assembly. Given intrinsics, LLVM regroups the
/// sums until they no longer fit the registers, and takes VNNI's instructions apart again.
macro_rules! in_assembly {
    ($name:ident, $feature:literal, $instruction:literal, |$a:ident, $b:ident| $($operand:expr),+) => {
        #[inline]
        #[target_feature(enable = $feature)]
        fn $name(mut sum: __m256i, $a: __m256i, $b: __m256i) -> __m256i {
            // SAFETY: the feature provides the instruction, which touches only these registers.
            unsafe {
                asm!(
                    $instruction,
                    inout(ymm_reg) sum,
                    $(in(ymm_reg) $operand,)+
                    options(pure, nomem, nostack, preserves_flags),
                );
            }
            sum
        }
    };
}

in_assembly!(maddwd_256, "avx2", "vpaddd {0}, {0}, {1}", |a, b| _mm256_madd_epi16(a, b));
in_assembly!(maddubsw_256, "avx2", "vpaddw {0}, {0}, {1}", |a, b| _mm256_maddubs_epi16(a, b));
in_assembly!(dpwssd_256, "avxvnni", "{{vex}} vpdpwssd {}, {}, {}", |a, b| a, b);
in_assembly!(dpbusd_256, "avxvnni", "{{vex}} vpdpbusd {}, {}, {}", |a, b| a, b);

#[inline]
#[target_feature(enable = "avx512bw")]
fn maddwd_512(sum: __m512i, a: __m512i, b: __m512i) -> __m512i {
    _mm512_add_epi32(sum, _mm512_madd_epi16(a, b))
}

macro_rules! implement {
    ($type:ty, $simd:ty, $format:ident, $multiply_add:ident, $floats:ident, { $($rest:tt)* }) => {
        impl Arithmetic for $type {
            type Simd = $simd;
            const FORMAT: Format = Format::$format;

            #[inline(always)]
            fn multiply_add(self, a: Vector<Self>, b: Vector<Self>, sum: Vector<Self>) -> Vector<Self> {
                // SAFETY: `self` proves that the CPU has the instructions, which touch no memory.
                cast(unsafe { $multiply_add(cast(sum), cast(a), cast(b)) })
            }

            #[inline(always)]
            fn floats(self, sum: Vector<Self>) -> Vector<Self> {
                self.simd().$floats(cast(sum))
            }

            $($rest)*
        }
    };
}

implement!(Pairs<V3>, V3, Pairs, maddwd_256, convert_i32x8_to_f32x8, {
    #[inline(always)]
    fn simd(self) -> V3 {
        self.0
    }
});

implement!(Pairs<V4>, V4, Pairs, maddwd_512, convert_i32x16_to_f32x16, {
    #[inline(always)]
    fn simd(self) -> V4 {
        self.0
    }
});

implement!(Bytes<V3>, V3, NarrowBytes, maddubsw_256, convert_i32x8_to_f32x8, {
    #[inline(always)]
    fn simd(self) -> V3 {
        self.0
    }

    #[inline(always)]
    fn widen(self, narrow: Vector<Self>, sum: Vector<Self>) -> Vector<Self> {
        Pairs(self.0).multiply_add(narrow, cast([1_i16; 16]), sum)
    }
});

macro_rules! implement_vnni {
    ($simd:ty, $floats:ident, $features:literal, $($type:ident, $format:ident, $instruction:ident;)+) => {
        $(implement!($type<Vnni<$simd>>, $simd, $format, $instruction, $floats, {
            #[inline(always)]
            fn simd(self) -> $simd {
                self.0.0
            }

            #[inline(always)]
            fn enable(self, body: impl FnOnce()) {
                #[target_feature(enable = $features)]
                fn run(body: impl FnOnce()) {
                    body();
                }
                // SAFETY: `self` proves that the CPU has these features.
                unsafe { run(body) }
            }
        });)+
    };
}

implement_vnni!(
    V3, convert_i32x8_to_f32x8, "avx2,fma,avxvnni",
    Pairs, Pairs, dpwssd_256;
    Bytes, UnsignedBytes, dpbusd_256;
);
implement_vnni!(
    V4, convert_i32x16_to_f32x16, "avx512f,avx512bw,avx512dq,avx512vl,avx512vnni",
    Pairs, Pairs, _mm512_dpwssd_epi32;
    Bytes, UnsignedBytes, _mm512_dpbusd_epi32;
);
