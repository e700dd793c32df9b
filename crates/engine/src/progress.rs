//! What a search shows on the way.

use std::time::Duration;

use crate::Analysis;
use crate::searcher::Searcher;

/// A search between two of its slices, which last a few milliseconds.
pub struct Progress<'a> {
    pub(crate) searcher: &'a Searcher,
    pub(crate) elapsed: Duration,
    pub(crate) playouts: u64,
}

impl Progress<'_> {
    /// The time since the search began.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// The playouts since the search began.
    pub fn playouts(&self) -> u64 {
        self.playouts
    }

    /// What it has found so far. This walks the tree, so ask only when you will use it.
    pub fn analysis(&self) -> Analysis {
        self.searcher.analysis()
    }
}
