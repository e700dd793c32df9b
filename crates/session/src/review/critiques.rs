//! The critiques of a review as they come in, and the mistakes that are told before it ends.

use std::collections::{BTreeMap, BTreeSet};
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

    /// Notes that these moves are about to be examined.
    pub fn expect(&mut self, indices: &[usize]) {
        self.awaited.extend(indices);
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

    /// Between strong players a mistake depends on the loss of the move before it. That changes when
    /// that move is examined, or the one before, which gives it its first lead.
    fn may_be_doubted(&self, index: usize) -> bool {
        doubts_mutual_misses(self.thresholds)
            && self.awaited.range(index.saturating_sub(2)..index).next().is_some()
    }
}
