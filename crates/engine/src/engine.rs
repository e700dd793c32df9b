//! The engine's state: the game, the clocks and the settings.

use std::time::{Duration, Instant};

use tengen_board::{ByColor, Color, Size};
use tengen_game::{Clock, Game, Outcome, TimeControl};

use crate::ending::Ending;
use crate::judge::Judge;
use crate::record::Moment;
use crate::searcher::Searcher;
use crate::shelf::Pick;
use crate::slant::Assumption;
use crate::{Error, Settings, Verdict};

/// A player and referee of one game at a time.
pub struct Engine {
    pub(crate) game: Game,
    pub(crate) settings: Settings,
    /// The time control, which is `None` until somebody states one.
    time_control: Option<TimeControl>,
    pub(crate) clocks: ByColor<Clock>,
    pub(crate) searcher: Searcher,
    pub(crate) judge: Judge,
    pub(crate) ending: Ending,
    pub(crate) assumption: Assumption,
    pub(crate) pick: Pick,
    /// How long recent moves took beyond their searches' time, by judging or on a busy machine.
    pub(crate) overrun: Duration,
    /// Where and when our last move left the opponent to think.
    pub(crate) wait: Option<(Moment, Instant)>,
    /// A result that the board does not show, and where it came about.
    pub(crate) result: Option<(Moment, Outcome)>,
    /// The players' names and the like, from a loaded record.
    pub(crate) info: Vec<(String, String)>,
}

impl Engine {
    /// An engine for `game`, without a clock.
    ///
    /// # Errors
    /// If a setting is out of range, or the threads cannot be started.
    pub fn new(game: Game, settings: Settings) -> Result<Self, Error> {
        settings.check()?;
        Ok(Self {
            searcher: Searcher::new(&settings)?,
            judge: Judge::new(settings.network.clone()),
            game,
            settings,
            time_control: None,
            clocks: ByColor::default(),
            ending: Ending::default(),
            assumption: Assumption::default(),
            pick: Pick::default(),
            overrun: Duration::ZERO,
            wait: None,
            result: None,
            info: Vec::new(),
        })
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The game, to play in, undo or change in any way. The next search keeps what still holds.
    pub fn game_mut(&mut self) -> &mut Game {
        &mut self.game
    }

    /// Empties the board and restarts the clocks. Rules, komi and time control stay.
    pub fn new_game(&mut self, size: Size) {
        self.game.restart(size);
        self.restart();
    }

    /// The settings in force.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Changes the settings, from the next search on.
    ///
    /// # Errors
    /// If a setting is out of range, or the threads cannot be started.
    pub fn configure(&mut self, settings: Settings) -> Result<(), Error> {
        settings.check()?;
        self.searcher.configure(&settings)?;
        if settings.network != self.settings.network {
            self.judge = Judge::new(settings.network.clone());
        }
        self.settings = settings;
        Ok(())
    }

    /// Restarts both clocks under `control`. The engine charges them for its own moves.
    pub fn set_time_control(&mut self, control: TimeControl) {
        self.time_control = Some(control);
        self.restart_clocks();
    }

    /// A player's clock, as far as the engine knows it.
    pub fn clock(&self, color: Color) -> Clock {
        self.clocks[color]
    }

    /// Corrects a clock as [`Clock::set_time_left`] does. If no time control was ever stated,
    /// the simplest one that fits is assumed.
    pub fn set_time_left(&mut self, color: Color, time: Duration, count: u32) {
        let clock = &mut self.clocks[color];
        if self.time_control.is_none() {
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

    /// The dead stones and the score. Asking again about the same position gives the same answer.
    pub fn verdict(&mut self) -> Verdict {
        self.judge.verdict(&self.game, self.searcher.pool())
    }

    /// Empties the cache of a network's evaluations, which the engine and its studies share.
    pub fn clear_cache(&self) {
        self.searcher.clear_cache();
    }

    /// Drops the search tree and that cache.
    pub fn forget(&mut self) {
        self.searcher.forget();
    }

    pub(crate) fn restart(&mut self) {
        self.restart_clocks();
        self.ending = Ending::default();
        self.assumption = Assumption::default();
        self.wait = None;
        self.result = None;
        self.info.clear();
        self.forget();
    }

    fn restart_clocks(&mut self) {
        let clock = Clock::new(self.time_control.unwrap_or_default());
        self.clocks = ByColor { black: clock, white: clock };
        self.pick.decided_for = None;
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
        let settings = Settings { threads: 1, ..Settings::default() };
        let mut engine = Engine::new(Game::new(Size::STANDARD), settings).unwrap();
        if let Some(control) = control {
            engine.set_time_control(control);
        }
        engine.set_time_left(Color::Black, Duration::from_millis(millis), count);
        engine.clock(Color::Black).time_to_flag().map(|time| time.as_millis())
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
