//! A game against Tengen in the terminal, and life-and-death problems.
//!
//! This crate is internal: it is published so that the `tengen` binary builds, and promises no
//! stable interface. To embed the engine, use `tengen-engine`.
//!
//! It only reads and prints. [`play`] turns typed lines into the commands of a game's session, and
//! draws the session's events and state. [`drill`] does the same for problems, and a [`Report`] is
//! the solution of one.

mod command;
mod dialogue;
mod error;
mod keyboard;
mod picture;
mod problems;
mod screen;
mod terminal;
mod words;

pub use dialogue::play;
pub use error::Error;
pub use problems::{Report, Summary, drill};
