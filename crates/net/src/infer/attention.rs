//! A transformer's attention block. Every head is padded to whole panels, so that its two products
//! are ordinary ones, with the keys and then the values in the place of weights.

use pulp::Simd;

use super::activation::exp;
use super::arithmetic::Floats;
use super::buffer::Buffer;
use super::conv::Conv;
use super::gemm::{self, PANEL, Rows, Target, padded};
use super::rotary::Rotary;
use super::shape::Shape;
use super::simd::vectorized;
use super::step::{Step, Workspace, share};
use super::weights::Packing;
use crate::model::{self, Activation};

/// The queries whose scores are in the nearest cache together.
const QUERIES: usize = 16;

pub struct Attention {
    /// All heads of queries, then of keys, then of values.
    project: Conv,
    output: Conv,
    heads: usize,
    groups: usize,
    /// The vectors of one head.
    key_width: usize,
    value_width: usize,
    lanes: usize,
    /// The rotary positions of each group of heads. It is empty if the block has none.
    rotaries: Vec<Rotary>,
}

impl Attention {
    pub fn pack(block: &model::Attention, packing: Packing) -> Self {
        let (heads, groups, lanes) = (block.heads, block.groups, packing.lanes());
        let (key, value) = (block.keys.outputs / groups, block.values.outputs / groups);
        let (key_width, value_width) = (padded(key, lanes), padded(value, lanes));
        // The two members of a pair go to the same lane of different vectors.
        let key_place = |channel| {
            channel / key * key_width + channel % key % 2 * key_width / 2 + channel % key / 2
        };
        let value_place = |channel| channel / value * value_width + channel % value;

        let mut queries = spread_outputs(&block.queries, heads * key_width, key_place);
        queries.weights.iter_mut().for_each(|weight| *weight /= (key as f32).sqrt());
        let keys = spread_outputs(&block.keys, groups * key_width, key_place);
        let values = spread_outputs(&block.values, groups * value_width, value_place);
        let output = spread_inputs(&block.output, heads * value_width, value_place);
        let (scale, shift) = (vec![1.0; output.inputs], vec![0.0; output.inputs]);
        let as_it_is = model::Norm { rms: None, scale, shift, activation: Activation::Identity };
        let rotations = block.rotations.chunks(key.div_ceil(2));
        Self {
            project: Conv::pack(&block.norm, &[&queries, &keys, &values], packing),
            output: Conv::pack(&as_it_is, &[&output], packing),
            heads,
            groups,
            key_width: key_width / lanes,
            value_width: value_width / lanes,
            lanes,
            rotaries: rotations.map(|rotations| Rotary::pack(rotations, lanes)).collect(),
        }
    }

    pub fn multiply_adds(&self, shape: Shape) -> usize {
        let channels = self.heads * (self.key_width + self.value_width) * self.lanes;
        let projections = self.project.multiply_adds(shape) + self.output.multiply_adds(shape);
        projections + channels * shape.area().pow(2)
    }

    pub fn run<S: Simd>(&self, step: &mut Step<S>, trunk: &mut [S::f32s], buffers: &mut [Buffer]) {
        let (first, second) = buffers.split_at_mut(1);
        let projected = &*self.project.write(step, trunk, &mut first[0]);
        let (simd, shape, length) = (step.simd, step.shape, self.value_width * step.shape.points());
        let mixed = second[0].room::<S>(self.heads * length);
        share(step.workspaces, mixed, length, |workspace, first, part| {
            for (head, output) in (first..).zip(part.chunks_mut(length)) {
                for position in 0..shape.batch {
                    let inputs = Inputs { simd, shape, projected, position };
                    self.attend(inputs, head, workspace, &mut output[position * shape.area()..]);
                }
            }
        });
        self.output.add(step, mixed, trunk);
    }

    /// Computes the attention of one head for one position.
    fn attend<S: Simd>(
        &self,
        inputs: Inputs<S>,
        head: usize,
        workspace: &mut Workspace,
        output: &mut [S::f32s],
    ) {
        let (Inputs { simd, shape, .. }, group) = (inputs, head / (self.heads / self.groups));
        let (area, tokens) = (shape.area(), padded(shape.area(), S::F32_LANES));
        let room =
            workspace.input.room::<S>(self.key_width * (area + tokens) + self.value_width * tokens);
        let (turned, rest) = room.split_at_mut(self.key_width * area);
        let (keys, values) = rest.split_at_mut(self.key_width * tokens);
        let turn = |index: usize, turned: &mut [S::f32s]| {
            for (vector, plane) in (index * self.key_width..).zip(turned.chunks_mut(area)) {
                plane.copy_from_slice(inputs.plane(vector));
            }
            self.rotaries
                .get(group)
                .into_iter()
                .for_each(|rotary| rotary.turn(simd, shape, turned));
        };
        turn(self.heads + group, turned);
        transpose::<S>(turned, area, keys);
        turn(head, turned);
        let first = (self.heads + self.groups) * self.key_width + group * self.value_width;
        inputs.interleave(first, values.as_chunks_mut().0);

        let room = workspace.hidden.room::<S>(QUERIES * (self.key_width + tokens / S::F32_LANES));
        let (queries, scores) = room.split_at_mut(QUERIES * self.key_width);
        for first in (0..area).step_by(QUERIES) {
            let rows = QUERIES.min(area - first);
            let queries = &mut queries[..self.key_width * rows];
            let scores = &mut scores[..tokens / S::F32_LANES * rows];
            for (out, plane) in queries.chunks_mut(rows).zip(turned.chunks(area)) {
                out.copy_from_slice(&plane[first..][..rows]);
            }
            let (keys, values) = (bytemuck::cast_slice(keys), bytemuck::cast_slice(values));
            gemm::multiply(Floats(simd), Rows::of(queries, rows), keys, Target::new(scores, rows));
            softmax(simd, scores, rows, area);
            let target = Target::new(&mut output[first..], shape.points());
            gemm::multiply(Floats(simd), Rows::of(scores, rows), values, target);
        }
    }
}

