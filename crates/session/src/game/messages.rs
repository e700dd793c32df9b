//! What a person can ask of a game, and what they are told.

use serde::{Deserialize, Serialize};
use serde_with::{As, DisplayFromStr};
use tengen_game::Outcome;

use super::counting::Tally;
use super::grading::GradedGame;
use super::state::State;
use super::strength::Strength;
use super::teacher::Judgement;
use crate::wire::{Side, Vertex};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "GameCommand"))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Command {
    /// Plays a stone or a pass.
    Play {
        vertex: Vertex,
    },
    /// Takes back so many of the person's moves, with all that came after them.
    Undo {
        moves: usize,
    },
    /// Plays so many of the moves that were taken back again, with their replies.
    Redo {
        moves: usize,
    },
    /// Asks what Tengen would play at full strength.
    Hint,
    /// Asks who leads, and who owns what.
    Score,
    /// Asks what a move is worth, without playing it.
    Judge {
        vertex: Vertex,
    },
    /// Answers the open question.
    Answer {
        yes: bool,
    },
    /// At the count, marks a stone's chain as dead or alive. Without `dead` it changes sides.
    Mark {
        vertex: Vertex,
        dead: Option<bool>,
    },
    SetStrength {
        #[cfg_attr(test, ts(type = "string"))]
        strength: Strength,
    },
    Resign,
    /// Stops the work and the clock for good, and leaves the game as it stands.
    Quit,
    /// Asks for the [`Event::State`].
    State,
    /// Asks for the [`Event::Record`].
    Record,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "GameEvent"))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    Played {
        side: Side,
        vertex: Vertex,
    },
    /// Tengen has resigned, and offers to play on.
    EngineResigned,
    /// The person has accepted that offer.
    PlayingOn,
    /// So many of the person's moves were taken back.
    Undone {
        moves: usize,
    },
    /// So many of the person's moves were played again.
    Redone {
        moves: usize,
    },
    /// The best line, and the person's lead in points with it.
    Hint {
        line: Vec<Vertex>,
        lead: f32,
    },
    /// The person's lead and win rate, and the likely owner of each point, row by row from the top.
    Score {
        lead: f32,
        win_rate: f32,
        owners: Vec<Option<Side>>,
    },
    Judgement(Judgement),
    /// A search of the teacher's has failed.
    SearchFailed {
        cause: String,
    },
    /// The person has agreed to this count.
    Agreed(Tally),
    /// The person has disputed the count, and play goes on.
    Disputed,
    Ended {
        #[serde(with = "As::<DisplayFromStr>")]
        #[cfg_attr(test, ts(type = "string"))]
        result: Outcome,
    },
    /// Something that the engine says of its choice of a network.
    Notice {
        text: String,
    },
    /// The command has changed nothing.
    Refused {
        refusal: Refusal,
    },
    /// What there is to keep: the game, and its result if that counts.
    Record {
        sgf: String,
        graded: Option<GradedGame>,
    },
    State(Box<State>),
}

/// Why a command was not obeyed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Refusal {
    /// The vertex is no move on this board.
    NoSuchPoint {
        vertex: Vertex,
    },
    Illegal {
        vertex: Vertex,
        cause: String,
    },
    NotYourTurn,
    /// The open question must be answered first.
    QuestionOpen,
    NoQuestion,
    /// Stones are marked only at the count.
    NotCounting,
    NoStoneToMark,
    NothingToUndo,
    NothingToRedo,
    /// The engine cannot take the setting.
    Setting {
        cause: String,
    },
    /// The game is over, or the person has quit.
    GameOver,
}

impl From<tengen_engine::Error> for Refusal {
    fn from(error: tengen_engine::Error) -> Self {
        Self::Setting { cause: error.to_string() }
    }
}
