//! The softmax between the two products of attention.

use std::f32::consts::LN_2;

use pulp::Simd;

use super::activation::{exp, rough_power_of_two};
use super::arithmetic::Format;
use super::quantize::pairs::{self, pair};
use super::simd::{max, mul_add, vectorized};

/// The most queries whose scores are in the nearest cache together.
pub const MOST_ROWS: usize = 24;
/// What the largest share of a row becomes as an integer.
const LARGEST_SHARE: f32 = 8192.0;

/// The Euclidean length to which a channel of values is scaled. Its product with the shares of so
/// many tokens fits 31 bits, even if all of them are the largest.
pub fn value_length(tokens: usize) -> f32 {
    (2.1e9 / (LARGEST_SHARE * (tokens as f32).sqrt())).min(pairs::LENGTH)
}

/// Replaces the base-two logits of `tokens` tokens, `[vector of tokens][row]`, by words in `format`.
/// `units` has a factor for each row: first that of its logits, and afterwards the one with which its
/// words add up to one.
pub fn in_place<S: Simd>(
    simd: S,
    format: Format,
    scores: &mut [S::f32s],
    tokens: usize,
    units: &mut [f32],
) {
    let rows = units.len();
    vectorized!(simd, {
        for (vector, scores) in scores.chunks_mut(rows).enumerate().skip(tokens / S::F32_LANES) {
            let first = tokens.saturating_sub(vector * S::F32_LANES);
            for channels in bytemuck::cast_slice_mut(scores).chunks_exact_mut(S::F32_LANES) {
                channels[first..].fill(f32::MIN);
            }
        }
        let mut highest = [simd.splat_f32s(f32::MIN); MOST_ROWS];
        for two in scores.chunks_exact(2 * rows) {
            for ((highest, &low), &high) in highest.iter_mut().zip(two).zip(&two[rows..]) {
                *highest = max(simd, *highest, max(simd, low, high));
            }
        }
        for (row, (unit, &highest)) in units.iter_mut().zip(&highest).enumerate() {
            let factor = simd.splat_f32s(*unit);
            let shift = simd.splat_f32s(-*unit * simd.reduce_max_f32s(highest));
            let mut total = simd.splat_f32s(0.0);
            if format == Format::Floats {
                for score in scores[row..].iter_mut().step_by(rows) {
                    let logit = mul_add(simd, *score, factor, shift);
                    *score = exp(simd, simd.mul_f32s(logit, simd.splat_f32s(LN_2)));
                    total = simd.add_f32s(total, *score);
                }
                *unit = 1.0 / simd.reduce_sum_f32s(total);
                continue;
            }
            let (mut from, mut to) = (row, row);
            while from + rows < scores.len() {
                let low = rough_power_of_two(simd, mul_add(simd, scores[from], factor, shift));
                let high =
                    rough_power_of_two(simd, mul_add(simd, scores[from + rows], factor, shift));
                total = simd.add_f32s(total, simd.add_f32s(low, high));
                scores[to] = pair(simd, low, high, simd.splat_f32s(LARGEST_SHARE));
                (from, to) = (from + 2 * rows, to + rows);
            }
            *unit = 1.0 / (LARGEST_SHARE * simd.reduce_sum_f32s(total));
        }
    });
}
