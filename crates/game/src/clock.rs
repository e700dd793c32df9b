//! A player's clock, as pure state: it never looks at the real time.

use std::time::Duration;

/// How much time a player gets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TimeControl {
    /// No limit.
    #[default]
    Unlimited,
    /// Sudden death.
    Absolute {
        /// The time for the whole game.
        main: Duration,
    },
    /// Main time, then a number of stones in every period.
    Canadian {
        /// The time before overtime.
        main: Duration,
        /// The length of a period.
        period: Duration,
        /// The stones due in each period.
        stones: u32,
    },
    /// Main time, then periods that are only lost by using them up.
    ByoYomi {
        /// The time before overtime.
        main: Duration,
        /// The length of a period.
        period: Duration,
        /// The number of periods.
        periods: u32,
    },
    /// A bank that grows after every move.
    Fischer {
        /// The bank at the start.
        main: Duration,
        /// What is added after each move.
        increment: Duration,
        /// The most that the bank can hold.
        cap: Option<Duration>,
        /// The most that one move may take.
        move_limit: Option<Duration>,
    },
}

impl TimeControl {
    /// The control that GTP's `time_settings` means by these numbers.
    pub fn from_gtp(main: Duration, period: Duration, stones: u32) -> Self {
        match (period.is_zero(), stones) {
            (true, _) if main.is_zero() => Self::Unlimited,
            (true, _) => Self::Absolute { main },
            (false, 0) => Self::Unlimited,
            (false, _) => Self::Canadian { main, period, stones },
        }
    }

    /// The time at the start, before any overtime.
    pub fn main_time(&self) -> Duration {
        match *self {
            Self::Unlimited => Duration::ZERO,
            Self::Absolute { main }
            | Self::Canadian { main, .. }
            | Self::ByoYomi { main, .. }
            | Self::Fischer { main, .. } => main,
        }
    }

    /// The length of a period with its stones or the number of periods, if there is overtime.
    fn overtime(&self) -> Option<(Duration, u32)> {
        match *self {
            Self::Canadian { period, stones: count, .. }
            | Self::ByoYomi { period, periods: count, .. } => {
                (count > 0 && !period.is_zero()).then_some((period, count))
            }
            _ => None,
        }
    }
}

/// One player's clock.
///
/// ```
/// use std::time::Duration;
/// use tengen_game::{Clock, TimeControl};
///
/// let seconds = Duration::from_secs;
/// let control = TimeControl::ByoYomi { main: seconds(60), period: seconds(30), periods: 3 };
/// let mut clock = Clock::new(control);
/// clock.charge(seconds(100));
/// assert_eq!(clock.time_left(), (seconds(30), 2));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    control: TimeControl,
    main: Duration,
    period: Duration,
    /// Stones still due in this period, or periods left.
    count: u32,
    flag_fell: bool,
}

impl Clock {
    /// A clock at the start of a game.
    pub fn new(control: TimeControl) -> Self {
        let (period, count) = control.overtime().unwrap_or_default();
        Self { control, main: control.main_time(), period, count, flag_fell: false }
    }

    /// The time control that it follows.
    pub fn control(&self) -> TimeControl {
        self.control
    }

    /// The main time left, or the bank of a Fischer clock.
    pub fn main_left(&self) -> Duration {
        self.main
    }

    /// The time left in the present period; a whole period before overtime.
    pub fn period_left(&self) -> Duration {
        self.period
    }

    /// The stones still due in this period (Canadian), or the periods left (byo-yomi).
    pub fn overtime_count(&self) -> u32 {
        self.count
    }

    /// Whether the main time is used up and periods are running.
    pub fn in_overtime(&self) -> bool {
        self.main.is_zero() && self.control.overtime().is_some()
    }

    /// Whether a move took more time than there was. The clock keeps running all the same,
    /// since only the referee's clock ends a game.
    pub fn flag_fell(&self) -> bool {
        self.flag_fell
    }

    /// The longest that the next move can take without losing on time. `None` without a limit.
    pub fn time_to_flag(&self) -> Option<Duration> {
        let overtime = match self.control {
            TimeControl::Unlimited => return None,
            TimeControl::Fischer { move_limit: Some(limit), .. } => {
                return Some(self.main.min(limit));
            }
            TimeControl::ByoYomi { period, .. } => {
                period.saturating_mul(self.count.saturating_sub(1)).saturating_add(self.period)
            }
            _ => self.period,
        };
        Some(self.main.saturating_add(overtime))
    }

