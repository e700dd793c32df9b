//! A record that is open, with its history of edits and all that has been found out about it.

use std::collections::HashMap;
use std::sync::Arc;

use tengen_board::Size;
use tengen_game::Game;
use tengen_game::sgf::{NodeId, Record, Tree};

use super::outline::Outline;
use super::reviewed::Reviewed;
use crate::review::{self, Findings, GameUnderReview, Outlook, main_line};

/// Every step replays its line and looks through all the nodes, so these keep it quick.
const MOST_NODES: usize = 200_000;
const LONGEST_LINE: usize = 10_000;
/// Undoing keeps whole trees: so many, and beyond the latest no more nodes than a record may have.
const MOST_UNDOS: usize = 100;

/// One game with its variations.
pub struct Document {
    pub(super) tree: Tree,
    pub(super) outline: Outline,
    pub(super) size: Size,
    /// Supplies the rules and the komi that the record leaves out.
    defaults: Game,
    /// Counts the changes to the tree and its review. A tree is known by the count that brought it.
    pub(super) changes: u64,
    revision: u64,
    /// The count of changes when the tree was last exchanged for one with other nodes.
    pub(super) replaced_at: u64,
    /// The earlier trees with their revisions, and the session whose edits they undo.
    history: Vec<(Tree, u64)>,
    editor: Option<u64>,
    /// How each position stands that has been searched, or `None` if that was not possible.
    pub(super) outlooks: HashMap<NodeId, Option<Outlook>>,
    pub(super) outlook_changes: u64,
    reviewed: Option<Reviewed>,
}

impl Document {
    /// # Errors
    /// If the record is too large, or its first position cannot be set up.
    pub fn new(tree: Tree, defaults: &Game) -> Result<Self, String> {
        let outline = checked_outline(&tree)?;
        let (start, _) =
            Record::along(&tree, &[Tree::ROOT], defaults).map_err(|e| e.to_string())?;
        Ok(Self {
            tree,
            outline,
            size: start.game.size(),
            defaults: defaults.clone(),
            changes: 0,
            revision: 0,
            replaced_at: 0,
            history: Vec::new(),
            editor: None,
            outlooks: HashMap::new(),
            outlook_changes: 0,
            reviewed: None,
        })
    }

    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// A number that changes with every edit, and changes back when that is undone.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// A number that changes whenever it [becomes another](Self::replace).
    pub fn generation(&self) -> u64 {
        self.replaced_at
    }

    /// Becomes another document. Those who have it open stay as near to their places as they can.
    pub fn replace(&mut self, other: Self) {
        let changes = self.changes + 1;
        *self = Self { changes, revision: changes, replaced_at: changes, ..other };
    }

    /// The game at a node.
    ///
    /// # Errors
    /// What is wrong with the record on the way there.
    pub(super) fn game_at(&self, node: NodeId) -> Result<Game, String> {
        let (record, flaw) = self.replay(node);
        flaw.map_or(Ok(record.game), Err)
    }

    /// The record up to a node, or up to a flaw on the way there.
    pub(super) fn replay(&self, node: NodeId) -> (Record, Option<String>) {
        let (mut record, flaw) =
            match Record::along(&self.tree, &self.outline.path(node), &self.defaults) {
                Ok((record, true)) => (record, None),
                Ok((mut record, false)) => {
                    let flaw = record.warnings.pop();
                    (record, flaw)
                }
                Err(error) => (Record::new(Game::new(self.size)), Some(error.to_string())),
            };
        // Problems and handicap games often leave it to the next move to say whose turn it is.
        let next = self.tree.children(node).next().and_then(|id| self.tree[id].turn(self.size));
        let is_stated =
            self.tree[node].get("PL").is_some() || self.tree[node].turn(self.size).is_some();
        if let Some(next) = next.filter(|it| !is_stated && it.color != record.game.to_move()) {
            record.game.set_to_move(next.color);
        }
        (record, flaw)
    }

    /// Takes the `tree` that the session `editor` has made of the present one.
    ///
    /// # Errors
    /// If it is too large.
    pub(super) fn commit(&mut self, tree: Tree, editor: u64) -> Result<(), String> {
        self.outline = checked_outline(&tree)?;
        if self.editor.replace(editor) != Some(editor) {
            self.history.clear();
        }
        let kept = (MOST_NODES / tree.node_count()).min(MOST_UNDOS) - 1;
        self.history.drain(..self.history.len().saturating_sub(kept));
        self.history.push((std::mem::replace(&mut self.tree, tree), self.revision));
        self.changes += 1;
        self.revision = self.changes;
        Ok(())
    }

