//! The few of KataGo's settings that mean something here.

use std::time::Duration;

use tengen_board::Color;

/// How long a position is searched, and whose view the answer takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The playouts for one position.
    pub visits: u64,
    /// The longest search of one position.
    pub time: Duration,
    /// `None` for the side to move.
    pub view: Option<Color>,
}

impl Default for Limits {
    fn default() -> Self {
        Self { visits: 500, time: Duration::MAX, view: Some(Color::Black) }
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
        match key {
            "maxVisits" | "maxPlayouts" => {
                let visits = number.filter(|&visits| visits >= 1.0);
                self.visits = visits.ok_or_else(|| expected("at least 1"))? as u64;
            }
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
            _ => {}
        }
        Ok(())
    }

    /// Applies the lines of one of KataGo's configuration files, which read `key = value`.
    ///
    /// # Errors
    /// As [`set`](Self::set).
    pub fn configure(&mut self, text: &str) -> Result<(), String> {
        let lines = text.trim_start_matches('\u{feff}').lines();
        let mut pairs = lines.filter_map(|line| line.split('#').next()?.split_once('='));
        pairs.try_for_each(|(key, value)| self.set(key.trim(), value.trim().trim_matches('"')))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_configuration_file_sets_what_applies_and_names_a_bad_value() {
        let mut limits = Limits::default();
        let text = "\u{feff}maxVisits = 40 # few\r\n# maxTime = 1\nnnMaxBatchSize = 96\n\
                    reportAnalysisWinratesAs=SIDETOMOVE";
        limits.configure(text).unwrap();
        assert_eq!(limits, Limits { visits: 40, time: Duration::MAX, view: None });
        assert_eq!(
            limits.configure("maxTime = -1").unwrap_err(),
            "maxTime must be a number of seconds, not -1"
        );
    }
}
