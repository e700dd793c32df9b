//! What positions and moves are worth.

use tengen_board::Color;

/// What a position is worth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Value {
    /// From 0 to 1, with a draw as a half.
    pub black_win_rate: f32,
    /// In points, komi included.
    pub black_lead: f32,
    /// How uncertain the lead is, in points squared. It is zero for a finished game.
    pub lead_variance: f32,
}

impl Value {
    pub const DRAW: Value = Value { black_win_rate: 0.5, black_lead: 0.0, lead_variance: 0.0 };

    #[inline]
    pub fn win_rate(self, player: Color) -> f32 {
        if player == Color::Black { self.black_win_rate } else { 1.0 - self.black_win_rate }
    }

    #[inline]
    pub fn lead(self, player: Color) -> f32 {
        player.sign() * self.black_lead
    }
}

/// What a search makes of a position or a move, from the view of the player to move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub win_rate: f32,
    pub lead: f32,
    /// The standard deviation of the final score.
    pub lead_deviation: f32,
}

impl Estimate {
    pub const EVEN: Estimate = Estimate { win_rate: 0.5, lead: 0.0, lead_deviation: 0.0 };
}

/// What a search maximises, for the player to move: 1 for a win and -1 for a loss, with a share
/// for the score.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Utility {
    pub mean: f32,
    /// The weight of the visits behind it. A visit weighs one unless a network says how sure it is.
    pub weight: f32,
}

impl Utility {
    /// For a search that cares only who wins.
    pub fn of_win_rate(win_rate: f32, visits: u32) -> Utility {
        Utility { mean: 2.0 * win_rate - 1.0, weight: visits as f32 }
    }
}
