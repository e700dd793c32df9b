//! The deadlines that a clock sets for judging the end of the game.

use std::time::Duration;

use tengen_judge::Deadline;
use web_time::Instant;

use crate::budget::Budget;

/// Even an empty clock waits this long, which is enough for the verdict on a simple position.
const LEAST_TIME: Duration = Duration::from_millis(15);

/// The time that a clock leaves for judging the end of the game.
pub(crate) struct TimeLeft {
    /// The end of the move's share of the clock.
    pub usual: Deadline,
    /// The end of what the clock can bear.
    pub last: Deadline,
    /// How far off the usual deadline was when the search ended.
    pub duration: Duration,
    /// Whether needless moves could lose the game on time.
    pub is_running_out: bool,
}

impl TimeLeft {
    /// What is left of the budget of a move that `began` then. `None` if no clock is running.
    pub fn of(budget: Budget, began: Instant) -> Option<Self> {
        let (limit, elapsed) = (budget.limit?, began.elapsed());
        let [usual, last] = [limit, budget.last_limit].map(|it| it.max(elapsed + LEAST_TIME));
        Some(Self {
            usual: Deadline::when(move || began.elapsed() >= usual),
            last: Deadline::when(move || began.elapsed() >= last),
            duration: usual - elapsed,
            is_running_out: budget.is_running_out,
        })
    }
}
