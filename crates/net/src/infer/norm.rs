//! Normalisation and activation, which run inside whichever step reads their result.

use std::ops::Range;

use pulp::{Scalar, Simd};

use super::activation::{mish, silu};
use super::buffer::Buffer;
use super::gemm::{Rows, padded};
use super::shape::Shape;
use super::simd::{max, mul_add, vectorized};
use super::step::STRIP;
use crate::model::{self, Activation, Dense, Rms};

/// A norm whose padding channels come out as zero.
pub struct Norm {
    rms: Option<Rms>,
    scale: Buffer,
    shift: Buffer,
    activation: Activation,
    /// The channels without the padding.
    pub channels: usize,
}

/// The norm of one vector of channels, after any division by the root mean square.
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
        let (rms, activation) = (norm.rms, norm.activation);
        Self { rms, scale: pack(&norm.scale), shift: pack(&norm.shift), activation, channels }
    }

    #[inline(always)]
    pub fn of<S: Simd>(&self, vector: usize) -> Affine<S> {
        let (scale, shift) = (self.scale.vectors::<S>()[vector], self.shift.vectors::<S>()[vector]);
        Affine { scale, shift, activation: self.activation }
    }

    /// Normalises and activates a strip of the `points` of `input`.
    pub fn strip<'a, S: Simd>(
        &self,
        simd: S,
        input: &[S::f32s],
        points: usize,
        strip: Range<usize>,
        output: &'a mut Buffer,
    ) -> Rows<'a> {
        let rows = strip.len();
        let output = output.room::<S>(self.scale.vectors::<S>().len() * rows);
        vectorized!(simd, {
            let planes = input.chunks_exact(points).zip(output.chunks_exact_mut(rows));
            let Some(Rms { epsilon, is_over_board: false }) = self.rms else {
                for (vector, (plane, out)) in planes.enumerate() {
                    self.of::<S>(vector).apply(simd, &plane[strip.clone()], out);
                }
                return;
            };
            let mut factors = [simd.splat_f32s(0.0); STRIP];
            for plane in input.chunks_exact(points) {
                for (sum, &value) in factors.iter_mut().zip(&plane[strip.clone()]) {
                    *sum = mul_add(simd, value, value, *sum);
                }
            }
            for factor in &mut factors {
                let mean = simd.reduce_sum_f32s(*factor) / self.channels as f32;
                *factor = simd.splat_f32s(1.0 / (mean + epsilon).sqrt());
            }
            let mut divided = factors;
            for (vector, (plane, out)) in planes.enumerate() {
                for (row, &value) in plane[strip.clone()].iter().enumerate() {
                    divided[row] = simd.mul_f32s(value, factors[row]);
                }
                self.of::<S>(vector).apply(simd, &divided, out);
            }
        });
        Rows::of(output, rows)
    }

    /// Divides each position by its root mean square, if this norm takes that over the whole board.
    /// A strip of points could not do so.
    pub fn divide_boards<S: Simd>(&self, simd: S, shape: Shape, values: &mut [S::f32s]) {
        let Some(Rms { epsilon, is_over_board: true }) = self.rms else { return };
        vectorized!(simd, {
            for position in 0..shape.batch {
                let mut squares = simd.splat_f32s(0.0);
                for plane in values.chunks(shape.area()).skip(position).step_by(shape.batch) {
                    for &value in plane {
                        squares = mul_add(simd, value, value, squares);
                    }
                }
                let mean = simd.reduce_sum_f32s(squares) / (self.channels * shape.area()) as f32;
                let factor = simd.splat_f32s(1.0 / (mean + epsilon).sqrt());
                for plane in values.chunks_mut(shape.area()).skip(position).step_by(shape.batch) {
                    for value in plane {
                        *value = simd.mul_f32s(*value, factor);
                    }
                }
            }
        });
    }
}

impl<S: Simd> Affine<S> {
    #[inline(always)]
    pub fn apply(self, simd: S, input: &[S::f32s], output: &mut [S::f32s]) {
        // A loop for each activation, so that none has a branch inside.
        macro_rules! each {
            ($x:ident => $activated:expr) => {
                for (out, &value) in output.iter_mut().zip(input) {
                    let $x = mul_add(simd, value, self.scale, self.shift);
                    *out = $activated;
                }
            };
        }
        match self.activation {
            Activation::Identity => each!(x => x),
            Activation::Relu => each!(x => max(simd, x, simd.splat_f32s(0.0))),
            Activation::Mish => each!(x => mish(simd, x)),
            Activation::Silu => each!(x => silu(simd, x)),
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
        for value in output {
            *value = match self.activation {
                Activation::Identity => *value,
                Activation::Relu => value.max(0.0),
                Activation::Mish => mish(Scalar, *value),
                Activation::Silu => silu(Scalar, *value),
            };
        }
    }
}
