//! When a position is won or lost, and what its [`zone`] is then.

use super::Search;
use super::node::{Child, NOTHING, Numbers};
use crate::bits::Bits;
use crate::zone;

impl<const N: usize> Search<'_, N> {
    /// Gives a child of the last position on the path the numbers that settle it.
    #[inline]
    pub(super) fn receive(&mut self, index: usize, mut numbers: Numbers<N>) {
        let (local, depth) = (self.local, self.path.len());
        let (node, child) = (&mut self.path[depth - 1], &mut self.children[index]);
        let position = &node.position;
        let mover_wins = numbers.for_side(position.is_provers_turn()).0 == 0;
        // A null move leaves all that the result depends on as it was.
        let is_null = match child.step {
            _ if numbers.points == Bits::ALL => false,
            None => position.is_attackers_turn || !position.awaits_confirmation(),
            Some(point) => {
                let stone = Bits::single(point.into());
                // The other outside liberties are like this one only while all around them stays.
                if child.moves.has_several() && !mover_wins && numbers.points.meets(child.moves) {
                    let around = child.moves | local.around(child.moves) | position.target;
                    numbers.points |= around & local.area;
                }
                let changed = zone::before_move(local, position, stone, numbers.points, mover_wins);
                let takes_a_ko = child.step == position.ko;
                let unchanged = if takes_a_ko { numbers.points | stone } else { numbers.points };
                numbers.points = changed.unwrap_or(unchanged);
                changed.is_none() && !takes_a_ko
            }
        };
        child.numbers = numbers;
        if mover_wins {
            node.result = Some(above(depth, numbers));
            if let Some(point) = child.step.filter(|_| !is_null && numbers.work > 0) {
                let candidates = self.candidates[node.first_candidate..].iter();
                let needed = node.must_play.unwrap_or(Bits::ALL);
                let rivals = candidates.filter(|it| needed.contains(it.point.into()));
                self.memory.ordering.learn_from_win(rivals, point, numbers.work);
            }
        } else if is_null {
            let before = node.must_play.unwrap_or(position.empty(local));
            if node.must_play.is_none() || !(before - numbers.points).is_empty() {
                child.is_null = true;
                node.must_play = Some(before & numbers.points);
            }
        }
    }

    /// The result of the last position on the path, if every move that matters is refuted.
    #[inline]
    pub(super) fn loss(&self) -> Option<Numbers<N>> {
        let (local, depth) = (self.local, self.path.len());
        let node = &self.path[depth - 1];
        let (position, children) = (&node.position, &self.children[node.first_child..]);
        let is_prover = position.is_provers_turn();
        let add = |loss: Numbers<N>, child: &Child<N>| {
            let Numbers { points, rests_on, .. } = child.numbers;
            let (points, rests_on) = (points | loss.points, rests_on.min(loss.rests_on));
            (child.numbers.for_side(is_prover).1 == 0).then_some(Numbers {
                points,
                rests_on,
                ..loss
            })
        };
        let mut loss = Numbers::settled(!is_prover, Bits::NONE);
        if let Some(must_play) = node.must_play {
            if must_play.meets(node.untried) {
                return None;
            }
            let mut needed = children.iter().filter(|it| it.is_null || node.needs(it));
            return Some(above(depth, needed.try_fold(loss, add)?));
        }

        if position.may_pass() {
            loss = add(loss, &children[0])?;
        } else if !local.has_zones() {
            loss.points = Bits::ALL;
        } else if position.is_attackers_turn {
            let largest = local.parts(position.target).max_by_key(|chain| chain.count())?;
            loss.points = zone::with_liberties(local, position, largest, false, Bits::NONE);
        } else {
            loss.points = zone::whole(local, position);
        }
        // The winner answers a move outside the zone with a pass, so the zone must grow until it
        // holds the refutation of every move in it.
        while !loss.points.meets(node.untried) {
            let before = loss.points;
            loss = children.iter().filter(|it| it.moves.meets(before)).try_fold(loss, add)?;
            if loss.points == before {
                return Some(above(depth, loss));
            }
        }
        None
    }
}

/// A result that rests on no position above `depth` rests on nothing.
#[inline]
fn above<const N: usize>(depth: usize, numbers: Numbers<N>) -> Numbers<N> {
    let rests_on = if usize::from(numbers.rests_on) < depth { numbers.rests_on } else { NOTHING };
    Numbers { rests_on, ..numbers }
}
