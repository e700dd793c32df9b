//! Handing a review's three texts to storage.

use std::path::PathBuf;

use tengen_session::review::Review;
use tengen_storage::reviews::{Error, ReviewFiles, SourceGame};

use crate::{json, page, sgf};

/// Saves the review of `source` in `files`, and returns the page's path. The page links to the
/// `index` of that name.
///
/// # Errors
/// If one of the files cannot be written.
pub fn save(
    source: &SourceGame,
    review: &Review,
    files: &ReviewFiles,
    index: Option<&str>,
) -> Result<PathBuf, Error> {
    let (sgf, html) =
        (format!("{}\n", sgf::annotated(&source.game, review)), page::html(review, index));
    files.save(source, &review.method, sgf, html, |header| json::text(header, &review.findings))
}
