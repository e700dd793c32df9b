//! The threads, the memory and the caches of a process.

use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use tengen_mcts::{Claim, MemoryBudget, Pool};
use tengen_puct::Puct;

use crate::{Error, Network};

const MOST_THREADS: usize = 1024;
const MOST_MEMORY_MB: usize = 1_000_000;
/// A search brings this much into memory besides its tree: the prior's weights, stacks and boards.
const OVERHEAD_MB: usize = 10;

/// The threads, the memory budget and the caches of evaluations that games, queries and reviews
/// share. Clones are the same runtime.
#[derive(Clone)]
pub struct Runtime {
    pool: Pool,
    memory_mb: usize,
    memory: MemoryBudget,
    caches: Arc<Mutex<Caches>>,
}

/// Each cache is held by a search strategy that never searches, and whose siblings do.
#[derive(Default)]
struct Caches {
    /// One for each network that some study is using.
    in_use: Vec<Weak<Puct>>,
    /// The one that was last asked for stays between one study and the next.
    latest: Option<Arc<Puct>>,
}

impl Runtime {
    /// With one thread, all work runs on its caller.
    ///
    /// # Errors
    /// If either number is out of range, or the threads cannot be started.
    pub fn new(threads: usize, memory_mb: usize) -> Result<Self, Error> {
        Self::check(threads, memory_mb)?;
        let budget = memory_mb - OVERHEAD_MB.min(memory_mb / 2);
        let memory = MemoryBudget::megabytes(budget);
        Ok(Self { pool: new_pool(threads)?, memory_mb, memory, caches: Arc::default() })
    }

    /// # Errors
    /// If [`new`](Self::new) would refuse either number.
    pub fn check(threads: usize, memory_mb: usize) -> Result<(), Error> {
        if !(1..=MOST_THREADS).contains(&threads) {
            return Err(Error::Setting { name: "threads", range: "from 1 to 1024" });
        }
        if !(1..=MOST_MEMORY_MB).contains(&memory_mb) {
            return Err(Error::Setting { name: "memory", range: "from 1 to 1000000 MB" });
        }
        Ok(())
    }

    /// One thread for each core.
    pub fn usual_threads() -> usize {
        std::thread::available_parallelism().map_or(1, |cores| cores.get().min(MOST_THREADS))
    }

    /// The same memory and caches with another number of threads.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn with_threads(&self, threads: usize) -> Result<Self, Error> {
        Self::check(threads, self.memory_mb)?;
        let pool = if threads == self.threads() { self.pool.clone() } else { new_pool(threads)? };
        Ok(Self { pool, ..self.clone() })
    }

    /// How many threads search.
    pub fn threads(&self) -> usize {
        self.pool.threads()
    }

    /// The cap on all trees, tables and caches, in megabytes.
    pub fn memory_mb(&self) -> usize {
        self.memory_mb
    }

    /// The threads themselves.
    pub fn pool(&self) -> &Pool {
        &self.pool
    }

    /// Takes as many bytes as are free, up to half of all, for something other than a tree. They go
    /// back when the claim is dropped.
    pub fn claim_spare_memory(&self) -> (usize, Option<Claim>) {
        let (limit, used) = (self.memory.limit(), self.memory.used());
        let bytes = limit.saturating_sub(used).min(limit / 2);
        self.memory.claim(bytes).map_or((0, None), |claim| (bytes, Some(claim)))
    }

    /// Empties the caches of evaluations.
    pub fn clear_cache(&self) {
        for cache in self.caches.lock().in_use.iter().filter_map(Weak::upgrade) {
            cache.clear_cache();
        }
    }

    pub(crate) fn memory(&self) -> &MemoryBudget {
        &self.memory
    }

    /// The cache that all studies with this network share.
    pub(crate) fn cache_for(&self, network: &Network) -> Arc<Puct> {
        let weights = network.weights();
        let caches = &mut *self.caches.lock();
        let mut known = caches.in_use.iter().filter_map(Weak::upgrade);
        let found = known.find(|cache| Arc::ptr_eq(cache.network(), weights));
        // Dropped first, the last cache leaves its memory to the new one.
        caches.latest = None;
        caches.in_use.retain(|cache| cache.strong_count() > 0);
        let cache = found.unwrap_or_else(|| {
            let cache = Arc::new(Puct::new(weights.clone(), self.memory.clone()));
            caches.in_use.push(Arc::downgrade(&cache));
            cache
        });
        caches.latest.insert(cache).clone()
    }
}

fn new_pool(threads: usize) -> Result<Pool, Error> {
    Pool::new(threads).map_err(|error| Error::Threads(error.to_string()))
}
