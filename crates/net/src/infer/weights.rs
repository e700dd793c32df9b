//! The matrices of a convolution, packed for one kernel and precision.

use pulp::Simd;

use super::arithmetic::{Arithmetic, Floats};
use super::buffer::Buffer;
use super::gemm::{self, PANEL, Rows, Target, padded};
use super::kernel::{Kernel, with_integers, with_simd};
use super::quantize::{self, Quantizer};
use super::simd::{mul_add, vectorized};
use super::winograd::{self, SPAN, TERMS};
use crate::model;

/// Smaller weights would only breed subnormal numbers, which some CPUs handle very slowly.
const NEGLIGIBLE: f32 = 1e-20;

/// How the matrix products are computed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Precision {
    /// In 16-bit integers where the processor gains by that, in half the memory.
    #[default]
    Fast,
    /// In 32-bit floats.
    Exact,
}

#[derive(Clone, Copy)]
pub struct Packing {
    pub kernel: Kernel,
    /// The precision in use, which is `Fast` only if the kernel has integer arithmetic.
    pub precision: Precision,
}

impl Packing {
    pub fn new(kernel: Kernel, wanted: Precision) -> Self {
        let has_integers = with_integers!(kernel, _integers => true, else false);
        Self { kernel, precision: if has_integers { wanted } else { Precision::Exact } }
    }

    pub fn lanes(self) -> usize {
        self.kernel.lanes()
    }
}

/// One matrix for a 1x1 convolution, and one for each of Winograd's terms for a 3x3 one.
pub struct Weights {
    packing: Packing,
    values: Buffer,
    pub matrices: usize,
    /// The numbers of input and output channels, in vectors.
    pub inputs: usize,
    pub outputs: usize,
}

impl Weights {
    /// Packs convolutions of one input as a single one, each part beginning at a whole panel.
    pub fn pack(parts: &[&model::Conv], packing: Packing) -> Self {
        let lanes = packing.lanes();
        let matrices = if parts[0].side == 1 { 1 } else { TERMS };
        let inputs = padded(parts[0].inputs, lanes);
        let outputs = parts.iter().map(|part| padded(part.outputs, lanes)).sum::<usize>();
        let length = if packing.precision == Precision::Fast { inputs / 2 + 1 } else { inputs };
        let values = Buffer::zeroed(matrices * length * outputs);
        let mut weights =
            Self { packing, values, matrices, inputs: inputs / lanes, outputs: outputs / lanes };
        with_simd!(packing.kernel, simd => weights.fill(simd, parts));
        weights
    }

    /// The multiply-adds that one row costs in all the matrices.
    pub fn multiply_adds(&self) -> usize {
        self.matrices * self.inputs * self.outputs * self.packing.lanes().pow(2)
    }

    pub fn multiply(&self, matrix: usize, rows: Rows, quantizer: &mut Quantizer, target: Target) {
        let length = self.values.floats().len() / self.matrices;
        let (kernel, weights) =
            (self.packing.kernel, &self.values.floats()[matrix * length..][..length]);
        match self.packing.precision {
            Precision::Exact => {
                with_simd!(kernel, simd => gemm::multiply(Floats(simd), rows, weights, target));
            }
            Precision::Fast => with_integers!(
                kernel,
                integers => {
                    let rows = quantizer.rows(integers.simd(), rows);
                    gemm::multiply(integers, rows, weights, target);
                },
                else unreachable!("it would have been packed as floats")
            ),
        }
    }

    fn fill<S: Simd>(&mut self, simd: S, parts: &[&model::Conv]) {
        let (width, panels) = (PANEL * S::F32_LANES, self.outputs / PANEL);
        let (length, is_pointwise) = (self.inputs * width, self.matrices == 1);
        // A panel of each tap, then of each row of taps blended, and of the term that they make.
        let mut work = Buffer::default();
        let (taps, rest) = work.room::<S>(13 * length).split_at_mut(9 * length);
        let (rows, term) = rest.split_at_mut(3 * length);
        let packed: &mut [S::f32s] = bytemuck::cast_slice_mut(self.values.floats_mut());
        let packed_length = packed.len() / (self.matrices * panels);
        let sources = parts
            .iter()
            .flat_map(|&part| (0..part.outputs).step_by(width).map(move |first| (part, first)));
        let transform = winograd::filter_transform();
        vectorized!(simd, {
            for (panel, (part, first)) in sources.enumerate() {
                gather(part, first, width, bytemuck::cast_slice_mut(taps));
                // Terms are ordered by column, then row.
                for matrix in 0..self.matrices {
                    if is_pointwise {
                        term.copy_from_slice(&taps[..length]);
                    } else {
                        if matrix % SPAN == 0 {
                            for (row, taps) in rows.chunks_mut(length).zip(taps.chunks(3 * length))
                            {
                                blend(simd, taps, transform[matrix / SPAN], row);
                            }
                        }
                        blend(simd, rows, transform[matrix % SPAN], term);
                    }
                    let out = &mut packed[(matrix * panels + panel) * packed_length..];
                    let out = &mut out[..packed_length];
                    match self.packing.precision {
                        Precision::Exact => out.copy_from_slice(term),
                        Precision::Fast => {
                            quantize::panel(simd, term.as_chunks().0, out.as_chunks_mut().0);
                        }
                    }
                }
            }
        });
    }
}

/// Copies `width` outputs from `first` on into the panels of nine taps, padded with zeros.
#[inline(always)]
fn gather(conv: &model::Conv, first: usize, width: usize, taps: &mut [f32]) {
    let filters = conv.weights.chunks_exact(conv.inputs * conv.outputs);
    for (panel, filter) in taps.chunks_exact_mut(taps.len() / 9).zip(filters) {
        for (row, weights) in panel.chunks_exact_mut(width).zip(filter.chunks_exact(conv.outputs)) {
            row.fill(0.0);
            for (out, &weight) in row.iter_mut().zip(&weights[first..]) {
                *out = if weight.abs() < NEGLIGIBLE { 0.0 } else { weight };
            }
        }
    }
}

/// The weighted sum of the three thirds of `input`.
#[inline(always)]
fn blend<S: Simd>(simd: S, input: &[S::f32s], factors: [f32; 3], output: &mut [S::f32s]) {
    let (length, [a, b, c]) = (output.len(), factors);
    let (first, second, third) =
        (&input[..length], &input[length..][..length], &input[2 * length..][..length]);
    for (index, out) in output.iter_mut().enumerate() {
        let sum = simd.mul_f32s(first[index], simd.splat_f32s(a));
        let sum = mul_add(simd, second[index], simd.splat_f32s(b), sum);
        *out = mul_add(simd, third[index], simd.splat_f32s(c), sum);
    }
}
