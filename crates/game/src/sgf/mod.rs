//! SGF files, as servers and editors really write them. Gzipped files, and the records of Tygem
//! (GIB), WBaduk (NGF) and Pandanet (UGF and UGI), are read as if they were SGF.
//!
//! A [`Tree`] holds one game with all its properties and variations, and a [`Record`] is the
//! [`Game`](crate::Game) along its main line.
//!
//! ```
//! use tengen_game::sgf::{Record, Tree};
//!
//! let tree = Tree::parse(b"(;SZ[9]KM[650];B[ee](;W[cc])(;W[gg]))")?;
//! let record = Record::from_tree(&tree)?;
//! assert_eq!((record.game.turns().len(), record.game.komi()), (2, 6.5));
//! assert!(record.to_tree().to_string().contains(";B[ee];W[cc])"));
//! # Ok::<(), tengen_game::sgf::Error>(())
//! ```
//!
//! The `sgf-parse` crate is not used because it takes a `str`. Many files are in an encoding
//! whose second bytes can look like `]` or `\`, and often do not say so, which has to be settled
//! while the bytes are being parsed.

mod clocks;
mod collection;
mod encoding;
mod file;
mod foreign;
mod fox;
mod guess;
mod load;
mod parse;
mod record;
mod root;
mod scan;
mod tree;
mod values;

pub use self::{
    collection::Collection,
    file::{read_file, write_file},
    record::Record,
    tree::{Node, NodeId, Tree},
    values::{letter, points, spell},
};

/// The largest file that is read, also once it is unpacked.
pub const MAX_FILE_BYTES: u64 = 256 << 20;

/// The most nodes, variations and property values, taken together, in one game.
pub const MAX_VALUES: usize = 2_000_000;

/// The most points that the main line of one game may set up.
pub const MAX_SETUP_POINTS: usize = 100_000;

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
    fn property(name: &str, value: &str, after_moves: usize, cause: impl ToString) -> Self {
        Self::Property { property: quote(name, value), after_moves, cause: cause.to_string() }
    }
}

fn place(after_moves: usize) -> String {
    match after_moves {
        0 => "at the start".to_owned(),
        moves => format!("after move {moves}"),
    }
}

/// A property for a one-line message, whatever its value holds.
fn quote(name: &str, value: &str) -> String {
    format!("{name}[{}]", excerpt(value))
}

fn excerpt(text: &str) -> String {
    text.chars().filter(|c| !c.is_control()).take(40).collect()
}
