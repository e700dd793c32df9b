//! Reading and writing files.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::Path,
};

use super::{Error, MAX_FILE_BYTES, Tree};

/// The contents of a file, for [`Collection::new`](super::Collection::new).
///
/// # Errors
/// If it cannot be read, or is larger than [`MAX_FILE_BYTES`].
pub fn read_file(path: impl AsRef<Path>) -> Result<Vec<u8>, Error> {
    // Opening a pipe or reading a terminal could wait for ever.
    let metadata = fs::metadata(&path)?;
    if !metadata.is_file() {
        return Err(not_a_file().into());
    }
    if metadata.len() > MAX_FILE_BYTES {
        return Err(Error::TooLarge);
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Writes a temporary file and renames that to `path`, so that a failure never damages an earlier
/// save. A file that is replaced keeps its permissions and its symbolic links.
///
/// # Errors
/// If the folder or the file cannot be written.
pub fn write_file(path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> io::Result<()> {
    let path = fs::canonicalize(&path).or_else(|_| std::path::absolute(&path))?;
    let old = fs::metadata(&path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(not_a_file());
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let folder = path.parent().ok_or_else(not_a_file)?;
    // `File::create_new` gives the usual permissions, where a temporary file's are private.
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    file.write_all(contents.as_ref())?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file().sync_all()?;
    file.persist(&path)?;
    Ok(())
}

impl Tree {
    /// Reads the first game in a file.
    ///
    /// # Errors
    /// As [`read_file`] and [`Tree::parse`].
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::parse(&read_file(path)?)
    }

    /// Writes the game as [`write_file`] does.
    ///
    /// # Errors
    /// If the folder or the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        write_file(path, format!("{self}\n"))
    }
}

fn not_a_file() -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, "not a regular file")
}
