//! Search with KataGo's networks: their files, their inputs and outputs, inference on the CPU, and
//! the PUCT [`Strategy`](tengen_mcts::Strategy).
//!
//! This crate is internal to Tengen: it is published so that the binary builds, and its interface
//! may change in any release.

mod cache;
mod evaluation;
mod evaluator;
mod features;
mod infer;
mod model;
mod puct;
mod speed;
mod symmetry;
pub mod tiny;

pub use evaluation::{Errors, Evaluation};
pub use evaluator::Evaluator;
pub use infer::{Input, Kernel, Network, Output, Scratch};
pub use model::{Cause, LoadError};
pub use puct::Puct;
pub use speed::evaluations_per_second;
pub use symmetry::Symmetry;
