//! Reading and writing files.

use std::{
    borrow::Cow,
    io::{self, Read},
    path::Path,
};

use flate2::bufread::GzDecoder;
use tengen_io::Over;

use super::{Error, MAX_FILE_BYTES, Tree};

const GZIP: &[u8] = b"\x1F\x8B";
/// Each kind with the place and the bytes of its mark.
const ARCHIVES: [(&str, usize, &[u8]); 10] = [
    ("zip", 0, b"PK\x03\x04"),
    ("zip", 0, b"PK\x05\x06"),
    ("tar", 257, b"ustar\0"),
    ("tar", 257, b"ustar  \0"),
    ("RAR", 0, b"Rar!\x1A"),
    ("7z", 0, b"7z\xBC\xAF"),
    ("bzip2", 4, b"1AY&SY"),
    ("xz", 0, b"\xFD7zXZ"),
    ("Zstandard", 0, b"\x28\xB5\x2F\xFD"),
    ("twice gzipped", 0, GZIP),
];

/// The contents of a file, for [`Collection::new`](super::Collection::new).
///
/// # Errors
/// If it cannot be read, or is larger than [`MAX_FILE_BYTES`].
pub fn read_file(path: impl AsRef<Path>) -> Result<Vec<u8>, Error> {
    let file = tengen_io::open(path.as_ref())?;
    if file.metadata()?.len() > MAX_FILE_BYTES {
        return Err(Error::TooLarge);
    }
    let mut bytes = Vec::new();
    file.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Writes a temporary file and renames that to `path`, so that a failure never damages an earlier
/// save. A file that is replaced keeps its permissions and its symbolic links.
///
/// # Errors
/// If the folder or the file cannot be written.
pub fn write_file(path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> io::Result<()> {
    tengen_io::save(path.as_ref(), contents, Over::Anything).map(drop)
}

/// The contents without their compression. Archives are refused, because some of their members
/// would pass for a collection and the others be skipped.
pub(super) fn unpack(bytes: &[u8]) -> Result<Cow<'_, [u8]>, Error> {
    let bytes = if bytes.starts_with(GZIP) { Cow::from(gunzip(bytes)?) } else { Cow::from(bytes) };
    let has = |at: usize, mark| bytes.get(at..).is_some_and(|rest| rest.starts_with(mark));
    match ARCHIVES.into_iter().find(|&(_, at, mark)| has(at, mark)) {
        Some((kind, ..)) => Err(Error::Archive(kind)),
        None => Ok(bytes),
    }
}

/// Reads every member, as gzip does. Tapes, archivers and some servers pad a member with zeros.
fn gunzip(mut packed: &[u8]) -> Result<Vec<u8>, Error> {
    let mut plain = Vec::new();
    while !packed.is_empty() {
        let room = MAX_FILE_BYTES + 1 - plain.len() as u64;
        let read = GzDecoder::new(&mut packed).take(room).read_to_end(&mut plain);
        read.map_err(|cause| io::Error::other(format!("the gzip file is damaged: {cause}")))?;
        if plain.len() as u64 > MAX_FILE_BYTES {
            return Err(Error::TooLarge);
        }
        while let [0 | b'\r' | b'\n', rest @ ..] = packed {
            packed = rest;
        }
    }
    Ok(plain)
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
