//! The means by which a caller cuts a verdict or a reading short. It knows nothing of clocks.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};

/// Long work asks this between its steps whether it has to give up.
pub struct Deadline {
    has_passed: Box<dyn Fn() -> bool + Send + Sync>,
    was_missed: AtomicBool,
}

impl Deadline {
    /// A deadline that passes when `has_passed` first returns true.
    pub fn when(has_passed: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { has_passed: Box::new(has_passed), was_missed: AtomicBool::new(false) }
    }

    /// A deadline that leaves all the time needed.
    pub fn never() -> Self {
        Self::when(|| false)
    }

    /// Whether the caller has to leave the rest of its work undone.
    pub fn must_stop(&self) -> bool {
        if (self.has_passed)() {
            self.was_missed.store(true, Ordering::Relaxed);
        }
        self.was_missed()
    }

    /// A watch that stops a reader at this deadline, or once it has counted `limit` nodes.
    pub(crate) fn watch(&self, limit: u64) -> impl FnMut(u64) -> ControlFlow<()> + Send {
        move |nodes| match nodes < limit && !self.must_stop() {
            true => ControlFlow::Continue(()),
            false => ControlFlow::Break(()),
        }
    }

    /// Whether any work was told to stop. If none was, every result is complete, however late.
    pub fn was_missed(&self) -> bool {
        self.was_missed.load(Ordering::Relaxed)
    }
}
