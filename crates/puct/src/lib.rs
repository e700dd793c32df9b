//! The search with a network: the features that it is shown, what its outputs mean, a cache of
//! them, and the PUCT [`Strategy`](tengen_mcts::Strategy).
//!
//! This crate is internal to Tengen: it is published so that the binary builds, and its interface
//! may change in any release.

mod cache;
mod evaluation;
mod evaluator;
mod features;
pub mod mirror;
mod profile;
mod search;
mod speed;
mod symmetry;

pub use evaluation::{Errors, RawEvaluation};
pub use evaluator::{Evaluator, Remote, sides};
pub use features::{CheapFeatures, Encoder, Purpose, RecentBoards};
pub use profile::Profile;
pub use search::{Options, Params, Puct};
pub use speed::evaluations_per_second;
pub use symmetry::Symmetry;

/// Tengen's own network, as a file. `docs/training.md` says how it is made. Compressed, it would
/// delay the first move by a third.
pub static BUILTIN: &[u8] = include_bytes!("../builtin.bin");
