//! Winograd's F(5x5, 3x3): 25 points of a 3x3 convolution for 49 multiplications instead of 225.
//!
//! Tiles of five suit Go better than the usual four: they cover 9x9, 13x13 and 19x19 with 196, 441
//! and 784 multiplications for a pair of channels, against 324, 576 and 900. The polynomials are
//! evaluated at 0, 1, -1, 2, -2, 1/2 and infinity.

use std::array;

use pulp::Simd;

use super::norm::Norm;
use super::shape::{MAX_SIDE, Shape};
use super::simd::{mul_add, vectorized};

/// The side of a tile of output.
pub const TILE: usize = 5;
/// The side of a tile of input, and of a transformed tile.
pub const SPAN: usize = TILE + 2;
/// The coefficients of a transformed tile. Each has a matrix product of its own.
pub const TERMS: usize = SPAN * SPAN;

const MAX_TILES: usize = MAX_SIDE.div_ceil(TILE);

impl Shape {
    /// The tiles of one position.
    pub fn tiles(self) -> usize {
        self.width.div_ceil(TILE) * self.height.div_ceil(TILE)
    }
}

/// The weight of a filter's three taps in each coefficient, along one axis.
pub fn filter_transform() -> [[f32; 3]; SPAN] {
    const POINTS: [f64; SPAN - 1] = [0.0, 1.0, -1.0, 2.0, -2.0, 0.5];
    array::from_fn(|index| {
        let Some(&point) = POINTS.get(index) else { return [0.0, 0.0, 1.0] };
        let divisor: f64 = POINTS.iter().filter(|&&p| p != point).map(|p| point - p).product();
        [1.0, point, point * point].map(|power| (power / divisor) as f32)
    })
}

/// `a * factor + b`
#[inline(always)]
fn scaled<S: Simd>(simd: S, a: S::f32s, factor: f32, b: S::f32s) -> S::f32s {
    mul_add(simd, a, simd.splat_f32s(factor), b)
}

#[inline(always)]
fn forward<S: Simd>(simd: S, d: [S::f32s; SPAN]) -> [S::f32s; SPAN] {
    // All but one of the polynomials have the factor x - 1/2, which is applied first.
    let mut e = [d[0]; SPAN - 1];
    for i in 0..SPAN - 1 {
        e[i] = scaled(simd, d[i], -0.5, d[i + 1]);
    }
    let (even_one, odd_one) = (scaled(simd, e[2], -4.0, e[4]), scaled(simd, e[1], -4.0, e[3]));
    let (even_two, odd_two) = (simd.sub_f32s(e[4], e[2]), simd.sub_f32s(e[3], e[1]));
    [
        scaled(simd, simd.sub_f32s(e[2], e[0]), -4.0, even_two),
        simd.add_f32s(even_one, odd_one),
        simd.sub_f32s(even_one, odd_one),
        scaled(simd, odd_two, 2.0, even_two),
        scaled(simd, odd_two, -2.0, even_two),
        scaled(simd, simd.sub_f32s(d[3], d[1]), -4.0, simd.sub_f32s(d[5], d[3])),
        scaled(simd, odd_two, -4.0, simd.sub_f32s(e[5], e[3])),
    ]
}

#[inline(always)]
fn backward<S: Simd>(simd: S, m: [S::f32s; SPAN]) -> [S::f32s; TILE] {
    let (even_one, odd_one) = (simd.add_f32s(m[1], m[2]), simd.sub_f32s(m[1], m[2]));
    let (even_two, odd_two) = (simd.add_f32s(m[3], m[4]), simd.sub_f32s(m[3], m[4]));
    [
        simd.add_f32s(simd.add_f32s(m[0], m[5]), simd.add_f32s(even_one, even_two)),
        scaled(simd, m[5], 0.5, scaled(simd, odd_two, 2.0, odd_one)),
        scaled(simd, m[5], 0.25, scaled(simd, even_two, 4.0, even_one)),
        scaled(simd, m[5], 0.125, scaled(simd, odd_two, 8.0, odd_one)),
        scaled(simd, m[5], 0.0625, scaled(simd, even_two, 16.0, simd.add_f32s(even_one, m[6]))),
    ]
}

