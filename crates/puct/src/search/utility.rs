//! What a player wants: to win, and among wins or losses the better score.

use std::f32::consts::FRAC_2_PI;

use tengen_board::{Color, Size};
use tengen_mcts::{Stats, Value};

use super::Params;

#[derive(Clone, Copy, Debug)]
pub struct Utility {
    /// Each is a weight, and a scale in points.
    static_score: (f32, f32),
    dynamic_score: (f32, f32),
    black_centre: f32,
}

impl Utility {
    /// For a root at which Black is expected to lead by `black_lead`.
    pub fn new(params: &Params, size: Size, black_lead: f32) -> Self {
        let side = (size.area() as f32).sqrt();
        let reach = params.dynamic_score_scale * side;
        Self {
            static_score: (params.static_score_weight, params.static_score_scale * side),
            dynamic_score: (params.dynamic_score_weight, reach),
            black_centre: black_lead - (0.2 * black_lead).clamp(-reach, reach),
        }
    }

    pub fn of_value(self, value: Value, player: Color) -> f32 {
        self.of(value.win_rate(player), value.lead(player), value.lead_variance, player)
    }

    /// Of a move of `player`'s.
    pub fn of_stats(self, stats: &Stats, player: Color) -> f32 {
        self.of(stats.win_rate, stats.lead, stats.lead_deviation().powi(2), player)
    }

    fn of(self, win_rate: f32, lead: f32, variance: f32, player: Color) -> f32 {
        let centre = player.sign() * self.black_centre;
        let term =
            |lead, (weight, scale): (f32, f32)| weight * mean_arctangent(lead, variance, scale);
        2.0 * win_rate - 1.0
            + term(lead, self.static_score)
            + term(lead - centre, self.dynamic_score)
    }
}

/// The mean of `2/π · atan(x / scale)` over a normal distribution of `x`. Its spread acts much
/// like a wider scale, which saves the integral.
fn mean_arctangent(mean: f32, variance: f32, scale: f32) -> f32 {
    FRAC_2_PI * (mean / (scale * scale + 0.9 * variance).sqrt()).atan()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shortcut_is_close_to_the_integral() {
        for (mean, deviation) in [(3.0, 0.0), (3.0, 5.0), (10.0, 14.0), (-30.0, 20.0), (5.0, 30.0)]
        {
            let steps = (-500..=500).map(|step| step as f32 / 100.0);
            let density = |z: f32| (-z * z / 2.0).exp() / (2.0 * std::f32::consts::PI).sqrt();
            let value = |z: f32| FRAC_2_PI * ((mean + z * deviation) / 14.0).atan();
            let integral: f32 = steps.map(|z| density(z) * value(z) / 100.0).sum();
            let shortcut = mean_arctangent(mean, deviation * deviation, 14.0);
            assert!((shortcut - integral).abs() < 0.05, "{shortcut} for {integral}");
        }
    }

    #[test]
    fn one_players_gain_is_the_others_loss() {
        let utility = Utility::new(&Params::default(), Size::STANDARD, 40.0);
        let value = Value { black_win_rate: 0.9, black_lead: 25.0, lead_variance: 90.0 };
        let sum: f32 = Color::BOTH.map(|player| utility.of_value(value, player)).iter().sum();
        assert!(sum.abs() < 1e-6);
    }
}
