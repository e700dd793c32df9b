//! A finished review as a page, an annotated SGF file, JSON and a summary for the terminal, and the
//! index of a folder of reviews.
//!
//! This crate is internal: it is published so that the `tengen` binary builds, and promises no
//! stable interface. To embed the engine, use `tengen-engine`.
//!
//! It searches nothing. `tengen_session::review` makes the review, and `tengen_storage::reviews`
//! names its files and writes them. [`save`] hands that the three texts, and an [`Index`] sums up
//! the reviews in a folder.

mod error;
mod index;
mod json;
mod notes;
mod page;
mod save;
mod sgf;
mod summary;

pub use error::Error;
pub use index::Index;
pub use page::without_its_index;
pub use save::save;
pub use summary::Summary;
