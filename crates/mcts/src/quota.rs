//! The visits that the workers of a slice have yet to begin.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub struct Quota(AtomicU64);

impl Quota {
    pub(crate) fn new(visits: u64) -> Quota {
        Quota(AtomicU64::new(visits))
    }

    /// Takes up to `most`, and says how many there were.
    #[inline]
    pub fn take(&self, most: usize) -> usize {
        let rest = |left: u64| Some(left.saturating_sub(most as u64));
        self.0.fetch_update(Relaxed, Relaxed, rest).map_or(0, |left| left.min(most as u64) as usize)
    }

    /// Returns a visit that came to nothing.
    pub fn give_back(&self) {
        self.0.fetch_add(1, Relaxed);
    }

    pub(crate) fn left(&self) -> u64 {
        self.0.load(Relaxed)
    }
}
