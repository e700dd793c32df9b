//! Who gets each point, on average over the playouts: of the root, and of each of its moves.

use tengen_board::{PointMap, Size};

/// One worker's sums since they were last collected.
#[derive(Default)]
pub struct OwnershipSums {
    pub(crate) all: Ownership<f32>,
    /// Only if that is wanted.
    pub(crate) by_move: Option<ByMove<f32>>,
}

impl OwnershipSums {
    /// Counts a leaf that lies behind the root's edge of that index.
    #[inline]
    pub fn add(&mut self, size: Size, root_edge: usize, black_ownership: &PointMap<f32>) {
        self.all.add(size, black_ownership);
        if let Some(by_move) = &mut self.by_move {
            by_move.entry(root_edge).add(size, black_ownership);
        }
    }
}

/// Sums of leaves' ownership, from 1 for Black to -1 for White.
#[derive(Clone, Default)]
pub(crate) struct Ownership<T: Copy> {
    sums: PointMap<T>,
    samples: u64,
}

/// Single precision is quick, and exact enough for the leaves of one slice.
impl Ownership<f32> {
    #[inline]
    pub fn add(&mut self, size: Size, leaf: &PointMap<f32>) {
        let sums = self.sums.in_use_mut(size).iter_mut();
        sums.zip(leaf.in_use(size)).for_each(|(sum, owner)| *sum += owner);
        self.samples += 1;
    }
}

impl Ownership<f64> {
    /// Takes over a worker's sums, which start again from zero.
    pub fn collect(&mut self, size: Size, part: &mut Ownership<f32>) {
        if part.samples == 0 {
            return;
        }
        let totals = self.sums.in_use_mut(size).iter_mut();
        for (total, sum) in totals.zip(part.sums.in_use_mut(size)) {
            *total += f64::from(std::mem::take(sum));
        }
        self.samples += std::mem::take(&mut part.samples);
    }

    pub fn mean(&self, size: Size) -> PointMap<f32> {
        let mut mean = PointMap::default();
        for point in size.points() {
            mean[point] = (self.sums[point] / self.samples.max(1) as f64) as f32;
        }
        mean
    }
}

/// The ownership after each of the root's moves, by the index of its edge. The likeliest moves
/// come first, so this stays short.
#[derive(Default)]
pub(crate) struct ByMove<T: Copy>(Vec<Ownership<T>>);

impl<T: Copy + Default> ByMove<T> {
    pub fn entry(&mut self, edge: usize) -> &mut Ownership<T> {
        if self.0.len() <= edge {
            self.0.resize_with(edge + 1, Ownership::default);
        }
        &mut self.0[edge]
    }
}

impl ByMove<f64> {
    pub fn collect(&mut self, size: Size, parts: &mut ByMove<f32>) {
        for (edge, part) in parts.0.iter_mut().enumerate() {
            self.entry(edge).collect(size, part);
        }
    }

    pub fn mean(&self, size: Size, edge: usize) -> Option<PointMap<f32>> {
        self.0.get(edge).filter(|sums| sums.samples > 0).map(|sums| sums.mean(size))
    }
}
