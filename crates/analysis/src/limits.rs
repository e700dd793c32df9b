//! How a position is searched, and whose view the answer takes.

use std::time::Duration;

use tengen_board::Color;
use tengen_engine::Settings;
use tengen_parameters::{NO_LIMIT, Parameters, Refusal, Source, View};

/// KataGo's settings, and what holds where they are unset.
#[derive(Clone, Debug, PartialEq)]
pub struct Limits {
    pub usual_visits: u64,
    pub usual_view: View,
    /// A search heeds only the time and the options of these settings.
    pub settings: Settings,
    pub parameters: Parameters,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            usual_visits: 500,
            usual_view: View::Of(Color::Black),
            settings: Settings::default(),
            parameters: Parameters::default(),
        }
    }
}

impl Limits {
    pub(crate) fn set(&mut self, key: &str, value: &str) -> Result<(), Refusal> {
        self.parameters.set(&mut self.settings, Source::Analysis, key, value)
    }

    /// The most playouts for one position. The smaller of KataGo's two limits holds.
    pub fn most_visits(&self) -> u64 {
        let playouts = self.parameters.max_playouts.filter(|&count| count < NO_LIMIT);
        self.parameters.max_visits.into_iter().chain(playouts).min().unwrap_or(self.usual_visits)
    }

    /// The longest search of one position.
    pub(crate) fn time(&self) -> Duration {
        self.settings.move_time.unwrap_or(Duration::MAX)
    }

    pub fn view(&self) -> View {
        self.parameters.view.unwrap_or(self.usual_view)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_smaller_limit_holds() {
        let mut limits = Limits::default();
        for (key, value, visits) in [
            ("maxPlayouts", "1125899906842624", 500),
            ("maxPlayouts", "900", 900),
            ("maxVisits", "5", 5),
            ("maxPlayouts", "1125899906842624", 5),
            ("maxVisits", "", 500),
        ] {
            limits.set(key, value).unwrap();
            assert_eq!(limits.most_visits(), visits, "{key} {value}");
        }
    }
}
