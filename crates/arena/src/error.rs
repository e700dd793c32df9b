//! What can stop a match. An engine's fault during a game is not here: it only ends that game.

use std::io;
use std::path::{Path, PathBuf};

/// Why a match cannot start or go on. Finished games are never lost to one of these.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The settings describe no playable match.
    #[error("{0}")]
    Settings(String),
    /// A program does not start, does not speak GTP, or refuses the match's conditions.
    #[error("`{command}` {problem}")]
    Engine {
        /// The program's command line.
        command: String,
        /// What it did, as the rest of a sentence.
        problem: String,
    },
    /// A file cannot be read or written.
    #[error("{}: {cause}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// A folder is in use, is damaged, or holds another match.
    #[error("{}: {problem}", path.display())]
    Folder {
        /// The folder, or the file in it.
        path: PathBuf,
        /// What is wrong with it.
        problem: String,
    },
    /// The caller asked the match to stop.
    #[error("interrupted")]
    Interrupted,
}

impl Error {
    pub(crate) fn file(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::File { path: path.to_owned(), cause }
    }

    pub(crate) fn folder(path: &Path, problem: impl Into<String>) -> Self {
        Self::Folder { path: path.to_owned(), problem: problem.into() }
    }
}
