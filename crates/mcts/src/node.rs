//! The nodes of the tree, and the moves that lead out of them.

use smallvec::SmallVec;
use tengen_board::{Color, Move};

use crate::tree::NodeId;
use crate::{Outcome, Strategy};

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
    pub edges: SmallVec<[Edge<S::Stats>; WIDTH]>,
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
        edges.max_by_key(|(_, edge)| edge.tally.visits).map_or(0, |(index, _)| index)
    }
}

/// A move out of a node, with what the search has found behind it.
#[derive(Clone, Copy, Debug)]
pub struct Edge<Stats> {
    pub mv: Move,
    /// The move's probability before any search.
    pub prior: f32,
    /// Descents that have passed here and not returned. Selection counts them as losses.
    pub in_flight: u16,
    /// The finished visits, from the view of the player who makes the move.
    pub tally: Tally,
    /// What the strategy keeps besides.
    pub stats: Stats,
    pub(crate) is_expanding: bool,
    pub(crate) child: Option<NodeId>,
}

impl<Stats> Edge<Stats> {
    /// An edge that has not been visited.
    pub fn new(mv: Move, prior: f32, stats: Stats) -> Edge<Stats> {
        let tally = Tally::default();
        Edge { mv, prior, in_flight: 0, tally, stats, is_expanding: false, child: None }
    }
}

/// Running means of outcomes, from one player's view.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    pub visits: u32,
    /// From 0 to 1, with a draw as a half.
    pub win_rate: f32,
    /// In points.
    pub lead: f32,
    mean_square_lead: f32,
}

impl Tally {
    pub(crate) fn add(&mut self, outcome: Outcome, player: Color) {
        let (win_rate, lead) = (outcome.win_rate(player), outcome.lead(player));
        let mean_square_lead = lead * lead + outcome.lead_variance;
        self.merge(Tally { visits: 1, win_rate, lead, mean_square_lead });
    }

    pub(crate) fn merge(&mut self, other: Tally) {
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
