//! Normalisation and activation, which run inside whichever step reads their result.

use pulp::Simd;

use super::buffer::Buffer;
use super::kernel::mul_add;
use super::padded;
use crate::model::{self, Activation, Dense};

/// A norm whose padding channels come out as zero.
pub struct Norm {
    scale: Buffer,
    shift: Buffer,
    activation: Activation,
    /// The channels without the padding.
    pub channels: usize,
}

/// The norm of one vector of channels.
#[derive(Clone, Copy)]
pub struct Affine<S: Simd> {
    scale: S::f32s,
    shift: S::f32s,
    activation: Activation,
}

impl Norm {
    pub fn pack(norm: &model::Norm, lanes: usize) -> Self {
        let channels = norm.scale.len();
        let pack = |values: &[f32]| {
            let mut buffer = Buffer::zeroed(padded(channels, lanes));
            buffer.floats_mut()[..channels].copy_from_slice(values);
            buffer
        };
        let activation = norm.activation;
        Self { scale: pack(&norm.scale), shift: pack(&norm.shift), activation, channels }
    }

    #[inline(always)]
    pub fn of<S: Simd>(&self, vector: usize) -> Affine<S> {
        let (scale, shift) = (self.scale.vectors::<S>()[vector], self.shift.vectors::<S>()[vector]);
        Affine { scale, shift, activation: self.activation }
    }
}

impl<S: Simd> Affine<S> {
    #[inline(always)]
    pub fn apply(self, simd: S, input: &[S::f32s], output: &mut [S::f32s]) {
        let relu = self.activation == Activation::Relu;
        let floor = simd.splat_f32s(if relu { 0.0 } else { f32::NEG_INFINITY });
        for (out, &value) in output.iter_mut().zip(input) {
            *out = simd.max_f32s(mul_add(simd, value, self.scale, self.shift), floor);
        }
        if self.activation == Activation::Mish {
            for value in bytemuck::cast_slice_mut::<_, f32>(output) {
                *value = mish(*value);
            }
        }
    }
}

impl Dense {
    /// Replaces `output` by this layer's result.
    #[inline(always)]
    pub(super) fn apply(&self, input: &[f32], output: &mut Vec<f32>) {
        output.clone_from(&self.bias);
        for (value, weights) in input.iter().zip(self.weights.chunks_exact(self.bias.len())) {
            for (out, weight) in output.iter_mut().zip(weights) {
                *out += value * weight;
            }
        }
        match self.activation {
            Activation::Identity => {}
            Activation::Relu => output.iter_mut().for_each(|value| *value = value.max(0.0)),
            Activation::Mish => output.iter_mut().for_each(|value| *value = mish(*value)),
        }
    }
}

/// `x * tanh(ln(1 + e^x))` with one exponential and one division, and no branch or library call
/// that would keep a loop from being vectorised.
#[inline(always)]
fn mish(x: f32) -> f32 {
    // Beyond these bounds the factor is 0 or 1 to within rounding.
    let e = exp(x.clamp(-30.0, 20.0));
    let n = e * (e + 2.0);
    x * n / (n + 2.0)
}

#[inline(always)]
fn exp(x: f32) -> f32 {
    // Adding this leaves the nearest integer, plus the exponent's bias, in the lowest bits.
    const ROUNDER: f32 = 12_582_912.0 + 127.0;
    let rounded = x * std::f32::consts::LOG2_E + ROUNDER;
    let r = x - (rounded - ROUNDER) * std::f32::consts::LN_2;
    let tail = 1.0 / 24.0 + r * (1.0 / 120.0 + r * (1.0 / 720.0));
    let series = 1.0 + r * (1.0 + r * (0.5 + r * (1.0 / 6.0 + r * tail)));
    series * f32::from_bits(rounded.to_bits() << 23)
}

#[cfg(test)]
mod tests {
    #[test]
    fn mish_matches_its_definition() {
        for x in (-1000..1000).map(|step| f64::from(step) * 0.125) {
            let exact = x * x.exp().ln_1p().tanh();
            let error = (f64::from(super::mish(x as f32)) - exact).abs();
            assert!(error < 1e-6 * exact.abs().max(1.0), "mish({x}) is off by {error}");
        }
    }
}
