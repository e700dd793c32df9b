//! What a person can ask of the study board, and what they are shown.

use serde::{Deserialize, Serialize};

use super::{Analysis, Graph, GroupQuestion, Position, Quiz, ReviewSummary, Solved};
use crate::marks::Symbol;
use crate::wire::{Side, Turn, Vertex};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "StudyCommand"))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Command {
    /// Goes forward or back along the present line.
    Step {
        nodes: i32,
    },
    /// Goes to the next or an earlier variation of the latest fork.
    Switch {
        variations: i32,
    },
    GoToNode {
        node: usize,
    },
    /// Goes to the position after so many moves of the present line.
    GoToMove {
        number: usize,
    },
    /// Goes to where the present line leaves the main one.
    GoToMainLine,
    /// Changes the record at a node, and goes to where the change ends.
    Edit {
        node: usize,
        edit: Edit,
    },
    /// Takes back this session's latest edit, if nobody else has edited since.
    Undo,
    /// Turns the live analysis and the graph on or off.
    Analyse {
        on: bool,
    },
    /// Asks whether the group of this stone lives. Without a vertex it drops the question.
    AskAboutGroup {
        vertex: Option<Vertex>,
    },
    /// Begins the quiz on a player's mistakes, or goes on after those that have been `solved`.
    StartQuiz {
        side: Side,
        solved: Vec<Solved>,
    },
    Guess {
        vertex: Vertex,
    },
    ShowAnswer,
    NextQuestion,
    LeaveQuiz,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Edit {
    /// Plays the moves of `line`, and then `vertex` for whoever's turn it is. A move that the record
    /// has already is followed.
    Play { line: Vec<Turn>, vertex: Option<Vertex> },
    /// Puts a stone on the board, or takes it off if it is there already.
    SetUp { vertex: Vertex, side: Side },
    /// Makes it the other player's turn.
    SwitchTurn,
    /// Puts a mark on the board, or takes it off. An empty label is the next free letter.
    Mark { vertex: Vertex, symbol: Symbol },
    /// Replaces the comment `seen`. If it has become another meanwhile, both are kept.
    Comment { seen: String, text: String },
    /// Removes the node with all that follows it.
    Delete,
    /// Makes the way to the node the main line.
    Promote,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "StudyEvent"))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    /// It ends any analysis of another node.
    Position(Box<Position>),
    Analysis(Analysis),
    Graph(Graph),
    Review {
        summary: Option<ReviewSummary>,
    },
    Group {
        question: Option<GroupQuestion>,
    },
    Quiz {
        quiz: Option<Box<Quiz>>,
    },
    /// The command has changed nothing, or a search has failed.
    Refused {
        reason: String,
    },
}
