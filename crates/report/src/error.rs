//! Why a game got no review, or a folder no index.

use std::io;
use std::path::PathBuf;

use tengen_game::sgf;

/// The most moves in a game, which is some ten times as many as the longest on record has.
pub(crate) const MOST_MOVES: usize = 5_000;
/// The most games in one file. They are named together, so each takes memory from the start.
pub const MOST_GAMES: usize = 100_000;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Sgf(#[from] sgf::Error),
    /// With what kept them from being read, if anything did.
    #[error("the game has no moves{}", .0.as_ref().map(|why| format!(" ({why})")).unwrap_or_default())]
    NoMoves(Option<String>),
    #[error("the file has more than {MOST_GAMES} games, which is the most that a review takes")]
    TooManyGames,
    #[error("the game has {0} moves, and a review takes at most {MOST_MOVES}")]
    TooLong(usize),
    #[error("{0}")]
    Search(String),
    #[error("no reviewed game has a player {wanted:?}{}", if known.is_empty() { String::new() } else { format!("; those who played most are {known}") })]
    NoSuchPlayer { wanted: String, known: String },
    #[error("cannot write {}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
}
