//! The matrix product, where nearly all the time goes.
//!
//! Activations are stored as `[vector of channels][row]`, and weights as
//! `[panel][input channel][PANEL vectors of output channels]`, so that a whole network's weights
//! are read once, in order, for each batch.

use pulp::Simd;

use super::kernel::{mul_add, vectorized};

/// The vectors of output channels that are computed together.
pub const PANEL: usize = 2;

/// How far ahead of their use weights are requested from memory, in bytes.
const PREFETCH_DISTANCE: usize = 4096;

/// Where a product goes.
pub struct Target<'a, V> {
    pub vectors: &'a mut [V],
    /// The distance between one vector of channels and the next.
    pub stride: usize,
    /// Whether to add to what is there.
    pub add: bool,
}

/// Multiplies `rows` rows of `input` by `weights`.
pub fn multiply<S: Simd>(
    simd: S,
    input: &[S::f32s],
    rows: usize,
    weights: &[S::f32s],
    mut target: Target<S::f32s>,
) {
    vectorized!(simd, {
        // As many rows as leave registers for a panel's weights and one input.
        let most = if S::REGISTER_COUNT >= 32 { 8 } else { 6 };
        let channels = input.len() / rows * S::F32_LANES;
        let mut group = Group { simd, input, rows, panel: &[], ahead: 0, pace: 0 };
        // Every pass over a panel fetches its share of the next, which keeps memory evenly busy.
        let passes = rows.div_ceil(most);
        group.pace = PANEL * size_of::<S::f32s>() / passes;
        for (index, panel) in weights.as_chunks::<PANEL>().0.chunks_exact(channels).enumerate() {
            group.panel = panel;
            group.ahead = size_of_val(panel).max(PREFETCH_DISTANCE);
            let (mut row, start) = (0, index * PANEL * target.stride);
            while row < rows {
                row += match rows - row {
                    8.. if most == 8 => group.multiply::<8>(row, start, &mut target),
                    6 | 7 | 9.. => group.multiply::<6>(row, start, &mut target),
                    4.. => group.multiply::<4>(row, start, &mut target),
                    _ => group.multiply::<1>(row, start, &mut target),
                };
            }
        }
    });
}

/// One panel, and the input whose rows pass over it a few at a time.
struct Group<'a, S: Simd> {
    simd: S,
    input: &'a [S::f32s],
    rows: usize,
    panel: &'a [[S::f32s; PANEL]],
    /// The next byte to prefetch, counted from the panel's start.
    ahead: usize,
    /// The bytes to prefetch for each input channel.
    pace: usize,
}

impl<S: Simd> Group<'_, S> {
    /// Computes `ROWS` rows in registers, and returns `ROWS`.
    #[inline(always)]
    fn multiply<const ROWS: usize>(
        &mut self,
        first: usize,
        start: usize,
        target: &mut Target<S::f32s>,
    ) -> usize {
        let simd = self.simd;
        let mut sums = [[simd.splat_f32s(0.0); PANEL]; ROWS];
        let mut ahead = self.panel.as_ptr().cast::<u8>().wrapping_add(self.ahead);
        let mut position = first;
        for weights in self.panel.chunks_exact(S::F32_LANES) {
            let input: &[f32] = bytemuck::cast_slice(&self.input[position..position + ROWS]);
            position += self.rows;
            for (lane, weights) in weights.iter().enumerate() {
                prefetch(ahead);
                ahead = ahead.wrapping_add(self.pace);
                for (row, sums) in sums.iter_mut().enumerate() {
                    let value = simd.splat_f32s(input[row * S::F32_LANES + lane]);
                    for (sum, &weight) in sums.iter_mut().zip(weights) {
                        *sum = mul_add(simd, value, weight, *sum);
                    }
                }
            }
        }
        self.ahead += self.pace * self.panel.len();
        for column in 0..PANEL {
            let out = &mut target.vectors[start + column * target.stride + first..][..ROWS];
            for (out, sums) in out.iter_mut().zip(&sums) {
                *out = if target.add { simd.add_f32s(*out, sums[column]) } else { sums[column] };
            }
        }
        ROWS
    }
}

#[inline(always)]
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
fn prefetch(address: *const u8) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // SAFETY: every x86-64 CPU has SSE, and a prefetch is a hint that cannot fault at any address.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) }
}

#[inline(always)]
#[cfg(not(target_arch = "x86_64"))]
fn prefetch(_: *const u8) {}
