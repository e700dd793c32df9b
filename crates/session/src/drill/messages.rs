//! What a person says in a drill, and what they are told.

use serde::{Deserialize, Serialize};
use tengen_board::{Color, Point, Size};
use tengen_game::Game;
use tengen_judge::Conclusion;

use crate::wire::{Side, Vertex};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
    /// Gives this problem up.
    Next,
    /// Ends the drill. The open problem is not counted.
    Quit,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    /// A new problem begins. They are numbered from 1.
    Problem {
        number: usize,
        warnings: Vec<String>,
        comment: Option<String>,
    },
    /// A problem of the file could not be read.
    Skipped {
        number: usize,
        reason: String,
    },
    /// The person is to move. It comes again after every command that leaves the question open.
    Question {
        position: Position,
        player: Side,
        aim: Aim,
        group: String,
    },
    /// Tengen's resistance.
    Reply {
        vertex: Vertex,
    },
    /// The move seems wrong, but nothing proves it, so play goes on.
    Doubt,
    /// Without advice, `is_hopeless` says whether every move is proved to fail.
    Hint {
        advice: Option<Advice>,
        is_hopeless: bool,
    },
    /// The attempt is over. `better` is a move to play in place of the last.
    Ended {
        grade: Grade,
        position: Position,
        group: String,
        conclusion: Conclusion,
        better: Option<Advice>,
    },
    Refused {
        refusal: Refusal,
    },
    /// The drill is over. Nothing proves how the `unjudged` attempts went.
    Score {
        solved: usize,
        failed: usize,
        unjudged: usize,
    },
}

/// The stones on the board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Position {
    /// From the top, with `X` for Black, `O` for White and `.` for an empty point.
    pub rows: Vec<String>,
    pub last_move: Option<Vertex>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Aim {
    Kill,
    Save,
}

/// What is known of a move, or of a whole attempt. Only the first two are proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Grade {
    Works,
    Fails,
    Likely,
    Doubtful,
}

/// A move to play, and on whose word.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Advice {
    pub vertex: Vertex,
    pub source: Source,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    Proof,
    File,
    Estimate,
}

/// Why a command changed nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Refusal {
    Illegal {
        vertex: Vertex,
        reason: String,
    },
    NothingToUndo,
    /// Tengen is still reading, or the drill is over.
    NotYourTurn,
}

impl Position {
    /// # Panics
    /// If the rows are not those of a board.
    pub fn size(&self) -> Size {
        Size::new(self.rows[0].len(), self.rows.len()).expect("a position is of a board")
    }

    pub fn of(game: &Game) -> Self {
        let (board, size) = (game.board(), game.size());
        let sign = |point: &Point| match board.stone(*point) {
            Some(Color::Black) => 'X',
            Some(Color::White) => 'O',
            None => '.',
        };
        let points: Vec<_> = size.points().collect();
        Self {
            rows: points.chunks(size.width()).map(|row| row.iter().map(sign).collect()).collect(),
            last_move: game.turns().last().map(|turn| Vertex::new(size, turn.mv)),
        }
    }
}
