//! What a person says in a drill, and what they are told.

use serde::{Deserialize, Serialize};
use tengen_board::{Point, Size};
use tengen_game::Game;

use crate::marks::Mark;
use crate::study::Line;
use crate::wire::{Side, Vertex};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "DrillCommand"))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Command {
    Play {
        vertex: Vertex,
    },
    /// Takes back so many of the person's moves, with Tengen's replies.
    Undo {
        count: usize,
    },
    Hint,
    /// Ends the attempt as failed, with the solution.
    GiveUp,
    /// Asks the same again, which does not count.
    Retry,
    /// Goes on to the next. An attempt that has not ended is given up.
    Next,
    /// Likewise, but this one does not count and is not to come back.
    Drop,
    /// Ends the drill. The open problem is not counted.
    Quit,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "DrillEvent"))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    /// A new problem begins. They are numbered from 1.
    Problem {
        number: usize,
        of: usize,
        title: String,
        warnings: Vec<String>,
    },
    /// A problem could not be read.
    Skipped {
        number: usize,
        reason: String,
    },
    /// The person is to move. It comes again after every command that leaves the question open.
    Question {
        position: Position,
        player: Side,
        task: String,
    },
    /// The person's move is on the board, and Tengen thinks about it.
    Played {
        position: Position,
    },
    /// Tengen's resistance.
    Reply {
        vertex: Vertex,
    },
    /// The file's own words on the question or a move.
    Comment {
        text: String,
    },
    /// Tengen's words on a move, after which play goes on.
    Remark {
        text: String,
    },
    Hint {
        vertex: Option<Vertex>,
        text: String,
    },
    /// The attempt is over, and the drill waits for `Next` or `Retry`.
    Ended(Ending),
    /// The command has changed nothing.
    Refused {
        reason: String,
    },
    /// The drill is over. Nothing tells for certain how the `unjudged` attempts went.
    Score {
        solved: usize,
        failed: usize,
        unjudged: usize,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Ending {
    pub grade: Grade,
    pub position: Position,
    /// The verdict, on whose word it is, and the move that was missed.
    pub text: String,
    /// Lines from the position of the first question.
    pub lines: Vec<TitledLine>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TitledLine {
    pub title: String,
    pub line: Line,
}

/// The stones on the board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "MarkedBoard"))]
pub struct Position {
    /// From the top, with `X` for Black, `O` for White and `.` for an empty point.
    pub rows: Vec<String>,
    pub last_move: Option<Vertex>,
    pub marks: Vec<Mark>,
}

/// What is known of a move, or of a whole attempt. The last two are estimates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "DrillGrade"))]
#[serde(rename_all = "snake_case")]
pub enum Grade {
    Works,
    Fails,
    Likely,
    Doubtful,
}

impl Position {
    /// # Panics
    /// If the rows are not those of a board.
    pub fn size(&self) -> Size {
        Size::new(self.rows[0].len(), self.rows.len()).expect("a position is of a board")
    }

    pub fn of(game: &Game) -> Self {
        let (board, size) = (game.board(), game.size());
        let letter = |&point: &Point| crate::wire::letter(board.stone(point));
        let points: Vec<_> = size.points().collect();
        Self {
            rows: points.chunks(size.width()).map(|row| row.iter().map(letter).collect()).collect(),
            last_move: game.turns().last().map(|turn| Vertex::new(size, turn.mv)),
            marks: Vec::new(),
        }
    }
}

impl TitledLine {
    pub(super) fn all(lines: impl IntoIterator<Item = (&'static str, Line)>) -> Vec<Self> {
        let lines = lines.into_iter().filter(|(_, line)| !line.0.is_empty());
        lines.map(|(title, line)| Self { title: title.into(), line }).collect()
    }
}
