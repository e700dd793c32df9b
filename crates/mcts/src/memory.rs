//! One cap on the memory of all trees and caches.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// A number of bytes to share. Clones draw on the same bytes.
#[derive(Clone, Debug)]
pub struct MemoryBudget {
    limit: usize,
    tree_limit: usize,
    used: Arc<AtomicUsize>,
}

/// Bytes taken from a budget, which go back when this is dropped.
#[derive(Debug)]
pub struct Claim {
    bytes: usize,
    used: Arc<AtomicUsize>,
}

impl MemoryBudget {
    pub fn megabytes(megabytes: usize) -> MemoryBudget {
        let limit = megabytes.saturating_mul(1_000_000);
        MemoryBudget { limit, tree_limit: limit, used: Arc::default() }
    }

    /// The same bytes, of which no single tree may take more than half.
    pub fn for_one_of_several(&self) -> MemoryBudget {
        MemoryBudget { tree_limit: self.limit / 2, ..self.clone() }
    }

    pub(crate) fn tree_limit(&self) -> usize {
        self.tree_limit
    }

    /// The cap, in bytes.
    pub fn limit(&self) -> usize {
        self.limit
    }

    /// The bytes that are claimed now.
    pub fn used(&self) -> usize {
        self.used.load(Relaxed)
    }

    /// Takes `bytes`, if that many are left.
    pub fn claim(&self, bytes: usize) -> Option<Claim> {
        let add = |used: usize| used.checked_add(bytes).filter(|&total| total <= self.limit);
        self.used.fetch_update(Relaxed, Relaxed, add).ok()?;
        Some(Claim { bytes, used: Arc::clone(&self.used) })
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        self.used.fetch_sub(self.bytes, Relaxed);
    }
}
