//! The residual blocks, packed for one kernel. Each adds its result to its input.

use pulp::Simd;

use super::attention::Attention;
use super::buffer::Buffer;
use super::conv::Conv;
use super::feed_forward::FeedForward;
use super::pool::{GlobalPool, Summaries};
use super::shape::Shape;
use super::step::Step;
use super::weights::Packing;
use crate::model;

/// The buffers that a block may need at once: one for a bottleneck, and two for attention inside it.
pub const DEPTH: usize = 3;

pub enum Block {
    /// Two convolutions. If the block has global pooling, `first` also makes the channels that are
    /// pooled.
    Convolutions {
        first: Conv,
        pool: Option<GlobalPool>,
        second: Conv,
    },
    Nested {
        down: Conv,
        blocks: Vec<Block>,
        up: Conv,
    },
    Attention(Attention),
    FeedForward(FeedForward),
}

impl Block {
    pub fn pack(block: model::Block, packing: Packing) -> Self {
        let conv = |layer| Conv::pack_one(&layer, packing);
        match block {
            model::Block::Ordinary { first, second } => {
                Self::Convolutions { first: conv(first), pool: None, second: conv(second) }
            }
            model::Block::Pooling { first, pool, second } => Self::Convolutions {
                first: Conv::pack(&first.norm, &[&first.conv, &pool.conv], packing),
                pool: Some(GlobalPool::pack(pool, packing.lanes())),
                second: conv(second),
            },
            model::Block::Nested { down, blocks, up } => {
                // Around a transformer, 8 bits here would cost as much accuracy as all others together.
                let has_attention =
                    blocks.iter().any(|it| matches!(it, model::Block::Attention(_)));
                let bottleneck = packing.bearing_bytes(!has_attention);
                Self::Nested {
                    down: Conv::pack_one(&down, bottleneck),
                    blocks: blocks.into_iter().map(|block| Self::pack(block, packing)).collect(),
                    up: Conv::pack_one(&up, bottleneck),
                }
            }
            model::Block::Attention(block) => Self::Attention(Attention::pack(&block, packing)),
            model::Block::FeedForward(block) => {
                Self::FeedForward(FeedForward::pack(&block, packing))
            }
        }
    }

    pub fn multiply_adds(&self, shape: Shape) -> usize {
        match self {
            Self::Convolutions { first, second, .. } => {
                first.multiply_adds(shape) + second.multiply_adds(shape)
            }
            Self::Nested { down, blocks, up } => {
                let inner: usize = blocks.iter().map(|block| block.multiply_adds(shape)).sum();
                down.multiply_adds(shape) + inner + up.multiply_adds(shape)
            }
            Self::Attention(block) => block.multiply_adds(shape),
            Self::FeedForward(block) => block.multiply_adds(shape),
        }
    }

    pub fn run<S: Simd>(
        &self,
        step: &mut Step<S>,
        trunk: &mut [S::f32s],
        buffers: &mut [Buffer],
        room: &mut Summaries,
    ) {
        match self {
            Self::Convolutions { first, pool, second } => {
                let branch = first.write(step, trunk, &mut buffers[0]);
                let (main, side) = branch.split_at_mut(second.weights.inputs * step.shape.points());
                if let Some(pool) = pool {
                    (0..step.shape.batch)
                        .for_each(|position| pool.bias(step, side, main, position, room));
                }
                second.add(step, main, trunk);
            }
            Self::Nested { down, blocks, up } => {
                let (own, deeper) = buffers.split_at_mut(1);
                let branch = down.write(step, trunk, &mut own[0]);
                blocks.iter().for_each(|block| block.run(step, branch, deeper, room));
                up.add(step, branch, trunk);
            }
            Self::Attention(block) => block.run(step, trunk, buffers),
            Self::FeedForward(block) => block.run(step, trunk, &mut buffers[0]),
        }
    }
}