    /// Charges the clock for one move that took `spent`.
    pub fn charge(&mut self, spent: Duration) {
        self.flag_fell |= self.time_to_flag().is_some_and(|limit| spent > limit);
        let over = spent.saturating_sub(self.main);
        self.main = self.main.saturating_sub(spent);

        if let TimeControl::Fischer { increment, cap, .. } = self.control {
            self.main = self.main.saturating_add(increment).min(cap.unwrap_or(Duration::MAX));
        }
        let Some((period, count)) = self.control.overtime() else { return };
        if !self.main.is_zero() {
            return;
        }
        if let TimeControl::ByoYomi { .. } = self.control {
            let lost = over.saturating_sub(self.period).as_nanos().div_ceil(period.as_nanos());
            self.count = self.count.saturating_sub(lost.try_into().unwrap_or(u32::MAX)).max(1);
            self.period = period;
        } else if self.count > 1 {
            (self.period, self.count) = (self.period.saturating_sub(over), self.count - 1);
        } else {
            (self.period, self.count) = (period, count);
        }
    }

    /// The clock as GTP's `time_left` states it: the main time and 0, or in overtime the time
    /// left in the period and the [`overtime_count`](Self::overtime_count).
    pub fn time_left(&self) -> (Duration, u32) {
        if self.in_overtime() { (self.period, self.count) } else { (self.main, 0) }
    }

    /// Sets the clock to what the referee says, in the form of [`time_left`](Self::time_left).
    /// A referee who reports time is still playing, so a fallen flag is raised again.
    pub fn set_time_left(&mut self, time: Duration, count: u32) {
        *self = Self::new(self.control);
        if count > 0 && self.control.overtime().is_some() {
            (self.main, self.period, self.count) = (Duration::ZERO, time, count);
        } else {
            self.main = time;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn s(seconds: u64) -> Duration {
        Duration::from_secs(seconds)
    }

    fn after(control: TimeControl, moves: &[u64]) -> Clock {
        let mut clock = Clock::new(control);
        moves.iter().for_each(|&seconds| clock.charge(s(seconds)));
        clock
    }

    #[test]
    fn sudden_death() {
        let control = TimeControl::from_gtp(s(10), s(0), 0);
        assert!(!after(control, &[4, 6]).flag_fell());
        assert!(after(control, &[4, 7]).flag_fell());
    }

    #[test]
    fn a_period_without_stones_is_no_limit() {
        assert!(!after(TimeControl::from_gtp(s(10), s(5), 0), &[1000]).flag_fell());
        assert_eq!(TimeControl::from_gtp(s(0), s(0), 0), TimeControl::Unlimited);
    }

    #[test]
    fn canadian_periods_renew_after_their_stones() {
        let control = TimeControl::from_gtp(s(10), s(20), 3);
        assert_eq!(after(control, &[4]).time_left(), (s(6), 0));
        assert_eq!(after(control, &[4, 8]).time_left(), (s(18), 2));
        assert_eq!(after(control, &[4, 8, 9, 9]).time_left(), (s(20), 3));
        assert!(after(control, &[4, 8, 9, 10]).flag_fell());
    }

    #[test]
    fn byo_yomi_periods_are_lost_only_when_used_up() {
        let control = TimeControl::ByoYomi { main: s(0), period: s(30), periods: 3 };
        assert_eq!(after(control, &[29, 30]).time_left(), (s(30), 3));
        assert_eq!(after(control, &[61]).time_left(), (s(30), 1));
        assert!(!after(control, &[61, 30]).flag_fell());
        assert!(after(control, &[61, 31]).flag_fell());
    }

    #[test]
    fn fischer_credits_after_the_move_and_up_to_the_cap() {
        let control = TimeControl::Fischer {
            main: s(10),
            increment: s(5),
            cap: Some(s(16)),
            move_limit: None,
        };
        assert_eq!(after(control, &[1, 1]).main_left(), s(16));
        assert!(after(control, &[11]).flag_fell());
    }

    #[test]
    fn the_referee_has_the_last_word() {
        let mut clock = after(TimeControl::from_gtp(s(10), s(20), 3), &[100]);
        clock.set_time_left(s(7), 2);
        assert_eq!((clock.flag_fell(), clock.time_to_flag()), (false, Some(s(7))));
        clock.set_time_left(s(0), 0);
        assert_eq!(clock.time_left(), (s(20), 3));
    }
}
