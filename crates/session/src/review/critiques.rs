//! The critiques of a review as they come in, and the mistakes that are told before it ends.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::mpsc::Sender;

use tengen_board::{ByColor, Size};
use tengen_judge::{Critique, Thresholds};

use super::first_pass::{FirstPass, doubts_mutual_misses};
use super::judgement::{Frame, Judgement};
use super::{Event, describe};

pub(super) struct Critiques<'a> {
    first_pass: &'a FirstPass<'a>,
    pub thresholds: ByColor<Thresholds>,
    size: Size,
    events: Sender<Event>,
    /// All three go by the indices of moves.
    found: BTreeMap<usize, Critique>,
    awaited: BTreeSet<usize>,
    untold_faults: BTreeSet<usize>,
}

impl<'a> Critiques<'a> {
    pub fn new(
        first_pass: &'a FirstPass<'a>,
        thresholds: ByColor<Thresholds>,
        size: Size,
        events: Sender<Event>,
    ) -> Self {
        let (found, awaited, untold_faults) = Default::default();
        Self { first_pass, thresholds, size, events, found, awaited, untold_faults }
    }

    /// Notes that these moves are about to be examined, and returns them in the order for that.
    pub fn expect(&mut self, indices: &[usize]) -> Vec<usize> {
        self.awaited.extend(indices);
        with_predecessors(indices, self.reach())
    }

    /// Also tells of each mistake that this makes sure.
    pub fn add(&mut self, index: usize, critique: Critique) {
        if self.thresholds[critique.color].finds_fault(&critique) {
            self.untold_faults.insert(index);
        }
        self.awaited.remove(&index);
        self.found.insert(index, critique);

        let ready: Vec<_> =
            self.untold_faults.iter().copied().filter(|&it| !self.may_be_doubted(it)).collect();
        if ready.is_empty() {
            return;
        }
        let (_, moves) = self.conclude();
        for index in ready {
            self.untold_faults.remove(&index);
            if let Some(mistake) = describe::checked_mistake(self.size, &moves[index]) {
                // The session keeps the receiver for as long as it keeps the job.
                let _ = self.events.send(Event::Mistake(mistake));
            }
        }
    }

    /// The first position and the judgements, by what has been found so far.
    pub fn conclude(&self) -> (Frame, Vec<Judgement>) {
        self.first_pass.conclude(&self.found, self.thresholds)
    }

    fn may_be_doubted(&self, index: usize) -> bool {
        self.awaited.range(predecessors(index, self.reach())).next().is_some()
    }

    /// On how many of the moves before it the verdict on a move depends.
    ///
    /// Between strong players a mistake depends on the loss of the move before it. That changes when
    /// that move is examined, or the one before, which gives it its first lead.
    fn reach(&self) -> usize {
        if doubts_mutual_misses(self.thresholds) { 2 } else { 0 }
    }
}

/// The moves that the verdict on the one at `index` waits for.
fn predecessors(index: usize, reach: usize) -> Range<usize> {
    index.saturating_sub(reach)..index
}

/// The same moves, where each is followed at once by its predecessors. The worst mistakes would
/// otherwise be told last.
fn with_predecessors(indices: &[usize], reach: usize) -> Vec<usize> {
    let mut order = Vec::new();
    for &index in indices {
        for next in predecessors(index, reach).chain([index]).rev() {
            if indices.contains(&next) && !order.contains(&next) {
                order.push(next);
            }
        }
    }
    order
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_moves_that_a_verdict_waits_for_are_examined_next() {
        let by_loss = [50, 1, 90, 47, 48, 0, 51];
        assert_eq!(with_predecessors(&by_loss, 0), by_loss);
        assert_eq!(with_predecessors(&by_loss, 2), [50, 48, 1, 0, 90, 47, 51]);
    }
}
