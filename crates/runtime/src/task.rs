//! What a search is asked.

use std::time::Duration;

use tengen_board::{Color, Move, Point};
use tengen_game::Restriction;

use crate::SearchOptions;

/// What to search for. Start from [`Task::new`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Task {
    /// The side to move.
    pub color: Color,
    /// See [`restricted`](Self::restricted).
    pub restrictions: Vec<Restriction>,
    /// See [`clean_up`](Self::clean_up()).
    pub clean_up: bool,
    /// See [`advice`](Self::advice()).
    pub advice: bool,
    /// See [`afresh`](Self::afresh()).
    pub afresh: bool,
    /// Starts from an empty tree with a cache of its own, like that, but with a new seed.
    pub is_isolated: bool,
    /// See [`moves_ownership`](Self::moves_ownership()).
    pub moves_ownership: bool,
    /// Starts from an empty tree, and shows a network every position under this one of KataGo's
    /// symmetries, from 0 to 7.
    pub symmetry: Option<u8>,
    /// See [`with_options`](Self::with_options).
    pub options: SearchOptions,
    /// Whether the human-style network is asked too, if the options name a profile.
    pub asks_human_network: bool,
    /// Only one move is wanted, so its mirror images need no search.
    pub merges_mirrors: bool,
    /// Leaves it to the network to see which chains can be captured, as a weak player must.
    pub overlooks_captures: bool,
    /// With a network, these points are searched whatever their priors.
    pub vital_points: Vec<Point>,
    /// The search will end at so many visits, and spends none on moves that they cannot make best.
    pub last_visit: Option<u64>,
    /// About what the search will get. With few visits of a large network, the threads then share
    /// each evaluation.
    pub planned_effort: Option<Effort>,
}

/// The limits of one search. With neither, it goes on until it is stopped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effort {
    /// The most new visits. Without a network, a visit is one playout.
    pub visits: Option<u64>,
    /// The longest time.
    pub time: Option<Duration>,
}

impl Effort {
    /// The same limits, so many times as wide.
    #[must_use]
    pub fn times(self, multiple: u32) -> Self {
        Self {
            visits: self.visits.map(|visits| visits.saturating_mul(multiple.into())),
            time: self.time.map(|time| time.saturating_mul(multiple)),
        }
    }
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
            is_isolated: false,
            moves_ownership: false,
            symmetry: None,
            options: SearchOptions::default(),
            asks_human_network: true,
            merges_mirrors: false,
            overlooks_captures: false,
            vital_points: Vec::new(),
            last_visit: None,
            planned_effort: None,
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

    /// Starts from an empty tree, a fixed seed and a cache of its own, so that no other search has any
    /// influence on it.
    #[must_use]
    pub fn afresh(self) -> Self {
        Self { afresh: true, ..self }
    }

    /// Also finds who will own each point after each of the moves that it visits.
    #[must_use]
    pub fn moves_ownership(self) -> Self {
        Self { moves_ownership: true, ..self }
    }

    /// Sets the options of a [`Study`](crate::Study). An engine's own searches take its settings'.
    #[must_use]
    pub fn with_options(self, options: SearchOptions) -> Self {
        Self { options, ..self }
    }

    /// Whether the restrictions let `mv` be the very next move.
    pub fn permits(&self, mv: Move) -> bool {
        Restriction::permit(&self.restrictions, self.color, 0, mv)
    }
}
