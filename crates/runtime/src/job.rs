//! Long work as a job that advances in steps.
//!
//! The work is written as an `async fn` that calls [`pause`] every few milliseconds. It never waits
//! for anything, so it needs no executor: each [`Job::step`] runs it on the caller's thread up to its
//! next pause. Between steps the caller may show progress, cancel the job, or step another.

use std::ops::ControlFlow;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::task::{Context, Poll, Waker};

pub use futures_lite::future::{block_on as complete, yield_now as pause};

/// Work that gives a `T`: a move, a verdict, a proof or a review. Dropping it abandons the work.
///
/// ```
/// use tengen_runtime::{Job, pause};
///
/// let mut job = Job::new(|control| async move {
///     let mut count = 0;
///     while !control.is_cancelled() {
///         count += 1;
///         control.add_done(1);
///         pause().await;
///     }
///     count
/// });
/// assert_eq!((job.step(), job.step(), job.control().done()), (None, None, 2));
/// assert_eq!(job.cancel(), 2);
/// ```
pub struct Job<'a, T> {
    work: Pin<Box<dyn Future<Output = T> + Send + 'a>>,
    control: Control,
}

/// What a job and whoever steps it tell each other. Clones are the same control.
#[derive(Clone, Debug, Default)]
pub struct Control(Arc<Signals>);

#[derive(Debug, Default)]
struct Signals {
    is_cancelled: AtomicBool,
    done: AtomicU64,
    total: AtomicU64,
}

impl<'a, T> Job<'a, T> {
    /// Nothing is done before the first step.
    pub fn new<F: Future<Output = T> + Send + 'a>(work: impl FnOnce(Control) -> F) -> Self {
        let control = Control::default();
        Self { work: Box::pin(work(control.clone())), control }
    }

    /// Its progress, and the means to cancel it from elsewhere.
    pub fn control(&self) -> &Control {
        &self.control
    }

    /// Works for a few milliseconds, and returns the result if that was all.
    ///
    /// # Panics
    /// If the job has already given its result.
    pub fn step(&mut self) -> Option<T> {
        match self.work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(result) => Some(result),
            Poll::Pending => None,
        }
    }

    /// Steps it to its end. `watch` is called after each step, and cancels the job by breaking.
    pub fn run(mut self, mut watch: impl FnMut(&Control) -> ControlFlow<()>) -> T {
        loop {
            if let Some(result) = self.step() {
                return result;
            }
            if watch(&self.control).is_break() {
                self.control.cancel();
            }
        }
    }

    /// Has it wind up, and returns what it makes of the work so far.
    pub fn cancel(self) -> T {
        self.control.cancel();
        self.run(|_| ControlFlow::Continue(()))
    }
}

impl Control {
    /// Asks the job to wind up.
    pub fn cancel(&self) {
        self.0.is_cancelled.store(true, Relaxed);
    }

    /// Whether that has been asked.
    pub fn is_cancelled(&self) -> bool {
        self.0.is_cancelled.load(Relaxed)
    }

    /// The same as the answer of a watch, which breaks once the job is cancelled.
    pub fn flow(&self) -> ControlFlow<()> {
        if self.is_cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// The work so far, in units of the job's own, such as the reader's nodes.
    pub fn done(&self) -> u64 {
        self.0.done.load(Relaxed)
    }

    /// Reports further work.
    pub fn add_done(&self, units: u64) {
        self.0.done.fetch_add(units, Relaxed);
    }

    /// Reports how much work there is in all.
    pub fn set_total(&self, units: u64) {
        self.0.total.store(units, Relaxed);
    }

    /// The share of the work that is done, from 0 to 1, if the job knows how much there is.
    pub fn share_done(&self) -> Option<f64> {
        let total = self.0.total.load(Relaxed);
        (total > 0).then(|| (self.done() as f64 / total as f64).min(1.0))
    }
}
