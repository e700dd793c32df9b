//! How long to think about a move: a pure function of the clock and the board.
//!
//! Every clock is seen as a *bank*, which has to last the game, and an *income*, which this move
//! may use without touching the bank: a period's share, or an increment already credited.

#[cfg(test)]
mod tests;

use std::time::Duration;

use tengen_game::{Clock, Game, TimeControl};
use tengen_runtime::DEFAULT_MOVE_TIME;

use crate::settings::Settings;

/// The longest thought under a clock, which keeps a correspondence clock from being used in full.
const DEFAULT_MOVE_TIME_UNDER_A_CLOCK: Duration = Duration::from_secs(60);

/// The range of the lag that is assumed when none is set, in seconds.
const ASSUMED_LAG: (f64, f64) = (0.07, 0.35);
/// The lag is assumed to be at most this share of the time for a move, or nobody would have chosen
/// the clock.
const LAG_SHARE: f64 = 0.35;
/// The seconds of a bank that are kept for stalls of the machine.
const CUSHION: f64 = 0.7;
/// The share of the income that may be used; the rest is the cushion of a clock without a bank.
const INCOME_SHARE: f64 = 0.9;
/// The share of the reserve for lag that may still go to thought, since a very short search is
/// far better than none.
const RESERVE_SHARE: f64 = 0.04;
/// The share of the bank that judging the end of the game may take on top of a search.
const ENDING_SHARE: f64 = 0.1;
/// The share of the bank, less the reserve for lag, that it may take when nothing else can be played.
const LAST_ENDING_SHARE: f64 = 0.5;
/// How many ordinary shares of the bank an unclear position may take.
const UNCLEAR_FACTOR: f64 = 2.5;

/// How far the game has come.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stage {
    pub area: usize,
    pub empty: usize,
}

impl Stage {
    pub fn of(game: &Game) -> Self {
        Self { area: game.size().area(), empty: game.board().empty_points().len() }
    }

    /// How many of our moves share the bank. That is fewer than are left, since many stop early.
    fn moves_worth_thought(self) -> f64 {
        4.0 + 0.27 * self.empty as f64
    }

    /// How many moves we may have to make against an opponent who plays on to the very end.
    fn moves_at_worst(self) -> f64 {
        0.5 * self.empty as f64 + 0.35 * self.area as f64
    }
}

/// The time for one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Budget {
    /// Stopping before this saves nothing for later, while searching on improves the kept tree.
    pub least: Duration,
    /// The time for a position whose best move is clear.
    pub normal: Duration,
    /// The search ends at this time, however unclear the position.
    pub most: Duration,
    /// Under a clock, when a harmless move is played if judging the end of the game is unfinished.
    pub limit: Option<Duration>,
    /// How long the clock can bear to wait for that judgement if there is no harmless move.
    pub last_limit: Duration,
    /// Whether the lag alone would use the clock up if the game went on and on.
    pub is_running_out: bool,
}

impl Budget {
    /// Ends early enough for a search that takes `margin` to stop.
    pub(crate) fn less(self, margin: Duration) -> Self {
        let most = self.most.saturating_sub(margin);
        Self { least: self.least.min(most), normal: self.normal.min(most), most, ..self }
    }

    /// The budget of the next move, or `None` if time is no limit.
    pub fn new(clock: &Clock, stage: Stage, settings: &Settings) -> Option<Self> {
        let Some(to_flag) = clock.time_to_flag() else {
            let default = (!settings.counts_playouts()).then_some(DEFAULT_MOVE_TIME);
            let time = settings.move_time.or(default)?;
            return Some(Self {
                least: Duration::ZERO,
                normal: time,
                most: time,
                limit: None,
                last_limit: Duration::MAX,
                is_running_out: false,
            });
        };
        let lag = lag(clock.control(), stage.area, settings).as_secs_f64();
        let (bank, income) = bank_and_income(clock);
        let net = INCOME_SHARE * income - lag;
        let reserve = (-net).max(0.0) * stage.moves_at_worst();
        let share = ((bank - reserve) / stage.moves_worth_thought())
            .max(RESERVE_SHARE * bank / stage.moves_at_worst());
        let net = net.max(0.0);

        let cap = settings.move_time.unwrap_or(DEFAULT_MOVE_TIME_UNDER_A_CLOCK);
        let safe = seconds(INCOME_SHARE * to_flag.as_secs_f64() - lag);
        let cap = cap.min(safe);
        let least =
            if clock.in_overtime() { seconds(net).min(cap) / 3 * 2 } else { Duration::ZERO };
        let limit = seconds(UNCLEAR_FACTOR * share + net + ENDING_SHARE * bank).min(safe);
        Some(Self {
            least,
            normal: seconds(share + 0.85 * net).min(cap),
            most: seconds(UNCLEAR_FACTOR * share + net).min(cap),
            limit: Some(limit),
            last_limit: seconds(net + LAST_ENDING_SHARE * (bank - reserve)).clamp(limit, safe),
            is_running_out: reserve > bank,
        })
    }

    /// The budget of a search that ends `time` before the limit, but keeps at least half of it.
    pub fn leaving(self, time: Duration) -> Self {
        let Some(limit) = self.limit else { return self };
        let [least, normal, most] =
            [self.least, self.normal, self.most].map(|own| own.min(limit - time.min(limit / 2)));
        Self { least, normal, most, ..self }
    }
}

/// What a move costs on the referee's clock beyond our own thinking.
pub(crate) fn lag(control: TimeControl, area: usize, settings: &Settings) -> Duration {
    settings.lag.unwrap_or_else(|| {
        let pace = control.main_time().as_secs_f64() / area as f64 + income_per_move(control);
        seconds((LAG_SHARE * pace).clamp(ASSUMED_LAG.0, ASSUMED_LAG.1))
    })
}

fn income_per_move(control: TimeControl) -> f64 {
    match control {
        TimeControl::Canadian { period, stones: stones @ 1.., .. } => {
            period.as_secs_f64() / f64::from(stones)
        }
        TimeControl::ByoYomi { period, periods: 1.., .. } => period.as_secs_f64(),
        TimeControl::Fischer { increment, .. } => increment.as_secs_f64(),
        _ => 0.0,
    }
}

fn bank_and_income(clock: &Clock) -> (f64, f64) {
    let control = clock.control();
    let main = clock.main_left().as_secs_f64();
    let in_period = clock.period_left().as_secs_f64();
    let per_move = income_per_move(control);
    let (period, stones_due) = match control {
        TimeControl::Canadian { period, .. } => (period, clock.overtime_count().max(1)),
        TimeControl::ByoYomi { period, .. } => (period, 1),
        _ => {
            let spare = main - CUSHION.min(main / 3.0);
            let income = per_move.min(spare);
            return (spare - income, income);
        }
    };
    // Bridges present Fischer time as a period that holds more than its length.
    let surplus = (in_period - period.as_secs_f64()).max(0.0);
    // The income is never more than an even share, even after quick moves: without `time_left` we
    // cannot know on which stone the referee's period ends.
    let income = per_move.min(in_period / f64::from(stones_due));
    ((main + surplus - CUSHION).max(0.0), income)
}

fn seconds(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds.max(0.0)).unwrap_or(Duration::MAX)
}
