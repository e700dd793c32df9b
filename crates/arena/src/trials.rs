//! The results of a pairing as independent trials. The two games of an opening are not independent:
//! where it favours one colour they tend to be shared, so together they make one trial.

use std::collections::HashMap;

use serde::Serialize;

use crate::{GameResult, Interval, Wdl};

/// The share of the points that each kind of trial gives.
const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// How many trials gave none of their points, a quarter, half, three quarters and all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Trials(pub [u32; 5]);

/// The trials between two engines in the order they ended, each as the quarters that the first got.
pub(crate) fn trials(
    records: &[GameResult],
    [first, second]: [usize; 2],
    in_pairs: bool,
) -> impl Iterator<Item = usize> {
    let is_theirs = move |game: &&GameResult| {
        let players = [game.black.engine, game.white.engine];
        !game.is_void() && players.contains(&first) && players.contains(&second)
    };
    let mut waiting = HashMap::new();
    records.iter().filter(is_theirs).filter_map(move |game| {
        let halves = game.won_by(first).map_or(1, |won| 2 * usize::from(won));
        let twin = if in_pairs { waiting.insert(game.number.div_ceil(2), halves)? } else { halves };
        Some(halves + twin)
    })
}

impl Trials {
    pub(crate) fn add(&mut self, quarters: usize) {
        self.0[quarters] += 1;
    }

    pub(crate) fn count(self) -> u32 {
        self.0.iter().sum()
    }

    /// The difference in Elo, if each trial is a pair of games.
    pub fn elo(self) -> Option<Interval> {
        let [lost, nearly_lost, split, nearly_won, won] = self.0;
        let (wins, losses) = (2 * won + nearly_won + split, 2 * lost + nearly_lost + split);
        Wdl { wins, losses, draws: nearly_won + nearly_lost }.elo(self.efficiency())
    }

    fn weighted(self) -> impl Iterator<Item = (f64, f64)> + Clone {
        SCORES.into_iter().zip(self.0.map(f64::from))
    }

    /// How many independent games one game is worth, if each trial is a pair of games.
    pub(crate) fn efficiency(self) -> f64 {
        // A few pairs may be alike by chance, so this many more are assumed, which vary as
        // independent games do.
        const ASSUMED_PAIRS: f64 = 4.0;
        let pairs = f64::from(self.count());
        let mean =
            self.weighted().map(|(score, count)| score * count).sum::<f64>() / pairs.max(1.0);
        let squares: f64 =
            self.weighted().map(|(score, count)| count * (score - mean).powi(2)).sum();
        let independent = mean * (1.0 - mean) / 2.0;
        if independent == 0.0 {
            1.0
        } else {
            (pairs + ASSUMED_PAIRS) / (squares / independent + ASSUMED_PAIRS)
        }
    }

    /// Up to a constant, the log-likelihood of the likeliest distribution whose mean is `expected`.
    /// That scales each frequency by `1 / (1 + tilt * (score - expected))`.
    pub(crate) fn log_likelihood(self, expected: f64) -> f64 {
        // A score that has not occurred yet must keep some probability.
        const UNSEEN: f64 = 1e-3;
        let terms = self.weighted().map(|(score, count)| (score - expected, count.max(UNSEEN)));
        let (mut low, mut high) = (-1.0 / (1.0 - expected), 1.0 / expected);
        let mut tilt = 0.0;
        for _ in 0..40 {
            tilt = (low + high) / 2.0;
            let excess: f64 =
                terms.clone().map(|(gap, count)| count * gap / (1.0 + tilt * gap)).sum();
            *(if excess > 0.0 { &mut low } else { &mut high }) = tilt;
        }
        -terms.map(|(gap, count)| count * (tilt * gap).ln_1p()).sum::<f64>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shared_openings_make_a_game_worth_more_and_repeated_ones_less() {
        let efficiency = |counts| Trials(counts).efficiency();
        assert_eq!([[25, 0, 50, 0, 25], [0, 0, 0, 0, 9], [0; 5]].map(efficiency), [1.0; 3]);
        assert_eq!(efficiency([10, 0, 80, 0, 10]), 104.0 / 44.0);
        assert_eq!(efficiency([50, 0, 0, 0, 50]), 104.0 / 204.0);
    }
}
