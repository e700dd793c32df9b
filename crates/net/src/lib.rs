//! Network files in KataGo's format, and inference on the CPU. Nothing here knows the rules of Go.
//!
//! This crate is internal to Tengen: it is published so that the binary builds, and its interface
//! may change in any release.

mod infer;
mod model;
mod source;
pub mod tiny;

pub use infer::{Input, Kernel, MAX_AREA, MAX_SIDE, Network, Output, Precision, Scratch};
pub use model::{Cause, GLOBALS, Header, LoadError, METADATA, PLANES, Scales};
pub use source::Source;
