//! Reading a whole file, within the limit on its size.

use std::io::{self, BufReader, Read};
use std::path::Path;

use tengen_game::sgf::{Error, MAX_FILE_BYTES};
use tengen_io::Digest;

use crate::paths::open;

/// The contents of a file.
///
/// # Errors
/// If it is no regular file, cannot be read, or is larger than [`MAX_FILE_BYTES`].
pub fn read_file(path: impl AsRef<Path>) -> Result<Vec<u8>, Error> {
    let file = open(path.as_ref())?;
    let (length, _) = crate::disk::stamp(&file)?;
    if length > MAX_FILE_BYTES {
        return Err(Error::TooLarge);
    }
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The digest of a file of any size.
///
/// # Errors
/// If it is no regular file, or cannot be read.
pub fn digest_of(path: &Path) -> io::Result<Digest> {
    Digest::of_stream(BufReader::new(open(path)?))
}
