//! Why a game got no review.

use tengen_game::sgf;

/// The most moves in a game, which is some ten times as many as the longest on record has.
pub(super) const MOST_MOVES: usize = 5_000;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Sgf(#[from] sgf::Error),
    /// The text says what kept the moves from being read, if anything did.
    #[error("the game has no moves{}", .0.as_ref().map(|why| format!(" ({why})")).unwrap_or_default())]
    NoMoves(Option<String>),
    #[error("the game has {0} moves, and a review takes at most {MOST_MOVES}")]
    TooLong(usize),
    #[error("another review is running")]
    Busy,
    #[error("{0}")]
    Search(String),
    #[error("the review was stopped by a fault in Tengen")]
    Panicked,
}
