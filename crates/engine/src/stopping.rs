//! When the search for a move has done enough, before its limits end it.

use std::time::Duration;

use tengen_runtime::Progress;

use crate::budget::Budget;

/// A limit on visits is looked at only at multiples of this, so that where the search stops does not
/// depend on the machine's speed.
pub(crate) const VISITS_BETWEEN_CHECKS: u64 = 128;
/// A rate of visits that was measured over less time than this says little.
const LEAST_TIME_FOR_A_RATE: Duration = Duration::from_millis(80);
/// In a smaller tree the leader is only the prior's favourite, and its lead says nothing yet.
const LEAST_VISITS_FOR_A_LEAD: u64 = 48;
/// A search that makes so many visits a second may stop sooner all the same. Its tree is that small
/// only in blitz, where the time is better kept for a harder move.
const FAST_RATE: f64 = 100.0;

pub(crate) struct StoppingRule {
    /// The time for the move, if time is a limit.
    pub budget: Option<Budget>,
    /// The limit on visits, if the search may stop short of it.
    pub visits: Option<u64>,
    /// Whether the move is made from a fixed amount of search, which must be reproducible.
    pub is_fixed: bool,
    /// An opponent who has passed wants to know at once whether the game is over.
    pub follows_a_pass: bool,
}

impl StoppingRule {
    pub fn is_met(&self, progress: &Progress) -> bool {
        let made = progress.visits();
        let cannot_change = |limit: u64| {
            made > 0
                && made.is_multiple_of(VISITS_BETWEEN_CHECKS)
                && progress.study().is_settled(limit - made)
        };
        self.visits.is_some_and(cannot_change)
            || self.budget.is_some_and(|budget| self.has_thought(budget, progress))
    }

    fn has_thought(&self, budget: Budget, progress: &Progress) -> bool {
        let elapsed = progress.elapsed();
        if elapsed >= budget.most {
            return true;
        }
        if elapsed < budget.least && !self.follows_a_pass {
            return false;
        }
        let rate = progress.visits() as f64 / elapsed.as_secs_f64().max(1e-6);
        let settled_by = |end: Duration| {
            // The machine may yet get faster than it has been.
            let left = (1.1 * rate * (end - elapsed).as_secs_f64()) as u64;
            progress.study().is_nearly_settled(left)
        };
        if elapsed >= budget.normal {
            return settled_by(budget.most) || !progress.analysis().is_unclear();
        }
        !self.is_fixed
            && elapsed >= (budget.normal / 10).min(LEAST_TIME_FOR_A_RATE)
            && (self.follows_a_pass
                || rate >= FAST_RATE
                || progress.study().visits() >= LEAST_VISITS_FOR_A_LEAD)
            && settled_by(budget.normal)
    }
}
