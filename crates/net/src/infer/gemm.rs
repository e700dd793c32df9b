//! The matrix product, where nearly all the time goes.
//!
//! Activations are stored as `[vector of channels][row]`, and weights as
//! `[panel][input channel][PANEL vectors of output channels]`, so that a whole network's weights
//! are read once, in order, for each batch.

use pulp::Simd;

use super::arithmetic::{Arithmetic, Format, Vector};
use super::buffer::CACHE_LINE;
use super::simd::{IS_WEB_ASSEMBLY, has_many_registers};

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
    /// The vectors from one vector of channels to the next.
    pub stride: usize,
    /// A factor for each row, such as what one unit of its integers stands for. It may be empty.
    pub units: &'a [f32],
}

/// Where a product goes.
pub struct Target<'a> {
    pub values: &'a mut [f32],
    /// The vectors from one vector of channels to the next.
    pub stride: usize,
    /// The vectors from one row to the next. If that is more than one, a row's lie side by side.
    pub row_stride: usize,
    /// Whether to add to what is there.
    pub add: bool,
}

impl<'a> Rows<'a> {
    pub fn of<V: bytemuck::Pod>(vectors: &'a [V], count: usize) -> Self {
        Self { values: bytemuck::cast_slice(vectors), count, stride: count, units: &[] }
    }
}

impl<'a> Target<'a> {
    pub fn new<V: bytemuck::Pod>(vectors: &'a mut [V], stride: usize) -> Self {
        Self { values: bytemuck::cast_slice_mut(vectors), stride, row_stride: 1, add: false }
    }

    /// Has each row's `width` vectors written side by side.
    pub fn by_rows<V: bytemuck::Pod>(vectors: &'a mut [V], width: usize) -> Self {
        Self { row_stride: width, ..Self::new(vectors, 1) }
    }
}

/// The right factor of a product: the weights, as [`Format::panel_length`] lays them out.
#[derive(Clone, Copy)]
pub struct Panels<'a> {
    pub values: &'a [f32],
    /// The rows of words in each.
    pub words: usize,
}

/// The panels take the `rows` in turn, so one set of rows serves them all.
pub fn multiply<A: Arithmetic>(arithmetic: A, rows: &[Rows], panels: Panels, target: Target) {
    arithmetic.enable(
        #[inline(always)]
        || {
            // As many rows as leave registers for a panel's weights and one input. A WebAssembly
            // engine loads the inputs of all rows at once.
            let most = match has_many_registers::<A::Simd>() {
                true => 8,
                false if IS_WEB_ASSEMBLY => 4,
                false => 6,
            };
            let lanes = A::Simd::F32_LANES;
            let opaque_lanes = if IS_WEB_ASSEMBLY { std::hint::black_box(lanes) } else { lanes };
            let length = A::FORMAT.panel_length(panels.words, lanes);
            let weights = bytemuck::cast_slice(panels.values).as_chunks::<PANEL>().0;
            let output: &mut [Vector<A>] = bytemuck::cast_slice_mut(target.values);
            let Target { stride, row_stride, add, .. } = target;
            let paces = const { shares_of(PANEL * size_of::<Vector<A>>()) };
            let pairings = weights.chunks_exact(length).zip(rows.iter().cycle());
            for (index, (panel, rows)) in pairings.enumerate() {
                let (words, tail) = panel.split_at(panels.words);
                let mut group = Group {
                    arithmetic,
                    opaque_lanes,
                    rows,
                    input: bytemuck::cast_slice(rows.values),
                    words,
                    tail,
                    ahead: size_of_val(panel).max(PREFETCH_DISTANCE),
                    // Every pass over a panel fetches its share of the next, which keeps memory
                    // evenly busy.
                    pace: paces[rows.count.div_ceil(most).min(paces.len() - 1)],
                    output: &mut output[index * PANEL * stride..],
                    stride,
                    row_stride,
                    add,
                };
                let mut row = 0;
                while row < rows.count {
                    row += match rows.count - row {
                        8 | 10.. if most == 8 => group.multiply::<8>(row),
                        6 | 9.. if most >= 6 => group.multiply::<6>(row),
                        4.. => group.multiply::<4>(row),
                        3 => group.multiply::<3>(row),
                        _ => group.multiply::<1>(row),
                    };
                }
            }
        },
    );
}

/// A table of `bytes` divided by its index, since a division for each small panel would show.
const fn shares_of(bytes: usize) -> [usize; 16] {
    let (mut shares, mut passes) = ([bytes; 16], 1);
    while passes < shares.len() {
        shares[passes] = bytes / passes;
        passes += 1;
    }
    shares
}

type Sums<A, const ROWS: usize> = [[Vector<A>; PANEL]; ROWS];

