//! Handing a review's three texts to storage.

use std::path::PathBuf;

use tengen_session::review::Review;
use tengen_storage::reviews::{Error, ReviewFiles, SourceGame};

use crate::{json, page, sgf};

/// Saves the review of `source` in `files`, and returns the page's path.
///
/// # Errors
/// If one of the files cannot be written.
pub fn save(source: &SourceGame, review: &Review, files: &ReviewFiles) -> Result<PathBuf, Error> {
    let (sgf, html) = (format!("{}\n", sgf::annotated(&source.game, review)), page::html(review));
    files.save(source, &review.method, sgf, html, |header| json::text(header, &review.findings))
}
