//! Where each node lies in the drawing of a tree.
//!
//! A node's column is its depth. A line keeps to one row, and a variation takes the highest row that
//! is free for all of its length, so the later of two forks gets the nearer one:
//!
//! ```text
//! o--o--o--o--o--o
//!    |     `--o--o
//!    `--o--o--o
//! ```

use std::iter::successors;

use serde::{Deserialize, Serialize};
use tengen_board::Size;
use tengen_game::sgf::{NodeId, Tree};

use crate::wire::Side;

/// A front end is given the nodes within so many columns and rows of the present one.
const COLUMNS_SHOWN: usize = 20;
const ROWS_SHOWN: usize = 6;

/// A node as the tree shows it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TreeNode {
    pub node: usize,
    pub column: usize,
    pub row: usize,
    /// The row of its parent, which the root lacks.
    pub parent_row: Option<usize>,
    /// Who moves in it, if anybody does.
    pub side: Option<Side>,
    pub moves: usize,
    pub has_comment: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Place {
    pub id: NodeId,
    pub parent: Option<NodeId>,
    pub column: usize,
    row: usize,
    /// How many moves have been played once it has.
    pub moves: usize,
}

/// The place of each node, by its index. A node that was cut from the tree has none.
pub(super) struct Outline(Vec<Option<Place>>);

impl Outline {
    pub fn of(tree: &Tree) -> Self {
        let mut places: Vec<Option<Place>> = vec![None; tree.node_count()];
        let mut free_rows: Vec<usize> = Vec::new();
        let mut pending = vec![(Tree::ROOT, None::<Place>)];
        while let Some((first, mut parent)) = pending.pop() {
            let line: Vec<_> = successors(Some(first), |&id| tree.children(id).next()).collect();
            let start = parent.map_or(0, |parent| parent.column + 1);
            // The branch comes down in its parent's column.
            let columns = start.saturating_sub(1)..start + line.len();
            free_rows.resize(free_rows.len().max(columns.end), 0);
            let row = free_rows[columns.clone()].iter().copied().max().unwrap_or(0);
            free_rows[columns].fill(row + 1);
            for (id, column) in line.into_iter().zip(start..) {
                let own = tree[id].move_count();
                let moves = parent.map_or(0, |parent| parent.moves) + own;
                parent = Some(Place { id, parent: parent.map(|it| it.id), column, row, moves });
                places[id.index()] = parent;
                let variations: Vec<_> = tree.children(id).skip(1).collect();
                pending.extend(variations.into_iter().rev().map(|child| (child, parent)));
            }
        }
        Self(places)
    }

    pub fn place(&self, index: usize) -> Option<Place> {
        *self.0.get(index)?
    }

    pub fn parent(&self, id: NodeId) -> Option<NodeId> {
        self.place(id.index())?.parent
    }

    pub fn moves(&self, id: NodeId) -> usize {
        self.place(id.index()).map_or(0, |place| place.moves)
    }

    /// The nodes from the root to this one.
    pub fn path(&self, id: NodeId) -> Vec<NodeId> {
        let mut path: Vec<_> = successors(Some(id), |&id| self.parent(id)).collect();
        path.reverse();
        path
    }

    /// The number of nodes in the longest line.
    pub fn depth(&self) -> usize {
        self.0.iter().flatten().map(|place| place.column + 1).max().unwrap_or(0)
    }

    /// The nodes near one, and those whose branches pass by it.
    pub fn around(&self, id: NodeId, tree: &Tree, size: Size) -> Vec<TreeNode> {
        let Some(centre) = self.place(id.index()) else { return Vec::new() };
        let parent_row = |place: &Place| Some(self.place(place.parent?.index())?.row);
        let near = self.0.iter().flatten().filter(|place| {
            place.column.abs_diff(centre.column) <= COLUMNS_SHOWN
                && place.row + ROWS_SHOWN >= centre.row
                && parent_row(place).unwrap_or(0) <= centre.row + ROWS_SHOWN
        });
        near.map(|place| TreeNode {
            node: place.id.index(),
            column: place.column,
            row: place.row,
            parent_row: parent_row(place),
            side: tree[place.id].turn(size).map(|turn| turn.color.into()),
            moves: place.moves,
            has_comment: tree[place.id].get("C").is_some(),
        })
        .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_later_fork_gets_the_nearer_row() {
        let tree = Tree::parse(b"(;;(;;(;;)(;;))(;;;))").unwrap();
        let places = Outline::of(&tree).0.into_iter().flatten();
        let variations: Vec<_> =
            places.filter(|it| it.row > 0).map(|it| (it.column, it.row)).collect();
        assert_eq!(variations, [(4, 1), (5, 1), (2, 2), (3, 2), (4, 2)]);
    }
}
