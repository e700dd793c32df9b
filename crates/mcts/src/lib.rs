//! Monte Carlo tree search for Go, generic over a [`Strategy`].
//!
//! This crate is internal to Tengen: it is published so that the binary builds, and its interface
//! may change in any release.
//!
//! A [`Search`] owns one tree and advances it in short slices on a rayon pool. Its workers share
//! the tree under one lock per node, and hold at most one of those locks at a time. The strategy
//! says how to choose among moves and what a position is worth; it is asked for the latter outside
//! every lock.

mod memory;
mod node;
mod ownership;
mod params;
mod report;
mod search;
mod state;
mod strategy;
mod tree;
mod worker;

pub use memory::{Claim, MemoryBudget};
pub use node::{Edge, Node, Stats};
pub use params::Param;
pub use report::{Candidate, Report};
pub use search::{Search, Slice, WorkerPanic};
pub use state::GameState;
pub use strategy::{Leaf, Strategy, Value};
