//! What the nodes and edges hold, and how a node's value follows from its children's.

use tengen_board::Color;
use tengen_mcts::{Edge, Node};

use super::bias::{BiasSums, LocalPattern};
use super::{NodeStats, Puct};

/// The statistics of a move, from the view of its player.
#[derive(Clone, Copy, Debug, Default)]
pub struct EdgeStats {
    /// The child's mean when a visit last returned from it, so that selection needs no other lock.
    /// Its weight is this edge's share of the child's.
    pub(super) value: NodeStats,
    /// The prior after the temperature and the merging of mirror images. The edges are sorted by
    /// it.
    pub(super) search_prior: f32,
}

/// The statistics of a position, from the view of the side to move.
#[derive(Clone, Copy, Debug, Default)]
pub struct Summary {
    /// The network's evaluation.
    pub(super) own: NodeStats,
    /// The weighted mean of the children's values and the bias-corrected evaluation.
    pub(super) mean: NodeStats,
    /// The key by which transpositions find the node. It is zero until the node is complete.
    pub(super) key: u64,
    /// No edge from this index on has been tried.
    pub(super) tried: usize,
    /// Which version of the search's utility function the utilities here were computed with.
    pub(super) epoch: u32,
    pub(super) pattern: Option<LocalPattern>,
    pub(super) reported: BiasSums,
}

/// What a visit brings back from a position, for the side that moved into it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Backup {
    pub value: NodeStats,
    /// The visits behind it, its own evaluation included.
    pub visits: u32,
}

impl Backup {
    pub fn of(node: &Node<Puct>) -> Self {
        Self { value: node.summary.mean.flipped(), visits: node.visits + 1 }
    }

    pub fn credit(self, edge: &mut Edge<EdgeStats>) {
        edge.visits += 1;
        let one = self.value.part(1.0 / self.visits as f32);
        edge.stats.value = match edge.visits <= self.visits {
            true => one.part(edge.visits as f32),
            // The position has no node, or has lost one, so the edge knows more.
            false => edge.stats.value.and(one),
        };
    }
}

impl Puct {
    /// Brings the utilities in a node up to date with what the root now expects.
    pub(super) fn refresh(&self, node: &mut Node<Self>, player: Color) {
        if node.summary.epoch == self.epoch {
            return;
        }
        let Summary { own, mean, tried, epoch, .. } = &mut node.summary;
        let edges = node.edges[..*tried].iter_mut().map(|edge| &mut edge.stats.value);
        edges
            .chain([own, mean])
            .for_each(|value| *value = value.with_utility(self.utility, player));
        *epoch = self.epoch;
    }

    pub(super) fn recompute(&self, node: &mut Node<Self>, player: Color) {
        let children = children(node);
        let Summary { own, mean, pattern, reported, .. } = &mut node.summary;
        let corrected = pattern.map_or(*own, |pattern| {
            let corrected = self.biases.correct(&self.params, pattern, reported, *own, children);
            corrected.with_utility(self.utility, player)
        });
        let weight = corrected.weight + children.weight;
        *mean = match children.weight > 0.0 {
            true => corrected.scaled(self.params.own_weight).and(children),
            false => corrected,
        };
        *mean = mean.scaled(weight / mean.weight);
    }
}

/// The mean of a node's children.
pub(super) fn children(node: &Node<Puct>) -> NodeStats {
    let visited = node.edges[..node.summary.tried].iter().filter(|edge| edge.visits > 0);
    visited.map(|edge| edge.stats.value).fold(NodeStats::default(), NodeStats::and)
}
