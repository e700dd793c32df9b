//! A node of a record as a front end draws it.

use serde::{Deserialize, Serialize};
use tengen_board::Color;
use tengen_game::sgf::Record;

use super::cursor::Cursor;
use super::editing::comment_of;
use super::{Document, JudgedMove, TreeNode};
use crate::marks::{Mark, marks_in};
use crate::wire::{self, Side, Turn};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Position {
    pub node: usize,
    /// Where the node is, in a form that opens the record here again.
    pub address: String,
    pub width: usize,
    pub height: usize,
    /// Each point's stone, row by row from the top left.
    pub stones: Vec<Option<Side>>,
    pub to_move: Side,
    /// The node's own move, and how many have been played with it.
    pub last_move: Option<Turn>,
    pub moves: usize,
    /// The moves that follow in the record, the main one first.
    pub next_moves: Vec<Turn>,
    pub is_first: bool,
    pub is_last: bool,
    pub is_in_a_variation: bool,
    pub can_undo: bool,
    /// Black's prisoners, and White's.
    pub prisoners: [usize; 2],
    pub comment: String,
    pub marks: Vec<Mark>,
    /// Why the board shows an earlier position, if the record cannot be followed to here.
    pub flaw: Option<String>,
    pub tree: Vec<TreeNode>,
    /// What the review says of the node's move.
    pub judged: Option<JudgedMove>,
    pub info: GameInfo,
}

/// The particulars of a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameInfo {
    /// Each player's name and rank.
    pub black: String,
    pub white: String,
    pub result: Option<String>,
    pub date: Option<String>,
    pub rules: Option<String>,
    pub komi: f32,
    /// What was corrected or passed over in the record.
    pub warnings: Vec<String>,
}

impl Position {
    /// `record` and `flaw` are what the document makes of the cursor's node.
    pub(super) fn new(
        document: &Document,
        cursor: &Cursor,
        (record, flaw): &(Record, Option<String>),
        can_undo: bool,
    ) -> Self {
        let (tree, size, node, game) = (&document.tree, document.size, cursor.node(), &record.game);
        let turn_in = |id| tree[id].turn(size).map(|turn| Turn::new(size, turn));
        let reviewed = document.reviewed().filter(|_| flaw.is_none());
        Self {
            node: node.index(),
            address: cursor.address(tree),
            width: size.width(),
            height: size.height(),
            stones: wire::stones(game),
            to_move: game.to_move().into(),
            last_move: turn_in(node),
            moves: document.outline.moves(node),
            next_moves: tree.children(node).filter_map(turn_in).take(size.area()).collect(),
            is_first: document.outline.parent(node).is_none(),
            is_last: cursor.line().last() == Some(&node),
            is_in_a_variation: cursor.is_in_a_variation(tree),
            can_undo,
            prisoners: Color::BOTH.map(|color| game.prisoners(color)),
            comment: comment_of(tree, node),
            marks: marks_in(&tree[node], size),
            flaw: flaw.clone(),
            tree: document.outline.around(node, tree, size),
            judged: reviewed.and_then(|it| it.judged(&document.outline, node, game)),
            info: GameInfo::of(record),
        }
    }
}

impl GameInfo {
    fn of(record: &Record) -> Self {
        let info =
            |name: &str| Some(record.property(name)?.trim().to_owned()).filter(|it| !it.is_empty());
        let player =
            |names: [&str; 2]| names.into_iter().filter_map(info).collect::<Vec<_>>().join(" ");
        Self {
            black: player(["PB", "BR"]),
            white: player(["PW", "WR"]),
            result: record.result.map(|result| result.to_string()),
            date: info("DT"),
            rules: record.game.rules().name().map(String::from),
            komi: record.game.komi(),
            warnings: record.warnings.clone(),
        }
    }
}
