//! The game under review.

use std::ops::Range;

use tengen_board::{Color, Move, Size};
use tengen_game::sgf::{NodeId, Record, Tree};
use tengen_game::{Game, Turn};

use super::error::MOST_MOVES;
use super::{Error, annotations};
use crate::marks::{Mark, marks_in};

/// A game whose main line can be played out.
pub struct GameUnderReview {
    /// The record is kept without the annotations of an earlier review.
    pub(super) tree: Tree,
    record: Record,
    /// Supplies the rules and komi that the file leaves out.
    pub(super) defaults: Game,
    /// The indices of the moves before which stones are set up, in order.
    pub(super) setups: Vec<usize>,
}

/// What the record says of a position, in words and on the board.
#[derive(Clone, Default)]
pub(super) struct Remarks {
    pub comments: Vec<String>,
    pub marks: Vec<Mark>,
}

impl GameUnderReview {
    /// `defaults` supplies the rules and the komi that the record leaves out.
    ///
    /// # Errors
    /// If the game cannot be replayed, has no moves or has too many.
    pub fn new(tree: Tree, defaults: &Game) -> Result<Self, Error> {
        let record = Record::from_tree_with(&tree, defaults, None)?;
        match record.game.turns().len() {
            0 => Err(Error::NoMoves(record.warnings.last().cloned())),
            moves if moves > MOST_MOVES => Err(Error::TooLong(moves)),
            _ => {
                let tree = if annotations::is_reviewed(&tree) {
                    annotations::without_ours(&tree, |_, _| true)
                } else {
                    tree
                };
                let nodes = main_line(&tree).filter(|&(id, _)| tree[id].sets_up());
                let setups = nodes.map(|(_, moves)| moves.start).collect();
                Ok(Self { tree, record, defaults: defaults.clone(), setups })
            }
        }
    }

    /// What was corrected or passed over in the file.
    pub fn warnings(&self) -> &[String] {
        &self.record.warnings
    }

    /// The whole record, without the annotations of an earlier review.
    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    /// The main line, played to its end.
    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn size(&self) -> Size {
        self.record.game.size()
    }

    pub fn turns(&self) -> &[Turn] {
        self.record.game.turns()
    }

    /// How many of the first moves only place the stones of a handicap. Some servers have White pass
    /// between them.
    pub(super) fn handicap_moves(&self) -> usize {
        self.handicap_stones().last().map_or(0, |index| index + 1)
    }

    /// The handicap, whether it was declared, set up or played.
    pub(super) fn handicap(&self) -> usize {
        self.record.game.handicap().max(self.handicap_stones().len())
    }

    /// The indices of the moves that are handicap stones.
    fn handicap_stones(&self) -> Vec<usize> {
        let is_opening = |turn: &&Turn| (turn.color == Color::Black) == (turn.mv != Move::Pass);
        let opening = self.turns().iter().take_while(is_opening).enumerate();
        let stones = opening.filter(|(_, turn)| turn.color == Color::Black).map(|(index, _)| index);
        let stones: Vec<_> = stones.take(self.record.game.inferred_handicap()).collect();
        if stones.len() >= 2 { stones } else { Vec::new() }
    }

    pub(super) fn follows_a_setup(&self, index: usize) -> bool {
        self.setups.binary_search(&index).is_ok()
    }

    /// One of the game's particulars on one line, such as `PB` for Black's name.
    pub fn info(&self, property: &str) -> Option<String> {
        one_line(self.record.property(property)?)
    }

    /// The remarks after each number of moves. Those of a node without a move go to the move before.
    pub(super) fn remarks(&self) -> Vec<Remarks> {
        let mut all = vec![Remarks::default(); self.turns().len() + 1];
        for (id, moves) in main_line(&self.tree) {
            if let Some(remarks) = all.get_mut(moves.end) {
                let (node, marks) = (&self.tree[id], marks_in(&self.tree[id], self.size()));
                remarks.comments.extend(node.values("C").map(|text| text.trim().to_owned()));
                if !marks.is_empty() {
                    remarks.marks = marks;
                }
            }
        }
        all
    }

    /// The result in the file's own words.
    pub(super) fn stated_result(&self) -> Option<String> {
        one_line(&self.tree.main_line().find_map(|id| self.tree[id].get("RE"))?)
    }
}

fn one_line(text: &str) -> Option<String> {
    // Control characters would be commands to a terminal.
    let text: String = text.chars().filter(|c| !c.is_control()).collect();
    Some(text.trim().to_owned()).filter(|text| !text.is_empty())
}

/// Each node of the main line, with the indices of its moves.
pub fn main_line(tree: &Tree) -> impl Iterator<Item = (NodeId, Range<usize>)> {
    tree.main_line().scan(0, |played, id| {
        let first = *played;
        *played += tree[id].move_count();
        Some((id, first..*played))
    })
}
