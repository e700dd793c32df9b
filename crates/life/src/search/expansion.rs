//! Listing a position's moves, and playing them one at a time.

use super::Search;
use super::node::{Candidate, Child, Node, Numbers};
use super::ordering::Traits;
use crate::bits::Bits;
use crate::state::Step;
use crate::{group, zone};

const COST_OF_A_PASS: u16 = 5;
/// What it costs a move to be e times less likely than the best: the prover's, and its opponent's.
const COST_OF_A_DOUBT: [f32; 2] = [5.0, 3.0];

impl<const N: usize> Search<'_, N> {
    /// Lists the moves of the last position on the path, and looks up those that have been tried.
    #[inline]
    pub(super) fn expand(&mut self) {
        let (local, depth) = (self.local, self.path.len());
        let node = &mut self.path[depth - 1];
        let (position, tried) = (node.position, self.children[node.index].numbers.points);
        (node.untried, node.near) = (position.moves(local), local.area);
        // The prover's pass is never searched, but a look at it may show what it has to prevent.
        if !node.follows_a_pass && (local.has_zones() || position.may_pass()) {
            self.add_child(None, Bits::NONE, if local.has_zones() { COST_OF_A_PASS } else { 1 });
        }
        if local.has_zones() {
            self.list_candidates();
            for place in self.path[depth - 1].first_candidate..self.candidates.len() {
                let (node, candidate) = (&self.path[depth - 1], self.candidates[place]);
                let point = usize::from(candidate.point);
                if tried.contains(point) && node.result.is_none() && node.wanted().contains(point) {
                    self.try_out(candidate);
                }
            }
        } else {
            // A chase has few moves, and looking at them is cheaper than ordering them.
            for point in self.path[depth - 1].untried.indices() {
                if self.path[depth - 1].result.is_none() {
                    self.try_out(Candidate { point: point as u16, ..Candidate::default() });
                }
            }
        }
        self.take_stock();
    }

    #[inline]
    fn list_candidates(&mut self) {
        let (local, depth) = (self.local, self.path.len());
        let node = &mut self.path[depth - 1];
        let (position, is_prover) = (&node.position, node.position.is_provers_turn());
        if node.result.is_some() {
            return;
        }
        let outside = group::outside_liberties(local, position);
        if position.is_attackers_turn {
            node.alike = outside;
        } else if position.ko.is_none() {
            let useless = node.untried & (outside | group::behind_one_gap(local, position));
            if let Some(first) = useless.indices().next() {
                let refuted = Numbers::settled(!is_prover, zone::whole(local, position));
                self.children.push(Child::new(Some(first as u16), useless, 0, refuted));
                node.untried -= useless;
            }
        }
        let traits = Traits::of(local, position, node.last);
        node.near = traits.near - node.alike;
        let points = node.wanted() - (node.alike - node.alike.lowest());
        let best = self.memory.ordering.rate(&traits, points, &mut self.candidates);
        let scale = COST_OF_A_DOUBT[usize::from(!is_prover)];
        for candidate in &mut self.candidates[node.first_candidate..] {
            let noise = self.memory.noise(node.key, candidate.point);
            candidate.cost = (scale * (best - candidate.score)) as u16;
            candidate.cost = candidate.cost.saturating_add(noise);
        }
    }

    /// Plays a candidate's move.
    #[inline]
    pub(super) fn try_out(&mut self, Candidate { point, cost, .. }: Candidate) {
        let node = self.path.last_mut().expect("a position was entered");
        let stone = Bits::single(point.into());
        let moves = if stone.meets(node.alike) { node.alike } else { stone };
        node.untried -= moves;
        self.add_child(Some(point), moves, cost);
    }

    /// Finds out what can be known of a move without a search.
    #[inline]
    fn add_child(&mut self, step: Step, moves: Bits<N>, cost: u16) {
        let Node { ref position, last, .. } = self.path[self.path.len() - 1];
        let Some(next) = position.after_useful(self.local, step) else {
            let zone = match self.local.has_zones() {
                true if step == position.ko => moves,
                true => zone::of_suicide(self.local, position, moves),
                false => Bits::ALL,
            };
            let refuted = Numbers::settled(!position.is_provers_turn(), zone);
            return self.children.push(Child::new(step, moves, cost, refuted));
        };
        let key = next.key(self.salt);
        let numbers = self.repetition(key).or_else(|| self.stored(key)).unwrap_or_else(|| {
            if !self.local.has_zones() {
                return self.evaluate(&next);
            }
            let known = self.match_pattern(&next, step.or(last));
            let numbers = known.unwrap_or_else(|| self.evaluate(&next));
            self.memory.put(key, numbers, true);
            numbers
        });
        self.children.push(Child::new(step, moves, cost, numbers));
        if numbers.is_settled() {
            self.receive(self.children.len() - 1, numbers);
        }
    }

    /// Sees whether the last position on the path is lost by now, and otherwise what to try next.
    #[inline]
    pub(super) fn take_stock(&mut self) {
        let depth = self.path.len();
        if self.path[depth - 1].result.is_some() {
            return;
        }
        let loss = self.loss();
        let node = &mut self.path[depth - 1];
        let wanted = node.wanted();
        let candidates = self.candidates[node.first_candidate..].iter();
        let untried = candidates.filter(|it| wanted.contains(it.point.into()));
        (node.result, node.next) = (loss, untried.min_by_key(|it| it.cost).copied());
    }
}
