//! Why a file of games could not be read, or a review not saved.

use std::io;
use std::path::PathBuf;

use tengen_game::sgf;

/// The most games in one file. They are named together, so each takes memory from the start.
pub(super) const MOST_GAMES: usize = 100_000;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Sgf(#[from] sgf::Error),
    #[error("the file has more than {MOST_GAMES} games, which is the most that a review takes")]
    TooManyGames,
    #[error("cannot write {}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
}
