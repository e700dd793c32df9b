//! Why a game got no review.

use std::io;
use std::path::PathBuf;

use tengen_game::sgf;

use crate::subject::MOST_MOVES;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Sgf(#[from] sgf::Error),
    #[error("the game has no moves")]
    NoMoves,
    #[error("the game has {0} moves, and a review takes at most {MOST_MOVES}")]
    TooLong(usize),
    #[error("{0}")]
    Search(String),
    #[error("cannot write {}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
}
