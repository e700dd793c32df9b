//! Dynamic komi: the utility of a playout when the game is lopsided.
//!
//! When nearly every playout is won, or lost, wins no longer tell good moves from bad. So each
//! playout is also judged under a second komi, at which the outcome is still open, and its utility
//! is the mean of the two results. Reported win rates come from the real komi alone.

use tengen_board::Color;
use tengen_mcts::{Estimate, Value};

/// The second komi comes into use once the win rate leaves this range.
const OPEN_WIN_RATES: std::ops::RangeInclusive<f32> = 0.3..=0.8;
/// The second komi lies this many standard deviations from the mean score, towards the real komi,
/// which
/// is about where those win rates would be.
const DEVIATIONS_WHEN_BEHIND: f32 = 0.5;
const DEVIATIONS_WHEN_AHEAD: f32 = 0.8;
/// Fewer visits say too little about the score.
const MIN_VISITS: u32 = 16;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct DynamicKomi {
    /// The lead that Black needs to win under the second komi.
    black_target: f32,
}

impl DynamicKomi {
    /// Sets the second komi from the estimate of the best move of `player`.
    pub(crate) fn follow(&mut self, best: Estimate, visits: u32, player: Color) {
        if visits < MIN_VISITS {
            return;
        }
        let target = if OPEN_WIN_RATES.contains(&best.win_rate) {
            0.0
        } else if best.win_rate > 0.5 {
            (best.lead - DEVIATIONS_WHEN_AHEAD * best.lead_deviation - 0.25).max(0.0)
        } else {
            (best.lead + DEVIATIONS_WHEN_BEHIND * best.lead_deviation - 0.25).min(0.0)
        };
        self.black_target = player.sign() * target;
    }

    /// A playout's utility to Black, from 0 to 1, on a board of `area` points.
    #[inline]
    pub(crate) fn black_utility(self, value: Value, area: usize, margin_share: f32) -> f32 {
        let margin = value.black_lead - self.black_target;
        let second =
            if self.black_target == 0.0 { value.black_win_rate } else { f32::from(margin > 0.0) };
        let wins = (value.black_win_rate + second) / 2.0;
        let points = 0.5 + 0.5 * margin / (margin.abs() + area as f32 / 10.0);
        wins + margin_share * (points - wins)
    }
}
