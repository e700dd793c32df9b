//! The residual blocks and the heads, packed for one kernel.

use pulp::Simd;

use super::buffer::Buffer;
use super::conv::{Conv, Step};
use super::kernel::vectorized;
use super::pool::{self, Pool, Summaries, Third};
use super::{Output, Shape};
use crate::model::{self, Dense};

/// The buffers that a block may need at once: one for itself and one for the blocks inside it.
pub const DEPTH: usize = 2;

/// A block adds `last` of its branch to its input. The kinds differ in what happens in between.
pub struct Block {
    first: Conv,
    middle: Middle,
    last: Conv,
}

enum Middle {
    Nothing,
    Pool(Pool),
    Blocks(Vec<Block>),
}

impl Block {
    pub fn pack_all(blocks: Vec<model::Block>, lanes: usize) -> Vec<Self> {
        blocks.into_iter().map(|block| Self::pack(block, lanes)).collect()
    }

    fn pack(block: model::Block, lanes: usize) -> Self {
        let (first, middle, last) = match block {
            model::Block::Ordinary { first, second } => {
                (Conv::pack_one(&first, lanes), Middle::Nothing, second)
            }
            model::Block::Pooling { first, pool, second } => {
                let both = Conv::pack(&first.norm, &[&first.conv, &pool.conv], lanes);
                (both, Middle::Pool(Pool::pack(pool, lanes)), second)
            }
            model::Block::Nested { down, blocks, up } => {
                (Conv::pack_one(&down, lanes), Middle::Blocks(Self::pack_all(blocks, lanes)), up)
            }
        };
        Self { first, middle, last: Conv::pack_one(&last, lanes) }
    }

    pub fn multiply_adds(&self, shape: Shape) -> usize {
        let inner = match &self.middle {
            Middle::Blocks(blocks) => blocks.iter().map(|block| block.multiply_adds(shape)).sum(),
            Middle::Nothing | Middle::Pool(_) => 0,
        };
        self.first.multiply_adds(shape) + inner + self.last.multiply_adds(shape)
    }

    pub fn run<S: Simd>(
        &self,
        step: &mut Step<S>,
        trunk: &mut [S::f32s],
        buffers: &mut [Buffer],
        room: &mut Summaries,
    ) {
        let (own, deeper) = buffers.split_at_mut(1);
        let branch = self.first.write(step, trunk, &mut own[0]);
        let (main, side) = branch.split_at_mut(self.last.inputs * step.shape.points());
        match &self.middle {
            Middle::Nothing => {}
            Middle::Pool(pool) => {
                (0..step.shape.batch)
                    .for_each(|position| pool.bias(step, side, main, position, room));
            }
            Middle::Blocks(blocks) => {
                blocks.iter().for_each(|block| block.run(step, main, deeper, room));
            }
        }
        self.last.add(step, main, trunk);
    }
}

pub struct Heads {
    /// The first layers of the policy, of its pooling branch and of the value, side by side.
    first: Conv,
    pool: Pool,
    moves: Conv,
    pass: Vec<Dense>,
    hidden: Dense,
    outcome: Dense,
    score: Dense,
    ownership: Conv,
}

impl Heads {
    pub fn pack(
        tip: &model::Norm,
        policy: model::PolicyHead,
        value: model::ValueHead,
        lanes: usize,
    ) -> Self {
        Self {
            first: Conv::pack(tip, &[&policy.conv, &value.conv, &policy.pool.conv], lanes),
            pool: Pool::pack(policy.pool, lanes),
            moves: Conv::pack_one(&policy.moves, lanes),
            pass: policy.pass,
            hidden: value.hidden,
            outcome: value.outcome,
            score: value.score,
            ownership: Conv::pack_one(&value.ownership, lanes),
        }
    }

    pub fn multiply_adds(&self, shape: Shape) -> usize {
        self.first.multiply_adds(shape)
    }

    pub fn run<S: Simd>(
        &self,
        step: &mut Step<S>,
        trunk: &[S::f32s],
        [features, planes]: &mut [Buffer; DEPTH],
        room: &mut Summaries,
        outputs: &mut [Output],
    ) {
        let (area, points) = (step.shape.area(), step.shape.points());
        let features = self.first.write(step, trunk, features);
        let (policy, rest) = features.split_at_mut(self.moves.inputs * points);
        let (value, side) = rest.split_at(self.ownership.inputs * points);
        // A network without an optimistic policy has its plain one stand in.
        let optimistic = usize::from(self.pass.last().is_some_and(|pass| pass.bias.len() > 1));

        for (position, output) in outputs.iter_mut().enumerate() {
            self.pool.bias(step, side, policy, position, room);
            for layer in &self.pass {
                layer.apply(&room.pooled, &mut room.result);
                room.pooled.clone_from(&room.result);
            }
            output.policy[area] = [room.result[0], room.result[optimistic]];

            let norm = &self.ownership.norm;
            pool::summarise(step, norm, value, position, Third::QuadraticMean, &mut room.pooled);
            vectorized!(step.simd, { self.hidden.apply(&room.pooled, &mut room.hidden) });
            self.outcome.apply(&room.hidden, &mut room.result);
            output.outcome.copy_from_slice(&room.result);
            self.score.apply(&room.hidden, &mut room.result);
            output.score[..room.result.len()].copy_from_slice(&room.result);
        }

        let logits: &[f32] = bytemuck::cast_slice(self.moves.write(step, policy, planes));
        for (output, logits) in outputs.iter_mut().zip(logits.chunks(area * S::F32_LANES)) {
            for (out, channels) in output.policy.iter_mut().zip(logits.chunks(S::F32_LANES)) {
                *out = [channels[0], channels[optimistic]];
            }
        }
        let owners: &[f32] = bytemuck::cast_slice(self.ownership.write(step, value, planes));
        for (output, owners) in outputs.iter_mut().zip(owners.chunks(area * S::F32_LANES)) {
            for (out, channels) in output.ownership.iter_mut().zip(owners.chunks(S::F32_LANES)) {
                *out = channels[0];
            }
        }
    }
}
