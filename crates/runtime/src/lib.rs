//! What all the work of a process shares, and the searches that run on it.
//!
//! This crate is internal: it is published so that the `tengen` binary builds. What `tengen-engine`
//! re-exports of it is stable, and the rest may change in any release.
//!
//! - A [`Runtime`] is the threads, the memory budget and the networks' caches.
//! - A [`Network`] says as data what it can do and what it costs, and a [`NetworkChoice`] picks one.
//! - A [`Study`] is a tree search of one position, with a network or with playouts. It advances in
//!   slices, and a [`Run`] is the one loop over them.
//! - A [`Job`] is any long work, cut into steps, and a [`Scheduler`] takes many in fair turns.

#![deny(missing_docs)]

mod analysis;
mod error;
mod evaluation;
mod job;
mod network;
mod options;
mod run;
mod runtime;
mod scheduler;
mod study;
mod task;
mod tuning;

pub use analysis::{Analysis, Candidate};
pub use error::Error;
pub use evaluation::Evaluation;
pub use job::{Control, Job, complete, pause};
pub use network::{
    Capabilities, DEFAULT_MOVE_TIME, Demand, HumanNetwork, InstalledNetwork, Network, NetworkChoice,
};
pub use options::SearchOptions;
pub use run::{Progress, Run};
pub use runtime::Runtime;
pub use scheduler::{JobId, Loan, Scheduled, Scheduler, side_by_side};
pub use study::{SearchSetup, Study};
pub use task::{Effort, Task};
pub use tengen_net::{Precision, Source};
pub use tengen_puct::mirror;
pub use tuning::Tuning;
