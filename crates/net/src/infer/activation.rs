//! The smooth activations, with no branch or library call.

use pulp::Simd;

use super::simd::mul_add;

/// `x * tanh(ln(1 + e^x))`, with one exponential and one division.
#[inline(always)]
pub fn mish<S: Simd>(simd: S, x: S::f32s) -> S::f32s {
    let (e, two) = (exp(simd, simd.min_f32s(x, simd.splat_f32s(20.0))), simd.splat_f32s(2.0));
    let n = simd.mul_f32s(e, simd.add_f32s(e, two));
    simd.div_f32s(simd.mul_f32s(x, n), simd.add_f32s(n, two))
}

/// `x / (1 + e^-x)`
#[inline(always)]
pub fn silu<S: Simd>(simd: S, x: S::f32s) -> S::f32s {
    let e = exp(simd, simd.min_f32s(simd.neg_f32s(x), simd.splat_f32s(30.0)));
    simd.div_f32s(x, simd.add_f32s(e, simd.splat_f32s(1.0)))
}

/// `e^x` for `x` up to 88. The result never falls below e^-30, so that no subnormal numbers come of
/// it.
#[inline(always)]
pub fn exp<S: Simd>(simd: S, x: S::f32s) -> S::f32s {
    // Adding this leaves the nearest integer, plus the exponent's bias, in the lowest bits.
    let rounder = simd.splat_f32s(12_582_912.0 + 127.0);
    let x = simd.max_f32s(x, simd.splat_f32s(-30.0));
    let rounded = mul_add(simd, x, simd.splat_f32s(std::f32::consts::LOG2_E), rounder);
    let whole = simd.sub_f32s(rounded, rounder);
    let rest = mul_add(simd, whole, simd.splat_f32s(-std::f32::consts::LN_2), x);
    let mut series = simd.splat_f32s(1.0 / 720.0);
    for factorial in [120.0, 24.0, 6.0, 2.0, 1.0, 1.0] {
        series = mul_add(simd, series, rest, simd.splat_f32s(1.0 / factorial));
    }
    let power = simd.wrapping_dyn_shl_u32s(simd.transmute_u32s_f32s(rounded), simd.splat_u32s(23));
    simd.mul_f32s(series, simd.transmute_f32s_u32s(power))
}

#[cfg(test)]
mod tests {
    use pulp::Scalar;

    use super::*;

    #[test]
    fn each_matches_its_definition() {
        for x in (-1000..1000).map(|step| f64::from(step) * 0.125) {
            for (found, exact) in [
                (mish(Scalar, x as f32), x * x.exp().ln_1p().tanh()),
                (silu(Scalar, x as f32), x / (1.0 + (-x).exp())),
            ] {
                let error = (f64::from(found) - exact).abs();
                assert!(error < 1e-6 * exact.abs().max(1.0), "{found} at {x} instead of {exact}");
            }
        }
    }
}
