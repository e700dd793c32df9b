//! What every layer of a forward pass works with, and how threads share its work.

use std::ops::Range;

use bytemuck::Pod;
use pulp::Simd;
use rayon::prelude::*;

use super::buffer::Buffer;
use super::gemm::Target;
use super::quantize::Quantizer;
use super::shape::Shape;
use super::simd::vectorized;

/// The points that a pointwise layer takes at a time; they stay in the nearest caches.
pub const STRIP: usize = 48;

pub struct Step<'a, S> {
    pub simd: S,
    pub shape: Shape,
    /// Room that a layer may use until it returns.
    pub work: &'a mut Buffer,
    /// A workspace for each thread that takes part.
    pub workspaces: &'a mut [Workspace],
}

/// One thread's room within a layer.
#[derive(Default)]
pub struct Workspace {
    pub input: Buffer,
    pub hidden: Buffer,
    pub quantizer: Quantizer,
}

impl<S: Simd> Step<'_, S> {
    /// Has `task` compute all channels of `output` for a few points at a time.
    pub fn by_strips(
        &mut self,
        output: &mut [S::f32s],
        add: bool,
        task: &(dyn Fn(&mut Workspace, Range<usize>, Target) + Sync),
    ) {
        let (simd, points) = (self.simd, self.shape.points());
        let strip = |index: usize| index * STRIP..points.min((index + 1) * STRIP);
        if let [workspace] = self.workspaces {
            for index in 0..points.div_ceil(STRIP) {
                let target = Target::new(&mut output[index * STRIP..], points);
                task(workspace, strip(index), Target { add, ..target });
            }
            return;
        }
        // A strip of the output is not in one piece, so threads first write it elsewhere.
        let length = output.len() / points * STRIP;
        let results = self.work.room::<S>(points.div_ceil(STRIP) * length);
        share(self.workspaces, results, length, |workspace, first, part| {
            for (index, result) in (first..).zip(part.chunks_mut(length)) {
                task(workspace, strip(index), Target::new(result, STRIP));
            }
        });
        share(self.workspaces, output, points, |_, first, part| {
            for (vector, plane) in (first..).zip(part.chunks_mut(points)) {
                for (out, result) in plane.chunks_mut(STRIP).zip(results.chunks(length)) {
                    let result = &result[vector * STRIP..][..out.len()];
                    if add { accumulate(simd, result, out) } else { out.copy_from_slice(result) }
                }
            }
        });
    }
}

pub fn accumulate<S: Simd>(simd: S, input: &[S::f32s], output: &mut [S::f32s]) {
    vectorized!(simd, {
        for (out, &value) in output.iter_mut().zip(input) {
            *out = simd.add_f32s(*out, value);
        }
    });
}

/// Deals `output` to the workspaces in whole pieces of `length`. `task` gets the number of its first.
pub fn share<V: Pod>(
    workspaces: &mut [Workspace],
    output: &mut [V],
    length: usize,
    task: impl Fn(&mut Workspace, usize, &mut [V]) + Sync,
) {
    let pieces = (output.len() / length).div_ceil(workspaces.len());
    let floats = pieces * length * size_of::<V>() / size_of::<f32>();
    in_parallel(workspaces, bytemuck::cast_slice_mut(output), floats, &|workspace, index, part| {
        task(workspace, index * pieces, bytemuck::cast_slice_mut(part));
    });
}

type Task<'a> = dyn Fn(&mut Workspace, usize, &mut [f32]) + Sync + 'a;

/// Runs the task on rayon's threads. It is not generic, so that rayon's code is compiled only once.
fn in_parallel(workspaces: &mut [Workspace], output: &mut [f32], length: usize, task: &Task) {
    if let [workspace] = workspaces {
        return task(workspace, 0, output);
    }
    let parts = output.par_chunks_mut(length).zip(workspaces).enumerate().with_max_len(1);
    parts.for_each(|(index, (part, workspace))| task(workspace, index, part));
}
