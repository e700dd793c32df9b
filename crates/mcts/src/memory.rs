//! One cap on the memory of all trees and caches.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// A number of bytes to share. Clones draw on the same bytes.
#[derive(Clone, Debug)]
pub struct MemoryBudget {
    limit: usize,
    is_one_of_several: bool,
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
        MemoryBudget { limit, is_one_of_several: false, used: Arc::default() }
    }

    /// The same budget, for a tree that shares it with others. Such a tree must leave as many bytes
    /// free as it holds. So a lone tree stops at half of the budget,
    /// and however many there are, a new one finds room.
    pub fn for_one_of_several(&self) -> MemoryBudget {
        MemoryBudget { is_one_of_several: true, ..self.clone() }
    }

    pub(crate) fn tree_limit(&self) -> usize {
        if self.is_one_of_several { self.limit / 2 } else { self.limit }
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
        self.claim_within(bytes, self.limit)
    }

    /// Takes `bytes` for a tree that has `held` already.
    pub(crate) fn claim_for_tree(&self, bytes: usize, held: usize) -> Option<Claim> {
        let kept_free = if self.is_one_of_several { held } else { 0 };
        self.claim_within(bytes, self.limit.saturating_sub(kept_free))
    }

    fn claim_within(&self, bytes: usize, limit: usize) -> Option<Claim> {
        let add = |used: usize| used.checked_add(bytes).filter(|&total| total <= limit);
        self.used.fetch_update(Relaxed, Relaxed, add).ok()?;
        Some(Claim { bytes, used: Arc::clone(&self.used) })
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        self.used.fetch_sub(self.bytes, Relaxed);
    }
}
