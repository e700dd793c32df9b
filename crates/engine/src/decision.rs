//! What the engine answers when it is asked for a move.

use tengen_board::Move;
use tengen_runtime::Analysis;

/// What a player does on their turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    /// A stone or a pass.
    Move(Move),
    /// Giving up. It is not part of the game's history.
    Resign,
}

/// A decision and the search behind it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Choice {
    /// What the engine does.
    pub decision: Decision,
    /// Its opinion of the position before that.
    pub analysis: Analysis,
}
