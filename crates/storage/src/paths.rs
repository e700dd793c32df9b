//! Paths as people type them, and what lies behind them.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::disk::{self, File};

/// Takes a leading `~` for the home folder. No shell has done so for a path that was typed at our
/// prompt or into a client's settings.
pub fn expand_home(path: impl AsRef<Path>) -> PathBuf {
    shellexpand::path::tilde_with_context(path.as_ref(), std::env::home_dir).into_owned()
}

/// The one name of a file that may have several, or `path` itself if there is no such file.
pub fn real_path(path: &Path) -> PathBuf {
    disk::canonicalize(path).unwrap_or_else(|_| path.into())
}

/// Opens a file for reading.
///
/// # Errors
/// If it cannot be read, or is no regular file: a pipe or a terminal could keep us waiting for ever.
pub fn open(path: &Path) -> io::Result<File> {
    if disk::facts(path)?.is_file { File::open(path) } else { Err(not_a_file()) }
}

pub(crate) fn not_a_file() -> io::Error {
    io::Error::new(ErrorKind::InvalidInput, "not a regular file")
}
