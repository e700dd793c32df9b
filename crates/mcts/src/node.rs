//! The nodes of the tree, and the moves that lead out of them.

use smallvec::SmallVec;
use tengen_board::{Color, Move};

use crate::tree::NodeId;
use crate::{Strategy, Value};

/// How many moves a node below the root keeps: the likeliest, and always the pass. Equal nodes are
/// recycled without the allocator, and a search of some millions of playouts seldom gets further
/// down the list. The root keeps every move.
pub(crate) const WIDTH: usize = 40;

/// A position in the tree.
pub struct Node<S: Strategy> {
    /// The visits that have finished through its edges.
    pub visits: u32,
    /// What the strategy keeps about the position itself.
    pub summary: S::Summary,
    /// The moves, likeliest first. There is at least one.
    pub edges: SmallVec<[Edge<S::Extra>; WIDTH]>,
}

impl<S: Strategy> Default for Node<S> {
    fn default() -> Node<S> {
        Node { visits: 0, summary: S::Summary::default(), edges: SmallVec::new() }
    }
}

impl<S: Strategy> Node<S> {
    /// The index of the edge with the most visits, and the likeliest among equals.
    pub fn most_visited(&self) -> usize {
        let edges = self.edges.iter().enumerate().rev();
        edges.max_by_key(|(_, edge)| edge.stats.visits).map_or(0, |(index, _)| index)
    }
}

/// A move out of a node, with what the search has found behind it.
#[derive(Clone, Copy, Debug)]
pub struct Edge<Extra> {
    pub mv: Move,
    /// The move's probability before any search.
    pub prior: f32,
    /// Descents that have passed here and not returned. Selection counts them as losses.
    pub in_flight: u16,
    /// The finished visits, from the view of the player who makes the move.
    pub stats: Stats,
    /// What the strategy keeps besides.
    pub extra: Extra,
    pub(crate) is_expanding: bool,
    pub(crate) child: Option<NodeId>,
}

impl<Extra> Edge<Extra> {
    /// An edge that has not been visited.
    pub fn new(mv: Move, prior: f32, extra: Extra) -> Edge<Extra> {
        let stats = Stats::default();
        Edge { mv, prior, in_flight: 0, stats, extra, is_expanding: false, child: None }
    }
}

/// Running means of outcomes, from one player's view.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stats {
    pub visits: u32,
    /// From 0 to 1, with a draw as a half.
    pub win_rate: f32,
    /// In points.
    pub lead: f32,
    mean_square_lead: f32,
}

impl Stats {
    pub(crate) fn add(&mut self, value: Value, player: Color) {
        let (win_rate, lead) = (value.win_rate(player), value.lead(player));
        let mean_square_lead = lead * lead + value.lead_variance;
        self.merge(Stats { visits: 1, win_rate, lead, mean_square_lead });
    }

    pub(crate) fn merge(&mut self, other: Stats) {
        self.visits += other.visits;
        // Past a million visits a smaller step would be lost to rounding, so old ones fade instead.
        let share = (other.visits as f32 / self.visits.max(1) as f32)
            .max(other.visits.min(1) as f32 * 1e-6);
        self.win_rate += (other.win_rate - self.win_rate) * share;
        self.lead += (other.lead - self.lead) * share;
        self.mean_square_lead += (other.mean_square_lead - self.mean_square_lead) * share;
    }

    /// The standard deviation of the final score.
    pub fn lead_deviation(&self) -> f32 {
        (self.mean_square_lead - self.lead * self.lead).max(0.0).sqrt()
    }
}
