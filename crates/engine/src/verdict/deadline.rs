//! When a verdict is due.

use std::time::{Duration, Instant};

/// Under a clock, either moment may have passed already. The default leaves all the time needed.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Deadline {
    /// From then on, make do with what is known.
    pub soft: Option<Instant>,
    /// From then on, nobody waits for the answer.
    pub hard: Option<Instant>,
}

impl Deadline {
    /// Whether work of this length could be done without hurry.
    pub fn allows(self, time: Duration) -> bool {
        self.soft.is_none_or(|soft| Instant::now() + time < soft)
    }

    pub fn is_missed(self) -> bool {
        self.hard.is_some_and(|hard| Instant::now() >= hard)
    }
}
