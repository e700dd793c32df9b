//! What a player wants: to win, and among wins or losses the better score.

use std::f32::consts::FRAC_2_PI;

use tengen_board::{Color, Size};
use tengen_mcts::Estimate;

use super::Params;

#[derive(Clone, Copy, Debug)]
pub struct UtilityFunction {
    /// Each of the two score terms has a weight, and a scale in points.
    static_score: (f32, f32),
    dynamic_score: (f32, f32),
    black_centre: f32,
}

impl UtilityFunction {
    /// The utility function for a root at which `player` expects the result `expected`.
    pub fn new(params: &Params, size: Size, player: Color, expected: Estimate) -> Self {
        let side = (size.area() as f32).sqrt();
        let reach = params.dynamic_score_scale * side;
        let black_lead = player.sign() * expected.lead;
        let decided = params.decided_score_weight * (2.0 * expected.win_rate - 1.0).powi(6);
        Self {
            static_score: (params.static_score_weight, params.static_score_scale * side),
            dynamic_score: (params.dynamic_score_weight + decided, reach),
            black_centre: black_lead - (0.2 * black_lead).clamp(-reach, reach),
        }
    }

    /// No utility lies further from zero.
    pub fn range(self) -> f32 {
        1.0 + self.static_score.0 + self.dynamic_score.0
    }

    /// The most that one point is worth.
    pub fn of_a_point(self) -> f32 {
        FRAC_2_PI
            * [self.static_score, self.dynamic_score]
                .map(|(weight, scale)| weight / scale)
                .iter()
                .sum::<f32>()
    }

    pub fn of(self, win_rate: f32, lead: f32, variance: f32, player: Color) -> f32 {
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
        let expected = Estimate { win_rate: 0.99, lead: 40.0, lead_deviation: 0.0 };
        let utility =
            UtilityFunction::new(&Params::default(), Size::STANDARD, Color::Black, expected);
        let sum =
            utility.of(0.9, 25.0, 90.0, Color::Black) + utility.of(0.1, -25.0, 90.0, Color::White);
        assert!(sum.abs() < 1e-6);
    }
}
