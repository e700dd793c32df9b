//! The nodes of the tree, and the moves that lead out of them.

use smallvec::SmallVec;
use tengen_board::Move;

use crate::{NodeId, Strategy};

/// How many moves a node below the root keeps: the likeliest, and always the pass. Equal nodes are
/// recycled without the allocator, and a search of some millions of visits seldom gets further
/// down the list. The root keeps every move.
pub const WIDTH: usize = 40;

/// A position in the tree.
pub struct Node<S: Strategy> {
    /// The visits that have finished through its edges.
    pub visits: u32,
    /// What the strategy keeps about the position itself.
    pub summary: S::Summary,
    /// The moves, likeliest first. There is at least one.
    pub edges: SmallVec<[Edge<S::Stats>; WIDTH]>,
    /// The edges that lead here, those of discarded nodes included.
    pub(crate) parents: u32,
}

impl<S: Strategy> Default for Node<S> {
    fn default() -> Node<S> {
        Node { visits: 0, summary: S::Summary::default(), edges: SmallVec::new(), parents: 0 }
    }
}

impl<S: Strategy> Node<S> {
    /// The index of the edge with the most visits, and the likeliest among equals.
    pub fn most_visited(&self) -> usize {
        let edges = self.edges.iter().enumerate().rev();
        edges.max_by_key(|(_, edge)| edge.visits).map_or(0, |(index, _)| index)
    }
}

/// A move out of a node, with what the search has found behind it.
#[derive(Clone, Copy, Debug)]
pub struct Edge<Stats> {
    pub mv: Move,
    /// The move's probability before any search.
    pub prior: f32,
    /// The visits through this edge that have finished.
    pub visits: u32,
    /// Descents that have passed here and not returned. Selection counts them as losses.
    pub in_flight: u16,
    /// Whether a descent in flight is making the child.
    pub is_expanding: bool,
    pub child: Option<NodeId>,
    pub stats: Stats,
}

impl<Stats> Edge<Stats> {
    /// An edge that has not been visited.
    pub fn new(mv: Move, prior: f32, stats: Stats) -> Edge<Stats> {
        Edge { mv, prior, visits: 0, in_flight: 0, is_expanding: false, child: None, stats }
    }
}
