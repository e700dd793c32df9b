//! The multiply-add at the heart of a matrix product: of floats, or of pairs of 16-bit integers.
//!
//! Either way a value is 32 bits wide, and travels as a float. The integer instructions are used
//! directly, since `pulp` has no token for AVX-VNNI, and LLVM rearranges the narrow ones badly.

use pulp::Simd;

use super::simd::{enable, mul_add};

pub type Vector<A> = <<A as Arithmetic>::Simd as Simd>::f32s;

pub trait Arithmetic: Copy {
    type Simd: Simd;
    const IS_INTEGER: bool = true;

    fn simd(self) -> Self::Simd;

    /// `a * b + sum`. Integers wrap, so only the last sum needs to fit.
    fn multiply_add(self, a: Vector<Self>, b: Vector<Self>, sum: Vector<Self>) -> Vector<Self>;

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
    const IS_INTEGER: bool = false;

    #[inline(always)]
    fn simd(self) -> S {
        self.0
    }

    #[inline(always)]
    fn multiply_add(self, a: S::f32s, b: S::f32s, sum: S::f32s) -> S::f32s {
        mul_add(self.0, a, b, sum)
    }

    #[inline(always)]
    fn floats(self, sum: S::f32s) -> S::f32s {
        sum
    }
}

#[cfg(target_arch = "x86_64")]
pub mod x86 {
    use std::arch::asm;
    use std::arch::x86_64::*;

    use bytemuck::cast;
    use pulp::x86::{V3, V4};
    use pulp::{f32x8, f32x16};

    use super::Arithmetic;

    /// Multiplies with `vpmaddwd`, and adds.
    #[derive(Clone, Copy)]
    pub struct Pairs<S>(pub S);

    /// Multiplies and adds in one instruction. A value of this type exists only on a CPU that has
    /// that instruction.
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

    /// This is assembly because, given intrinsics, LLVM regroups the sums until they no longer fit
    /// the registers.
    #[inline]
    #[target_feature(enable = "avx2")]
    #[allow(unsafe_code)]
    fn maddwd_256(mut sum: __m256i, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: the feature provides the instruction, which touches only these registers.
        unsafe {
            asm!(
                "vpaddd {0}, {0}, {1}",
                inout(ymm_reg) sum,
                in(ymm_reg) _mm256_madd_epi16(a, b),
                options(pure, nomem, nostack, preserves_flags),
            );
        }
        sum
    }

    #[inline]
    #[target_feature(enable = "avx512bw")]
    fn maddwd_512(sum: __m512i, a: __m512i, b: __m512i) -> __m512i {
        _mm512_add_epi32(sum, _mm512_madd_epi16(a, b))
    }

    /// LLVM takes the intrinsic for this apart again, into the two instructions that it replaces.
    #[inline]
    #[target_feature(enable = "avxvnni")]
    #[allow(unsafe_code)]
    fn dpwssd_256(mut sum: __m256i, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: the feature provides the instruction, which touches only these registers.
        unsafe {
            asm!(
                "{{vex}} vpdpwssd {}, {}, {}",
                inout(ymm_reg) sum,
                in(ymm_reg) a,
                in(ymm_reg) b,
                options(pure, nomem, nostack, preserves_flags),
            );
        }
        sum
    }

    macro_rules! implement {
        ($simd:ty, $vector:ty, $pairs:ident, $floats:ident, $vnni:ident, $features:literal) => {
            #[allow(unsafe_code)]
            impl Arithmetic for Pairs<$simd> {
                type Simd = $simd;

                #[inline(always)]
                fn simd(self) -> $simd {
                    self.0
                }

                #[inline(always)]
                fn multiply_add(self, a: $vector, b: $vector, sum: $vector) -> $vector {
                    // SAFETY: `self.0` proves that the CPU has the instructions.
                    cast(unsafe { $pairs(cast(sum), cast(a), cast(b)) })
                }

                #[inline(always)]
                fn floats(self, sum: $vector) -> $vector {
                    self.0.$floats(cast(sum))
                }
            }

            #[allow(unsafe_code)]
            impl Arithmetic for Vnni<$simd> {
                type Simd = $simd;

                #[inline(always)]
                fn simd(self) -> $simd {
                    self.0
                }

                #[inline(always)]
                fn multiply_add(self, a: $vector, b: $vector, sum: $vector) -> $vector {
                    // SAFETY: `self` proves that the CPU has the instruction, which touches no memory.
                    cast(unsafe { $vnni(cast(sum), cast(a), cast(b)) })
                }

                #[inline(always)]
                fn floats(self, sum: $vector) -> $vector {
                    self.0.$floats(cast(sum))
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
            }
        };
    }

    implement!(V3, f32x8, maddwd_256, convert_i32x8_to_f32x8, dpwssd_256, "avx2,fma,avxvnni");
    implement!(
        V4,
        f32x16,
        maddwd_512,
        convert_i32x16_to_f32x16,
        _mm512_dpwssd_epi32,
        "avx512f,avx512bw,avx512dq,avx512vl,avx512vnni"
    );
}
