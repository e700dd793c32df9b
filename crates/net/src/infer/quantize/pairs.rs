//! From floats to pairs of 16-bit integers.
//!
//! Each row of activations and each channel of weights is scaled so that its Euclidean length just
//! fits 16 bits. Then so does every element, and by Cauchy and Schwarz their product fits 31. So
//! nothing can overflow, and nothing needs calibrating. A value is paired with the one in the same
//! lane of the next vector of channels.

use pulp::Simd;

use super::{ROUNDER, length};
use crate::infer::gemm::PANEL;
use crate::infer::simd::{has_many_registers, mul_add, vectorized};

/// A little less than 2^15, to allow for rounding in the length.
pub const LENGTH: f32 = 32_700.0;

/// Converts as many rows as there are `units`.
pub fn rows<S: Simd>(simd: S, input: &[S::f32s], pairs: &mut [S::f32s], units: &mut [f32]) {
    vectorized!(simd, {
        let mut row = 0;
        while row < units.len() {
            row += match units.len() - row {
                8.. if has_many_registers::<S>() => {
                    some_rows::<S, 8>(simd, input, row, pairs, units)
                }
                4.. => some_rows::<S, 4>(simd, input, row, pairs, units),
                _ => some_rows::<S, 1>(simd, input, row, pairs, units),
            };
        }
    });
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
    let mut squares = [[simd.splat_f32s(0.0); 2]; ROWS];
    let mut start = first;
    while start < input.len() {
        let (low, high) = (&input[start..start + ROWS], &input[start + count..][..ROWS]);
        for (row, sums) in squares.iter_mut().enumerate() {
            add_squares(simd, low[row], high[row], sums);
        }
        start += 2 * count;
    }
    let mut scales = [0.0; ROWS];
    for (scale, &squares) in scales.iter_mut().zip(&squares) {
        *scale = total(simd, squares);
    }
    for (scale, unit) in scales.iter_mut().zip(&mut units[first..first + ROWS]) {
        (*scale, *unit) = scale_and_unit(*scale, LENGTH);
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

/// Adds the squares of two successive vectors of channels to a row's `sums`. Narrow vectors add up
/// as the halves of a wide one would, so that AVX2 and AVX-512 round alike.
#[inline(always)]
pub fn add_squares<S: Simd>(simd: S, low: S::f32s, high: S::f32s, sums: &mut [S::f32s; 2]) {
    let second = usize::from(S::F32_LANES < 16);
    sums[0] = mul_add(simd, low, low, sums[0]);
    sums[second] = mul_add(simd, high, high, sums[second]);
}

/// The total of what [`add_squares`] has added.
#[inline(always)]
pub fn total<S: Simd>(simd: S, [low, high]: [S::f32s; 2]) -> f32 {
    simd.reduce_sum_f32s(if S::F32_LANES < 16 { simd.add_f32s(low, high) } else { low })
}

/// Converts a panel of weights, scaling each channel to `most_length`. `output` is half as long, and
/// has one more row for the units.
#[inline(always)]
pub fn panel<S: Simd>(
    simd: S,
    input: &[[S::f32s; PANEL]],
    most_length: f32,
    output: &mut [[S::f32s; PANEL]],
) {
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
        (*scale, *unit) = scale_and_unit(*scale, most_length);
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
fn scale_and_unit(squares: f32, most_length: f32) -> (f32, f32) {
    let unit = length(squares) * (1.0 / most_length);
    (1.0 / unit, unit)
}

#[inline(always)]
pub fn pair<S: Simd>(simd: S, low: S::f32s, high: S::f32s, scale: S::f32s) -> S::f32s {
    let rounder = simd.splat_f32s(ROUNDER);
    let low = simd.transmute_u32s_f32s(mul_add(simd, low, scale, rounder));
    let high = simd.transmute_u32s_f32s(mul_add(simd, high, scale, rounder));
    let high = simd.wrapping_dyn_shl_u32s(high, simd.splat_u32s(16));
    simd.transmute_f32s_u32s(simd.or_u32s(simd.and_u32s(low, simd.splat_u32s(0xffff)), high))
}
