//! The three parts of a game.

use serde::{Deserialize, Serialize};
use tengen_board::Size;

/// On 19x19, the last move of the opening and of the middle game. Other boards go by their area.
const LAST_MOVES: [usize; 2] = [50, 150];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    #[default]
    Opening,
    Middle,
    Endgame,
}

impl Phase {
    pub const ALL: [Self; 3] = [Self::Opening, Self::Middle, Self::Endgame];

    /// The phase of the move of this number, on a board of `area` points.
    pub fn of(number: usize, area: usize) -> Self {
        let is_past = |&&last: &&usize| {
            number.saturating_mul(Size::STANDARD.area()) > area.saturating_mul(last)
        };
        Self::ALL[LAST_MOVES.iter().filter(is_past).count()]
    }

    pub fn name(self) -> &'static str {
        ["opening", "middle", "endgame"][self as usize]
    }
}
