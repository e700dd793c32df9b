//! The threads that searches run on.

use std::sync::Arc;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

/// A rayon pool, or for one thread none: the work then runs on its caller, which also suits targets
/// that cannot start threads. Clones are the same threads.
#[derive(Clone, Debug)]
pub struct Pool(Option<Arc<ThreadPool>>);

impl Pool {
    pub const CALLER: Pool = Pool(None);

    pub fn new(threads: usize) -> Result<Pool, ThreadPoolBuildError> {
        if threads <= 1 {
            return Ok(Pool::CALLER);
        }
        let builder = ThreadPoolBuilder::new().num_threads(threads);
        let pool = builder.thread_name(|number| format!("search {number}")).build()?;
        Ok(Pool(Some(Arc::new(pool))))
    }

    pub fn threads(&self) -> usize {
        self.0.as_ref().map_or(1, |pool| pool.current_num_threads())
    }

    /// Runs `work` on one of the threads, so that what it does in parallel stays among them.
    pub fn install<R: Send>(&self, work: impl FnOnce() -> R + Send) -> R {
        match &self.0 {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }

    /// Does `work` on each item, side by side as far as there are threads.
    pub fn for_each<T: Send>(&self, items: &mut [T], work: impl Fn(&mut T) + Send + Sync) {
        match &self.0 {
            Some(pool) => pool.install(|| items.par_iter_mut().with_max_len(1).for_each(work)),
            None => items.iter_mut().for_each(work),
        }
    }
}
