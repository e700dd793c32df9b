//! Finding the game records below a folder.

use std::io;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::stored;

const EXTENSIONS: [&str; 5] = ["sgf", "gib", "ngf", "ugf", "ugi"];

/// In the order of their names. Hidden files are left out, and so are the SGF files of reviews.
pub fn records_below(folder: &Path) -> impl Iterator<Item = io::Result<PathBuf>> {
    let is_shown = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_shown);
    let paths = entries.map(|entry| Ok(entry?.into_path()));
    paths.filter(|path| path.as_ref().ok().is_none_or(|path: &PathBuf| is_a_record(path)))
}

fn is_a_record(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let extension = name.strip_suffix(".gz").unwrap_or(&name).rsplit_once('.').map(|(_, it)| it);
    extension.is_some_and(|it| EXTENSIONS.contains(&it))
        && path.is_file()
        && stored::report(&path.with_extension("json")).is_none()
}
