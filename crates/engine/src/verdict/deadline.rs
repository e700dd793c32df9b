//! When a verdict is due.

use std::time::{Duration, Instant};

/// Under a clock, either moment may have passed already. The default leaves all the time needed.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Deadline {
    /// From then on, make do with what is known.
    pub hurry: Option<Instant>,
    /// From then on, nobody waits for the answer.
    pub latest: Option<Instant>,
}

impl Deadline {
    /// Whether work of this length could be done without hurry.
    pub fn allows(self, time: Duration) -> bool {
        self.hurry.is_none_or(|hurry| Instant::now() + time < hurry)
    }

    pub fn is_missed(self) -> bool {
        self.latest.is_some_and(|latest| Instant::now() >= latest)
    }
}
