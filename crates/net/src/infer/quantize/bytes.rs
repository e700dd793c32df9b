//! From floats to 8-bit integers, for the wide layers that can bear them.
//!
//! A word holds one lane of four successive vectors of channels. Both factors first mix those four
//! by a Hadamard transform. That leaves their product as it was, but spreads an outlier, which
//! would otherwise take the whole range for itself.
//!
//! AVX2 sums two products with saturation, and here sixteen of them in 16 bits. So for it the two
//! weights of half a word are bounded together, and so are the Euclidean lengths of the sixteen
//! activations and weights that meet in one sum.

use pulp::Simd;

use super::{ROUNDER, length};
use crate::infer::arithmetic::Format;
use crate::infer::gemm::PANEL;
use crate::infer::simd::{max, mul_add, vectorized};

const LARGEST: f32 = 127.0;
/// Rounding adds at most 2 to either of these lengths, and 222 times 147 is less than 2^15.
const NARROW_INPUT_LENGTH: f32 = 220.0;
const NARROW_WEIGHT_LENGTH: f32 = 145.0;
/// What is added to an activation to make it unsigned.
const OFFSET: f32 = 128.0;

/// Converts as many rows as there are `units`.
pub fn rows<S: Simd>(
    simd: S,
    format: Format,
    input: &[S::f32s],
    words: &mut [S::f32s],
    units: &mut [f32],
) {
    let count = units.len();
    let offset = if format == Format::SignedBytes { 0.0 } else { OFFSET };
    vectorized!(simd, {
        for (row, unit) in units.iter_mut().enumerate() {
            let (mut largest, mut squares) = (simd.splat_f32s(0.0), 0.0_f32);
            for four in input.chunks_exact(4 * count) {
                for [a, b] in mixed(simd, &four[row..], count) {
                    largest = max(simd, largest, max(simd, simd.abs_f32s(a), simd.abs_f32s(b)));
                    if format == Format::NarrowBytes {
                        let sum = simd.reduce_sum_f32s(mul_add(simd, a, a, simd.mul_f32s(b, b)));
                        squares = if sum > squares { sum } else { squares };
                    }
                }
            }
            *unit = unit_for(simd.reduce_max_f32s(largest), squares, NARROW_INPUT_LENGTH);
        }
        for (four, words) in input.chunks_exact(4 * count).zip(words.chunks_exact_mut(count)) {
            for (row, (out, unit)) in words.iter_mut().zip(&*units).enumerate() {
                let scale = simd.splat_f32s(1.0 / unit);
                *out = word(simd, rounded(simd, mixed(simd, &four[row..], count), scale, offset));
            }
        }
    });
}

