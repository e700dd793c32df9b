//! Global pooling: how a network sees the whole board at once.

use pulp::Simd;

use super::norm::Norm;
use super::simd::{max, vectorized};
use super::step::Step;
use crate::model::{self, Dense};

/// The third summary of a channel, after its mean and its mean scaled by the board's side.
#[derive(Clone, Copy)]
pub enum ThirdSummary {
    Maximum,
    /// The mean scaled by the square of the side, which the value head uses.
    QuadraticMean,
}

/// Replaces `pooled` by the three summaries of each channel of one position, after `norm`.
pub fn summarise<S: Simd>(
    step: &mut Step<S>,
    norm: &Norm,
    input: &[S::f32s],
    position: usize,
    third: ThirdSummary,
    pooled: &mut Vec<f32>,
) {
    let (simd, shape, channels) = (step.simd, step.shape, norm.channels);
    let side = ((shape.area() as f32).sqrt() - 14.0) / 10.0;
    let plane = step.work.room::<S>(shape.area());
    pooled.resize(3 * channels, 0.0);
    vectorized!(simd, {
        for vector in 0..channels.div_ceil(S::F32_LANES) {
            let input = &input[(vector * shape.batch + position) * shape.area()..];
            norm.of::<S>(vector).apply(simd, input, plane);
            // KataGo's maximum starts from -1, below anything that ReLU or Mish yields.
            let mut totals = [simd.splat_f32s(0.0), simd.splat_f32s(-1.0)];
            for &value in plane.iter() {
                totals = [simd.add_f32s(totals[0], value), max(simd, totals[1], value)];
            }
            let (sums, maxima) = bytemuck::cast_slice::<_, f32>(&totals).split_at(S::F32_LANES);
            for (lane, channel) in (vector * S::F32_LANES..channels).take(sums.len()).enumerate() {
                let mean = sums[lane] / shape.area() as f32;
                pooled[channel] = mean;
                pooled[channels + channel] = mean * side;
                pooled[2 * channels + channel] = match third {
                    ThirdSummary::Maximum => maxima[lane],
                    ThirdSummary::QuadraticMean => mean * (side * side - 0.1),
                };
            }
        }
    });
}

/// The branch that turns pooled channels into a bias for the others.
pub struct GlobalPool {
    norm: Norm,
    to_bias: Dense,
}

/// Room for the small layers that have one value for each channel.
#[derive(Default)]
pub struct Summaries {
    pub pooled: Vec<f32>,
    pub hidden: Vec<f32>,
    pub result: Vec<f32>,
}

impl GlobalPool {
    pub fn pack(pool: model::GlobalPool, lanes: usize) -> Self {
        Self { norm: Norm::pack(&pool.norm, lanes), to_bias: pool.to_bias }
    }

    /// Pools one position of `side` into `room.pooled`, and adds the resulting bias to `main`.
    pub fn bias<S: Simd>(
        &self,
        step: &mut Step<S>,
        side: &[S::f32s],
        main: &mut [S::f32s],
        position: usize,
        room: &mut Summaries,
    ) {
        let (simd, shape) = (step.simd, step.shape);
        summarise(step, &self.norm, side, position, ThirdSummary::Maximum, &mut room.pooled);
        vectorized!(simd, {
            self.to_bias.apply(&room.pooled, &mut room.result);
            for (vector, bias) in room.result.chunks(S::F32_LANES).enumerate() {
                let mut lanes = [simd.splat_f32s(0.0)];
                bytemuck::cast_slice_mut(&mut lanes)[..bias.len()].copy_from_slice(bias);
                let start = (vector * shape.batch + position) * shape.area();
                for value in &mut main[start..][..shape.area()] {
                    *value = simd.add_f32s(*value, lanes[0]);
                }
            }
        });
    }
}
