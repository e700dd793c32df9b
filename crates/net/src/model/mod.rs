//! A network as KataGo's files describe it, before anything is packed for a kernel.

mod error;
mod layers;
mod parse;
mod structure;
#[cfg(test)]
mod tests;
mod tokens;
mod transformer;

pub use error::{Cause, LoadError};
pub use structure::*;
