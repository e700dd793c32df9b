//! Removing the reviews of games that are deleted.

use std::io;
use std::path::Path;

use super::duplicates::is_a_version_of;
use super::entry::Entry;
use super::files::EXTENSIONS;
use crate::disk;

/// Removes the reviews whose key `is_gone`, and those of earlier versions of their games, which a
/// listing has hidden behind them. Returns whether there were any.
///
/// # Errors
/// If a file cannot be removed.
pub fn remove_reviews(folder: &Path, is_gone: impl Fn(&String) -> bool) -> io::Result<bool> {
    let (gone, others): (Vec<_>, Vec<_>) = Entry::all_in(folder).partition(|it| is_gone(&it.key));
    let is_hidden = |other: &&Entry| {
        gone.iter().any(|it| other.written <= it.written && is_a_version_of(other, it))
    };
    for entry in others.iter().filter(is_hidden).chain(&gone) {
        for extension in EXTENSIONS {
            disk::remove_if_there(&entry.file(folder, extension))?;
        }
    }
    Ok(!gone.is_empty())
}
