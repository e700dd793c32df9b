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
mod error;
mod foreign;
mod fox;
mod komi;
mod limits;
mod load;
mod parse;
mod record;
mod root;
mod scan;
mod tree;
mod unpack;
mod values;

pub use self::{
    collection::Collection,
    error::Error,
    limits::{MAX_FILE_BYTES, MAX_GAME_BYTES, MAX_SETUP_POINTS, MAX_VALUES},
    record::Record,
    tree::{Node, NodeId, Tree},
    values::{letter, points, spell},
};
