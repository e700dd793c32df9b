//! Tengen's front end for the Go Text Protocol.
//!
//! This crate is internal: it is published so that the `tengen` binary builds, and promises no
//! stable interface. To embed the engine, use `tengen-engine`.
//!
//! A thread of its own reads lines (`framing`), so that a search can notice new input. The `session`
//! takes one at a time, finds it in the one table of `commands`, and writes the reply. `analysis`
//! prints a running search in the forms of Leela Zero, KataGo and GoGui.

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
