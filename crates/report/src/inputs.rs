//! Finding the game records below a folder.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use tengen_storage::real_path;
use walkdir::{DirEntry, WalkDir};

use crate::report::StoredReport;

const EXTENSIONS: [&str; 5] = ["sgf", "gib", "ngf", "ugf", "ugi"];

/// In the order of their names. Links are followed, and a folder that several of them lead to is
/// entered once. Hidden files are left out, and so are the SGF files of reviews.
pub fn records_below(folder: &Path) -> impl Iterator<Item = io::Result<PathBuf>> {
    let mut entered = HashSet::new();
    let is_wanted = move |entry: &DirEntry| {
        (entry.depth() == 0 || !is_hidden(entry.path()))
            && (!entry.file_type().is_dir() || entered.insert(real_path(entry.path())))
    };
    let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    entries.filter_entry(is_wanted).filter_map(|entry| match entry {
        Ok(entry) => is_a_record(entry.path()).then(|| Ok(entry.into_path())),
        Err(error) => may_hide_records(&error).then(|| Err(error.into())),
    })
}

/// A link back to a folder above hides nothing. One that leads nowhere may have led to a folder or
/// to a record, unless its name says otherwise.
fn may_hide_records(error: &walkdir::Error) -> bool {
    let Some(path) = error.path().filter(|_| error.depth() > 0) else { return true };
    error.loop_ancestor().is_none()
        && !is_hidden(path)
        && (path.is_dir() || path.extension().is_none() || is_named_as_a_record(path))
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

fn is_named_as_a_record(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let extension = name.strip_suffix(".gz").unwrap_or(&name).rsplit_once('.').map(|(_, it)| it);
    extension.is_some_and(|it| EXTENSIONS.contains(&it))
}

fn is_a_record(path: &Path) -> bool {
    is_named_as_a_record(path)
        && path.is_file()
        && StoredReport::read(&path.with_extension("json")).is_none()
}
