//! A match's clock as the command line spells it, and as GTP announces it.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use tengen_game::TimeControl;

use crate::Error;

/// The time that each side gets, in whole seconds since GTP has no others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeLimit {
    main: u32,
    overtime: Overtime,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Overtime {
    /// `600`
    None,
    /// `600+5`
    Fischer { increment: u32 },
    /// `600+3x30`
    ByoYomi { periods: u32, period: u32 },
    /// `600+25/300`
    Canadian { stones: u32, period: u32 },
}

impl TimeLimit {
    /// The clock that it stands for.
    pub fn control(self) -> TimeControl {
        let seconds = |n: u32| Duration::from_secs(n.into());
        let main = seconds(self.main);
        match self.overtime {
            Overtime::None => TimeControl::Absolute { main },
            Overtime::Fischer { increment } => {
                let increment = seconds(increment);
                TimeControl::Fischer { main, increment, cap: None, move_limit: None }
            }
            Overtime::ByoYomi { periods, period } => {
                TimeControl::ByoYomi { main, period: seconds(period), periods }
            }
            Overtime::Canadian { stones, period } => {
                TimeControl::Canadian { main, period: seconds(period), stones }
            }
        }
    }

    /// The extension that describes this clock, where standard GTP cannot.
    pub(crate) fn extension(self) -> Option<(&'static str, String)> {
        let main = self.main;
        match self.overtime {
            Overtime::Fischer { increment } => {
                Some(("kata-time_settings", format!("fischer {main} {increment}")))
            }
            Overtime::ByoYomi { periods, period } => {
                Some(("kgs-time_settings", format!("byoyomi {main} {period} {periods}")))
            }
            Overtime::None | Overtime::Canadian { .. } => None,
        }
    }

    /// The arguments of `time_settings`. An engine that keeps to them keeps to the real clock.
    pub(crate) fn standard(self) -> String {
        let main = self.main;
        match self.overtime {
            Overtime::None => format!("{main} 0 0"),
            Overtime::Fischer { increment } => {
                format!("{} {} 1", main.saturating_sub(increment), increment.min(main))
            }
            Overtime::ByoYomi { period, .. } => format!("{main} {period} 1"),
            Overtime::Canadian { stones, period } => format!("{main} {period} {stones}"),
        }
    }

    /// Restates the real clock's time left for an engine that was told [`Self::standard`].
    pub(crate) fn standard_left(self, (seconds, count): (u64, u32)) -> (u64, u32) {
        match self.overtime {
            Overtime::Fischer { increment } => match seconds.saturating_sub(increment.into()) {
                0 => (seconds, 1),
                main => (main, 0),
            },
            Overtime::ByoYomi { .. } => (seconds, count.min(1)),
            Overtime::None | Overtime::Canadian { .. } => (seconds, count),
        }
    }

    fn parse(text: &str) -> Option<Self> {
        let positive = |word: &str| word.parse().ok().filter(|&n: &u32| n > 0);
        let Some((main, rest)) = text.split_once('+') else {
            return Some(Self { main: positive(text)?, overtime: Overtime::None });
        };
        let overtime = if let Some((periods, period)) = rest.split_once('x') {
            Overtime::ByoYomi { periods: positive(periods)?, period: positive(period)? }
        } else if let Some((stones, period)) = rest.split_once('/') {
            Overtime::Canadian { stones: positive(stones)?, period: positive(period)? }
        } else {
            // The increment comes after a move, so the first one needs main time.
            positive(main)?;
            Overtime::Fischer { increment: positive(rest)? }
        };
        Some(Self { main: main.parse().ok()?, overtime })
    }
}

impl FromStr for TimeLimit {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text).ok_or_else(|| {
            let forms = "60 (absolute), 60+2 (Fischer), 60+3x10 (byo-yomi) or 60+25/120 (Canadian)";
            Error::Settings(format!("expected whole seconds, such as {forms}"))
        })
    }
}

impl fmt::Display for TimeLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.main)?;
        match self.overtime {
            Overtime::None => Ok(()),
            Overtime::Fischer { increment } => write!(f, "+{increment}"),
            Overtime::ByoYomi { periods, period } => write!(f, "+{periods}x{period}"),
            Overtime::Canadian { stones, period } => write!(f, "+{stones}/{period}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_clock_has_a_standard_form() {
        for (text, standard) in [
            ("60", "60 0 0"),
            ("60+2", "58 2 1"),
            ("1+5", "0 1 1"),
            ("0+3x10", "0 10 1"),
            ("60+25/120", "60 120 25"),
        ] {
            let limit: TimeLimit = text.parse().unwrap();
            assert_eq!((limit.to_string().as_str(), limit.standard().as_str()), (text, standard));
        }
    }

    #[test]
    fn periods_are_not_passed_off_as_stones() {
        assert_eq!("0+3x10".parse::<TimeLimit>().unwrap().standard_left((10, 3)), (10, 1));
    }

    #[test]
    fn clocks_that_allow_no_move_are_refused() {
        for text in ["", "0", "-5", "1.5", "0+5", "60+", "60+0x5", "60+5/0", "1m"] {
            assert!(text.parse::<TimeLimit>().is_err(), "{text}");
        }
    }
}
