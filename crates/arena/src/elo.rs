//! Wins and losses as a difference in strength.

use serde::Serialize;

/// The normal quantile of a two-sided 95% interval.
const Z: f64 = 1.959_964;

/// Games from one side's view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Wdl {
    /// Games won.
    pub wins: u32,
    /// Games lost.
    pub losses: u32,
    /// Games drawn, which count half.
    pub draws: u32,
}

/// A measured value and its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Interval {
    /// The value that was measured.
    pub value: f64,
    /// The lower end of the interval.
    pub low: f64,
    /// The upper end of the interval.
    pub high: f64,
}

impl Wdl {
    /// Adds a game that was won (`Some(true)`), lost or drawn (`None`).
    pub(crate) fn add(&mut self, won: Option<bool>) {
        match won {
            Some(true) => self.wins += 1,
            Some(false) => self.losses += 1,
            None => self.draws += 1,
        }
    }

    /// How many games were played.
    pub fn games(self) -> u32 {
        self.wins + self.losses + self.draws
    }

    pub(crate) fn points(self) -> f64 {
        f64::from(self.wins) + f64::from(self.draws) / 2.0
    }

    /// The share of the points, with Wilson's interval, which stays honest for a few games and
    /// for a clean sweep. Each game is worth `efficiency` independent ones. `None` before the first game.
    pub(crate) fn score(self, efficiency: f64) -> Option<Interval> {
        if self.games() == 0 {
            return None;
        }
        let value = self.points() / f64::from(self.games());
        let n = efficiency * f64::from(self.games());
        let centre = (n * value + Z * Z / 2.0) / (n + Z * Z);
        let reach = Z * (n * value * (1.0 - value) + Z * Z / 4.0).sqrt() / (n + Z * Z);
        // Rounding must not give a clean sweep a finite bound.
        let low = if value == 0.0 { 0.0 } else { centre - reach };
        let high = if value == 1.0 { 1.0 } else { centre + reach };
        Some(Interval { value, low, high })
    }

    /// The difference in Elo. A clean sweep is infinite, and only one end of its interval is not.
    pub(crate) fn elo(self, efficiency: f64) -> Option<Interval> {
        let elo = |score: f64| 400.0 * (score / (1.0 - score)).log10();
        self.score(efficiency).map(|s| Interval {
            value: elo(s.value),
            low: elo(s.low),
            high: elo(s.high),
        })
    }
}

/// The share of the points that a player who is `elo` stronger expects.
pub(crate) fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seventy_of_a_hundred() {
        let tally = Wdl { wins: 70, losses: 30, draws: 0 };
        let (score, elo) = (tally.score(1.0).unwrap(), tally.elo(1.0).unwrap());
        assert!((score.low - 0.6042).abs() < 1e-4 && (score.high - 0.7811).abs() < 1e-4);
        assert_eq!([elo.low, elo.value, elo.high].map(f64::round), [73.0, 147.0, 221.0]);
        assert!((expected_score(elo.value) - 0.7).abs() < 1e-12);
    }

    #[test]
    fn a_draw_counts_half() {
        assert_eq!(Wdl { wins: 1, losses: 0, draws: 1 }.score(1.0).unwrap().value, 0.75);
    }

    #[test]
    fn a_clean_sweep_has_one_finite_bound() {
        let elo = Wdl { wins: 10, losses: 0, draws: 0 }.elo(1.0).unwrap();
        assert_eq!((elo.low.round(), elo.high), (166.0, f64::INFINITY));
        let elo = Wdl { wins: 0, losses: 10, draws: 0 }.elo(1.0).unwrap();
        assert_eq!((elo.low, elo.high.round()), (f64::NEG_INFINITY, -166.0));
        assert_eq!(Wdl::default().elo(1.0), None);
    }
}
