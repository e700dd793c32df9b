//! A game against Tengen in the terminal, and life-and-death problems.
//!
//! This crate is internal: it is published so that the `tengen` binary builds, and promises no
//! stable interface. To embed the engine, use `tengen-engine`.
//!
//! A [`Session`] is the game with its players and its file. [`play`] is the conversation about it.
//! An [`Exercise`] is a problem as a file has it, which is answered in a [`Report`] or by the player
//! in a [`drill`].

mod command;
mod counting;
mod dialogue;
mod error;
mod file;
mod keyboard;
mod picture;
mod problems;
mod results;
mod screen;
mod session;
mod strength;
mod teacher;
mod terminal;
mod words;

pub use dialogue::play;
pub use error::Error;
pub use problems::{Report, Summary, drill};
pub use session::{Seat, Session};
pub use strength::Strength;
