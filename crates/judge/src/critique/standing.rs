//! How a position stands: a lead, and a win rate that follows from it.
//!
//! A search estimates the two separately, so in a close game they may name different winners, and
//! a review corrects leads afterwards. The win rate here is therefore a logistic curve of the lead,
//! which passes through 50% at a lead of zero. The search's own win rate only says how steep it is.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use tengen_board::Color;
use tengen_runtime::Analysis;

/// The curve's steepness is in log-odds for each standard deviation of the score. A normal
/// distribution has 1.7, as playouts do. Networks overstate the deviation, and have about 5.
const STEEPNESS: RangeInclusive<f32> = 1.7..=8.0;
const USUAL_STEEPNESS: f32 = 4.0;
/// A lead of so many deviations says as much about the steepness as the usual value does.
const TELLING_LEAD: f32 = 0.15;
/// Keeps the log-odds of a decided game finite.
const LEAST_RATE: f32 = 1e-4;

/// How a position stands, from Black's view.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Standing {
    /// The win rate is above one half exactly when the lead is positive.
    pub black_win_rate: f32,
    pub black_lead: f32,
    log_odds_per_point: f32,
    /// The points run row by row from the top left.
    pub black_ownership: Vec<f32>,
}

impl Standing {
    /// The values are the best move's, since the position's own include the moves tried in vain.
    pub fn of(analysis: &Analysis) -> Self {
        let own = (analysis.win_rate, analysis.score_lead);
        let (win_rate, lead) = analysis.best().map_or(own, |best| (best.win_rate, best.score_lead));
        let mut standing = Self {
            log_odds_per_point: log_odds_per_point(win_rate, lead, analysis.score_stdev),
            black_ownership: analysis.ownership_for(Color::Black).map(|(_, owner)| owner).collect(),
            ..Self::default()
        };
        standing.set_lead(analysis.to_move.sign() * lead);
        standing
    }

    /// Sets the lead, and the win rate that goes with it.
    pub fn set_lead(&mut self, black_lead: f32) {
        self.black_lead = black_lead;
        self.black_win_rate = 1.0 / (1.0 + (-self.log_odds_per_point * black_lead).exp());
    }

    /// Makes it the mean of `count` standings, of which `next` is the last.
    pub(super) fn average_with(&mut self, next: &Self, count: usize) {
        let blend = |mean: f32, value: f32| mean + (value - mean) / count as f32;
        self.log_odds_per_point = blend(self.log_odds_per_point, next.log_odds_per_point);
        self.set_lead(blend(self.black_lead, next.black_lead));
        for (mean, &owner) in self.black_ownership.iter_mut().zip(&next.black_ownership) {
            *mean = blend(*mean, owner);
        }
    }
}

/// Fits the curve to a search's win rate and lead by least squares. A lead near zero says little
/// about the steepness, so the fit leans to the usual value there.
fn log_odds_per_point(win_rate: f32, lead: f32, deviation: f32) -> f32 {
    let deviation = deviation.max(1.0);
    let rate = win_rate.clamp(LEAST_RATE, 1.0 - LEAST_RATE);
    let (log_odds, lead) = ((rate / (1.0 - rate)).ln(), lead / deviation);
    let weight = TELLING_LEAD.powi(2);
    let steepness = (lead * log_odds + weight * USUAL_STEEPNESS) / (lead.powi(2) + weight);
    steepness.clamp(*STEEPNESS.start(), *STEEPNESS.end()) / deviation
}

#[cfg(test)]
mod tests {
    use tengen_board::Size;
    use tengen_game::Game;
    use tengen_runtime::{Runtime, SearchSetup, Task};

    use super::*;

    /// The standing after a search that found these values for White.
    fn standing(win_rate: f32, score_lead: f32) -> Standing {
        let game = Game::new(Size::square(9).unwrap());
        let setup = SearchSetup::new(Runtime::new(1, 16).unwrap());
        let mut found = setup.study(&game, &Task::new(Color::White)).analysis();
        (found.win_rate, found.score_lead, found.score_stdev) = (win_rate, score_lead, 10.0);
        found.candidates.clear();
        Standing::of(&found)
    }

    #[test]
    fn a_corrected_lead_takes_the_win_rate_along() {
        let mut standing = standing(0.16, -10.0);
        assert!((standing.black_win_rate - 0.84).abs() < 0.015, "{standing:?}");
        standing.set_lead(-10.0);
        assert!((standing.black_win_rate - 0.16).abs() < 0.015, "{standing:?}");
        standing.set_lead(-1e4);
        assert_eq!(standing.black_win_rate, 0.0);
    }

    #[test]
    fn the_lead_and_the_win_rate_name_the_same_winner() {
        for (win_rate, lead) in [(0.66, -7.1), (0.0, 3.0), (1.0, 0.0), (0.5, 2.0), (1.0, 40.0)] {
            let mut standing = standing(win_rate, lead);
            for lead in [standing.black_lead, -20.0, -0.1, 0.0, 0.1, 20.0] {
                standing.set_lead(lead);
                assert_eq!(standing.black_win_rate.partial_cmp(&0.5), lead.partial_cmp(&0.0));
            }
        }
    }
}
