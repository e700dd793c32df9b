//! Tengen's front end for KataGo's analysis protocol: one JSON object a line, each way.
//!
//! This crate is internal: it is published so that the `tengen` binary builds, and promises no
//! stable interface. To embed the engine, use `tengen-engine`.
//!
//! The reading thread turns each `query` into one `job` for every position that it asks about.
//! The jobs wait in a `queue`, from which the other threads take one at a time as the runtime's
//! scheduler says, search it for a moment, and put it back unless its `answer` is final.

mod answer;
mod fields;
mod job;
mod limits;
mod output;
mod position;
mod query;
mod queue;
mod replay;
mod server;

pub use limits::Limits;
pub use server::{AtEnd, PROTOCOL_VERSION, serve};
