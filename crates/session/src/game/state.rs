//! A game as a front end draws it.

use serde::{Deserialize, Serialize};
use serde_with::{As, DisplayFromStr};
use tengen_game::Outcome;

use super::clock::ClockReading;
use super::counting::Tally;
use super::strength::Strength;
use super::teacher::Judgement;
use crate::wire::{Side, Vertex};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "GameState"))]
pub struct State {
    pub width: usize,
    pub height: usize,
    /// Each point's stone, row by row from the top left.
    pub stones: Vec<Option<Side>>,
    pub last_move: Option<Vertex>,
    /// How many moves have been made.
    pub moves: usize,
    /// The name of the rules, if they have one.
    pub rules: Option<String>,
    pub komi: f32,
    pub human: Player,
    pub engine: Player,
    #[cfg_attr(test, ts(type = "string"))]
    pub strength: Strength,
    /// Whether the result will not count towards the person's grade.
    pub is_practice: bool,
    pub phase: Phase,
    pub question: Option<Question>,
    pub work: Option<Work>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "GamePlayer"))]
pub struct Player {
    pub side: Side,
    pub prisoners: usize,
    /// The player's clock, if the game has a time limit.
    pub clock: Option<ClockReading>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "GamePhase"))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Phase {
    HumanToMove,
    EngineToMove,
    Counting,
    Over {
        #[serde(with = "As::<DisplayFromStr>")]
        #[cfg_attr(test, ts(type = "string"))]
        result: Outcome,
    },
}

/// What the person has to answer with yes or no.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Question {
    /// Whether to take back the move that the teacher has judged so.
    TakeBack(Judgement),
    /// Whether to play on although Tengen has resigned.
    PlayOn,
    /// Whether this count is right.
    Count(Tally),
}

/// What a busy session is working on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Work {
    /// Tengen's move.
    Move,
    /// Which stones are dead.
    Verdict,
    /// A hint, the score or a judgement that the person has asked for.
    Advice,
    /// The teacher's check of the move that the person has just played.
    Check,
}
