//! From floats to pairs of 16-bit integers.
//!
//! Each row of activations and each channel of weights is scaled so that its Euclidean length just
//! fits 16 bits. Then so does every element, and by Cauchy and Schwarz their product fits 31. So
//! nothing can overflow, and nothing needs calibrating. A value is paired with the one in the same
//! lane of the next vector of channels.

use pulp::Simd;

use super::buffer::Buffer;
use super::gemm::{PANEL, Rows};
use super::simd::{mul_add, vectorized};

/// A little less than 2^15, to allow for rounding in the length.
const LENGTH: f32 = 32_700.0;
/// Added to a sum of squares. It exceeds all that underflow can have lost.
const FLOOR: f32 = 1e-30;
/// Adding this leaves the nearest integer in a float's lowest bits.
const ROUNDER: f32 = 12_582_912.0;

/// Room for rows of activations as integers.
#[derive(Default)]
pub struct Quantizer {
    pairs: Buffer,
    units: Vec<f32>,
}

impl Quantizer {
    pub fn rows<S: Simd>(&mut self, simd: S, Rows { values, count, .. }: Rows) -> Rows<'_> {
        let input: &[S::f32s] = bytemuck::cast_slice(values);
        let pairs = self.pairs.room::<S>(input.len() / 2);
        self.units.resize(count, 0.0);
        let units = &mut self.units[..];
        vectorized!(simd, {
            let mut row = 0;
            while row < count {
                row += match count - row {
                    8.. if S::REGISTER_COUNT >= 32 => {
                        some_rows::<S, 8>(simd, input, row, pairs, units)
                    }
                    4.. => some_rows::<S, 4>(simd, input, row, pairs, units),
                    _ => some_rows::<S, 1>(simd, input, row, pairs, units),
                };
            }
        });
        Rows { values: bytemuck::cast_slice(pairs), count, units }
    }
}

/// Converts `ROWS` rows from `first` on, and returns `ROWS`.
#[inline(always)]
fn some_rows<S: Simd, const ROWS: usize>(
    simd: S,
    input: &[S::f32s],
    first: usize,
    pairs: &mut [S::f32s],
    units: &mut [f32],
) -> usize {
    let count = units.len();
    // Narrow vectors add up as the halves of a wide one would, so that all kernels round alike.
    let is_narrow = S::F32_LANES < 16;
    let mut squares = [[simd.splat_f32s(0.0); 2]; ROWS];
    let mut start = first;
    while start < input.len() {
        let (low, high) = (&input[start..start + ROWS], &input[start + count..][..ROWS]);
        for (row, sums) in squares.iter_mut().enumerate() {
            let second = usize::from(is_narrow);
            sums[0] = mul_add(simd, low[row], low[row], sums[0]);
            sums[second] = mul_add(simd, high[row], high[row], sums[second]);
        }
        start += 2 * count;
    }
    let mut scales = [0.0; ROWS];
    for (scale, &[low, high]) in scales.iter_mut().zip(&squares) {
        *scale = simd.reduce_sum_f32s(if is_narrow { simd.add_f32s(low, high) } else { low });
    }
    for (scale, unit) in scales.iter_mut().zip(&mut units[first..first + ROWS]) {
        (*scale, *unit) = scale_and_unit(*scale);
    }
    let (mut from, mut to) = (first, first);
    while to < pairs.len() {
        let (low, high) = (&input[from..from + ROWS], &input[from + count..][..ROWS]);
        for (row, out) in pairs[to..to + ROWS].iter_mut().enumerate() {
            *out = pair(simd, low[row], high[row], simd.splat_f32s(scales[row]));
        }
        (from, to) = (from + 2 * count, to + count);
    }
    ROWS
}

/// Converts a panel of weights. `output` is half as long, and has one more row for the units.
#[inline(always)]
pub fn panel<S: Simd>(simd: S, input: &[[S::f32s; PANEL]], output: &mut [[S::f32s; PANEL]]) {
    // Several sums, so that each need not wait for the last.
    let mut squares = [[simd.splat_f32s(0.0); PANEL]; 4];
    for rows in input.as_chunks::<4>().0 {
        for (sum, &value) in squares.as_flattened_mut().iter_mut().zip(rows.as_flattened()) {
            *sum = mul_add(simd, value, value, *sum);
        }
    }
    let mut scales = [simd.splat_f32s(0.0); PANEL];
    for (index, &squares) in squares.as_flattened().iter().enumerate() {
        scales[index % PANEL] = simd.add_f32s(scales[index % PANEL], squares);
    }
    let (pairs, units) = output.split_at_mut(input.len() / 2);
    let units: &mut [f32] = bytemuck::cast_slice_mut(units.as_flattened_mut());
    for (scale, unit) in bytemuck::cast_slice_mut(&mut scales).iter_mut().zip(units) {
        (*scale, *unit) = scale_and_unit(*scale);
    }
    let lanes = S::F32_LANES;
    for (pairs, input) in pairs.chunks_exact_mut(lanes).zip(input.chunks_exact(2 * lanes)) {
        for (lane, out) in pairs.iter_mut().enumerate() {
            for column in 0..PANEL {
                let (low, high) = (input[lane][column], input[lanes + lane][column]);
                out[column] = pair(simd, low, high, scales[column]);
            }
        }
    }
}

#[inline(always)]
fn scale_and_unit(squares: f32) -> (f32, f32) {
    let unit = (squares + FLOOR).sqrt() * (1.0 / LENGTH);
    (1.0 / unit, unit)
}

#[inline(always)]
fn pair<S: Simd>(simd: S, low: S::f32s, high: S::f32s, scale: S::f32s) -> S::f32s {
    let rounder = simd.splat_f32s(ROUNDER);
    let low = simd.transmute_u32s_f32s(mul_add(simd, low, scale, rounder));
    let high = simd.transmute_u32s_f32s(mul_add(simd, high, scale, rounder));
    let high = simd.wrapping_dyn_shl_u32s(high, simd.splat_u32s(16));
    simd.transmute_f32s_u32s(simd.or_u32s(simd.and_u32s(low, simd.splat_u32s(0xffff)), high))
}
