//! The heads for policy and value, packed for one kernel.

use pulp::Simd;

use super::block::DEPTH;
use super::buffer::Buffer;
use super::conv::Conv;
use super::pool::{self, GlobalPool, Summaries, ThirdSummary};
use super::shape::Shape;
use super::simd::vectorized;
use super::step::Step;
use super::tensors::Output;
use super::weights::Packing;
use crate::model::{self, Dense};

pub struct Heads {
    /// The first layers of the policy, of its pooling branch and of the value, side by side.
    first: Conv,
    pool: GlobalPool,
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
        packing: Packing,
    ) -> Self {
        Self {
            first: Conv::pack(tip, &[&policy.conv, &value.conv, &policy.pool.conv], packing),
            pool: GlobalPool::pack(policy.pool, packing.lanes()),
            moves: Conv::pack_one(&policy.moves, packing),
            pass: policy.pass,
            hidden: value.hidden,
            outcome: value.outcome,
            score: value.score,
            ownership: Conv::pack_one(&value.ownership, packing),
        }
    }

    pub fn multiply_adds(&self, shape: Shape) -> usize {
        self.first.multiply_adds(shape)
    }

    pub fn run<S: Simd>(
        &self,
        step: &mut Step<S>,
        trunk: &mut [S::f32s],
        [features, planes, _]: &mut [Buffer; DEPTH],
        room: &mut Summaries,
        outputs: &mut [Output],
    ) {
        let (area, points) = (step.shape.area(), step.shape.points());
        self.first.norm.divide_boards(step.simd, step.shape, trunk);
        let features = self.first.write(step, trunk, features);
        let (policy, rest) = features.split_at_mut(self.moves.weights.inputs * points);
        let (value, side) = rest.split_at(self.ownership.weights.inputs * points);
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
            pool::summarise(
                step,
                norm,
                value,
                position,
                ThirdSummary::QuadraticMean,
                &mut room.pooled,
            );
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
