//! Weighted means of evaluations.

use tengen_board::Color;
use tengen_mcts::{Estimate, Value};

use super::UtilityFunction;

/// What some evaluations say together, from one player's view.
#[derive(Clone, Copy, Debug, Default)]
pub struct NodeStats {
    /// The sum of their weights, and of the squares of those.
    pub weight: f32,
    pub square_weight: f32,
    pub win_rate: f32,
    pub lead: f32,
    pub lead_variance: f32,
    pub utility: f32,
    pub utility_variance: f32,
}

impl NodeStats {
    pub fn of(value: Value, weight: f32, utility: UtilityFunction, player: Color) -> Self {
        let stats = Self {
            weight,
            square_weight: weight * weight,
            win_rate: value.win_rate(player),
            lead: value.lead(player),
            lead_variance: value.lead_variance,
            ..Self::default()
        };
        stats.with_utility(utility, player)
    }

    /// The same statistics with their utility computed again, by this function.
    pub fn with_utility(self, utility: UtilityFunction, player: Color) -> Self {
        Self { utility: utility.of(self.win_rate, self.lead, self.lead_variance, player), ..self }
    }

    /// The same statistics from the other player's view.
    pub fn flipped(self) -> Self {
        Self { win_rate: 1.0 - self.win_rate, lead: -self.lead, utility: -self.utility, ..self }
    }

    /// The statistics of `share` times as many evaluations, with the same means.
    pub fn part(self, share: f32) -> Self {
        Self { weight: self.weight * share, square_weight: self.square_weight * share, ..self }
    }

    /// The same evaluations, each counting `factor` times as much.
    pub fn scaled(self, factor: f32) -> Self {
        let square_weight = self.square_weight * factor * factor;
        Self { weight: self.weight * factor, square_weight, ..self }
    }

    /// The statistics of both sets of evaluations together. A weight of zero stands for no
    /// evaluations.
    pub fn and(self, other: Self) -> Self {
        let weight = self.weight + other.weight;
        let share = if self.weight > 0.0 { other.weight / weight } else { 1.0 };
        let mean = |own: f32, others: f32| own + (others - own) * share;
        let spread = |own: f32, others: f32| (own - others).powi(2) * share * (1.0 - share);
        Self {
            weight,
            square_weight: self.square_weight + other.square_weight,
            win_rate: mean(self.win_rate, other.win_rate),
            lead: mean(self.lead, other.lead),
            lead_variance: mean(self.lead_variance, other.lead_variance)
                + spread(self.lead, other.lead),
            utility: mean(self.utility, other.utility),
            utility_variance: mean(self.utility_variance, other.utility_variance)
                + spread(self.utility, other.utility),
        }
    }

    /// The effective sample size: how many evaluations of equal weight would give as precise a
    /// mean.
    pub fn samples(self) -> f32 {
        (self.weight * self.weight / self.square_weight).max(1.0)
    }

    pub fn weighted_utility(self) -> tengen_mcts::Utility {
        tengen_mcts::Utility { mean: self.utility, weight: self.weight }
    }

    pub fn estimate(self) -> Estimate {
        let lead_deviation = self.lead_variance.max(0.0).sqrt();
        Estimate { win_rate: self.win_rate.clamp(0.0, 1.0), lead: self.lead, lead_deviation }
    }
}
