//! Tengen's front end for the Go Text Protocol.
//!
//! This crate is internal: it is published so that the `tengen` binary builds, and promises no
//! stable interface. To embed the engine, use `tengen-engine`.

mod analysis;
mod arguments;
mod commands;
mod failure;
mod framing;
mod refusal;
mod session;
mod text;

pub use framing::Log;
pub use refusal::refuse;
pub use session::{Options, serve};
