//! Wald's sequential probability ratio test: stop as soon as the games have answered.

use std::collections::HashMap;
use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use crate::elo::{Wdl, expected_score};
use crate::{Error, Record};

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
pub enum Decision {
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
    pub decision: Option<Decision>,
}

impl Sprt {
    /// Weighs the games in the order they ended. An opening counts once both its games are in,
    /// so that neither colour is favoured, and the first crossing of a bound is final.
    pub(crate) fn weigh(self, records: &[Record]) -> SprtState {
        let mut state = SprtState { test: self, games: 0, llr: 0.0, decision: None };
        let mut tally = Wdl::default();
        let mut waiting = HashMap::new();
        for record in records.iter().filter(|record| !record.is_void()) {
            let Some(twin) = waiting.insert(record.number.div_ceil(2), record) else { continue };
            tally.add(twin.won_by(0));
            tally.add(record.won_by(0));
            (state.games, state.llr) = (tally.games(), self.llr(tally));
            if state.llr.abs() >= BOUND {
                state.decision = Some(if state.llr > 0.0 { Decision::H1 } else { Decision::H0 });
                break;
            }
        }
        state
    }

    /// A draw is half a win and half a loss, which errs on the side of playing on.
    fn llr(self, tally: Wdl) -> f64 {
        let (p0, p1) = (expected_score(self.low), expected_score(self.high));
        let (won, lost) = (tally.points(), f64::from(tally.games()) - tally.points());
        won * (p1 / p0).ln() + lost * ((1.0 - p1) / (1.0 - p0)).ln()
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
            Some(Decision::H1) => write!(f, "H1 accepted ({high} Elo rather than {low})"),
            Some(Decision::H0) => write!(f, "H0 accepted ({low} Elo rather than {high})"),
            None => write!(f, "undecided"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ratio_is_walds() {
        // 60 ln(0.57146 / 0.5) + 40 ln(0.42854 / 0.5)
        let llr = "0,50".parse::<Sprt>().unwrap().llr(Wdl { wins: 60, losses: 40, draws: 0 });
        assert!((llr - 1.846).abs() < 0.002, "{llr}");
    }

    #[test]
    fn bad_bounds_are_refused() {
        for text in ["", "5", "5,5", "9,0", "0,nan", "0,inf", "a,b"] {
            assert!(text.parse::<Sprt>().is_err(), "{text}");
        }
    }
}
