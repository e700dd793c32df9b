//! The time of the person's move, and what a clock shows.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use tengen_game::{Clock, TimeControl};
use web_time::Instant;

/// What a clock shows at one moment. All times are in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ClockReading {
    MainTime {
        seconds: f64,
    },
    /// Main time, after which come so many periods of byo-yomi.
    BeforeByoYomi {
        seconds: f64,
        periods: u32,
        period: f64,
    },
    /// What is left of the present period, and the number of periods with this one.
    ByoYomi {
        seconds: f64,
        periods: u32,
    },
    /// What is left of the present period, and the stones that are due in it.
    Canadian {
        seconds: f64,
        stones: u32,
    },
}

impl ClockReading {
    /// The time that it shows.
    pub fn seconds(self) -> f64 {
        match self {
            Self::MainTime { seconds }
            | Self::BeforeByoYomi { seconds, .. }
            | Self::ByoYomi { seconds, .. }
            | Self::Canadian { seconds, .. } => seconds,
        }
    }

    /// The reading of `clock` when the present move has taken `running`.
    pub(super) fn of(clock: Clock, running: Duration) -> Self {
        let (main, count) = (clock.main_left().saturating_sub(running), clock.overtime_count());
        let left = clock.time_to_flag().unwrap_or_default().saturating_sub(running);
        match clock.control() {
            TimeControl::ByoYomi { period, .. } if main.is_zero() => {
                let spare = (left.div_duration_f64(period).ceil() as u32).saturating_sub(1);
                let seconds = left.saturating_sub(period.saturating_mul(spare)).as_secs_f64();
                Self::ByoYomi { seconds, periods: spare + 1 }
            }
            TimeControl::ByoYomi { period, .. } => Self::BeforeByoYomi {
                seconds: main.as_secs_f64(),
                periods: count,
                period: period.as_secs_f64(),
            },
            TimeControl::Canadian { .. } if main.is_zero() => {
                Self::Canadian { seconds: left.as_secs_f64(), stones: count }
            }
            _ => Self::MainTime { seconds: main.as_secs_f64() },
        }
    }
}

/// Measures the person's present move.
pub(super) struct Stopwatch {
    now: Box<dyn Fn() -> Instant + Send>,
    began: Option<Instant>,
    /// The time that the move had taken before then.
    earlier: Duration,
}

impl Stopwatch {
    pub fn new(now: impl Fn() -> Instant + Send + 'static) -> Self {
        Self { now: Box::new(now), began: None, earlier: Duration::ZERO }
    }

    /// Starts it, unless it is running already.
    pub fn run(&mut self) {
        self.began.get_or_insert_with(&self.now);
    }

    /// Stops it and sets it to zero.
    pub fn reset(&mut self) {
        self.stop_at(Duration::ZERO);
    }

    pub fn stop_at(&mut self, elapsed: Duration) {
        (self.began, self.earlier) = (None, elapsed);
    }

    pub fn elapsed(&self) -> Duration {
        let running = self.began.map(|began| (self.now)().saturating_duration_since(began));
        self.earlier.saturating_add(running.unwrap_or_default())
    }
}

#[cfg(test)]
mod tests {
    use super::ClockReading::{BeforeByoYomi, ByoYomi};
    use super::*;

    #[test]
    fn a_running_clock_goes_through_its_periods() {
        let seconds = Duration::from_secs;
        let clock =
            Clock::new(TimeControl::ByoYomi { main: seconds(90), period: seconds(30), periods: 3 });
        assert_eq!(
            [0, 90, 100, 125, 179].map(|running| ClockReading::of(clock, seconds(running))),
            [
                BeforeByoYomi { seconds: 90.0, periods: 3, period: 30.0 },
                ByoYomi { seconds: 30.0, periods: 3 },
                ByoYomi { seconds: 20.0, periods: 3 },
                ByoYomi { seconds: 25.0, periods: 2 },
                ByoYomi { seconds: 1.0, periods: 1 },
            ]
        );
    }
}