/// One position's share of the queries, keys and values.
#[derive(Clone, Copy)]
struct Inputs<'a, S: Simd> {
    simd: S,
    shape: Shape,
    projected: &'a [S::f32s],
    position: usize,
}

impl<'a, S: Simd> Inputs<'a, S> {
    fn plane(self, vector: usize) -> &'a [S::f32s] {
        let area = self.shape.area();
        &self.projected[(vector * self.shape.batch + self.position) * area..][..area]
    }

    /// Lays the vectors from `first` on out as weights, whose inputs are the points.
    fn interleave(self, first: usize, panels: &mut [[S::f32s; PANEL]]) {
        vectorized!(self.simd, {
            let tokens = padded(self.shape.area(), S::F32_LANES);
            for (index, panel) in panels.chunks_mut(tokens).enumerate() {
                panel[self.shape.area()..].fill([self.simd.splat_f32s(0.0); PANEL]);
                for column in 0..PANEL {
                    for (out, &value) in
                        panel.iter_mut().zip(self.plane(first + index * PANEL + column))
                    {
                        out[column] = value;
                    }
                }
            }
        });
    }
}

/// Lays the keys out as weights, whose outputs are the points. Those past the last are left stale.
fn transpose<S: Simd>(keys: &[S::f32s], area: usize, panels: &mut [S::f32s]) {
    let (lanes, width) = (S::F32_LANES, PANEL * S::F32_LANES);
    let panels: &mut [f32] = bytemuck::cast_slice_mut(panels);
    for (index, panel) in panels.chunks_exact_mut(keys.len() / area * lanes * width).enumerate() {
        for (rows, plane) in panel.chunks_exact_mut(lanes * width).zip(keys.chunks_exact(area)) {
            let points =
                bytemuck::cast_slice::<_, f32>(&plane[index * width..]).chunks_exact(lanes);
            for (point, channels) in points.take(width).enumerate() {
                for (lane, &value) in channels.iter().enumerate() {
                    rows[lane * width + point] = value;
                }
            }
        }
    }
}

/// Takes the softmax of the first `tokens` channels of each row. The other channels become nearly
/// zero.
fn softmax<S: Simd>(simd: S, scores: &mut [S::f32s], rows: usize, tokens: usize) {
    vectorized!(simd, {
        for (vector, scores) in scores.chunks_mut(rows).enumerate().skip(tokens / S::F32_LANES) {
            let first = tokens.saturating_sub(vector * S::F32_LANES);
            for channels in bytemuck::cast_slice_mut(scores).chunks_exact_mut(S::F32_LANES) {
                channels[first..].fill(f32::MIN);
            }
        }
        let mut highest = [simd.splat_f32s(f32::MIN); QUERIES];
        for scores in scores.chunks_exact(rows) {
            for (highest, &score) in highest.iter_mut().zip(scores) {
                *highest = simd.max_f32s(*highest, score);
            }
        }
        for highest in &mut highest {
            *highest = simd.splat_f32s(simd.reduce_max_f32s(*highest));
        }
        let mut totals = [simd.splat_f32s(0.0); QUERIES];
        for scores in scores.chunks_exact_mut(rows) {
            for ((score, total), &highest) in scores.iter_mut().zip(&mut totals).zip(&highest) {
                *score = exp(simd, simd.sub_f32s(*score, highest));
                *total = simd.add_f32s(*total, *score);
            }
        }
        for total in &mut totals {
            *total = simd.splat_f32s(1.0 / simd.reduce_sum_f32s(*total));
        }
        for scores in scores.chunks_exact_mut(rows) {
            for (score, &share) in scores.iter_mut().zip(&totals) {
                *score = simd.mul_f32s(*score, share);
            }
        }
    });
}

/// The same projection with `outputs` channels, of which each old one goes to its `place`.
fn spread_outputs(
    conv: &model::Conv,
    outputs: usize,
    place: impl Fn(usize) -> usize,
) -> model::Conv {
    let mut weights = vec![0.0; conv.inputs * outputs];
    for (new, old) in weights.chunks_mut(outputs).zip(conv.weights.chunks(conv.outputs)) {
        old.iter().enumerate().for_each(|(channel, &weight)| new[place(channel)] = weight);
    }
    model::Conv { outputs, weights, ..*conv }
}

fn spread_inputs(conv: &model::Conv, inputs: usize, place: impl Fn(usize) -> usize) -> model::Conv {
    let mut weights = vec![0.0; inputs * conv.outputs];
    for (channel, old) in conv.weights.chunks(conv.outputs).enumerate() {
        weights[place(channel) * conv.outputs..][..conv.outputs].copy_from_slice(old);
    }
    model::Conv { inputs, weights, ..*conv }
}
