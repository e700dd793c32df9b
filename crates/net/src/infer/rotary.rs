//! Rotary positions: each pair of a query's or a key's channels is turned by where its point lies.

use pulp::Simd;

use super::buffer::Buffer;
use super::shape::{MAX_SIDE, Shape};
use super::simd::{mul_add, vectorized};
use crate::model::Rotation;

/// The turns of one group of heads: for each vector of pairs, the cosine and sine of each column's
/// angle, and then of each row's.
pub struct Rotary(Buffer);

impl Rotary {
    pub fn pack(rotations: &[Rotation], lanes: usize) -> Self {
        let length = 2 * MAX_SIDE * 2 * lanes;
        let mut table = Buffer::zeroed(rotations.len().div_ceil(lanes) * length);
        for (turns, rotations) in table.floats_mut().chunks_mut(length).zip(rotations.chunks(lanes))
        {
            for (line, turn) in turns.chunks_mut(2 * lanes).enumerate() {
                for (lane, &Rotation { x, y }) in rotations.iter().enumerate() {
                    let angle = (line % MAX_SIDE) as f32 * if line < MAX_SIDE { x } else { y };
                    (turn[lanes + lane], turn[lane]) = angle.sin_cos();
                }
            }
        }
        Self(table)
    }

    /// Turns one head of one position. The pairs' first members are in the first half of its channels.
    pub fn turn<S: Simd>(&self, simd: S, shape: Shape, head: &mut [S::f32s]) {
        let (firsts, seconds) = head.split_at_mut(head.len() / 2);
        let tables = self.0.vectors::<S>().as_chunks::<2>().0.chunks_exact(2 * MAX_SIDE);
        let planes = firsts.chunks_mut(shape.area()).zip(seconds.chunks_mut(shape.area()));
        vectorized!(simd, {
            for (turns, (firsts, seconds)) in tables.zip(planes) {
                let lines = firsts.chunks_mut(shape.width).zip(seconds.chunks_mut(shape.width));
                for (&by_row, (firsts, seconds)) in turns[MAX_SIDE..].iter().zip(lines) {
                    for ((first, second), &by_column) in firsts.iter_mut().zip(seconds).zip(turns) {
                        let turn = product(simd, by_row, by_column);
                        [*first, *second] = product(simd, [*first, *second], turn);
                    }
                }
            }
        });
    }
}

/// The product of two complex numbers.
#[inline(always)]
fn product<S: Simd>(simd: S, [a, b]: [S::f32s; 2], [c, d]: [S::f32s; 2]) -> [S::f32s; 2] {
    [
        mul_add(simd, a, c, simd.neg_f32s(simd.mul_f32s(b, d))),
        mul_add(simd, a, d, simd.mul_f32s(b, c)),
    ]
}
