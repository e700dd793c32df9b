//! A place in a tree, with the line that stepping forward follows.

use std::fmt::Write;
use std::iter::successors;

use tengen_game::sgf::{NodeId, Tree};

use super::Document;

pub(super) struct Cursor {
    /// It runs from the root to a leaf, so that stepping back and forward stays in a variation.
    line: Vec<NodeId>,
    depth: usize,
}

impl Cursor {
    pub fn at(document: &Document, node: NodeId) -> Self {
        let mut line = document.outline.path(node);
        let depth = line.len() - 1;
        line.extend(successors(Some(node), |&id| document.tree.children(id).next()).skip(1));
        Self { line, depth }
    }

    /// The cursor nearest to an [`address`](Self::address), whatever that holds.
    pub fn at_address(document: &Document, address: &str) -> Self {
        let mut parts = address.split('-');
        let depth = parts.next().and_then(|depth| depth.parse().ok()).unwrap_or(0);
        let mut cursor = Self::at(document, Tree::ROOT);
        for (fork, variation) in parts.filter_map(|part| part.split_once('.')) {
            let branch = || {
                let fork = fork.parse().ok().filter(|&fork: &usize| fork >= cursor.depth)?;
                document.tree.children(*cursor.line.get(fork)?).nth(variation.parse().ok()?)
            };
            let Some(branch) = branch() else { break };
            cursor = Self::at(document, branch);
        }
        cursor.depth = (cursor.line.len() - 1).min(depth);
        cursor
    }

    /// The depth, and each fork where the way leaves the first variation: `60-44.1`. Unlike the
    /// index of a node, it still holds once the record has been saved and read again.
    pub fn address(&self, tree: &Tree) -> String {
        let mut address = self.depth.to_string();
        for (fork, variation) in self.branches(tree) {
            let _ = write!(address, "-{fork}.{variation}");
        }
        address
    }

    pub fn node(&self) -> NodeId {
        self.line[self.depth]
    }

    pub fn line(&self) -> &[NodeId] {
        &self.line
    }

    pub fn is_in_a_variation(&self, tree: &Tree) -> bool {
        self.branches(tree).next().is_some()
    }

    pub fn go_to(&mut self, document: &Document, node: NodeId) {
        match self.line.iter().position(|&id| id == node) {
            Some(depth) => self.depth = depth,
            None => *self = Self::at(document, node),
        }
    }

    pub fn step(&mut self, nodes: i32) {
        self.depth = self.depth.saturating_add_signed(nodes as isize).min(self.line.len() - 1);
    }

    pub fn go_to_move(&mut self, document: &Document, number: usize) {
        let moves = |id: &NodeId| document.outline.moves(*id);
        // Stones may be set up after the root, and the start of a game is where they all stand.
        let later = self.line.partition_point(|id| moves(id) < number.max(1));
        self.depth = later.saturating_sub(usize::from(number == 0)).min(self.line.len() - 1);
    }

    pub fn go_to_main_line(&mut self, document: &Document) {
        let fork = self.branches(&document.tree).next().map_or(self.depth, |(fork, _)| fork);
        *self = Self::at(document, self.line[fork]);
    }

    /// Changes to another variation of the latest fork that has one in that direction.
    pub fn switch(&mut self, document: &Document, variations: i32) {
        let other = self.line[..=self.depth].windows(2).rev().find_map(|pair| {
            let place = document.tree.children(pair[0]).position(|id| id == pair[1])?;
            document.tree.children(pair[0]).nth(place.checked_add_signed(variations as isize)?)
        });
        if let Some(other) = other {
            let depth = self.depth;
            *self = Self::at(document, other);
            self.depth = depth.min(self.line.len() - 1);
        }
    }

    /// Keeps as much of the line as an edit has left, and follows it to its new end.
    pub fn follow_edits(&mut self, document: &Document) {
        let is_child = |pair: &&[NodeId]| document.outline.parent(pair[1]) == Some(pair[0]);
        let (kept, depth) = (self.line.windows(2).take_while(is_child).count(), self.depth);
        *self = Self::at(document, self.line[kept]);
        self.depth = depth.min(kept);
    }

    /// The depth of each fork at which the way so far takes a variation, and which one it takes.
    fn branches(&self, tree: &Tree) -> impl Iterator<Item = (usize, usize)> {
        let pairs = self.line[..=self.depth].windows(2);
        let variations = pairs.map(|pair| tree.children(pair[0]).position(|id| id == pair[1]));
        variations.enumerate().filter_map(|(fork, it)| Some((fork, it.filter(|&it| it > 0)?)))
    }
}
