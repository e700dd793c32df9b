//! The smooth activations, with no branch or library call.

use pulp::Simd;

use super::simd::{max, min, mul_add};

/// Adding this leaves the nearest integer, plus the exponent's bias, in a float's lowest bits.
const EXPONENT_ROUNDER: f32 = 12_582_912.0 + 127.0;

/// `x * tanh(ln(1 + e^x))`, with one exponential and one division.
#[inline(always)]
pub fn mish<S: Simd>(simd: S, x: S::f32s) -> S::f32s {
    let (e, two) = (exp(simd, min(simd, x, simd.splat_f32s(20.0))), simd.splat_f32s(2.0));
    let n = simd.mul_f32s(e, simd.add_f32s(e, two));
    simd.div_f32s(simd.mul_f32s(x, n), simd.add_f32s(n, two))
}

/// `x / (1 + e^-x)`
#[inline(always)]
pub fn silu<S: Simd>(simd: S, x: S::f32s) -> S::f32s {
    let e = exp(simd, min(simd, simd.neg_f32s(x), simd.splat_f32s(30.0)));
    simd.div_f32s(x, simd.add_f32s(e, simd.splat_f32s(1.0)))
}

/// `e^x` for `x` up to 88. The result never falls below e^-30, so that no subnormal numbers come of
/// it.
#[inline(always)]
pub fn exp<S: Simd>(simd: S, x: S::f32s) -> S::f32s {
    let rounder = simd.splat_f32s(EXPONENT_ROUNDER);
    let x = max(simd, x, simd.splat_f32s(-30.0));
    let rounded = mul_add(simd, x, simd.splat_f32s(std::f32::consts::LOG2_E), rounder);
    let whole = simd.sub_f32s(rounded, rounder);
    let rest = mul_add(simd, whole, simd.splat_f32s(-std::f32::consts::LN_2), x);
    let mut series = simd.splat_f32s(1.0 / 720.0);
    for factorial in [120.0, 24.0, 6.0, 2.0, 1.0, 1.0] {
        series = mul_add(simd, series, rest, simd.splat_f32s(1.0 / factorial));
    }
    simd.mul_f32s(series, whole_power(simd, rounded))
}

/// `2^x` for `x` up to zero, to one part in ten thousand. That is as fine as 16-bit integers keep it.
#[inline(always)]
pub fn rough_power_of_two<S: Simd>(simd: S, x: S::f32s) -> S::f32s {
    let rounder = simd.splat_f32s(EXPONENT_ROUNDER);
    let x = max(simd, x, simd.splat_f32s(-40.0));
    let rounded = simd.add_f32s(x, rounder);
    let rest = simd.sub_f32s(x, simd.sub_f32s(rounded, rounder));
    let mut polynomial = simd.splat_f32s(0.055_171_67);
    for coefficient in [0.242_611_13, 0.693_261, 0.999_928_1] {
        polynomial = mul_add(simd, polynomial, rest, simd.splat_f32s(coefficient));
    }
    simd.mul_f32s(polynomial, whole_power(simd, rounded))
}

/// Two to the power of the integer that [`EXPONENT_ROUNDER`] has left in `rounded`.
#[inline(always)]
fn whole_power<S: Simd>(simd: S, rounded: S::f32s) -> S::f32s {
    let bits = simd.wrapping_dyn_shl_u32s(simd.transmute_u32s_f32s(rounded), simd.splat_u32s(23));
    simd.transmute_f32s_u32s(bits)
}

#[cfg(test)]
mod tests {
    use pulp::Scalar;

    use super::*;

    #[test]
    fn the_rough_power_is_as_close_as_it_says() {
        for x in (-3000..=0).map(|step| step as f32 / 100.0) {
            assert!((rough_power_of_two(Scalar, x) / x.exp2() - 1.0).abs() < 1e-4, "{x}");
        }
    }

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
