//! The matrices of a convolution, packed for one kernel and precision.

use pulp::Simd;

use super::activated;
use super::arithmetic::Format;
use super::buffer::Buffer;
use super::gemm::{PANEL, Panels, Rows, Target, bring_into_cache, padded};
use super::kernel::{Kernel, with_simd};
use super::quantize::{Quantizer, bytes, pairs};
use super::simd::{mul_add, vectorized};
use super::winograd::{self, SPAN, TERMS};
use crate::model;

/// Smaller weights would only breed subnormal numbers, which some CPUs handle very slowly.
const NEGLIGIBLE: f32 = 1e-20;
/// A layer with fewer inputs gains little from 8 bits, and averages fewer of their errors away.
const LEAST_INPUTS_FOR_BYTES: usize = 192;
/// The channels in one vector of words of bytes, in the widest kernel.
const BYTES_IN_A_VECTOR: usize = 64;

/// How the matrix products are computed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Precision {
    /// In integers of 16 or 8 bits where the processor gains by that, in half the memory.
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
    /// Whether the layer is of a kind whose results hardly suffer from 8 bits.
    bears_bytes: bool,
}

impl Packing {
    pub fn new(kernel: Kernel, wanted: Precision) -> Self {
        let has_integers = kernel.has_pairs() || kernel.bytes().is_some();
        let precision = if has_integers { wanted } else { Precision::Exact };
        Self { kernel, precision, bears_bytes: false }
    }

    /// The same for a layer that may or may not bear 8 bits.
    pub fn bearing_bytes(self, bears_bytes: bool) -> Self {
        Self { bears_bytes, ..self }
    }

    /// The format of the products that do not bear 8 bits.
    pub fn usual_format(self) -> Format {
        let is_fast = self.precision == Precision::Fast;
        if is_fast && self.kernel.has_pairs() { Format::Pairs } else { Format::Floats }
    }

    fn format_for(self, conv: &model::Conv) -> Format {
        let suits_bytes = self.bears_bytes
            && self.precision == Precision::Fast
            && conv.side == 1
            && conv.inputs >= LEAST_INPUTS_FOR_BYTES
            && conv.inputs.is_multiple_of(BYTES_IN_A_VECTOR);
        self.kernel.bytes().filter(|_| suits_bytes).unwrap_or(self.usual_format())
    }

    pub fn lanes(self) -> usize {
        self.kernel.lanes()
    }
}

/// One matrix for a 1x1 convolution, and one for each of Winograd's terms for a 3x3 one.
pub struct Weights {
    kernel: Kernel,
    pub format: Format,
    /// `[panel][matrix]`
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
        let (kernel, format) = (packing.kernel, packing.format_for(parts[0]));
        let length = format.panel_length(inputs / format.channels_per_word(), lanes);
        let values = Buffer::zeroed(matrices * length * outputs);
        let (inputs, outputs) = (inputs / lanes, outputs / lanes);
        let mut weights = Self { kernel, format, values, matrices, inputs, outputs };
        with_simd!(kernel, simd => weights.fill(simd, parts));
        weights
    }

    /// The multiply-adds that one row costs in all the matrices.
    pub fn multiply_adds(&self) -> usize {
        self.matrices * self.inputs * self.outputs * self.kernel.lanes().pow(2)
    }

    /// Applies a 1x1 convolution to rows of floats.
    pub fn multiply(&self, rows: Rows, quantizer: &mut Quantizer, target: Target) {
        let rows = with_simd!(self.kernel, simd => quantizer.rows(simd, self.format, rows));
        self.kernel.multiply(self.format, &[rows], self.panels(self.values.floats()), target);
    }

    /// Computes one panel of outputs for each of Winograd's terms, whose rows are in this format.
    pub fn multiply_terms(&self, panel: usize, terms: &[Rows; TERMS], target: Target) {
        let length = self.values.floats().len() / (self.outputs / PANEL);
        let panels = self.panels(&self.values.floats()[panel * length..][..length]);
        // A term has so few rows that its weights are hardly used again once they have arrived.
        bring_into_cache(panels.values);
        self.kernel.multiply(self.format, terms, panels, target);
    }

    fn panels<'a>(&self, values: &'a [f32]) -> Panels<'a> {
        let words = self.inputs * self.kernel.lanes() / self.format.channels_per_word();
        Panels { values, words }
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
        let most_length = if is_pointwise { pairs::LENGTH } else { activated::WEIGHT_LENGTH };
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
                    let out = &mut packed[(panel * self.matrices + matrix) * packed_length..];
                    let out = out[..packed_length].as_chunks_mut().0;
                    let term = term.as_chunks().0;
                    match self.format {
                        Format::Floats => out.copy_from_slice(term),
                        Format::Pairs => pairs::panel(simd, term, most_length, out),
                        format => bytes::panel(simd, format, term, out),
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
