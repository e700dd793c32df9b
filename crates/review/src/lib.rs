//! Tengen's review of whole games: what each move lost, as a page, an annotated SGF file and JSON.
//!
//! This crate is internal: it is published so that the `tengen` binary builds, and promises no
//! stable interface. To embed the engine, use `tengen-engine`.
//!
//! A [`Subject`] is one game of a file. A [`Reviewer`] searches it and gives a [`Review`], which is
//! saved under a name from [`Names`].

mod annotate;
mod error;
mod json;
mod names;
mod page;
mod review;
mod reviewer;
mod stored;
mod subject;
mod summary;

pub use error::Error;
pub use names::{Name, Names};
pub use review::Review;
pub use reviewer::Reviewer;
pub use subject::{MOST_GAMES, Origin, Subject, games_in};
