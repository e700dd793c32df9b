//! Asking the [`Guide`](crate::Guide) how to order the moves of a position that is much work.

use tengen_board::{Color, Move, PointMap};

use super::Search;
use super::node::{Candidate, Node};
use crate::Query;
use crate::state::{FightState, Question};

/// The guide is asked once a position has taken so many nodes, which is ten times what asking takes.
const WORTH_ASKING: u32 = 1000;
/// What the reader's own score of a move counts beside the guide's.
const OWN_WEIGHT: f32 = 0.25;
/// What it costs a move to be e times less likely than the best: the prover's, and its opponent's.
const COST_OF_A_DOUBT: [f32; 2] = [12.0, 8.0];
/// The same for a first move that was recommended. It keeps the search to the best few.
const COST_OF_A_DOUBT_AT_THE_ROOT: f32 = 60.0;
/// The guide is shown so many of the moves that led to a position.
const HISTORY: usize = 2;
const MOST_ADVICE: usize = 4096;
/// Advice is kept in this many steps to a factor of e.
const STEPS: f32 = 16.0;

impl<const N: usize> Search<'_, N> {
    /// The count of nodes at which the guide is asked about a position that has been so much `work`.
    #[inline]
    pub(super) fn advice_due(&self, work: u32) -> u64 {
        match self.memory.guide.is_some() && self.local.has_zones() {
            true => self.memory.nodes + u64::from(WORTH_ASKING.saturating_sub(work)),
            false => u64::MAX,
        }
    }

    /// Sets the costs of the last position on the path anew.
    #[cold]
    pub(super) fn take_advice(&mut self) {
        let depth = self.path.len();
        self.path[depth - 1].advice_due = u64::MAX;
        let Node { position, key, first_child, first_candidate, .. } = self.path[depth - 1];
        let stones = position.asking(Question::Kill, 0).key(self.local.window.hash());
        if !self.memory.advice.contains_key(&stones) {
            let Some(advice) = self.ask_the_guide() else { return };
            if self.memory.advice.len() == MOST_ADVICE {
                self.memory.advice.clear();
            }
            self.memory.advice.insert(stones, advice);
        }
        let advice = &self.memory.advice[&stones];
        let score = |it: &Candidate| {
            OWN_WEIGHT * it.score - f32::from(advice[usize::from(it.point)]) / STEPS
        };
        let candidates = &mut self.candidates[first_candidate..];
        let best = candidates.iter().map(score).fold(f32::MIN, f32::max);
        let scale = COST_OF_A_DOUBT[usize::from(!position.is_provers_turn())];
        let recommended = self.memory.doubts_at_the_root.as_ref().filter(|_| depth == 1);
        for candidate in candidates {
            let point = self.local.window.point(candidate.point.into());
            let cost = match recommended {
                Some(doubts) => COST_OF_A_DOUBT_AT_THE_ROOT * doubts[point],
                None => scale * (best - score(candidate)),
            };
            candidate.cost = (cost as u16).saturating_add(self.memory.noise(key, candidate.point));
            let mut children = self.children[first_child..].iter_mut();
            if let Some(child) = children.find(|it| it.step == Some(candidate.point)) {
                child.cost = candidate.cost;
            }
        }
        self.take_stock();
    }

    /// What the guide says of the position that `moves` lead to from `start`.
    pub(super) fn priors(
        &mut self,
        start: &FightState<N>,
        moves: Vec<(Color, Move)>,
    ) -> Option<PointMap<f32>> {
        let (local, guide) = (self.local, self.memory.guide.as_mut()?);
        let to_move = moves.last().map_or(start.mover(local), |(color, _)| color.opponent());
        let (size, area, defender) = (local.window.size, local.points(local.area), local.defender);
        guide.priors(&Query { size, area, defender, stones: start.stones(local), moves, to_move })
    }

    fn ask_the_guide(&mut self) -> Option<Box<[u8]>> {
        let (local, position) = (self.local, self.path.last()?.position);
        let move_to = |node: &Node<N>| {
            let point = local.window.point(self.children[node.index].step?.into());
            Some((node.position.mover(local).opponent(), Move::Play(point)))
        };
        let mut moves: Vec<_> = self.path.iter().rev().take(HISTORY).map_while(move_to).collect();
        moves.reverse();
        let start = self.path[self.path.len() - 1 - moves.len()].position;
        let priors = self.priors(&start, moves)?;

        let (prior, empty) = (|index| priors[local.window.point(index)], position.empty(local));
        let best = empty.indices().map(prior).fold(f32::MIN_POSITIVE, f32::max);
        let mut advice = vec![0; 64 * N].into_boxed_slice();
        for index in empty.indices() {
            advice[index] = (-STEPS * (prior(index) / best).ln()) as u8;
        }
        Some(advice)
    }
}