/// One panel, and the input whose rows pass over it a few at a time.
struct Group<'a, A: Arithmetic> {
    arithmetic: A,
    /// The lanes of a vector. In WebAssembly the compiler does not know them, and so leaves a branch
    /// after each word. Without it V8 would load the operands of four words first, and spill them.
    opaque_lanes: usize,
    rows: &'a Rows<'a>,
    input: &'a [Vector<A>],
    words: &'a [[Vector<A>; PANEL]],
    /// The rest of a panel of integers.
    tail: &'a [[Vector<A>; PANEL]],
    /// The next byte to prefetch, counted from the panel's start.
    ahead: usize,
    /// The bytes to prefetch for each row of words.
    pace: usize,
    output: &'a mut [Vector<A>],
    stride: usize,
    row_stride: usize,
    add: bool,
}

impl<A: Arithmetic> Group<'_, A> {
    /// Computes `ROWS` rows in registers, and returns `ROWS`.
    #[inline(always)]
    fn multiply<const ROWS: usize>(&mut self, first: usize) -> usize {
        let (arithmetic, lanes) = (self.arithmetic, A::Simd::F32_LANES);
        let mut sums = match A::FORMAT {
            Format::UnsignedBytes => [self.tail[0]; ROWS],
            _ => [[arithmetic.simd().splat_f32s(0.0); PANEL]; ROWS],
        };
        let mut ahead = self.words.as_ptr().cast::<u8>().wrapping_add(self.ahead);
        let mut position = first;
        for (index, weights) in self.words.chunks_exact(lanes).enumerate() {
            let input = bytemuck::cast_slice(&self.input[position..position + ROWS]);
            // The next rows lie behind these, and Winograd's terms do not fit the nearest cache.
            let next = self.input.as_ptr().wrapping_add(position + ROWS).cast::<u8>();
            for line in (0..size_of::<[Vector<A>; ROWS]>()).step_by(CACHE_LINE) {
                prefetch(next.wrapping_add(line));
            }
            position += self.rows.stride;
            if A::FORMAT != Format::NarrowBytes {
                self.add_products(input, weights, &mut ahead, &mut sums);
                continue;
            }
            let mut narrow = [self.tail[index]; ROWS];
            self.add_products(input, weights, &mut ahead, &mut narrow);
            for (sum, &narrow) in sums.as_flattened_mut().iter_mut().zip(narrow.as_flattened()) {
                *sum = arithmetic.widen(narrow, *sum);
            }
        }
        self.ahead += self.pace * self.words.len();
        self.store(first, sums);
        ROWS
    }

    /// Multiplies one vector of words of each row.
    #[inline(always)]
    fn add_products<const ROWS: usize>(
        &self,
        input: &[f32],
        weights: &[[Vector<A>; PANEL]],
        ahead: &mut *const u8,
        sums: &mut Sums<A, ROWS>,
    ) {
        let (arithmetic, lanes) = (self.arithmetic, A::Simd::F32_LANES);
        // With 256-bit integers the limit is the number of instructions issued, not the
        // multipliers, so the loop is unrolled.
        let step = if A::FORMAT != Format::Floats && lanes == 8 { 2 } else { 1 };
        let weights =
            if IS_WEB_ASSEMBLY { &weights[..self.opaque_lanes.clamp(1, lanes)] } else { weights };
        for (turn, weights) in weights.chunks_exact(step).enumerate() {
            prefetch(*ahead);
            *ahead = ahead.wrapping_add(self.pace * step);
            for (lane, weights) in (turn * step..).zip(weights) {
                for (row, sums) in sums.iter_mut().enumerate() {
                    let value = arithmetic.simd().splat_f32s(input[row * lanes + lane]);
                    for (sum, &weight) in sums.iter_mut().zip(weights) {
                        *sum = arithmetic.multiply_add(value, weight, *sum);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn store<const ROWS: usize>(&mut self, first: usize, mut sums: Sums<A, ROWS>) {
        let simd = self.arithmetic.simd();
        if A::FORMAT != Format::Floats {
            let of_channels = &self.tail[self.tail.len() - 1];
            for sums in &mut sums {
                for (sum, &unit) in sums.iter_mut().zip(of_channels) {
                    *sum = simd.mul_f32s(self.arithmetic.floats(*sum), unit);
                }
            }
        }
        if let Some(units) = self.rows.units.get(first..first + ROWS) {
            for (sums, &unit) in sums.iter_mut().zip(units) {
                for sum in sums {
                    *sum = simd.mul_f32s(*sum, simd.splat_f32s(unit));
                }
            }
        }
        if self.row_stride > 1 {
            for (row, sums) in (first..).zip(&sums) {
                self.output[row * self.row_stride..][..PANEL].copy_from_slice(sums);
            }
            return;
        }
        for column in 0..PANEL {
            let out = &mut self.output[column * self.stride + first..][..ROWS];
            for (out, sums) in out.iter_mut().zip(&sums) {
                *out = if self.add { simd.add_f32s(*out, sums[column]) } else { sums[column] };
            }
        }
    }
}

/// Stands in for prefetching in WebAssembly, which has no such instruction. Loads that follow each
/// other closely wait for memory together, while those in the product would wait one at a time.
pub fn bring_into_cache(values: &[f32]) {
    if IS_WEB_ASSEMBLY {
        let lines = values.as_chunks::<{ CACHE_LINE / size_of::<f32>() }>().0;
        std::hint::black_box(lines.iter().fold(0, |bits, line| bits | line[0].to_bits()));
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
