//! Finding what an unmarked problem is about, when that is not the life of the enclosed group.
//!
//! Books mix life and death with tesuji that capture or rescue a few stones, and mark neither.

use tengen_board::{Chain, Move};
use tengen_runtime::{Control, Effort, SearchSetup};
use web_time::Instant;

use super::estimate::estimate;
use super::{Problem, Proofs, Solution};
use crate::Conclusion;

/// The search that shows which stones change hands gets so many visits, and this part of the time.
const VISITS: u64 = 100;
const PARTS: u32 = 10;
/// Stones change hands if moving first adds this much to their ownership, which runs from -1 to 1.
const LEAST_SWING: f32 = 0.6;
/// So many other targets are tried, each for half of the time that is left.
const MOST_TARGETS: usize = 3;

impl Problem {
    /// Solves a problem that a file has set. If that names no target, and no move bears on the group
    /// that was taken for it, the problem becomes that of the chain which the move saves or captures.
    #[doc(hidden)]
    pub async fn solve_as_set(
        &mut self,
        proofs: &Proofs,
        setup: &SearchSetup,
        effort: Effort,
        control: Control,
    ) -> Solution {
        let began = Instant::now();
        let part = |parts: u32| {
            let time = effort.time.map(|time| time.saturating_sub(began.elapsed()) / parts);
            Effort { time, ..effort }
        };
        let may_change = self.stands_alone && self.has_a_guessed_target();
        if may_change && !self.is_enclosed() {
            let others = self.other_targets(setup, part(PARTS), &control).await;
            let swinging = || others.iter().filter(|it| it.1 >= LEAST_SWING).map(|it| &it.0);
            let is_swinging = |stone| swinging().any(|other| other.target.contains(stone));
            if let Some(other) = swinging().next().filter(|_| !self.target.iter().all(is_swinging))
            {
                *self = Self { is_target_given: false, ..other.clone() };
            }
        }
        let mut solution = self.solve_with(proofs, setup, part(1), control.clone()).await;
        if !(may_change && solution.conclusion.is_proof() && self.needs_no_move(&solution)) {
            return solution;
        }
        let others = self.other_targets(setup, part(PARTS), &control).await.into_iter();
        let others: Vec<_> = others.filter(|it| it.0.target != self.target).collect();
        for (other, swing) in others.into_iter().take(MOST_TARGETS) {
            let answer = other.solve_with(proofs, setup, part(2), control.clone()).await;
            solution.nodes += answer.nodes;
            if other.needs_no_move(&answer) {
                continue;
            }
            if swing >= LEAST_SWING || other.is_proved_urgent(&answer).await {
                *self = Self { is_target_given: false, ..other };
                return Solution { nodes: solution.nodes, ..answer };
            }
        }
        solution
    }

    /// Whether a pass is proved to do worse than the `solution`.
    async fn is_proved_urgent(&self, solution: &Solution) -> bool {
        let (Some(fate), mut passed) = (solution.conclusion.proved(), self.clone()) else {
            return false;
        };
        passed.play(Move::Pass).is_ok() && passed.quick_fate().await.is_some_and(|it| it != fate)
    }

    #[doc(hidden)]
    pub fn needs_no_move(&self, solution: &Solution) -> bool {
        solution.conclusion == Conclusion::Proof(self.failure())
            || solution.moves.first().is_none_or(|&mv| mv == Move::Pass)
    }

    /// The problem of each chain, with how much its ownership depends on who moves first. Those come
    /// first in which most stones change hands.
    async fn other_targets(
        &self,
        setup: &SearchSetup,
        effort: Effort,
        control: &Control,
    ) -> Vec<(Self, f32)> {
        let effort = Effort { visits: Some(VISITS), ..effort };
        let [first, second] = estimate(self, setup, effort, control).await.black_ownership;
        let (board, sign) = (self.game.board(), self.game.to_move().sign());
        let swing = |chain: Chain| -> f32 {
            let indices = chain.stones().map(|stone| board.size().index(stone));
            indices.map(|index| sign * (first[index] - second[index])).sum()
        };
        let mut chains: Vec<_> = board.chains().collect();
        chains.sort_by(|&a, &b| swing(b).total_cmp(&swing(a)));
        let problem = |chain: Chain| {
            let problem = Self::new(&self.game, &[chain.head()], &[]).ok()?;
            Some((problem, swing(chain) / chain.size() as f32))
        };
        chains.into_iter().filter_map(problem).collect()
    }
}
