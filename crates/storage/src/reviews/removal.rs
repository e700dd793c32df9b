//! Removing the reviews of games that are deleted.

use std::io;
use std::path::Path;

use super::duplicates::is_a_version_of;
use super::earlier::is_digest;
use super::entry::Entry;
use super::files::EXTENSIONS;
use super::stored_json::StoredJson;
use crate::disk;

/// Removes the reviews whose key `is_gone`, and those of earlier versions of their games, which a
/// listing has hidden behind them. Returns whether there were any. A reviewed record that has been
/// changed stays, since it may hold the user's own comments.
///
/// # Errors
/// If a file cannot be removed.
pub fn remove_reviews(folder: &Path, is_gone: impl Fn(&String) -> bool) -> io::Result<bool> {
    let (gone, others): (Vec<_>, Vec<_>) = Entry::all_in(folder).partition(|it| is_gone(&it.key));
    let is_hidden = |other: &&Entry| {
        gone.iter().any(|it| other.written <= it.written && is_a_version_of(other, it))
    };
    for entry in others.iter().filter(is_hidden).chain(&gone) {
        let is_changed = !has_its_record_as_written(folder, entry);
        for extension in EXTENSIONS.into_iter().filter(|&it| !(is_changed && it == "sgf")) {
            disk::remove_if_there(&entry.file(folder, extension))?;
        }
    }
    Ok(!gone.is_empty())
}

fn has_its_record_as_written(folder: &Path, entry: &Entry) -> bool {
    let written = StoredJson::read(&entry.file(folder, "json")).and_then(|it| it.digests.sgf);
    crate::digest_of(&entry.file(folder, "sgf")).is_ok_and(|now| is_digest(&written, now))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use serde_json::json;
    use tengen_io::Digest;

    use super::*;

    #[test]
    fn a_reviewed_record_outlives_its_review_only_if_it_was_changed() {
        let folder = tempfile::tempdir().unwrap();
        let digests = json!({"sgf": Digest::of("(;)").to_string()});
        let review = json!({"fingerprint": "a", "width": 9, "height": 9, "digests": digests});
        for (name, record) in [("same", "(;)"), ("changed", "(;C[Mine])")] {
            fs::write(folder.path().join(format!("{name}.json")), review.to_string()).unwrap();
            fs::write(folder.path().join(format!("{name}.sgf")), record).unwrap();
        }
        assert!(remove_reviews(folder.path(), |_| true).unwrap());
        let left: Vec<_> = disk::paths_in(folder.path()).collect();
        assert_eq!(left, [folder.path().join("changed.sgf")]);
    }
}
