//! What a person chooses for a new game.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use tengen_engine::{Engine, Rank};
use tengen_game::{Rules, TimeControl};

use crate::game::{GameSession, NewGame, Options, Strength, Suggestion};
use crate::wire::Side;

/// The level of full strength.
const STRONGEST_LEVEL: u8 = 10;
/// No part of a clock is longer than a day, in seconds, or has more periods or stones than this.
const LONGEST_TIME: u32 = 24 * 60 * 60;
const MOST_PERIODS: u32 = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub struct Terms {
    pub width: usize,
    pub height: usize,
    /// The person's colour. Without one it is drawn by lot.
    pub side: Option<Side>,
    /// Tengen's rank, such as `8k`. Without one it plays its best.
    pub rank: Option<String>,
    pub handicap: usize,
    /// Without one, the komi is that of the rules for an even or a handicap game.
    pub komi: Option<f32>,
    pub rules: String,
    pub clock: Option<ClockTerms>,
    /// Whether a move that loses much brings an offer to take it back.
    pub teach: bool,
}

/// Each side's time. All times are in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ClockTerms {
    pub main: u32,
    pub overtime: Option<Overtime>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Overtime {
    ByoYomi { periods: u32, period: u32 },
    Canadian { stones: u32, period: u32 },
    Fischer { increment: u32 },
}

impl Default for Terms {
    fn default() -> Self {
        Self {
            width: 9,
            height: 9,
            side: Some(Side::Black),
            rank: Strength::DEFAULT.rank().ok().flatten().map(|rank| rank.to_string()),
            handicap: 0,
            komi: None,
            rules: "chinese".into(),
            clock: None,
            teach: false,
        }
    }
}

impl Terms {
    /// The same rules and clock for the game that is suggested.
    pub(super) fn following(&self, suggestion: Suggestion) -> Self {
        Self {
            width: suggestion.width,
            height: suggestion.height,
            side: Some(if suggestion.handicap < 0 { Side::White } else { Side::Black }),
            rank: Some(suggestion.rank.to_string()),
            handicap: suggestion.handicap.unsigned_abs() as usize,
            komi: None,
            ..self.clone()
        }
    }

    /// Begins a game on these terms. `name` is the person's.
    pub(super) fn begin(
        &self,
        mut engine: Engine,
        name: Option<String>,
        date: String,
    ) -> Result<GameSession, String> {
        let points = self.width.saturating_mul(self.height);
        if self.komi.is_some_and(|komi| komi.abs() > points as f32) {
            return Err(format!("the komi is more than the board's {points} points"));
        }
        let rules = self.rules.parse::<Rules>().map_err(|error| error.to_string())?;
        engine.game_mut().set_rules(rules);
        if let Some(clock) = self.clock {
            engine.set_time_control(clock.control()?);
        }
        let strength = match &self.rank {
            Some(rank) => Strength::Rank(rank.parse::<Rank>().map_err(|error| error.to_string())?),
            None => Strength::Level(STRONGEST_LEVEL),
        };
        let by_lot = [Side::Black, Side::White][engine.search_setup().fresh_seed() as usize % 2];
        let human = Some(self.side.unwrap_or(by_lot));
        let Self { width, height, handicap, komi, teach, .. } = *self;
        let game = NewGame { width, height, handicap, komi, date: Some(date) };
        let options = Options { human, strength: Some(strength), name, teach };
        GameSession::new(engine, &game, options).map_err(|error| error.to_string())
    }
}

impl ClockTerms {
    fn control(self) -> Result<TimeControl, &'static str> {
        let time = |seconds: u32, least: u32| match seconds {
            _ if seconds < least => Err("the clock leaves no time to move"),
            ..=LONGEST_TIME => Ok(Duration::from_secs(seconds.into())),
            _ => Err("no time on a clock may be longer than a day"),
        };
        let count = |count: u32| match count {
            1..=MOST_PERIODS => Ok(count),
            _ => Err("overtime has from 1 to 100 periods or stones"),
        };
        Ok(match self.overtime {
            None => TimeControl::Absolute { main: time(self.main, 1)? },
            Some(Overtime::ByoYomi { periods, period }) => TimeControl::ByoYomi {
                main: time(self.main, 0)?,
                period: time(period, 1)?,
                periods: count(periods)?,
            },
            Some(Overtime::Canadian { stones, period }) => TimeControl::Canadian {
                main: time(self.main, 0)?,
                period: time(period, 1)?,
                stones: count(stones)?,
            },
            Some(Overtime::Fischer { increment }) => TimeControl::Fischer {
                main: time(self.main, 1)?,
                increment: time(increment, 0)?,
                cap: None,
                move_limit: None,
            },
        })
    }
}
