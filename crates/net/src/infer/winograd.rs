//! Winograd's F(5x5, 3x3): 25 points of a 3x3 convolution for 49 multiplications instead of 225.
//!
//! Tiles of five suit Go better than the usual four: they cover 9x9, 13x13 and 19x19 with 196, 441
//! and 784 multiplications for a pair of channels, against 324, 576 and 900. The polynomials are
//! evaluated at 0, 1, -1, 2, -2, 1/2 and infinity. Only a tile's last point depends on infinity, so
//! a tile that hangs over the edge goes without it, which leaves 169, 400 and 729.

use std::array;

use pulp::Simd;

use super::activated::Activated;
use super::gemm::PANEL;
use super::quantize::pairs::pair;
use super::shape::{MAX_SIDE, Shape};
use super::simd::{mul_add, vectorized};

/// The side of a tile of output.
pub const TILE: usize = 5;
/// The side of a tile of input, and of a transformed tile.
pub const SPAN: usize = TILE + 2;
/// The coefficients of a transformed tile. Each has a matrix product of its own.
pub const TERMS: usize = SPAN * SPAN;

/// The coefficient that comes from evaluating at infinity.
const INFINITY: usize = SPAN - 1;
/// The sum of the absolute factors in each coefficient of [`forward`]. Terms are divided by it, and
/// filters multiplied.
const GAINS: [f32; SPAN] = [15.0, 10.0, 14.0, 7.0, 7.0, 10.0, 15.0];

const MAX_TILES: usize = MAX_SIDE.div_ceil(TILE);

impl Shape {
    /// The tiles of one position.
    pub fn tiles(self) -> usize {
        self.width.div_ceil(TILE) * self.height.div_ceil(TILE)
    }
}

/// The tiles of a batch. Terms are ordered by column and then by row, and each has a row in its
/// matrix product for every tile that needs it.
#[derive(Clone, Copy)]
pub struct Tiling {
    shape: Shape,
    pub tiles: usize,
}

impl Tiling {
    pub fn of(shape: Shape) -> Self {
        Self { shape, tiles: shape.batch * shape.tiles() }
    }

    pub fn rows_of(self, term: usize) -> usize {
        self.shape.batch * self.across(term / SPAN) * self.down(term % SPAN)
    }

    /// The tiles along a row that need the terms of column `x`.
    #[inline(always)]
    fn across(self, x: usize) -> usize {
        tiles_along(self.shape.width, x)
    }

    #[inline(always)]
    fn down(self, y: usize) -> usize {
        tiles_along(self.shape.height, y)
    }

    /// The first row, in the product of term (`x`, `y`), of one band of a position's tiles.
    #[inline(always)]
    fn first_row(self, (x, y): (usize, usize), position: usize, band: usize) -> usize {
        (position * self.down(y) + band) * self.across(x)
    }
}

#[inline(always)]
fn tiles_along(side: usize, coefficient: usize) -> usize {
    let tiles = if coefficient == INFINITY { side / TILE } else { side.div_ceil(TILE) };
    tiles.min(MAX_TILES)
}

