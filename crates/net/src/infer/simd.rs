//! What code that is generic over `pulp::Simd` needs in order to run at full speed.

use std::any::TypeId;

#[cfg(target_feature = "simd128")]
use bytemuck::cast;
use pulp::Simd;

pub(super) const IS_WEB_ASSEMBLY: bool = cfg!(target_family = "wasm");

/// Compiles `$body` as a function of its own with the instructions of `$simd` enabled. Whatever
/// it calls must be `#[inline(always)]` to share them.
macro_rules! vectorized {
    ($simd:expr, $body:block) => {
        $crate::infer::simd::enable(
            $simd,
            #[inline(always)]
            || $body,
        )
    };
}
pub(super) use vectorized;

/// The bound makes a closure `FnOnce` alone. One that is also `FnMut` would be called through a
/// shim that is not inlined, and so would run without the instructions.
#[inline(always)]
pub(super) fn enable<S: Simd>(simd: S, body: impl FnOnce()) {
    simd.vectorize(body);
}

/// `a * b + c`, fused where the kernel has the instruction. `pulp` would emulate it elsewhere, at
/// a fiftieth of the speed.
#[inline(always)]
pub(super) fn mul_add<S: Simd>(simd: S, a: S::f32s, b: S::f32s, c: S::f32s) -> S::f32s {
    let is_plain = TypeId::of::<S>() == TypeId::of::<pulp::Scalar128b>() || S::F32_LANES == 1;
    if is_plain || IS_WEB_ASSEMBLY {
        simd.add_f32s(simd.mul_f32s(a, b), c)
    } else {
        simd.mul_add_e_f32s(a, b, c)
    }
}

/// The larger of each lane. WebAssembly's usual maximum takes such care of NaN that x86 needs eight
/// instructions for it, while its other one needs one.
#[inline(always)]
pub(super) fn max<S: Simd>(simd: S, a: S::f32s, b: S::f32s) -> S::f32s {
    #[cfg(target_feature = "simd128")]
    if S::F32_LANES == 4 {
        return cast(std::arch::wasm32::f32x4_pmax(cast(a), cast(b)));
    }
    simd.max_f32s(a, b)
}

/// The smaller of each lane, likewise.
#[inline(always)]
pub(super) fn min<S: Simd>(simd: S, a: S::f32s, b: S::f32s) -> S::f32s {
    #[cfg(target_feature = "simd128")]
    if S::F32_LANES == 4 {
        return cast(std::arch::wasm32::f32x4_pmin(cast(a), cast(b)));
    }
    simd.min_f32s(a, b)
}

/// Whether there are 32 vector registers. WebAssembly may be run on a processor with 16.
pub(super) const fn has_many_registers<S: Simd>() -> bool {
    S::REGISTER_COUNT >= 32 && !IS_WEB_ASSEMBLY
}
