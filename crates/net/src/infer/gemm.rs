//! The matrix product, where nearly all the time goes.
//!
//! Activations are stored as `[vector of channels][row]`, and weights as
//! `[panel][input channel][PANEL vectors of output channels]`, so that a whole network's weights
//! are read once, in order, for each batch.

use pulp::Simd;

use super::arithmetic::{Arithmetic, Vector};

/// The vectors of output channels that are computed together.
pub const PANEL: usize = 2;

/// How far ahead of their use weights are requested from memory, in bytes.
const PREFETCH_DISTANCE: usize = 4096;

/// Rounds a number of channels up to whole panels.
pub fn padded(channels: usize, lanes: usize) -> usize {
    channels.next_multiple_of(PANEL * lanes)
}

/// The left factor of a product: the activations.
#[derive(Clone, Copy)]
pub struct Rows<'a> {
    pub values: &'a [f32],
    pub count: usize,
    /// What one unit stands for in each row of integers.
    pub units: &'a [f32],
}

/// Where a product goes.
pub struct Target<'a> {
    pub values: &'a mut [f32],
    /// The vectors from one vector of channels to the next.
    pub stride: usize,
    /// Whether to add to what is there.
    pub add: bool,
}

impl<'a> Rows<'a> {
    pub fn of<V: bytemuck::Pod>(vectors: &'a [V], count: usize) -> Self {
        Self { values: bytemuck::cast_slice(vectors), count, units: &[] }
    }
}

impl<'a> Target<'a> {
    pub fn new<V: bytemuck::Pod>(vectors: &'a mut [V], stride: usize) -> Self {
        Self { values: bytemuck::cast_slice_mut(vectors), stride, add: false }
    }
}

/// A panel of integers ends with what one unit stands for in each of its channels.
pub fn multiply<A: Arithmetic>(arithmetic: A, rows: Rows, weights: &[f32], target: Target) {
    arithmetic.enable(
        #[inline(always)]
        || {
            // As many rows as leave registers for a panel's weights and one input.
            let most = if A::Simd::REGISTER_COUNT >= 32 { 8 } else { 6 };
            let length = rows.values.len() / rows.count + usize::from(A::IS_INTEGER);
            let panels = bytemuck::cast_slice(weights).as_chunks::<PANEL>().0.chunks_exact(length);
            // Every pass over a panel fetches its share of the next, which keeps memory evenly busy.
            let pace = PANEL * size_of::<Vector<A>>() / rows.count.div_ceil(most);
            let input = bytemuck::cast_slice(rows.values);
            let output: &mut [Vector<A>] = bytemuck::cast_slice_mut(target.values);
            let (stride, add) = (target.stride, target.add);
            for (index, panel) in panels.enumerate() {
                let output = &mut output[index * PANEL * stride..];
                let ahead = size_of_val(panel).max(PREFETCH_DISTANCE);
                let mut group =
                    Group { arithmetic, rows, input, panel, ahead, pace, output, stride, add };
                let mut row = 0;
                while row < rows.count {
                    row += match rows.count - row {
                        8.. if most == 8 => group.multiply::<8>(row),
                        6 | 7 | 9.. => group.multiply::<6>(row),
                        4.. => group.multiply::<4>(row),
                        _ => group.multiply::<1>(row),
                    };
                }
            }
        },
    );
}

/// One panel, and the input whose rows pass over it a few at a time.
struct Group<'a, A: Arithmetic> {
    arithmetic: A,
    rows: Rows<'a>,
    input: &'a [Vector<A>],
    panel: &'a [[Vector<A>; PANEL]],
    /// The next byte to prefetch, counted from the panel's start.
    ahead: usize,
    /// The bytes to prefetch for each input channel.
    pace: usize,
    output: &'a mut [Vector<A>],
    stride: usize,
    add: bool,
}

impl<A: Arithmetic> Group<'_, A> {
    /// Computes `ROWS` rows in registers, and returns `ROWS`.
    #[inline(always)]
    fn multiply<const ROWS: usize>(&mut self, first: usize) -> usize {
        let (arithmetic, lanes) = (self.arithmetic, A::Simd::F32_LANES);
        let simd = arithmetic.simd();
        let mut sums = [[simd.splat_f32s(0.0); PANEL]; ROWS];
        let mut ahead = self.panel.as_ptr().cast::<u8>().wrapping_add(self.ahead);
        let mut position = first;
        // With 256-bit integers the limit is the number of instructions issued, not the
        // multipliers, so the loop is unrolled.
        let step = if A::IS_INTEGER && lanes == 8 { 2 } else { 1 };
        for weights in self.panel.chunks_exact(lanes) {
            let input: &[f32] = bytemuck::cast_slice(&self.input[position..position + ROWS]);
            position += self.rows.count;
            for (turn, weights) in weights.chunks_exact(step).enumerate() {
                prefetch(ahead);
                ahead = ahead.wrapping_add(self.pace * step);
                for (lane, weights) in (turn * step..).zip(weights) {
                    for (row, sums) in sums.iter_mut().enumerate() {
                        let value = simd.splat_f32s(input[row * lanes + lane]);
                        for (sum, &weight) in sums.iter_mut().zip(weights) {
                            *sum = arithmetic.multiply_add(value, weight, *sum);
                        }
                    }
                }
            }
        }
        self.ahead += self.pace * self.panel.len();
        if A::IS_INTEGER {
            let of_channels = &self.panel[self.panel.len() - 1];
            for (sums, &of_row) in sums.iter_mut().zip(&self.rows.units[first..][..ROWS]) {
                for (sum, &unit) in sums.iter_mut().zip(of_channels) {
                    let scaled = simd.mul_f32s(arithmetic.floats(*sum), unit);
                    *sum = simd.mul_f32s(scaled, simd.splat_f32s(of_row));
                }
            }
        }
        for column in 0..PANEL {
            let out = &mut self.output[column * self.stride + first..][..ROWS];
            for (out, sums) in out.iter_mut().zip(&sums) {
                *out = if self.add { simd.add_f32s(*out, sums[column]) } else { sums[column] };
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
