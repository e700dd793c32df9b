//! Monte Carlo tree search for Go, generic over a [`Strategy`].
//!
//! This crate is internal to Tengen: it is published so that the binary builds, and its interface
//! may change in any release.
//!
//! A [`Search`] owns one tree and advances it in short slices on a [`Pool`]. Its workers share
//! the tree under one lock per node, and hold at most one of those locks at a time. The strategy
//! owns the statistics in the nodes, and makes the visits.

mod memory;
mod moves;
mod node;
mod ownership;
mod params;
mod pool;
mod quota;
mod report;
mod search;
mod state;
mod strategy;
mod tree;
mod value;

pub use memory::{Claim, MemoryBudget};
pub use moves::keep_best_moves;
pub use node::{Edge, Node, WIDTH};
pub use ownership::OwnershipSums;
pub use params::Param;
pub use pool::Pool;
pub use quota::Quota;
pub use report::{Report, RootMove, Visits};
pub use search::{Search, Slice, WorkerPanic};
pub use state::{GameState, MAX_DEPTH};
pub use strategy::Strategy;
pub use tree::{NodeId, Tree};
pub use value::{Estimate, Utility, Value};
