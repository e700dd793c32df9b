//! Who gets each point, on average over the visits: of the root, and of each of its moves.

use tengen_board::{PointMap, Size};

/// Adding this and taking it off again rounds an ownership to a multiple of 2^-20. Sums of those
/// are exact, and so do not depend on where the clock ends a slice.
const ROUNDER: f32 = 12.0;

/// One worker's sums since they were last collected.
#[derive(Default)]
pub struct OwnershipSums {
    pub(crate) all: Ownership,
    /// The sums for each of the root's moves, if the caller has asked for them.
    pub(crate) by_move: Option<ByMove>,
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
pub(crate) struct Ownership {
    sums: PointMap<f64>,
    samples: u64,
}

impl Ownership {
    #[inline]
    pub fn add(&mut self, size: Size, leaf: &PointMap<f32>) {
        let sums = self.sums.in_use_mut(size).iter_mut();
        sums.zip(leaf.in_use(size))
            .for_each(|(sum, owner)| *sum += f64::from(owner + ROUNDER - ROUNDER));
        self.samples += 1;
    }

    /// Takes over a worker's sums, which start again from zero.
    pub fn collect(&mut self, size: Size, part: &mut Ownership) {
        if part.samples == 0 {
            return;
        }
        let totals = self.sums.in_use_mut(size).iter_mut();
        for (total, sum) in totals.zip(part.sums.in_use_mut(size)) {
            *total += std::mem::take(sum);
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
pub(crate) struct ByMove(Vec<Ownership>);

impl ByMove {
    pub fn entry(&mut self, edge: usize) -> &mut Ownership {
        if self.0.len() <= edge {
            self.0.resize_with(edge + 1, Ownership::default);
        }
        &mut self.0[edge]
    }

    pub fn collect(&mut self, size: Size, parts: &mut ByMove) {
        for (edge, part) in parts.0.iter_mut().enumerate() {
            self.entry(edge).collect(size, part);
        }
    }

    pub fn mean(&self, size: Size, edge: usize) -> Option<PointMap<f32>> {
        self.0.get(edge).filter(|sums| sums.samples > 0).map(|sums| sums.mean(size))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sums_are_the_same_however_often_they_are_collected() {
        let size = Size::square(5).unwrap();
        let total = |leaves_a_slice: usize| {
            let (mut total, mut part) = (Ownership::default(), Ownership::default());
            for number in 1..=60 {
                let mut leaf = PointMap::default();
                for (place, point) in size.points().enumerate() {
                    leaf[point] = ((number * 25 + place) as f32).sin().powi(15);
                }
                part.add(size, &leaf);
                if number % leaves_a_slice == 0 {
                    total.collect(size, &mut part);
                }
            }
            total.sums.in_use(size).to_vec()
        };
        assert_eq!([total(4), total(60)], [total(1), total(1)]);
    }
}
