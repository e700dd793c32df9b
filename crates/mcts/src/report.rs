//! What a search has found, as plain data.

use std::cmp::Reverse;

use tengen_board::{Color, Move, PointMap};

use crate::{Edge, Estimate, Search, Strategy};

/// The longest line that is reported.
const MAX_VARIATION: usize = 20;

/// The state of a search. Win rates and leads are those of `to_move`.
#[derive(Clone, Debug)]
pub struct Report {
    pub to_move: Color,
    /// Finished playouts, which is the sum of the candidates' visits.
    pub visits: u64,
    pub win_rate: f32,
    pub lead: f32,
    pub lead_deviation: f32,
    /// Every move at the root: the choice, then the others by visits and then by prior. Those with
    /// no visits carry the root's values. Empty before the search has advanced.
    pub candidates: Vec<Candidate>,
    /// Who gets each point, from 1 for Black to -1 for White.
    pub black_ownership: PointMap<f32>,
    /// Whether the tree has stopped growing for lack of memory.
    pub is_full: bool,
}

/// A move at the root.
#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    pub mv: Move,
    pub visits: u64,
    pub prior: f32,
    pub win_rate: f32,
    /// A win rate that the move almost surely reaches.
    pub lower_bound: f32,
    pub lead: f32,
    pub lead_deviation: f32,
    /// The expected line, from this move on.
    pub variation: Vec<Move>,
    /// Who gets each point after it, if that was wanted and the move has been visited since.
    pub black_ownership: Option<Box<PointMap<f32>>>,
}

impl Report {
    pub(crate) fn of<S: Strategy>(search: &Search<S>) -> Report {
        let to_move = search.root.to_move();
        let root = search.tree.root.lock();
        let (edges, total) = match search.is_open {
            true => (&root.edges[..], search.strategy.estimate_root(&root)),
            false => (&[][..], Estimate::EVEN),
        };
        let candidate = |(index, edge)| Candidate::of(search, index, edge, total);
        let mut candidates: Vec<_> = edges.iter().enumerate().map(candidate).collect();
        let choice = (!edges.is_empty()).then(|| edges[search.strategy.choose(&root)].mv);
        candidates
            .sort_by_key(|candidate| Reverse((Some(candidate.mv) == choice, candidate.visits)));

        Report {
            to_move,
            visits: edges.iter().map(|edge| u64::from(edge.visits)).sum(),
            win_rate: total.win_rate,
            lead: total.lead,
            lead_deviation: total.lead_deviation,
            candidates,
            black_ownership: search.ownership.mean(search.root.board().size()),
            is_full: search.tree.is_full(),
        }
    }
}

impl Candidate {
    fn of<S: Strategy>(
        search: &Search<S>,
        index: usize,
        edge: &Edge<S::Stats>,
        root: Estimate,
    ) -> Candidate {
        let size = search.root.board().size();
        let (estimate, lower_bound) =
            if edge.visits > 0 { search.strategy.estimate_move(edge) } else { (root, 0.0) };
        Candidate {
            mv: edge.mv,
            visits: edge.visits.into(),
            prior: edge.prior,
            win_rate: estimate.win_rate,
            lower_bound,
            lead: estimate.lead,
            lead_deviation: estimate.lead_deviation,
            variation: variation(search, edge),
            black_ownership: search.moves_ownership.mean(size, index).map(Box::new),
        }
    }
}

fn variation<S: Strategy>(search: &Search<S>, first: &Edge<S::Stats>) -> Vec<Move> {
    let next = |edge: &Edge<S::Stats>| {
        let node = search.tree.node(Some(edge.child?)).lock();
        (node.visits > 0).then(|| node.edges[search.strategy.choose(&node)])
    };
    let mut line: Vec<_> =
        std::iter::successors(Some(*first), next).take(MAX_VARIATION).map(|edge| edge.mv).collect();
    if line.len() > 1 {
        // A shared node may have been reached first by a path on which the ko rule allowed more.
        let mut position = search.root.clone();
        let play = |mv: &&Move| position.obeys_ko_rule(**mv).then(|| position.play(**mv)).is_some();
        line.truncate(line.iter().take_while(play).count());
    }
    line
}
