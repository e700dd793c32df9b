//! A transformer's attention block. Every head is padded to whole panels, so that its two products
//! are ordinary ones, with the keys and then the values in the place of weights.
//!
//! A few queries at a time go through both products and the softmax between them, so the matrix of
//! scores never exists as a whole.

use std::f32::consts::LOG2_E;

use pulp::Simd;

use super::arithmetic::Format;
use super::buffer::Buffer;
use super::conv::Conv;
use super::gemm::{PANEL, Panels, Rows, Target, padded};
use super::kernel::Kernel;
use super::quantize::pairs;
use super::rotary::Rotary;
use super::shape::Shape;
use super::simd::vectorized;
use super::softmax::{self, MOST_ROWS};
use super::step::{Step, Workspace, share};
use super::weights::Packing;
use crate::model::{self, Activation};

pub struct Attention {
    /// All heads of queries, then of keys, then of values.
    project: Conv,
    output: Conv,
    heads: usize,
    groups: usize,
    /// The vectors of one head.
    key_width: usize,
    value_width: usize,
    kernel: Kernel,
    /// That of the two products between the projections.
    format: Format,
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
        // The softmax raises two to the power of a score, which is quicker than e.
        queries.weights.iter_mut().for_each(|weight| *weight *= LOG2_E / (key as f32).sqrt());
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
            kernel: packing.kernel,
            format: packing.usual_format(),
            rotaries: rotations.map(|rotations| Rotary::pack(rotations, lanes)).collect(),
        }
    }

    pub fn multiply_adds(&self, shape: Shape) -> usize {
        let channels = self.heads * (self.key_width + self.value_width) * self.kernel.lanes();
        let projections = self.project.multiply_adds(shape) + self.output.multiply_adds(shape);
        projections + channels * shape.area().pow(2)
    }

    pub fn run<S: Simd>(&self, step: &mut Step<S>, trunk: &mut [S::f32s], buffers: &mut [Buffer]) {
        let (first, second) = buffers.split_at_mut(1);
        let projected = &*self.project.write(step, trunk, &mut first[0]);
        let (simd, shape, length) = (step.simd, step.shape, self.value_width * step.shape.points());
        let mixed = second[0].room::<S>(self.heads * length);
        let for_a_group = self.heads / self.groups * length;
        share(step.workspaces, mixed, for_a_group, |workspace, first, part| {
            for (group, output) in (first..).zip(part.chunks_mut(for_a_group)) {
                for position in 0..shape.batch {
                    let inputs = Inputs { simd, shape, projected, position };
                    self.attend(inputs, group, workspace, output);
                }
            }
        });
        self.output.add(step, mixed, trunk);
    }

    /// Computes, for one position, the heads that share a group's keys and values.
    fn attend<S: Simd>(
        &self,
        inputs: Inputs<S>,
        group: usize,
        Workspace { input, hidden, quantizer }: &mut Workspace,
        output: &mut [S::f32s],
    ) {
        let (Inputs { simd, shape, position, .. }, format) = (inputs, self.format);
        let (area, lanes) = (shape.area(), S::F32_LANES);
        let tokens = padded(area, lanes);
        let [key_words, value_words] =
            [self.key_width * lanes, tokens].map(|inputs| inputs / format.channels_per_word());
        let key_room = format.panel_length(key_words, lanes) * tokens / lanes;
        let value_room = format.panel_length(value_words, lanes) * self.value_width;
        let room = input.room::<S>(self.key_width * area + key_room + value_room);
        let (turned, rest) = room.split_at_mut(self.key_width * area);
        let (keys, values) = rest.split_at_mut(key_room);

        self.turn(inputs, self.heads + group, group, turned);
        let key_rows = quantizer.rows(simd, format, Rows::of(turned, area));
        transpose::<S>(key_rows, PANEL * format.panel_length(key_words, lanes), keys);
        let first = (self.heads + self.groups) * self.key_width + group * self.value_width;
        inputs.lay_out_as_weights(first, format, hidden, values.as_chunks_mut().0);
        let keys = Panels { values: bytemuck::cast_slice(keys), words: key_words };
        let values = Panels { values: bytemuck::cast_slice(values), words: value_words };

        let heads = output.chunks_mut(self.value_width * shape.points());
        for (head, output) in (group * self.heads / self.groups..).zip(heads) {
            self.turn(inputs, head, group, turned);
            let queries = quantizer.rows(simd, format, Rows::of(turned, area));
            for first in (0..area).step_by(MOST_ROWS) {
                let count = MOST_ROWS.min(area - first);
                let (scores, mut units) =
                    (hidden.room::<S>(tokens / lanes * count), [1.0; MOST_ROWS]);
                let values_from = &queries.values[first * lanes..];
                let some = Rows { values: values_from, count, stride: area, units: &[] };
                if let Some(of_queries) = queries.units.get(first..first + count) {
                    units[..count].copy_from_slice(of_queries);
                }
                self.kernel.multiply(format, &[some], keys, Target::new(scores, count));
                softmax::in_place(simd, format, scores, area, &mut units[..count]);
                let shares = Rows { units: &units, ..Rows::of(scores, count) };
                let target = Target::new(&mut output[position * area + first..], shape.points());
                self.kernel.multiply(format, &[shares], values, target);
            }
        }
    }

    /// Copies the queries or keys of head `index` of the projection, in their rotary positions.
    fn turn<S: Simd>(&self, inputs: Inputs<S>, index: usize, group: usize, out: &mut [S::f32s]) {
        for (vector, plane) in (index * self.key_width..).zip(out.chunks_mut(inputs.shape.area())) {
            plane.copy_from_slice(inputs.plane(vector));
        }
        if let Some(rotary) = self.rotaries.get(group) {
            rotary.turn(inputs.simd, inputs.shape, out);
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
    fn lay_out_as_weights(
        self,
        first: usize,
        format: Format,
        work: &mut Buffer,
        panels: &mut [[S::f32s; PANEL]],
    ) {
        let (simd, area) = (self.simd, self.shape.area());
        let tokens = padded(area, S::F32_LANES);
        let length = format.panel_length(tokens / format.channels_per_word(), S::F32_LANES);
        let floats = work.room::<S>(tokens * PANEL).as_chunks_mut::<PANEL>().0;
        vectorized!(simd, {
            floats[area..].fill([simd.splat_f32s(0.0); PANEL]);
            for (index, panel) in panels.chunks_mut(length).enumerate() {
                for column in 0..PANEL {
                    let plane = self.plane(first + index * PANEL + column);
                    floats.iter_mut().zip(plane).for_each(|(out, &value)| out[column] = value);
                }
                match format {
                    Format::Pairs => pairs::panel(simd, floats, softmax::value_length(area), panel),
                    _ => panel.copy_from_slice(floats),
                }
            }
        });
    }
}

/// Lays the keys out as panels of `length` vectors, whose outputs are the points. Those past the last
/// point are zero.
fn transpose<S: Simd>(keys: Rows, length: usize, panels: &mut [S::f32s]) {
    let lanes = S::F32_LANES;
    let (width, panels): (_, &mut [f32]) = (PANEL * lanes, bytemuck::cast_slice_mut(panels));
    for (index, panel) in panels.chunks_exact_mut(length * lanes).enumerate() {
        let (first, count) = (index * width, width.min(keys.count - index * width));
        if count < width {
            panel.fill(0.0);
        }
        let planes = keys.values.chunks_exact(keys.count * lanes);
        for (rows, plane) in panel.chunks_exact_mut(lanes * width).zip(planes) {
            for (point, words) in plane[first * lanes..].chunks_exact(lanes).take(count).enumerate()
            {
                for (row, &word) in rows.chunks_exact_mut(width).zip(words) {
                    row[point] = word;
                }
            }
        }
        if let Some(units) = keys.units.get(first..first + count) {
            panel[length * lanes - width..][..count].copy_from_slice(units);
        }
    }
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