    pub(super) fn can_undo(&self, editor: u64) -> bool {
        self.editor == Some(editor) && !self.history.is_empty()
    }

    pub(super) fn undo(&mut self, editor: u64) -> Result<(), String> {
        let is_own = self.editor == Some(editor);
        (self.tree, self.revision) =
            self.history.pop_if(|_| is_own).ok_or("There is no edit of yours to undo.")?;
        self.outline = Outline::of(&self.tree);
        self.changes += 1;
        // Only a leaf can have had other stones, and new nodes will take the indices of those gone.
        let (tree, outline) = (&self.tree, &self.outline);
        self.outlooks.retain(|&id, _| {
            outline.place(id.index()).is_some() && tree.children(id).next().is_some()
        });
        Ok(())
    }

    pub(super) fn set_outlook(&mut self, node: NodeId, outlook: Option<Outlook>) {
        self.outlooks.insert(node, outlook);
        self.outlook_changes += 1;
    }
}

/// Its review.
impl Document {
    /// The main line as a review takes it, and the node of each of its moves.
    ///
    /// # Errors
    /// If it cannot be reviewed.
    pub fn main_line(&self) -> Result<(Arc<GameUnderReview>, Vec<NodeId>), review::Error> {
        let game = GameUnderReview::new(self.tree.clone(), &self.defaults)?;
        let nodes = main_line(&self.tree).flat_map(|(id, moves)| moves.map(move |_| id));
        let nodes = nodes.take(game.turns().len()).collect();
        Ok((Arc::new(game), nodes))
    }

    /// Makes way for a review that is about to begin.
    pub fn prepare_for_review(&mut self) {
        // The review knows its nodes by their indices, which undoing could give to others.
        self.history.clear();
        self.changes += 1;
    }

    /// Takes a review's first opinion of the position after so many of the moves in `nodes`.
    pub fn note_outlook(&mut self, nodes: &[NodeId], moves: usize, outlook: Outlook) {
        let node = match moves {
            0 => nodes.first().and_then(|&first| self.outline.parent(first)),
            _ => nodes.get(moves - 1).copied(),
        };
        if let Some(node) = node {
            self.set_outlook(node, Some(outlook));
        }
    }

    /// Takes the review of the moves in `nodes`.
    pub fn set_review(&mut self, nodes: Vec<NodeId>, findings: Findings) {
        self.note_outlook(&nodes, 0, findings.start.clone());
        for (mv, moves) in findings.moves.iter().zip(1..) {
            self.note_outlook(&nodes, moves, mv.after.clone());
        }
        self.reviewed = Some(Reviewed::new(nodes, findings));
        self.changes += 1;
    }

    /// The review, for as long as all of its moves are in the tree.
    pub(super) fn reviewed(&self) -> Option<&Reviewed> {
        self.reviewed.as_ref().filter(|it| it.fits(&self.outline))
    }

    /// The moves among `nodes` after which their player's lead seems to fall by `least` or more, with
    /// the largest fall first.
    pub fn suspects(&self, nodes: &[NodeId], least: f32) -> Vec<usize> {
        let lead = |node| Some(self.outlooks.get(&node)?.as_ref()?.black_lead);
        let fall = |node: NodeId| {
            let before = lead(self.outline.parent(node)?)?;
            Some(self.tree[node].turn(self.size)?.color.sign() * (before - lead(node)?))
        };
        let falls = nodes.iter().zip(1..).filter_map(|(&node, number)| Some((number, fall(node)?)));
        let mut falls: Vec<_> = falls.filter(|&(_, fall)| fall >= least).collect();
        falls.sort_by(|a, b| b.1.total_cmp(&a.1));
        falls.into_iter().map(|(number, _)| number).collect()
    }
}

fn checked_outline(tree: &Tree) -> Result<Outline, String> {
    if tree.node_count() > MOST_NODES {
        return Err(format!("a record on the study board may have {MOST_NODES} nodes at most"));
    }
    let outline = Outline::of(tree);
    if outline.depth() > LONGEST_LINE {
        return Err(format!("a line on the study board may have {LONGEST_LINE} nodes at most"));
    }
    Ok(outline)
}
