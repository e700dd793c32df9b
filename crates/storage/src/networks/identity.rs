//! Which network a file holds, and what to call it.

use std::io::{self, BufReader};
use std::path::Path;

use sha2::{Digest, Sha256};
use tengen_board::Size;
use tengen_runtime::{Network, Precision};

use super::store::{FACTS_VERSION, Facts};
use super::{CATALOGUE, Entry, Error, NetworkFile};
use crate::disk;

pub(super) const LONGEST_NAME: usize = 64;
/// It begins a name that would otherwise mean something else.
const OWN: &str = "own-";

impl Entry<'static> {
    /// The catalogue's entry with this file's size and checksum.
    pub fn of_file(path: &Path) -> Option<Self> {
        let bytes = disk::facts(path).ok()?.bytes;
        let entry = CATALOGUE.into_iter().find(|entry| entry.bytes == bytes)?;
        (sha256(path).ok()? == entry.sha256).then_some(entry)
    }
}

impl Facts {
    /// Loads a file to learn them. A message calls the file by its `source`.
    pub(super) fn of(path: &Path, source: &str) -> Result<Self, Error> {
        let network = Network::load(NetworkFile::new(path), Precision::default());
        let network = network.map_err(|error| {
            Error::NotANetwork(error.to_string().replace(&path.display().to_string(), source))
        })?;
        Ok(Self {
            version: FACTS_VERSION,
            bytes: disk::facts(path).map_err(Error::io("read", path))?.bytes,
            multiply_adds: network.multiply_adds(Size::STANDARD),
            is_human_style: network.capabilities().is_human_style,
        })
    }
}

pub(super) fn sha256(path: &Path) -> Result<String, Error> {
    let mut hasher = Sha256::new();
    crate::open(path)
        .and_then(|file| io::copy(&mut BufReader::with_capacity(1 << 18, file), &mut hasher))
        .map_err(Error::io("read", path))?;
    Ok(format!("{:x}", hasher.finalize()))
}

/// Whether `--model` gives the word a meaning of its own.
pub(super) fn is_reserved(name: &str) -> bool {
    ["builtin", "none"].iter().any(|word| word.eq_ignore_ascii_case(name))
}

/// The name of a file's `entry` in the catalogue, or else its own made plain: `my-net` for `My Net.bin.gz`.
pub fn name_for(entry: Option<Entry>, file_name: &str) -> String {
    if let Some(entry) = entry {
        return entry.name.into();
    }
    let lower = file_name.to_ascii_lowercase();
    let stem = [".gz", ".bin", ".txt"].iter().fold(&*lower, |it, end| it.trim_end_matches(end));
    let words =
        stem.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|it| !it.is_empty());
    let mut name = words.collect::<Vec<_>>().join("-");
    name.truncate(LONGEST_NAME);
    if name.is_empty() {
        format!("{OWN}network")
    } else if is_reserved(&name) || Entry::named(&name).is_some() {
        format!("{OWN}{name}")
    } else {
        name
    }
}
