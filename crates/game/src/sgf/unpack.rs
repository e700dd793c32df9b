//! Taking a file's compression off.

use std::borrow::Cow;
use std::io::{self, Read};

use flate2::bufread::GzDecoder;

use super::error::Error;
use super::limits::MAX_FILE_BYTES;

const GZIP: &[u8] = b"\x1F\x8B";
/// Each kind of archive, with the offset and the bytes of its magic number.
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
