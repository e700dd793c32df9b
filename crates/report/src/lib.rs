//! Tengen's review of whole games: what each move lost, as a page, an annotated SGF file and JSON.
//!
//! This crate is internal: it is published so that the `tengen` binary builds, and promises no
//! stable interface. To embed the engine, use `tengen-engine`.
//!
//! A [`SourceGame`] is one game of a file. A [`Reviewer`] searches it and gives a [`Review`], which
//! is saved under a name from [`Names`]. An [`Index`] sums up the reviews in a folder.

mod annotate;
mod candidates;
mod error;
mod findings;
mod hindsight;
mod index;
mod inputs;
mod json;
mod judgement;
mod method;
mod mistakes;
mod name;
mod names;
mod page;
mod phase;
mod report;
mod review;
mod reviewer;
mod save;
mod seki;
mod source;
mod stored;
mod strip;
mod summary;

pub use error::{Error, MOST_GAMES};
pub use index::{Index, Scan};
pub use inputs::records_below;
pub use name::{Name, Spared};
pub use names::Names;
pub use review::Review;
pub use reviewer::Reviewer;
pub use source::{Origin, SourceGame, games_in};
