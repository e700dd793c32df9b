//! Both players' clocks, as far as a referee has told of them.

use std::time::Duration;

use tengen_board::{ByColor, Color};
use tengen_game::{Clock, TimeControl};

#[derive(Default)]
pub(crate) struct Clocks {
    /// `None` until somebody states one.
    control: Option<TimeControl>,
    pub of: ByColor<Clock>,
}

impl Clocks {
    pub fn set_control(&mut self, control: TimeControl) {
        self.control = Some(control);
        self.restart();
    }

    pub fn restart(&mut self) {
        let clock = Clock::new(self.control.unwrap_or_default());
        self.of = ByColor { black: clock, white: clock };
    }

    /// If no time control was ever stated, the simplest one that fits is assumed.
    pub fn set_time_left(&mut self, color: Color, time: Duration, count: u32) {
        let clock = &mut self.of[color];
        if self.control.is_none() {
            match (clock.control(), count) {
                (TimeControl::Unlimited, 0) => {
                    *clock = Clock::new(TimeControl::Absolute { main: time });
                }
                (TimeControl::Unlimited | TimeControl::Absolute { .. }, stones @ 1..) => {
                    let main = Duration::ZERO;
                    *clock = Clock::new(TimeControl::Canadian { main, period: time, stones });
                }
                _ => {}
            }
        }
        clock.set_time_left(unrounded(clock.control(), time, count), count);
    }
}

/// Referees round down to whole seconds, which makes a fresh period of 0.5 s look like none.
fn unrounded(control: TimeControl, time: Duration, count: u32) -> Duration {
    let fresh = match control {
        TimeControl::ByoYomi { period, .. } if count > 0 => period,
        TimeControl::Canadian { period, stones, .. } if count == stones => period,
        _ => return time,
    };
    if time == Duration::from_secs(fresh.as_secs()) { fresh } else { time }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn when_told(control: Option<TimeControl>, millis: u64, count: u32) -> Option<u128> {
        let mut clocks = Clocks::default();
        if let Some(control) = control {
            clocks.set_control(control);
        }
        clocks.set_time_left(Color::Black, Duration::from_millis(millis), count);
        clocks.of.black.time_to_flag().map(|time| time.as_millis())
    }

    #[test]
    fn a_fresh_period_is_not_shortened_by_rounding() {
        let (main, period) = (Duration::ZERO, Duration::from_millis(1500));
        let byo_yomi = Some(TimeControl::ByoYomi { main, period, periods: 1 });
        assert_eq!(when_told(byo_yomi, 1000, 1), Some(1500));
        assert_eq!(when_told(byo_yomi, 0, 1), Some(0));
        let canadian = Some(TimeControl::Canadian { main, period, stones: 5 });
        assert_eq!(when_told(canadian, 1000, 5), Some(1500));
        assert_eq!(when_told(canadian, 1000, 4), Some(1000));
    }

    #[test]
    fn time_left_starts_a_clock_unless_none_was_asked_for() {
        assert_eq!(when_told(None, 9000, 0), Some(9000));
        assert_eq!(when_told(None, 9000, 3), Some(9000));
        assert_eq!(when_told(Some(TimeControl::Unlimited), 0, 0), None);
    }
}
