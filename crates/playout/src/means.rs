//! Running means of the outcomes of playouts.

use tengen_board::Color;
use tengen_mcts::{Estimate, Value};

/// The mean win rate and lead from one player's view. Their owner keeps the number of playouts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Means {
    win_rate: f32,
    lead: f32,
    mean_square_lead: f32,
}

impl Means {
    #[inline]
    pub fn of(value: Value, player: Color) -> Means {
        let (win_rate, lead) = (value.win_rate(player), value.lead(player));
        Means { win_rate, lead, mean_square_lead: lead * lead + value.lead_variance }
    }

    /// Merges in the means of `visits` further playouts, after which there are `total`.
    #[inline]
    pub fn merge(&mut self, other: Means, visits: u32, total: u32) {
        // Past a million visits a smaller step would be lost to rounding, so old ones fade instead.
        let share = (visits as f32 / total.max(1) as f32).max(visits.min(1) as f32 * 1e-6);
        self.win_rate += (other.win_rate - self.win_rate) * share;
        self.lead += (other.lead - self.lead) * share;
        self.mean_square_lead += (other.mean_square_lead - self.mean_square_lead) * share;
    }

    pub fn estimate(self) -> Estimate {
        let Means { win_rate, lead, mean_square_lead } = self;
        Estimate {
            win_rate,
            lead,
            lead_deviation: (mean_square_lead - lead * lead).max(0.0).sqrt(),
        }
    }

    /// Wilson's bound on the win rate at two standard errors, which is sound for few visits too.
    pub fn lower_bound(self, visits: u32) -> f32 {
        let (n, win_rate) = (visits as f32, self.win_rate);
        let spread = 2.0 * (n * win_rate * (1.0 - win_rate) + 1.0).sqrt();
        ((n * win_rate + 2.0 - spread) / (n + 4.0)).max(0.0)
    }
}
