//! The input of a 3x3 convolution after its norm and activation, and the scale that turns its
//! Winograd terms into integers.
//!
//! A term is a sum of points, with factors whose absolute values add up to one. So the range of the
//! activations bounds it, and the longest point's channels bound the length of its own. One scale
//! for the position then keeps every term within 16 bits and every product within 31, and the
//! transform can write integers at once.

use pulp::Simd;

use super::norm::Norm;
use super::quantize::{self, pairs};
use super::shape::Shape;
use super::simd::{max, min, vectorized};
use super::step::{Workspace, share};

/// The Euclidean length of a channel's weights. The terms get the larger share of the 31 bits,
/// because they seldom come near their bound.
pub const WEIGHT_LENGTH: f32 = 16_000.0;
const TERM_LENGTH: f32 = 130_000.0;
/// In no term do the factors of one sign add up to more than this.
pub const SHARE_OF_ONE_SIGN: f32 = 0.55;

/// For each line of each position: `[vector of channels][point]`, and a vector for its bounds.
#[derive(Clone, Copy)]
pub struct Activated<'a, S: Simd> {
    values: &'a [S::f32s],
    shape: Shape,
    line_length: usize,
}

impl<'a, S: Simd> Activated<'a, S> {
    /// The vectors that it takes.
    pub fn room(shape: Shape, vectors: usize) -> usize {
        shape.batch * shape.height * (vectors * shape.width + 1)
    }

    pub fn new(
        simd: S,
        shape: Shape,
        workspaces: &mut [Workspace],
        norm: &Norm,
        input: &[S::f32s],
        room: &'a mut [S::f32s],
    ) -> Self {
        let line_length = room.len() / (shape.batch * shape.height);
        share(workspaces, room, line_length, |_, first, lines| {
            vectorized!(simd, {
                for (index, line) in (first..).zip(lines.chunks_exact_mut(line_length)) {
                    let (line, bounds) = line.split_at_mut(line_length - 1);
                    for (vector, out) in line.chunks_exact_mut(shape.width).enumerate() {
                        let points = &input[vector * shape.points() + index * shape.width..];
                        norm.of::<S>(vector).apply(simd, points, out);
                    }
                    let found = bounds_of(simd, line, shape.width);
                    bytemuck::cast_slice_mut(bounds)[..found.len()].copy_from_slice(&found);
                }
            });
        });
        Self { values: room, shape, line_length }
    }

    /// One vector of channels along line `y` of a position.
    #[inline(always)]
    pub fn line(&self, position: usize, y: usize, vector: usize) -> &'a [S::f32s] {
        let start = (position * self.shape.height + y) * self.line_length;
        &self.values[start + vector * self.shape.width..][..self.shape.width]
    }

    /// What one unit of a position's terms stands for.
    pub fn unit(&self, position: usize) -> f32 {
        let lines = self.values.chunks_exact(self.line_length).skip(position * self.shape.height);
        let mut bounds = [0.0_f32; 3];
        for line in lines.take(self.shape.height) {
            let of_line: &[f32] = bytemuck::cast_slice(&line[self.line_length - 1..]);
            for (bound, &of_line) in bounds.iter_mut().zip(of_line) {
                *bound = bound.max(of_line);
            }
        }
        let [highest, depth, squares] = bounds;
        let for_range = SHARE_OF_ONE_SIGN * (highest + depth) / pairs::LENGTH;
        for_range.max(quantize::length(squares) / TERM_LENGTH)
    }
}

/// How far a line's values reach above zero and below it, and the largest sum of a point's squares.
#[inline(always)]
fn bounds_of<S: Simd>(simd: S, line: &[S::f32s], width: usize) -> [f32; 3] {
    let zero = simd.splat_f32s(0.0);
    let (mut highest, mut lowest, mut most_squares) = (zero, zero, 0.0);
    for x in 0..width {
        let (mut squares, mut start) = ([zero; 2], x);
        while start + width < line.len() {
            let (low, high) = (line[start], line[start + width]);
            pairs::add_squares(simd, low, high, &mut squares);
            highest = max(simd, highest, max(simd, low, high));
            lowest = min(simd, lowest, min(simd, low, high));
            start += 2 * width;
        }
        let squares = pairs::total(simd, squares);
        most_squares = if squares > most_squares { squares } else { most_squares };
    }
    [simd.reduce_max_f32s(highest), simd.reduce_max_f32s(simd.neg_f32s(lowest)), most_squares]
}