/// Normalises, activates and transforms `input` into `terms`: `[term][vector of channels][tile]`,
/// with `stride` vectors for each term. The input begins at the norm's vector `first_vector`.
pub fn transform_input<S: Simd>(
    simd: S,
    shape: Shape,
    (norm, first_vector): (&Norm, usize),
    input: &[S::f32s],
    terms: &mut [S::f32s],
    stride: usize,
) {
    vectorized!(simd, {
        let zero = simd.splat_f32s(0.0);
        let (across, down) = (shape.width.div_ceil(TILE), shape.height.div_ceil(TILE));
        // One row of the board, between the zeros that lie off it.
        let mut line = [zero; MAX_TILES * TILE + 2];
        // The last rows, transformed along the row. Tiles overlap, and share these.
        let mut rows = [[[zero; SPAN]; MAX_TILES]; SPAN + 1];
        for (index, plane) in input.chunks_exact(shape.area()).enumerate() {
            let affine = norm.of::<S>(first_vector + index / shape.batch);
            rows[0][..across].fill([zero; SPAN]);
            let mut done = 1;
            for tile_row in 0..down {
                let top = tile_row * TILE;
                for y in done..top + SPAN {
                    let row = &mut rows[y % (SPAN + 1)][..across];
                    if y > shape.height {
                        row.fill([zero; SPAN]);
                        continue;
                    }
                    let points = &plane[(y - 1) * shape.width..][..shape.width];
                    affine.apply(simd, points, &mut line[1..=shape.width]);
                    for (tile, row) in row.iter_mut().enumerate() {
                        *row = forward(simd, array::from_fn(|x| line[tile * TILE + x]));
                    }
                }
                done = top + SPAN;
                let first = (index * down + tile_row) * across;
                for x in 0..SPAN {
                    let out = &mut terms[x * SPAN * stride + first..];
                    for tile in 0..across.min(MAX_TILES) {
                        let column = array::from_fn(|y| rows[(top + y) % (SPAN + 1)][tile][x]);
                        for (y, term) in forward(simd, column).into_iter().enumerate() {
                            out[y * stride + tile] = term;
                        }
                    }
                }
            }
        }
    });
}

/// Turns the products back into points of the board, and writes or adds them to `output`.
pub fn transform_output<S: Simd>(
    simd: S,
    shape: Shape,
    terms: &[S::f32s],
    stride: usize,
    output: &mut [S::f32s],
    add: bool,
) {
    vectorized!(simd, {
        let across = shape.width.div_ceil(TILE).min(MAX_TILES);
        let mut rows = [[[simd.splat_f32s(0.0); SPAN]; MAX_TILES]; TILE];
        let mut first = 0;
        for plane in output.chunks_exact_mut(shape.area()) {
            for band in plane.chunks_mut(TILE * shape.width) {
                for x in 0..SPAN {
                    let terms = &terms[x * SPAN * stride + first..];
                    for tile in 0..across {
                        let column = array::from_fn(|y| terms[y * stride + tile]);
                        for (row, value) in rows.iter_mut().zip(backward(simd, column)) {
                            row[tile][x] = value;
                        }
                    }
                }
                first += across;
                for (line, row) in band.chunks_mut(shape.width).zip(&rows) {
                    for (points, &tile) in line.chunks_mut(TILE).zip(row) {
                        for (x, value) in backward(simd, tile).into_iter().enumerate() {
                            if let Some(point) = points.get_mut(x) {
                                *point = if add { simd.add_f32s(*point, value) } else { value };
                            }
                        }
                    }
                }
            }
        }
    });
}
