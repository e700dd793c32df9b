//! Why a game could not be read, and how a message quotes the file.

use super::limits::{MAX_FILE_BYTES, MAX_GAME_BYTES};

/// Why a game could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The file could not be opened or read.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// The file exceeds [`MAX_FILE_BYTES`].
    #[error("the file is larger than {} MB ({MAX_FILE_BYTES} bytes)", MAX_FILE_BYTES >> 20)]
    TooLarge,
    /// There is no game tree in the text.
    #[error("no SGF game found: one starts with \"(;\"")]
    NoGame,
    /// The file is a game record of another format.
    #[error("this is a {0} file, not SGF; export the game as SGF")]
    OtherFormat(&'static str),
    /// The file is an archive, or compressed by something other than gzip.
    #[error("this is a {0} archive; unpack it first")]
    Archive(&'static str),
    /// The text is not well formed.
    #[error("line {line}, column {column}: {cause}")]
    Syntax {
        /// The line, counted from 1.
        line: usize,
        /// The byte in that line, counted from 1.
        column: usize,
        /// What is wrong there.
        cause: String,
    },
    /// A property's value makes no sense in this game.
    #[error("{property} {}: {cause}", place(*after_moves))]
    Property {
        /// The property as it is written, such as `B[zz]`.
        property: String,
        /// How many moves come before it.
        after_moves: usize,
        /// What is wrong with it.
        cause: String,
    },
}

impl Error {
    pub(super) fn property(
        name: &str,
        value: &str,
        after_moves: usize,
        cause: impl ToString,
    ) -> Self {
        Self::Property { property: quote(name, value), after_moves, cause: cause.to_string() }
    }
}

pub(super) fn place(after_moves: usize) -> String {
    match after_moves {
        0 => "at the start".to_owned(),
        moves => format!("after move {moves}"),
    }
}

/// A property for a one-line message, whatever its value holds.
pub(super) fn quote(name: &str, value: &str) -> String {
    format!("{name}[{}]", excerpt(value))
}

pub(super) fn excerpt(text: &str) -> String {
    text.chars().filter(|c| !c.is_control()).take(40).collect()
}

pub(super) fn too_long() -> String {
    format!("the game is longer than {} MB ({MAX_GAME_BYTES} bytes)", MAX_GAME_BYTES >> 20)
}
