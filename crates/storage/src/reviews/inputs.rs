//! Finding the game records among files and below folders.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::stored_json::StoredJson;
use crate::real_path;

const EXTENSIONS: [&str; 5] = ["sgf", "gib", "ngf", "ugf", "ugi"];

/// A file to review.
pub struct Input {
    pub path: PathBuf,
    /// Whether it was found in a folder, rather than named.
    pub was_found: bool,
}

/// The files among `paths` and then the records below its folders, each once. Beside them are the
/// folders that have no record or could not be read in full, once for each cause.
pub fn inputs(paths: &[PathBuf]) -> (Vec<Input>, Vec<(&Path, io::Error)>) {
    let (folders, named): (Vec<_>, Vec<_>) = paths.iter().partition(|path| path.is_dir());
    let mut files: Vec<_> =
        named.into_iter().map(|path| Input { path: path.clone(), was_found: false }).collect();
    let mut unread = Vec::new();
    for folder in folders {
        let mut records: Vec<_> = records_below(folder).collect();
        if records.is_empty() {
            records.push(Err(io::Error::other("no SGF, GIB, NGF or UGF file is below it")));
        }
        for record in records {
            match record {
                Ok(path) => files.push(Input { path, was_found: true }),
                Err(error) => unread.push((folder.as_path(), error)),
            }
        }
    }
    let mut seen = HashSet::new();
    files.retain(|Input { path, .. }| seen.insert(real_path(path)));
    (files, unread)
}

/// The records come in the order of their names. Links are followed, and a folder that several of them lead to is
/// entered once. Hidden files are left out, and so are the SGF files of reviews.
fn records_below(folder: &Path) -> impl Iterator<Item = io::Result<PathBuf>> {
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

pub(crate) fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// Whether its extension is that of a game record, compressed or not.
pub fn is_named_as_a_record(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let extension = name.strip_suffix(".gz").unwrap_or(&name).rsplit_once('.').map(|(_, it)| it);
    extension.is_some_and(|it| EXTENSIONS.contains(&it))
}

pub(crate) fn is_a_record(path: &Path) -> bool {
    is_named_as_a_record(path)
        && crate::disk::is_file(path)
        && StoredJson::read(&path.with_extension("json")).is_none()
}
