//! What a playout is worth to the search.
//!
//! When nearly every playout is won, or lost, wins no longer tell good moves from bad. So a second
//! line is drawn where the outcome is still open, and a playout is worth the mean of the two. The
//! real result keeps its say, and reported win rates come from it alone.

use tengen_board::Color;
use tengen_mcts::{Estimate, Value};

/// The second line is drawn once the win rate leaves this range.
const OPEN_WIN_RATES: std::ops::RangeInclusive<f32> = 0.3..=0.8;
/// It lies this many standard deviations from the mean score, on the side of the real komi, which
/// is about where those win rates would be.
const DEVIATIONS_WHEN_BEHIND: f32 = 0.5;
const DEVIATIONS_WHEN_AHEAD: f32 = 0.8;
/// Fewer visits say too little about the score.
const MIN_VISITS: u32 = 16;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct DynamicKomi {
    /// The lead that Black needs at the second line.
    black_target: f32,
}

impl DynamicKomi {
    /// Follows the best move of `player`.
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

    /// A playout's worth to Black, from 0 to 1, on a board of `area` points.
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
