//! Recent evaluations, so that a transposition or a move taken back costs no inference.

use parking_lot::Mutex;
use tengen_mcts::{Claim, MemoryBudget};

use crate::RawEvaluation;

/// The cache takes at most one part in this many of the budget; the trees need the rest.
const SHARE: usize = 8;
const MOST_ENTRIES: usize = 1 << 18;
const CHUNK_ENTRIES: usize = 64;
/// Keys are dealt to rings with a lock each, so that workers seldom wait for each other's copying.
const MOST_RINGS: usize = 64;
/// Slots of the index for each entry, so that few entries are lost to collisions.
const SLOTS_PER_ENTRY: usize = 4;

type Entry = (u64, RawEvaluation);

pub struct Cache {
    budget: MemoryBudget,
    rings: Vec<Mutex<Ring>>,
}

/// A ring of entries, which grows as it is filled and then overwrites its oldest entry.
struct Ring {
    chunks: Vec<(Vec<Entry>, Claim)>,
    most_chunks: usize,
    /// For each hash of a key, the entry that was last stored under it.
    index: Vec<u32>,
    _index_claim: Option<Claim>,
    next: usize,
}

impl Cache {
    pub fn new(budget: MemoryBudget) -> Self {
        let entry_bytes = size_of::<Entry>() + SLOTS_PER_ENTRY * size_of::<u32>();
        let entries = (budget.limit() / SHARE / entry_bytes).min(MOST_ENTRIES);
        let rings = (entries / (4 * CHUNK_ENTRIES)).clamp(1, MOST_RINGS);
        let rings = (0..rings).map(|_| Mutex::new(Ring::new(entries / rings, &budget))).collect();
        Self { budget, rings }
    }

    pub fn get(&self, key: u64) -> Option<RawEvaluation> {
        let ring = self.ring(key).lock();
        let at = ring.index[ring.slot(key)] as usize;
        let (found, evaluation) = ring.chunks.get(at / CHUNK_ENTRIES)?.0.get(at % CHUNK_ENTRIES)?;
        (*found == key).then(|| evaluation.clone())
    }

    pub fn insert(&self, key: u64, evaluation: &RawEvaluation) {
        let ring = &mut *self.ring(key).lock();
        if ring.next == ring.chunks.len() * CHUNK_ENTRIES && !ring.grow(&self.budget) {
            ring.next = 0;
        }
        let (at, slot) = (ring.next, ring.slot(key));
        let Some((chunk, _)) = ring.chunks.get_mut(at / CHUNK_ENTRIES) else { return };
        match chunk.get_mut(at % CHUNK_ENTRIES) {
            Some(entry) => *entry = (key, evaluation.clone()),
            None => chunk.push((key, evaluation.clone())),
        }
        ring.index[slot] = at as u32;
        ring.next += 1;
    }

    /// Forgets everything, and gives the entries' memory back.
    pub fn clear(&self) {
        for mut ring in self.rings.iter().map(Mutex::lock) {
            ring.chunks.clear();
            ring.next = 0;
        }
    }

    fn ring(&self, key: u64) -> &Mutex<Ring> {
        &self.rings[(key >> 32) as usize % self.rings.len()]
    }
}

impl Ring {
    fn new(entries: usize, budget: &MemoryBudget) -> Self {
        let claim = budget.claim(entries * SLOTS_PER_ENTRY * size_of::<u32>());
        let most_chunks = if claim.is_some() { entries / CHUNK_ENTRIES } else { 0 };
        let index = vec![0; (most_chunks * CHUNK_ENTRIES * SLOTS_PER_ENTRY).max(1)];
        Self { chunks: Vec::new(), most_chunks, index, _index_claim: claim, next: 0 }
    }

    fn slot(&self, key: u64) -> usize {
        (key % self.index.len() as u64) as usize
    }

    fn grow(&mut self, budget: &MemoryBudget) -> bool {
        if self.chunks.len() >= self.most_chunks {
            return false;
        }
        let Some(claim) = budget.claim(CHUNK_ENTRIES * size_of::<Entry>()) else { return false };
        self.chunks.push((Vec::with_capacity(CHUNK_ENTRIES), claim));
        true
    }
}
