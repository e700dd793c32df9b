//! A norm, its activation and the 1x1 or 3x3 convolution that follows, as one step.

use std::array;

use pulp::Simd;

use super::activated::Activated;
use super::arithmetic::Format;
use super::buffer::Buffer;
use super::gemm::{PANEL, Rows, Target};
use super::norm::Norm;
use super::shape::Shape;
use super::step::{Step, share};
use super::weights::{Packing, Weights};
use super::winograd::{self, TERMS, Tiling};
use crate::model;

pub struct Conv {
    pub norm: Norm,
    pub weights: Weights,
}

impl Conv {
    /// Packs convolutions of one input as a single one, each part beginning at a whole panel.
    pub fn pack(norm: &model::Norm, parts: &[&model::Conv], packing: Packing) -> Self {
        Self { norm: Norm::pack(norm, packing.lanes()), weights: Weights::pack(parts, packing) }
    }

    pub fn pack_one(layer: &model::NormConv, packing: Packing) -> Self {
        Self::pack(&layer.norm, &[&layer.conv], packing)
    }

    /// The multiply-adds of one position's matrix products, as if all its tiles were whole.
    pub fn multiply_adds(&self, shape: Shape) -> usize {
        let rows = if self.weights.matrices == 1 { shape.area() } else { shape.tiles() };
        self.weights.multiply_adds() * rows
    }

    /// Convolves `input` into `output`, and returns the part of it that was written.
    pub fn write<'a, S: Simd>(
        &self,
        step: &mut Step<S>,
        input: &[S::f32s],
        output: &'a mut Buffer,
    ) -> &'a mut [S::f32s] {
        let output = output.room::<S>(self.weights.outputs * step.shape.points());
        self.run(step, input, output, false);
        output
    }

    /// Adds the convolution of `input` to `output`.
    pub fn add<S: Simd>(&self, step: &mut Step<S>, input: &[S::f32s], output: &mut [S::f32s]) {
        self.run(step, input, output, true);
    }

    fn run<S: Simd>(
        &self,
        step: &mut Step<S>,
        input: &[S::f32s],
        output: &mut [S::f32s],
        add: bool,
    ) {
        if self.weights.matrices == TERMS {
            return self.run_by_winograd(step, input, output, add);
        }
        let (simd, points) = (step.simd, step.shape.points());
        step.by_strips(output, add, &|workspace, strip, target| {
            let rows = self.norm.strip(simd, input, points, strip, &mut workspace.input);
            self.weights.multiply(rows, &mut workspace.quantizer, target);
        });
    }

    /// Each panel of outputs is multiplied and transformed back before the next, so that its products
    /// never leave the nearest caches. Threads share the work by channels.
    fn run_by_winograd<S: Simd>(
        &self,
        step: &mut Step<S>,
        input: &[S::f32s],
        output: &mut [S::f32s],
        add: bool,
    ) {
        let (simd, shape, tiling) = (step.simd, step.shape, Tiling::of(step.shape));
        let (inputs, format) = (self.weights.inputs, self.weights.format);
        let (stride, words) = (TERMS * tiling.tiles, inputs / format.channels_per_word());
        let activated_room = Activated::<S>::room(shape, inputs);
        let room = step.work.room::<S>(words * stride + activated_room + shape.batch);
        let (terms, rest) = room.split_at_mut(words * stride);
        let (activated, units) = rest.split_at_mut(activated_room);

        let activated = Activated::new(simd, shape, step.workspaces, &self.norm, input, activated);
        let units: &mut [f32] = &mut bytemuck::cast_slice_mut(units)[..shape.batch];
        for (position, unit) in units.iter_mut().enumerate() {
            *unit = if format == Format::Pairs { activated.unit(position) } else { 1.0 };
        }
        let transform = match format {
            Format::Pairs => winograd::transform_input::<S, true>,
            _ => winograd::transform_input::<S, false>,
        };
        let for_two_vectors = 2 * stride / format.channels_per_word();
        share(step.workspaces, terms, for_two_vectors, |_, first, part| {
            for (index, terms) in (first..).zip(part.chunks_exact_mut(for_two_vectors)) {
                transform(simd, tiling, activated, 2 * index, units, terms);
            }
        });

        let rows: [Rows; TERMS] = array::from_fn(|term| Rows {
            stride,
            ..Rows::of(&terms[term * tiling.tiles..], tiling.rows_of(term))
        });
        share(step.workspaces, output, PANEL * shape.points(), |workspace, first, part| {
            let products = workspace.hidden.room::<S>(PANEL * stride);
            for (panel, output) in (first..).zip(part.chunks_exact_mut(PANEL * shape.points())) {
                self.weights.multiply_terms(panel, &rows, Target::by_rows(products, TERMS * PANEL));
                winograd::transform_output(simd, tiling, products, units, output, add);
            }
        });
    }
}
