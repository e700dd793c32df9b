//! What a front end tells a review, and what it is told.

use serde::{Deserialize, Serialize};

use super::{Outlook, Review};
use crate::wire::{Side, Vertex};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Command {
    /// Reviews the main line of the first game in this text.
    Start { sgf: String },
    /// Abandons the review that is running, if one is.
    Cancel,
}

/// Every `Started` is followed, in the end, by one `Finished`, `Cancelled` or `Failed`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    Started {
        width: usize,
        height: usize,
        moves: usize,
        /// What was corrected or passed over in the record.
        warnings: Vec<String>,
    },
    /// The first result for a position, which the finished review may correct. With several
    /// threads these come slightly out of order.
    Position {
        /// The position is the one after the move of this number, or else the one before it.
        number: usize,
        /// True for the first position, and where a set-up or a move out of turn makes a new one.
        is_before: bool,
        to_move: Side,
        #[serde(flatten)]
        outlook: Outlook,
        best_line: Vec<Vertex>,
    },
    /// A move has been examined, and is a mistake.
    Mistake(CheckedMistake),
    /// The share of the work that is done rises from 0 to 1.
    Progress {
        share: f64,
    },
    Finished {
        review: Box<Review>,
    },
    Cancelled,
    Failed {
        reason: String,
    },
    /// A command has changed nothing.
    Refused {
        reason: String,
    },
}

/// A mistake in brief. One that is told early may yet be left out of the list, which has only the worst
/// of each fight, or be lent the reason of another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CheckedMistake {
    pub number: usize,
    pub vertex: Vertex,
    pub best: Vertex,
    pub points_lost: f32,
    pub reason: Option<String>,
}
