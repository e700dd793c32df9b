//! A transformer's feed-forward block. Its wide middle exists only for one strip at a time.

use pulp::Simd;

use super::activation::silu;
use super::buffer::Buffer;
use super::conv::Conv;
use super::gemm::{Rows, Target};
use super::shape::Shape;
use super::simd::vectorized;
use super::step::{Step, accumulate};
use super::weights::{Packing, Weights};
use crate::model;

pub struct FeedForward {
    /// The hidden channels, and then their gates.
    up: Conv,
    down: Weights,
}

impl FeedForward {
    pub fn pack(block: &model::FeedForward, packing: Packing) -> Self {
        let packing = packing.bearing_bytes(true);
        Self {
            up: Conv::pack(&block.norm, &[&block.up, &block.gate], packing),
            down: Weights::pack(&[&block.down], packing),
        }
    }

    pub fn multiply_adds(&self, shape: Shape) -> usize {
        self.up.multiply_adds(shape) + self.down.multiply_adds() * shape.area()
    }

    pub fn run<S: Simd>(&self, step: &mut Step<S>, trunk: &mut [S::f32s], branch: &mut Buffer) {
        let (simd, points, branch) =
            (step.simd, step.shape.points(), branch.room::<S>(trunk.len()));
        step.by_strips(branch, false, &|workspace, strip, target| {
            let input = self.up.norm.strip(simd, trunk, points, strip, &mut workspace.input);
            let rows = input.count;
            let both = workspace.hidden.room::<S>(self.up.weights.outputs * rows);
            self.up.weights.multiply(input, &mut workspace.quantizer, Target::new(both, rows));
            let (hidden, gates) = both.split_at_mut(self.down.inputs * rows);
            vectorized!(simd, {
                for (value, &gate) in hidden.iter_mut().zip(&*gates) {
                    *value = simd.mul_f32s(silu(simd, *value), gate);
                }
            });
            self.down.multiply(Rows::of(hidden, rows), &mut workspace.quantizer, target);
        });
        accumulate(simd, branch, trunk);
    }
}
