//! The operating system's files.

use std::fs;
pub use std::fs::{File, canonicalize, create_dir_all, remove_file};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use backon::{BlockingRetryable, ConstantBuilder};
use tempfile::NamedTempFile;
use walkdir::{DirEntry, WalkDir};

use super::{Facts, Lock};
use crate::paths::not_a_file;

/// Follows links.
///
/// # Errors
/// If nothing is there.
pub fn facts(path: &Path) -> io::Result<Facts> {
    fs::metadata(path).map(|it| Facts {
        is_file: it.is_file(),
        is_read_only: it.permissions().readonly(),
        bytes: it.len(),
        modified: it.modified().unwrap_or(SystemTime::UNIX_EPOCH),
    })
}

/// Whether nothing has this name, not even a link that leads nowhere.
pub fn is_unused(path: &Path) -> bool {
    path.symlink_metadata().is_err()
}

/// What is directly in a folder.
pub fn paths_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|file| file.path())
}

/// What is anywhere below a folder, without entering one that is not wanted or following a link.
pub fn paths_below(
    root: &Path,
    is_wanted: impl Fn(&Path) -> bool,
) -> impl Iterator<Item = PathBuf> {
    let entries = WalkDir::new(root).min_depth(1).into_iter();
    entries.filter_entry(move |it| is_wanted(it.path())).flatten().map(DirEntry::into_path)
}

pub fn now() -> SystemTime {
    SystemTime::now()
}

/// Gives `path` these contents all at once, if `check` still allows that at the last moment. A file
/// that is replaced keeps its permissions and its symbolic links.
pub(crate) fn replace(
    path: &Path,
    contents: &[u8],
    must_be_new: bool,
    check: impl FnOnce() -> io::Result<()>,
) -> io::Result<()> {
    let real = canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = real.parent().ok_or_else(not_a_file)?;
    let mut file = temporary_file(folder)?;
    file.write_all(contents)?;
    file.as_file().sync_all()?;

    let _lock = Lock::on_folder(folder)?;
    check()?;
    if let Ok(old) = fs::metadata(&real) {
        file.as_file().set_permissions(old.permissions())?;
    }
    if cfg!(windows) && must_be_new {
        // No folder can be locked there.
        file.persist_noclobber(&real)?;
    } else {
        let mut temporary = file.into_temp_path();
        rename(&temporary, &real)?;
        temporary.disable_cleanup(true);
    }
    Ok(())
}

pub(crate) fn try_writing_in(folder: &Path) -> io::Result<()> {
    temporary_file(folder)?.write_all(b"\n")
}

/// Windows may refuse to replace a file for as long as a viewer or a virus scanner has it open.
pub(crate) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let retries = if cfg!(windows) { 100 } else { 0 };
    let pauses =
        ConstantBuilder::new().with_delay(Duration::from_millis(20)).with_max_times(retries);
    (|| fs::rename(from, to)).retry(pauses).call()
}

/// The length of an open file, and the time of its last change.
pub(crate) fn stamp(file: &File) -> io::Result<(u64, Option<SystemTime>)> {
    file.metadata().map(|facts| (facts.len(), facts.modified().ok()))
}

fn temporary_file(folder: &Path) -> io::Result<NamedTempFile> {
    // `File::create_new` gives the usual permissions, where a temporary file's are private.
    let made = tempfile::Builder::new().make_in(folder, |path| File::create_new(path));
    // The random name in the message would only puzzle.
    made.map_err(|error| error.kind().into())
}
