//! Tengen's network strategy. This crate is internal and promises no stable interface.

mod infer;
mod model;
pub mod tiny;

pub use infer::{Input, Kernel, Network, Output, Scratch};
pub use model::{Cause, LoadError};
