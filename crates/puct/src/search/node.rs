//! What the nodes and edges hold, and how a node's value follows from its children's.

use tengen_board::Color;
use tengen_mcts::{Edge, Node};

use super::bias::{Errors, Exchange};
use super::{Puct, Worth};

/// Of a move, from the view of its player.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stats {
    /// The child's mean when a visit last returned from it, so that selection needs no other lock.
    /// Its weight is this edge's share of the child's.
    pub(super) worth: Worth,
    /// The prior as the search uses it. The edges are in its order.
    pub(super) appeal: f32,
}

/// Of a position, from the view of the side to move.
#[derive(Clone, Copy, Debug, Default)]
pub struct Summary {
    /// The network's evaluation.
    pub(super) own: Worth,
    /// That, corrected, with the children's.
    pub(super) mean: Worth,
    /// Zero until the node is complete.
    pub(super) key: u64,
    /// No edge from this index on has been tried.
    pub(super) tried: usize,
    /// Which of the search's utilities the others were worked out with.
    pub(super) epoch: u32,
    pub(super) exchange: Option<Exchange>,
    pub(super) reported: Errors,
}

/// What a visit brings back from a position, for the side that moved into it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Finding {
    pub worth: Worth,
    /// The visits behind it, its own evaluation included.
    pub visits: u32,
}

impl Finding {
    pub fn of(node: &Node<Puct>) -> Self {
        Self { worth: node.summary.mean.flipped(), visits: node.visits + 1 }
    }

    pub fn credit(self, edge: &mut Edge<Stats>) {
        edge.visits += 1;
        let one = self.worth.part(1.0 / self.visits as f32);
        edge.stats.worth = match edge.visits <= self.visits {
            true => one.part(edge.visits as f32),
            // The position has no node, or has lost one, so the edge knows more.
            false => edge.stats.worth.and(one),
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
        let edges = node.edges[..*tried].iter_mut().map(|edge| &mut edge.stats.worth);
        edges.chain([own, mean]).for_each(|worth| *worth = worth.judged(self.utility, player));
        *epoch = self.epoch;
    }

    pub(super) fn recompute(&self, node: &mut Node<Self>, player: Color) {
        let children = children(node);
        let Summary { own, mean, exchange, reported, .. } = &mut node.summary;
        let corrected = exchange.map_or(*own, |exchange| {
            let corrected = self.biases.correct(&self.params, exchange, reported, *own, children);
            corrected.judged(self.utility, player)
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
pub(super) fn children(node: &Node<Puct>) -> Worth {
    let visited = node.edges[..node.summary.tried].iter().filter(|edge| edge.visits > 0);
    visited.map(|edge| edge.stats.worth).fold(Worth::default(), Worth::and)
}
