//! What a search is asked, and what it answers.

use tengen_board::{Color, Move};

use crate::{Analysis, Restriction, Slant};

/// What to search for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Task {
    pub(crate) color: Color,
    pub(crate) restrictions: Vec<Restriction>,
    pub(crate) clean_up: bool,
    pub(crate) advice: bool,
    pub(crate) afresh: bool,
    pub(crate) moves_ownership: bool,
    /// Starts from an empty tree, and shows a network every position this way round.
    pub(crate) symmetry: Option<u8>,
    pub(crate) slant: Slant,
    /// Only one move is wanted, so its mirror images need no search.
    pub(crate) merges_mirrors: bool,
    /// The search ends at so many at the latest.
    pub(crate) visits: Option<u64>,
}

impl Task {
    /// A move for `color`, whoever's turn it is.
    pub fn new(color: Color) -> Self {
        Self {
            color,
            restrictions: Vec::new(),
            clean_up: false,
            advice: false,
            afresh: false,
            moves_ownership: false,
            symmetry: None,
            slant: Slant::default(),
            merges_mirrors: false,
            visits: None,
        }
    }

    /// Keeps the search to the moves that these allow.
    #[must_use]
    pub fn restricted(self, restrictions: Vec<Restriction>) -> Self {
        Self { restrictions, ..self }
    }

    /// Does not pass while the opponent has dead stones on the board.
    #[must_use]
    pub fn clean_up(self) -> Self {
        Self { clean_up: true, ..self }
    }

    /// Only names the move. The game and the clock stay as they are.
    #[must_use]
    pub fn advice(self) -> Self {
        Self { advice: true, ..self }
    }

    /// Starts from an empty tree and a fixed seed, so that earlier searches have no influence.
    #[must_use]
    pub fn afresh(self) -> Self {
        Self { afresh: true, ..self }
    }

    /// Also finds who will own each point after each of the moves that it visits.
    #[must_use]
    pub fn moves_ownership(self) -> Self {
        Self { moves_ownership: true, ..self }
    }

    /// For a [`Study`](crate::Study), which does not take the slant of the settings.
    #[doc(hidden)]
    #[must_use]
    pub fn slanted(self, slant: Slant) -> Self {
        Self { slant, ..self }
    }

    /// Whether the restrictions let `mv` be the very next move.
    pub fn permits(&self, mv: Move) -> bool {
        Restriction::permit(&self.restrictions, self.color, 0, mv)
    }
}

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
