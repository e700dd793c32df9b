//! What a person does with the engine: a game, a study board, a review, a drill or a lesson.
//! The [`app`] holds them together for a page.
//!
//! This crate is internal: it is published so that the `tengen` binary builds, and promises no
//! stable interface.
//!
//! A session knows the rules of its activity, and a front end only shows it. It takes commands and
//! gives events, both with serde types, and touches no file, terminal or socket. Its long work is a
//! job of the runtime, which the front end steps between commands.

pub mod app;
pub mod drill;
mod folding;
pub mod game;
pub mod guess;
pub mod lesson;
pub mod marks;
pub mod review;
mod session;
pub mod stored;
pub mod study;
pub mod wire;

pub use folding::folded;
pub use session::Session;
