//! What code that is generic over `pulp::Simd` needs in order to run at full speed.

use std::any::TypeId;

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
pub(super) fn enable<S: pulp::Simd>(simd: S, body: impl FnOnce()) {
    simd.vectorize(body);
}

/// `a * b + c`, fused where the kernel has the instruction. `pulp` would emulate it elsewhere, at
/// a fiftieth of the speed.
#[inline(always)]
pub(super) fn mul_add<S: pulp::Simd>(simd: S, a: S::f32s, b: S::f32s, c: S::f32s) -> S::f32s {
    if TypeId::of::<S>() == TypeId::of::<pulp::Scalar128b>() || S::F32_LANES == 1 {
        simd.add_f32s(simd.mul_f32s(a, b), c)
    } else {
        simd.mul_add_e_f32s(a, b, c)
    }
}
