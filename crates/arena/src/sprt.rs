//! The generalised sequential probability ratio test: stop as soon as the games have answered.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use crate::elo::expected_score;
use crate::trials::{Trials, trials};
use crate::{Error, Results};

/// ln 19, for a 5% risk of either wrong decision.
const BOUND: f64 = 2.944_438_979_166_44;

/// A test of whether the first engine leads the second by `low` Elo (H0) or by `high` (H1).
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Sprt {
    low: f64,
    high: f64,
}

/// The hypothesis that a test accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Hypothesis {
    /// The lower one.
    H0,
    /// The higher one.
    H1,
}

/// Where a test stands, or where it stood when it decided.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct SprtState {
    /// The hypotheses.
    pub test: Sprt,
    /// The games that it has weighed.
    pub games: u32,
    /// Their log-likelihood ratio.
    pub llr: f64,
    /// `None` while more games are needed.
    pub decision: Option<Hypothesis>,
}

impl Sprt {
    /// Weighs the first engine against the second. An opening counts once both its games are in.
    pub(crate) fn weigh(self, results: &Results) -> SprtState {
        let in_pairs = !results.settings.fixed_colors;
        self.follow(trials(&results.records, [0, 1], in_pairs), 1 + u32::from(in_pairs))
    }

    /// Weighs trials of `games_each` games, each scored in quarters from 0 to 4. The first crossing
    /// of a bound is final.
    pub fn follow(self, trials: impl Iterator<Item = usize>, games_each: u32) -> SprtState {
        let mut state = SprtState { test: self, games: 0, llr: 0.0, decision: None };
        let mut tally = Trials::default();
        for quarters in trials {
            tally.add(quarters);
            (state.games, state.llr) = (games_each * tally.count(), self.llr(tally));
            if state.llr.abs() >= BOUND {
                state.decision =
                    Some(if state.llr > 0.0 { Hypothesis::H1 } else { Hypothesis::H0 });
                break;
            }
        }
        state
    }

    fn llr(self, tally: Trials) -> f64 {
        tally.log_likelihood(expected_score(self.high))
            - tally.log_likelihood(expected_score(self.low))
    }
}

impl FromStr for Sprt {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let elo = |word: &str| word.trim().parse().ok().filter(|elo: &f64| elo.abs() <= 1000.0);
        text.split_once(',')
            .and_then(|(low, high)| Some(Self { low: elo(low)?, high: elo(high)? }))
            .filter(|test| test.low < test.high)
            .ok_or_else(|| {
                Error::Settings("expected two rising Elo values within ±1000, such as 0,50".into())
            })
    }
}

impl fmt::Display for SprtState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { test: Sprt { low, high }, games, llr, decision } = self;
        write!(f, "SPRT [{low}, {high}]: LLR {llr:+.2} of ±{BOUND:.2} after {games} games, ")?;
        match decision {
            Some(Hypothesis::H1) => write!(f, "H1 accepted ({high} Elo rather than {low})"),
            Some(Hypothesis::H0) => write!(f, "H0 accepted ({low} Elo rather than {high})"),
            None => write!(f, "undecided"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn with_only_wins_and_losses_the_ratio_is_walds() {
        // 60 ln(0.57146 / 0.5) + 40 ln(0.42854 / 0.5)
        let llr = "0,50".parse::<Sprt>().unwrap().llr(Trials([40, 0, 0, 0, 60]));
        assert!((llr - 1.846).abs() < 0.002, "{llr}");
    }

    #[test]
    fn it_errs_one_time_in_twenty_when_openings_favour_a_colour() {
        let (test, mut state) = ("0,100".parse::<Sprt>().unwrap(), 1_u64);
        let mut wins = |chance: f64| {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            usize::from((state >> 11) as f64 / 2_f64.powi(53) < chance)
        };
        for (elo, wrong) in [(0.0, Hypothesis::H1), (100.0, Hypothesis::H0)] {
            let mut pair =
                || 2 * (wins(expected_score(elo) + 0.3) + wins(expected_score(elo) - 0.3));
            let errors = (0..1000).filter(|_| {
                test.follow(std::iter::repeat_with(&mut pair), 2).decision == Some(wrong)
            });
            assert!((15..=65).contains(&errors.count()));
        }
    }

    #[test]
    fn bad_bounds_are_refused() {
        for text in ["", "5", "5,5", "9,0", "0,nan", "0,inf", "a,b"] {
            assert!(text.parse::<Sprt>().is_err(), "{text}");
        }
    }
}
