//! Reading a report off the tree.

use std::cmp::Reverse;

use super::Search;
use crate::{Edge, Estimate, Report, RootMove, Strategy, Utility, Visits};

/// The longest line that is reported.
const MAX_VARIATION: usize = 20;

impl Report {
    pub(crate) fn of<S: Strategy>(search: &Search<S>) -> Report {
        let to_move = search.root.to_move();
        let root = search.tree.root.lock();
        let (edges, total) = match search.is_open {
            true => (&root.edges[..], search.strategy.estimate_root(&root)),
            false => (&[][..], Estimate::EVEN),
        };
        let utility = match search.is_open {
            true => search.strategy.root_utility(&root),
            false => Utility::of_win_rate(total.win_rate, 0),
        };
        let candidate = |(index, edge)| RootMove::of(search, index, edge, total, utility);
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
            utility,
            candidates,
            black_ownership: search.ownership.mean(search.root.board().size()),
            is_full: search.tree.is_full(),
        }
    }
}

impl RootMove {
    fn of<S: Strategy>(
        search: &Search<S>,
        index: usize,
        edge: &Edge<S::Stats>,
        root: Estimate,
        root_utility: Utility,
    ) -> RootMove {
        let size = search.root.board().size();
        let (estimate, lower_bound) =
            if edge.visits > 0 { search.strategy.estimate_move(edge) } else { (root, 0.0) };
        let (utility, utility_lower_bound) = match edge.visits {
            // This is as far below as the bound on the win rate, which is zero.
            0 => (Utility { weight: 0.0, ..root_utility }, root_utility.mean - 2.0 * root.win_rate),
            _ => (search.strategy.move_utility(edge), search.strategy.utility_lower_bound(edge)),
        };
        let line = variation(search, edge);
        RootMove {
            mv: edge.mv,
            visits: edge.visits.into(),
            prior: edge.prior,
            win_rate: estimate.win_rate,
            lower_bound,
            lead: estimate.lead,
            lead_deviation: estimate.lead_deviation,
            utility,
            utility_lower_bound,
            variation: line.iter().map(|edge| edge.mv).collect(),
            variation_visits: line.iter().map(|edge| visits(search, edge)).collect(),
            black_ownership: search.moves_ownership.mean(size, index).map(Box::new),
        }
    }
}

fn visits<S: Strategy>(search: &Search<S>, edge: &Edge<S::Stats>) -> Visits {
    // A node does not count the visit that made it, nor any that came before it had been made.
    let of_node = edge.child.map_or(0, |child| search.tree.node(Some(child)).lock().visits + 1);
    Visits { edge: edge.visits.into(), position: edge.visits.max(of_node).into() }
}

fn variation<S: Strategy>(search: &Search<S>, first: &Edge<S::Stats>) -> Vec<Edge<S::Stats>> {
    let next = |edge: &Edge<S::Stats>| {
        let node = search.tree.node(Some(edge.child?)).lock();
        (node.visits > 0).then(|| node.edges[search.strategy.choose(&node)])
    };
    let mut line: Vec<_> = std::iter::successors(Some(*first), next).take(MAX_VARIATION).collect();
    if line.len() > 1 {
        // A shared node may have been reached first by a path on which the ko rule allowed more.
        let mut position = search.root.clone();
        for edge in &line {
            if !position.obeys_ko_rule(edge.mv) {
                break;
            }
            position.play(edge.mv);
        }
        line.truncate(position.depth() - search.root.depth());
    }
    line
}
