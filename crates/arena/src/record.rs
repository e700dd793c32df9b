//! One finished game, as the results file keeps it.

use std::fmt;

use serde::{Deserialize, Serialize};

/// One side of a game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SideResult {
    /// The engine's place in [`Settings::engines`](crate::Settings::engines), from 0.
    pub engine: usize,
    /// How many moves it was asked for and gave.
    pub moves: u32,
    /// The wall time that those took.
    pub seconds: f64,
    /// Its own count of the final position, if it was asked and gave one.
    pub count: Option<String>,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Termination {
    /// Two passes and a count, which may be a draw.
    Count,
    /// The loser resigned.
    Resignation,
    /// The loser overstepped its clock.
    Time,
    /// The loser crashed, hung or moved illegally.
    Forfeit,
    /// No result: the game counts for nobody.
    Void,
}

/// A finished game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameResult {
    /// From 1. With the settings it fixes the players, their colours and the opening.
    pub number: u32,
    /// Who played Black.
    pub black: SideResult,
    /// Who played White.
    pub white: SideResult,
    /// The winning engine; `None` in a drawn or void game.
    pub winner: Option<usize>,
    /// How the game ended.
    pub ending: Termination,
    /// The result as SGF writes it, such as `B+3.5`, `W+R`, `0` or `Void`.
    pub result: String,
    /// The reason for a forfeit or a void game, or how the counts differ.
    pub note: Option<String>,
}

impl GameResult {
    /// The name of the game's SGF file in the match's folder.
    pub fn file_name(&self) -> String {
        format!("game-{:04}.sgf", self.number)
    }

    pub(crate) fn is_void(&self) -> bool {
        self.ending == Termination::Void
    }

    /// Whether `engine` won; `None` if nobody did.
    pub(crate) fn won_by(&self, engine: usize) -> Option<bool> {
        self.winner.map(|winner| winner == engine)
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}  {}", self.file_name(), self.result)?;
        if let Some(note) = &self.note {
            write!(f, "  {note}")?;
        }
        Ok(())
    }
}
