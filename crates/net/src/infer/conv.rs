//! A norm, its activation and the 1x1 or 3x3 convolution that follows, as one step.

use pulp::Simd;

use super::buffer::Buffer;
use super::gemm::{self, PANEL, Target};
use super::kernel::vectorized;
use super::norm::Norm;
use super::winograd::{self, SPAN, TERMS};
use super::{Shape, padded};
use crate::model;

/// The points that a 1x1 convolution activates at a time; they stay in the nearest caches.
const STRIP: usize = 48;

/// Smaller weights would only breed subnormal numbers, which some CPUs handle very slowly.
const NEGLIGIBLE: f32 = 1e-20;

pub struct Conv {
    pub norm: Norm,
    pointwise: bool,
    /// Vectors of channels.
    pub inputs: usize,
    pub outputs: usize,
    weights: Buffer,
}

impl Conv {
    /// Packs convolutions of one input as a single one, each part beginning at a whole panel.
    pub fn pack(norm: &model::Norm, parts: &[&model::Conv], lanes: usize) -> Self {
        let pointwise = parts[0].side == 1;
        let inputs = padded(parts[0].inputs, lanes);
        let outputs = parts.iter().map(|part| padded(part.outputs, lanes)).sum::<usize>();
        let terms = if pointwise { 1 } else { TERMS };
        let mut weights = Buffer::zeroed(terms * inputs * outputs);
        for (term, matrix) in weights.floats_mut().chunks_exact_mut(inputs * outputs).enumerate() {
            let taps = if pointwise { &[1.0][..] } else { &taps_of(term) };
            let mut panels = matrix.chunks_exact_mut(inputs * PANEL * lanes);
            for part in parts {
                for (first, panel) in (0..part.outputs).step_by(PANEL * lanes).zip(&mut panels) {
                    pack_panel(part, taps, first, PANEL * lanes, panel);
                }
            }
        }
        let norm = Norm::pack(norm, lanes);
        Self { norm, pointwise, inputs: inputs / lanes, outputs: outputs / lanes, weights }
    }

    pub fn pack_one(layer: &model::NormConv, lanes: usize) -> Self {
        Self::pack(&layer.norm, &[&layer.conv], lanes)
    }

    /// The multiply-adds of one position's matrix products.
    pub fn multiply_adds(&self, shape: Shape) -> usize {
        self.weights.floats().len() * if self.pointwise { shape.area() } else { shape.tiles() }
    }

    /// Convolves `input` into `output`, and returns the part of it that was written.
    pub fn write<'a, S: Simd>(
        &self,
        step: &mut Step<S>,
        input: &[S::f32s],
        output: &'a mut Buffer,
    ) -> &'a mut [S::f32s] {
        let output = output.room::<S>(self.outputs * step.shape.points());
        self.run(step, input, output, false);
        output
    }

    /// Adds the convolution of `input` to `output`.
    pub fn add<S: Simd>(&self, step: &mut Step<S>, input: &[S::f32s], output: &mut [S::f32s]) {
        self.run(step, input, output, true);
    }

    fn run<S: Simd>(
        &self,
        step: &mut Step<S>,
        input: &[S::f32s],
        output: &mut [S::f32s],
        add: bool,
    ) {
        let (simd, shape, weights) = (step.simd, step.shape, self.weights.vectors::<S>());
        if self.pointwise {
            let points = shape.points();
            for first in (0..points).step_by(STRIP) {
                let rows = STRIP.min(points - first);
                let strip = step.work.room::<S>(self.inputs * rows);
                vectorized!(simd, {
                    for (vector, out) in strip.chunks_exact_mut(rows).enumerate() {
                        let input = &input[vector * points + first..][..rows];
                        self.norm.of::<S>(vector).apply(simd, input, out);
                    }
                });
                let target = Target { vectors: &mut output[first..], stride: points, add };
                gemm::multiply(simd, strip, rows, weights, target);
            }
            return;
        }
        let tiles = shape.batch * shape.tiles();
        // An odd number of cache lines keeps a tile's terms out of one another's cache sets.
        let line = 64 / size_of::<S::f32s>();
        let stride = ((self.inputs.max(self.outputs) * tiles).div_ceil(line) | 1) * line;
        // Each product overwrites the input of the one before, which halves the memory in use.
        let terms = step.work.room::<S>((TERMS + 1) * stride);
        winograd::transform_input(simd, shape, &self.norm, input, &mut terms[stride..], stride);
        for (term, weights) in weights.chunks_exact(weights.len() / TERMS).enumerate() {
            let (vectors, rest) = terms[term * stride..].split_at_mut(stride);
            let target = Target { vectors, stride: tiles, add: false };
            gemm::multiply(simd, &rest[..self.inputs * tiles], tiles, weights, target);
        }
        winograd::transform_output(simd, shape, terms, stride, output, add);
    }
}

/// What every layer of one forward pass works with.
pub struct Step<'a, S> {
    pub simd: S,
    pub shape: Shape,
    /// Room that a layer may use until it returns.
    pub work: &'a mut Buffer,
}

/// The weight of each of a filter's nine taps in a term. Terms are ordered by column, then row.
fn taps_of(term: usize) -> [f32; 9] {
    let transform = winograd::filter_transform();
    std::array::from_fn(|tap| transform[term % SPAN][tap / 3] * transform[term / SPAN][tap % 3])
}

/// Fills a panel with the weighted sum of the filter's taps, for `width` outputs from `first` on.
fn pack_panel(conv: &model::Conv, taps: &[f32], first: usize, width: usize, panel: &mut [f32]) {
    for (input, row) in panel.chunks_exact_mut(width).take(conv.inputs).enumerate() {
        let row = &mut row[..width.min(conv.outputs - first)];
        for (tap, &factor) in taps.iter().enumerate().filter(|(_, factor)| **factor != 0.0) {
            let weights = &conv.weights[(tap * conv.inputs + input) * conv.outputs + first..];
            for (out, &weight) in row.iter_mut().zip(weights) {
                *out += factor * if weight.abs() < NEGLIGIBLE { 0.0 } else { weight };
            }
        }
    }
}
