//! A game against Tengen in the terminal, and life-and-death problems.
//!
//! This crate is internal: it is published so that the `tengen` binary builds, and promises no
//! stable interface. To embed the engine, use `tengen-engine`.
//!
//! It only reads and prints. [`play`] turns typed lines into the commands of a game's session, and
//! draws the session's events and state.
//! An [`Exercise`] is a problem as a file has it, which is answered in a [`Report`] or by the player
//! in a [`drill`].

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