/// Converts a panel of weights, as [`Format::panel_length`] lays it out.
#[inline(always)]
pub fn panel<S: Simd>(
    simd: S,
    format: Format,
    input: &[[S::f32s; PANEL]],
    output: &mut [[S::f32s; PANEL]],
) {
    let (lanes, zero) = (S::F32_LANES, simd.splat_f32s(0.0));
    let (words, rest) = output.split_at_mut(input.len() / 4);
    let (units, starts) = rest.split_last_mut().expect("a panel of integers has units");
    starts.fill([zero; PANEL]);
    for (column, unit) in units.iter_mut().enumerate() {
        let mut bounds = [zero; 2];
        for four in input.chunks_exact(4 * lanes) {
            let mut squares = [zero; 2];
            for lane in 0..lanes {
                let halves = mixed(simd, &four[lane..].as_flattened()[column..], lanes * PANEL);
                for (squares, [a, b]) in squares.iter_mut().zip(halves) {
                    let (a, b) = (simd.abs_f32s(a), simd.abs_f32s(b));
                    if format == Format::NarrowBytes {
                        bounds[0] = max(simd, bounds[0], simd.add_f32s(a, b));
                        *squares = mul_add(simd, a, a, mul_add(simd, b, b, *squares));
                    } else {
                        bounds[0] = max(simd, bounds[0], max(simd, a, b));
                    }
                }
            }
            bounds[1] = max(simd, bounds[1], max(simd, squares[0], squares[1]));
        }
        let (largest, squares) = bytemuck::cast_slice_mut(&mut bounds).split_at_mut(lanes);
        for (largest, &squares) in largest.iter_mut().zip(&*squares) {
            *largest = unit_for(*largest, squares, NARROW_WEIGHT_LENGTH);
        }
        let scale = simd.div_f32s(simd.splat_f32s(1.0), bounds[0]);
        // The two transforms together have multiplied every product by four.
        *unit = simd.mul_f32s(bounds[0], simd.splat_f32s(0.25));

        for (index, four) in input.chunks_exact(4 * lanes).enumerate() {
            let mut sums = [zero; 2];
            for lane in 0..lanes {
                let halves = mixed(simd, &four[lane..].as_flattened()[column..], lanes * PANEL);
                let halves = rounded(simd, halves, scale, 0.0);
                words[index * lanes + lane][column] = word(simd, halves);
                for (half, &value) in halves.as_flattened().iter().enumerate() {
                    let whole = simd.sub_f32s(value, simd.splat_f32s(ROUNDER));
                    sums[half / 2] = simd.add_f32s(sums[half / 2], whole);
                }
            }
            let start = match format {
                Format::NarrowBytes => &mut starts[index][column..=column],
                Format::UnsignedBytes => &mut starts[0][column..=column],
                _ => continue,
            };
            take_off_offset(format, bytemuck::cast_slice(&sums), bytemuck::cast_slice_mut(start));
        }
    }
}

/// Subtracts from where the sums start what the activations' offset will add to them. `sums` has
/// those of the weights in the words' lower halves, and then in the upper ones.
fn take_off_offset(format: Format, sums: &[f32], starts: &mut [i32]) {
    let (lower, upper) = sums.split_at(starts.len());
    for ((start, lower), upper) in starts.iter_mut().zip(lower).zip(upper) {
        let [lower, upper] = [lower, upper].map(|sum| (-OFFSET * sum) as i32);
        *start = match format {
            Format::NarrowBytes => lower & 0xffff | upper << 16,
            _ => start.wrapping_add(lower + upper),
        };
    }
}

/// The smallest unit with which `largest` fits a byte, and a sum of `squares` fits `most_length`.
#[inline(always)]
fn unit_for(largest: f32, squares: f32, most_length: f32) -> f32 {
    (largest / LARGEST).max(length(squares) / most_length)
}

/// The Hadamard transform of four vectors that lie `stride` apart, as the two halves of a word.
#[inline(always)]
fn mixed<S: Simd>(simd: S, vectors: &[S::f32s], stride: usize) -> [[S::f32s; 2]; 2] {
    let [a, b, c, d] = [vectors[0], vectors[stride], vectors[2 * stride], vectors[3 * stride]];
    let (a, b) = (simd.add_f32s(a, b), simd.sub_f32s(a, b));
    let (c, d) = (simd.add_f32s(c, d), simd.sub_f32s(c, d));
    [[simd.add_f32s(a, c), simd.add_f32s(b, d)], [simd.sub_f32s(a, c), simd.sub_f32s(b, d)]]
}

#[inline(always)]
fn rounded<S: Simd>(
    simd: S,
    mut halves: [[S::f32s; 2]; 2],
    scale: S::f32s,
    offset: f32,
) -> [[S::f32s; 2]; 2] {
    for value in halves.as_flattened_mut() {
        *value = mul_add(simd, *value, scale, simd.splat_f32s(ROUNDER + offset));
    }
    halves
}

#[inline(always)]
fn word<S: Simd>(simd: S, rounded: [[S::f32s; 2]; 2]) -> S::f32s {
    let mut word = simd.splat_u32s(0);
    for (place, &value) in (0..).zip(rounded.as_flattened()) {
        let byte = simd.and_u32s(simd.transmute_u32s_f32s(value), simd.splat_u32s(0xff));
        word = simd.or_u32s(word, simd.wrapping_dyn_shl_u32s(byte, simd.splat_u32s(8 * place)));
    }
    simd.transmute_f32s_u32s(word)
}
