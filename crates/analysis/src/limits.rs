//! The few of KataGo's settings that mean something here.

use std::time::Duration;

use tengen_board::Color;
use tengen_engine::Slant;

/// What KataGo's clients write for none.
const NO_LIMIT: u64 = 1 << 50;

/// How a position is searched, and whose view the answer takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The playouts for one position, unless one of the next two is set.
    pub usual_visits: u64,
    /// `maxVisits`.
    pub visits: Option<u64>,
    /// `maxPlayouts`.
    pub playouts: Option<u64>,
    /// The longest search of one position.
    pub time: Duration,
    /// `None` for the side to move.
    pub view: Option<Color>,
    /// `playoutDoublingAdvantage`, `wideRootNoise` and `humanSLProfile`.
    pub slant: Slant,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            usual_visits: 500,
            visits: None,
            playouts: None,
            time: Duration::MAX,
            view: Some(Color::Black),
            slant: Slant::default(),
        }
    }
}

impl Limits {
    /// Applies one of KataGo's settings. Those that mean nothing to Tengen are ignored.
    ///
    /// # Errors
    /// What was expected, if the value does not fit.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        let expected = |what: &str| format!("{key} must be {what}, not {value}");
        let number = value.parse::<f64>().ok();
        let count =
            || number.filter(|&n| n >= 1.0).map(|n| n as u64).ok_or_else(|| expected("at least 1"));
        match key {
            "maxVisits" => self.visits = Some(count()?),
            "maxPlayouts" => self.playouts = Some(count()?).filter(|&count| count < NO_LIMIT),
            "maxTime" => {
                let seconds = number.filter(|&seconds| seconds >= 0.0);
                let seconds = seconds.ok_or_else(|| expected("a number of seconds"))?;
                self.time = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
            }
            "reportAnalysisWinratesAs" if value.eq_ignore_ascii_case("SIDETOMOVE") => {
                self.view = None;
            }
            "reportAnalysisWinratesAs" => {
                let color = value.parse().map_err(|_| expected("BLACK, WHITE or SIDETOMOVE"));
                self.view = Some(color?);
            }
            _ => self.slant.set(key, value)?,
        }
        Ok(())
    }

    /// The most playouts for one position. The smaller of KataGo's two limits holds.
    pub fn most_visits(&self) -> u64 {
        self.visits.into_iter().chain(self.playouts).min().unwrap_or(self.usual_visits)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_smaller_limit_holds_and_a_bad_value_is_named() {
        let mut limits = Limits::default();
        for (key, value, visits) in [
            ("maxPlayouts", "1125899906842624", 500),
            ("maxPlayouts", "900", 900),
            ("maxVisits", "5", 5),
            ("maxPlayouts", "1125899906842624", 5),
            ("nnMaxBatchSize", "1", 5),
        ] {
            limits.set(key, value).unwrap();
            assert_eq!(limits.most_visits(), visits, "{key} {value}");
        }
        assert_eq!(
            limits.set("maxTime", "-1").unwrap_err(),
            "maxTime must be a number of seconds, not -1"
        );
    }
}