/// The weight of a filter's three taps in each coefficient, along one axis.
pub fn filter_transform() -> [[f32; 3]; SPAN] {
    const POINTS: [f64; SPAN - 1] = [0.0, 1.0, -1.0, 2.0, -2.0, 0.5];
    array::from_fn(|index| {
        let Some(&point) = POINTS.get(index) else { return [0.0, 0.0, GAINS[INFINITY]] };
        let divisor: f64 = POINTS.iter().filter(|&&p| p != point).map(|p| point - p).product();
        [1.0, point, point * point].map(|power| (f64::from(GAINS[index]) * power / divisor) as f32)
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

/// Transforms two vectors of channels, from `first_vector` on, into `terms`: `[term][row]` once as
/// `PAIRS` of integers, and otherwise for each vector in turn. `units` has one for each position.
pub fn transform_input<S: Simd, const PAIRS: bool>(
    simd: S,
    tiling: Tiling,
    input: Activated<S>,
    first_vector: usize,
    units: &[f32],
    terms: &mut [S::f32s],
) {
    vectorized!(simd, {
        let (Tiling { shape, tiles }, zero) = (tiling, simd.splat_f32s(0.0));
        let inverse_gains = GAINS.map(f32::recip);
        let off_board = &[zero; MAX_SIDE][..shape.width];
        // A band of tiles of each vector, transformed down its columns, between columns of zeros.
        let mut halves = [[[zero; MAX_TILES * TILE + 2]; SPAN]; 2];
        for (position, unit) in units.iter().enumerate() {
            let scales = inverse_gains.map(|down| inverse_gains.map(|across| down / unit * across));
            for band in 0..tiling.down(0) {
                for (vector, half) in (first_vector..).zip(&mut halves) {
                    let mut lines = [off_board; SPAN];
                    for (y, line) in (band * TILE..).zip(&mut lines) {
                        if (1..=shape.height).contains(&y) {
                            *line = input.line(position, y - 1, vector);
                        }
                    }
                    for x in 0..shape.width {
                        let column = forward(simd, array::from_fn(|y| lines[y][x]));
                        for (line, value) in half.iter_mut().zip(column) {
                            line[x + 1] = value;
                        }
                    }
                }
                for y in (0..SPAN).filter(|&y| band < tiling.down(y)) {
                    let [usual, last] =
                        [0, INFINITY].map(|x| y * tiles + tiling.first_row((x, y), position, band));
                    for tile in 0..tiling.across(0) {
                        let low = forward(simd, array::from_fn(|x| halves[0][y][tile * TILE + x]));
                        let high = forward(simd, array::from_fn(|x| halves[1][y][tile * TILE + x]));
                        for x in 0..SPAN {
                            if x == INFINITY && tile >= tiling.across(x) {
                                break;
                            }
                            let first = if x == INFINITY { last } else { usual };
                            let place = x * SPAN * tiles + first + tile;
                            let scale = simd.splat_f32s(scales[y][x]);
                            if PAIRS {
                                terms[place] = pair(simd, low[x], high[x], scale);
                            } else {
                                terms[place] = simd.mul_f32s(low[x], scale);
                                terms[TERMS * tiles + place] = simd.mul_f32s(high[x], scale);
                            }
                        }
                    }
                }
            }
        }
    });
}

/// Turns one panel's `products`, `[row][term][vector of channels]`, back into points of the board,
/// and writes or adds them to `output`.
pub fn transform_output<S: Simd>(
    simd: S,
    tiling: Tiling,
    products: &[S::f32s],
    units: &[f32],
    output: &mut [S::f32s],
    add: bool,
) {
    vectorized!(simd, {
        let (shape, zero) = (tiling.shape, simd.splat_f32s(0.0));
        let products = products.as_chunks::<PANEL>().0.as_chunks::<SPAN>().0.as_chunks::<SPAN>().0;
        // WebAssembly clears memory by a call, which is too slow to make for each tile.
        let mut columns = [[zero; TILE]; SPAN];
        for (index, plane) in output.chunks_exact_mut(shape.area()).enumerate() {
            let (vector, position) = (index / shape.batch % PANEL, index % shape.batch);
            let unit = simd.splat_f32s(units[position]);
            for (band, points) in plane.chunks_mut(TILE * shape.width).enumerate() {
                let first = |x, y| tiling.first_row((x, y), position, band);
                let firsts = [
                    [first(0, 0), first(0, INFINITY)],
                    [first(INFINITY, 0), first(INFINITY, INFINITY)],
                ];
                for tile in 0..tiling.across(0) {
                    for (x, column) in columns.iter_mut().enumerate() {
                        if x == INFINITY && tile >= tiling.across(x) {
                            *column = [zero; TILE];
                            break;
                        }
                        let [usual, last] = firsts[usize::from(x == INFINITY)];
                        let usual = &products[usual + tile][x];
                        let mut terms: [_; SPAN] = array::from_fn(|y| usual[y][vector]);
                        terms[INFINITY] = match band < tiling.down(INFINITY) {
                            true => products[last + tile][x][INFINITY][vector],
                            false => zero,
                        };
                        *column = backward(simd, terms);
                    }
                    let width = (shape.width - tile * TILE).min(TILE);
                    #[allow(clippy::needless_range_loop, reason = "it is the inner index")]
                    for y in 0..TILE {
                        let start = y * shape.width + tile * TILE;
                        let Some(points) = points.get_mut(start..start + width) else { break };
                        let values = backward(simd, array::from_fn(|x| columns[x][y]));
                        for (x, value) in values.into_iter().enumerate() {
                            if let Some(point) = points.get_mut(x) {
                                *point =
                                    mul_add(simd, value, unit, if add { *point } else { zero });
                            }
                        }
                    }
                }
            }
        }
    });
}

#[cfg(test)]
mod tests {
    use pulp::Scalar;

    use super::*;
    use crate::infer::activated::SHARE_OF_ONE_SIGN;

    /// That integers cannot overflow rests on these two facts.
    #[test]
    fn the_factors_of_every_term_are_bounded_as_the_scale_assumes() {
        let factors: [[f32; SPAN]; SPAN] =
            array::from_fn(|point| forward(Scalar, array::from_fn(|it| f32::from(it == point))));
        for (x, y) in (0..TERMS).map(|term| (term / SPAN, term % SPAN)) {
            let all = factors.iter().flat_map(|a| factors.iter().map(|b| a[x] * b[y]));
            let gain = GAINS[x] * GAINS[y];
            let [positive, negative] =
                [1.0, -1.0].map(|sign| all.clone().map(|it| f32::max(sign * it, 0.0)).sum::<f32>());
            assert_eq!(positive + negative, gain, "term ({x}, {y})");
            assert!(positive.max(negative) <= SHARE_OF_ONE_SIGN * gain, "term ({x}, {y})");
        }
    }
}
