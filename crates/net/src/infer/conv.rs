//! A norm, its activation and the 1x1 or 3x3 convolution that follows, as one step.

use pulp::Simd;

use super::buffer::Buffer;
use super::gemm::{Rows, Target};
use super::norm::Norm;
use super::shape::Shape;
use super::step::{Step, share};
use super::weights::{Packing, Weights};
use super::winograd::{self, TERMS};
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

    /// The multiply-adds of one position's matrix products.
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
        let (simd, points) = (step.simd, step.shape.points());
        if self.weights.matrices == 1 {
            step.by_strips(output, add, &|workspace, strip, target| {
                let rows = self.norm.strip(simd, input, points, strip, &mut workspace.input);
                self.weights.multiply(0, rows, &mut workspace.quantizer, target);
            });
        } else if step.workspaces.len() == 1 {
            self.transform_alone(step, input, output, add);
        } else {
            self.transform_together(step, input, output, add);
        }
    }

    fn transform_alone<S: Simd>(
        &self,
        Step { simd, shape, work, workspaces }: &mut Step<S>,
        input: &[S::f32s],
        output: &mut [S::f32s],
        add: bool,
    ) {
        let (&Weights { inputs, outputs, .. }, tiles) =
            (&self.weights, shape.batch * shape.tiles());
        let stride = term_stride::<S>(inputs.max(outputs) * tiles);
        // Each product overwrites the input of the one before, which halves the memory in use.
        let terms = work.room::<S>((TERMS + 1) * stride);
        winograd::transform_input(
            *simd,
            *shape,
            (&self.norm, 0),
            input,
            &mut terms[stride..],
            stride,
        );
        for term in 0..TERMS {
            let (product, rest) = terms[term * stride..].split_at_mut(stride);
            let (rows, target) =
                (Rows::of(&rest[..inputs * tiles], tiles), Target::new(product, tiles));
            self.weights.multiply(term, rows, &mut workspaces[0].quantizer, target);
        }
        winograd::transform_output(*simd, *shape, terms, stride, output, add);
    }

    /// Threads share the transforms by channels, and the products by terms.
    fn transform_together<S: Simd>(
        &self,
        Step { simd, shape, work, workspaces }: &mut Step<S>,
        input: &[S::f32s],
        output: &mut [S::f32s],
        add: bool,
    ) {
        let (&Weights { inputs, outputs, .. }, tiles) =
            (&self.weights, shape.batch * shape.tiles());
        let (simd, shape, points) = (*simd, *shape, shape.points());
        let each = inputs.div_ceil(workspaces.len());
        let (narrow, wide) = (term_stride::<S>(each * tiles), term_stride::<S>(outputs * tiles));
        let room = work.room::<S>(TERMS * (wide + inputs.div_ceil(each) * narrow));
        let (products, terms) = room.split_at_mut(TERMS * wide);
        share(workspaces, terms, TERMS * narrow, |_, index, terms| {
            let input = &input[index * each * points..inputs.min((index + 1) * each) * points];
            winograd::transform_input(
                simd,
                shape,
                (&self.norm, index * each),
                input,
                terms,
                narrow,
            );
        });
        share(workspaces, products, wide, |workspace, first, products| {
            let input = workspace.input.room::<S>(inputs * tiles);
            for (term, product) in (first..).zip(products.chunks_mut(wide)) {
                for (out, part) in input.chunks_mut(each * tiles).zip(terms.chunks(TERMS * narrow))
                {
                    out.copy_from_slice(&part[term * narrow..][..out.len()]);
                }
                let target = Target::new(product, tiles);
                self.weights.multiply(
                    term,
                    Rows::of(input, tiles),
                    &mut workspace.quantizer,
                    target,
                );
            }
        });
        share(workspaces, output, points, |_, first, output| {
            winograd::transform_output(simd, shape, &products[first * tiles..], wide, output, add);
        });
    }
}

/// An odd number of cache lines keeps a tile's terms out of one another's cache sets.
fn term_stride<S: Simd>(vectors: usize) -> usize {
    let line = 64 / size_of::<S::f32s>();
    (vectors.div_ceil(line) | 1) * line
}
