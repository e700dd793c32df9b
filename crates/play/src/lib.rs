//! A game against Tengen in the terminal.
//!
//! This crate is internal: it is published so that the `tengen` binary builds, and promises no
//! stable interface. To embed the engine, use `tengen-engine`.
//!
//! A [`Session`] is the game with its players and its file. [`play`] is the conversation about it.

mod command;
mod dialogue;
mod error;
mod file;
mod picture;
mod session;
mod terminal;

pub use dialogue::play;
pub use error::Error;
pub use session::Session;
