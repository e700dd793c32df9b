//! Why a network was not installed or removed.

use std::io;
use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("there is no data folder; name one in TENGEN_DATA")]
    NoFolder,
    #[error(
        "{0:?} cannot be a network's name, which has up to 64 letters, digits, '-', '_' and '.', \
         begins with a letter or a digit, and is neither builtin nor none"
    )]
    Name(String),
    #[error("{0} cannot name a network, since Windows keeps that name for a device")]
    Device(String),
    #[error("{0} is not installed")]
    NotInstalled(String),
    #[error("another network is installed as {0}; remove that first")]
    Taken(String),
    #[error("cannot {verb} {}: {cause}", path.display())]
    Io { verb: &'static str, path: PathBuf, cause: io::Error },
    #[error("cannot download {url}: {cause}")]
    Download { url: String, cause: String },
    #[error("the file is larger than the {0} bytes that it should have")]
    TooLarge(u64),
    #[error("the file is not {name}: its SHA-256 is {found}, and should be {expected}")]
    Checksum { name: String, found: String, expected: String },
    #[error("{0}")]
    NotANetwork(String),
}

impl Error {
    pub(crate) fn io(verb: &'static str, path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Io { verb, path: path.into(), cause }
    }
}
