//! The first layer. Its input is binary and only a few dozen combinations of features occur on a
//! board, so it sums the filters of each combination once and then needs no multiplication.

use pulp::Simd;

use super::buffer::Buffer;
use super::gemm::{PANEL, padded};
use super::pool::Summaries;
use super::shape::{MAX_AREA, MAX_SIDE, Shape};
use super::simd::vectorized;
use super::step::Step;
use super::tensors::Input;
use crate::model::{self, Dense, PLANES};

/// The side of the largest board with the margin that the largest filter needs.
const GRID: usize = MAX_SIDE + 6;

pub struct Stem {
    side: usize,
    /// The number of output channels, in vectors.
    pub outputs: usize,
    /// `[panel][plane][tap][channel]`
    weights: Buffer,
    globals: Dense,
    metadata: Vec<Dense>,
}

/// The distinct combinations of features on a board. The first is that of points off the board.
struct Kinds {
    features: [u32; MAX_AREA + 1],
    count: usize,
    grid: [[u16; GRID]; GRID],
}

impl Kinds {
    fn of(input: &Input, shape: Shape, margin: usize) -> Self {
        let mut kinds = Self { features: [0; MAX_AREA + 1], count: 1, grid: [[0; GRID]; GRID] };
        for (point, &features) in input.planes[..shape.area()].iter().enumerate() {
            kinds.features[kinds.count] = features;
            let kind = kinds.features.iter().take_while(|&&known| known != features).count();
            kinds.count = kinds.count.max(kind + 1);
            let (x, y) = (point % shape.width, point / shape.width);
            kinds.grid[y + margin][x + margin] = kind as u16;
        }
        kinds
    }
}

impl Stem {
    pub fn pack(conv: &model::Conv, globals: Dense, metadata: Vec<Dense>, lanes: usize) -> Self {
        let (taps, width) = (conv.side * conv.side, PANEL * lanes);
        let outputs = padded(conv.outputs, lanes);
        let mut weights = Buffer::zeroed(outputs * PLANES * taps);
        for (index, row) in conv.weights.chunks_exact(conv.outputs).enumerate() {
            let (tap, plane) = (index / PLANES, index % PLANES);
            for (panel, part) in row.chunks(width).enumerate() {
                let start = ((panel * PLANES + plane) * taps + tap) * width;
                weights.floats_mut()[start..][..part.len()].copy_from_slice(part);
            }
        }
        Self { side: conv.side, outputs: outputs / lanes, weights, globals, metadata }
    }

    pub fn run<S: Simd>(
        &self,
        step: &mut Step<S>,
        inputs: &[Input],
        Summaries { pooled, hidden, result: bias }: &mut Summaries,
        trunk: &mut [S::f32s],
    ) {
        let (simd, shape, taps) = (step.simd, step.shape, self.side * self.side);
        let filters = step.work.room::<S>((shape.area() + 1) * taps * PANEL).as_chunks_mut().0;
        let weights = self.weights.vectors::<S>().as_chunks::<PANEL>().0;
        vectorized!(simd, {
            for (position, input) in inputs.iter().enumerate() {
                let kinds = Kinds::of(input, shape, self.side / 2);
                self.globals.apply(&input.globals, bias);
                if let [first, second, last] = &self.metadata[..] {
                    first.apply(&input.metadata, hidden);
                    second.apply(hidden, pooled);
                    last.apply(pooled, hidden);
                    bias.iter_mut().zip(&*hidden).for_each(|(bias, part)| *bias += part);
                }
                bias.resize(self.outputs * S::F32_LANES, 0.0);
                for (panel, weights) in weights.chunks_exact(PLANES * taps).enumerate() {
                    let features = &kinds.features[..kinds.count];
                    for (filter, &features) in filters.chunks_exact_mut(taps).zip(features) {
                        sum_filters(simd, weights, features, filter);
                    }
                    let bias = &bias[panel * PANEL * S::F32_LANES..][..PANEL * S::F32_LANES];
                    let bias = bytemuck::pod_read_unaligned(bytemuck::cast_slice(bias));
                    let out = &mut trunk[(panel * PANEL * shape.batch + position) * shape.area()..];
                    match self.side {
                        1 => gather::<S, 1>(simd, shape, &kinds, filters, bias, out),
                        3 => gather::<S, 3>(simd, shape, &kinds, filters, bias, out),
                        5 => gather::<S, 5>(simd, shape, &kinds, filters, bias, out),
                        _ => gather::<S, 7>(simd, shape, &kinds, filters, bias, out),
                    }
                }
            }
        });
    }
}

type Panel<S> = [<S as Simd>::f32s; PANEL];

#[inline(always)]
fn accumulate<S: Simd>(simd: S, sum: &mut Panel<S>, term: &Panel<S>) {
    for (sum, &term) in sum.iter_mut().zip(term) {
        *sum = simd.add_f32s(*sum, term);
    }
}

#[inline(always)]
fn sum_filters<S: Simd>(simd: S, weights: &[Panel<S>], mut features: u32, sum: &mut [Panel<S>]) {
    sum.fill([simd.splat_f32s(0.0); PANEL]);
    while features != 0 {
        let filter = &weights[features.trailing_zeros() as usize * sum.len()..];
        features &= features - 1;
        for (sum, tap) in sum.iter_mut().zip(filter) {
            accumulate(simd, sum, tap);
        }
    }
}

#[inline(always)]
fn gather<S: Simd, const SIDE: usize>(
    simd: S,
    shape: Shape,
    kinds: &Kinds,
    filters: &[Panel<S>],
    bias: Panel<S>,
    out: &mut [S::f32s],
) {
    let filters = filters.as_chunks::<SIDE>().0.as_chunks::<SIDE>().0;
    for y in 0..shape.height {
        for x in 0..shape.width {
            let mut sum = bias;
            for (row, kinds) in kinds.grid[y..][..SIDE].iter().enumerate() {
                for (column, &kind) in kinds[x..][..SIDE].iter().enumerate() {
                    accumulate(simd, &mut sum, &filters[usize::from(kind)][row][column]);
                }
            }
            for (vector, value) in sum.into_iter().enumerate() {
                out[vector * shape.points() + y * shape.width + x] = value;
            }
        }
    }
}
