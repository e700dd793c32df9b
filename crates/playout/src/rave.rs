//! Choosing among moves with RAVE: a move that is good later in a playout is probably good now.

use tengen_board::{Move, PointMap, Size};
use tengen_mcts::{Edge, Node};

use crate::Playouts;
use crate::means::Means;
use crate::params::Params;

/// What is known of a move, from the view of the player who makes it.
#[derive(Clone, Copy, Debug, Default)]
pub struct RaveStats {
    pub(crate) means: Means,
    /// The mean utility of the playouts that began with the move.
    pub(crate) utility: f32,
    /// All moves as first (AMAF): the weight of the playouts in which the player got to the move's
    /// point first, and their mean utility.
    amaf_weight: f32,
    amaf_utility: f32,
    sqrt_prior: f32,
}

impl RaveStats {
    pub(crate) fn new(prior: f32) -> RaveStats {
        RaveStats { sqrt_prior: prior.sqrt(), ..RaveStats::default() }
    }
}

/// What a playout has to tell the nodes above it.
#[derive(Default)]
pub(crate) struct Trace {
    /// When each point was first played, in moves from the root. `NEVER` if it was not.
    first_played: PointMap<u16>,
    length: u16,
    /// The playout's utility to the player who moves at the root.
    root_utility: f32,
}

const NEVER: u16 = u16::MAX;

impl Trace {
    /// Records a playout that began `depth` moves below the root.
    pub(crate) fn record(&mut self, size: Size, depth: usize, moves: &[Move], root_utility: f32) {
        self.first_played.in_use_mut(size).fill(NEVER);
        for (time, mv) in moves.iter().enumerate().rev() {
            if let Move::Play(point) = *mv {
                self.first_played[point] = (depth + time) as u16;
            }
        }
        self.length = (depth + moves.len()) as u16;
        self.root_utility = root_utility;
    }
}

/// How many of a node's moves, likeliest first, are open to the search.
#[inline]
fn width(params: &Params, visits: u32) -> usize {
    (params.first_width + params.widening * (visits as f32).sqrt()) as usize
}

#[inline]
pub(crate) fn select(params: &Params, node: &Node<Playouts>) -> usize {
    let exploration = params.exploration * (node.visits as f32).sqrt();
    let mean = if node.visits == 0 { 0.5 } else { node.summary };
    let urgency = |edge: &Edge<RaveStats>| {
        let RaveStats { utility, amaf_weight, amaf_utility, sqrt_prior, .. } = edge.stats;
        let finished = edge.visits as f32;
        let visits = finished + f32::from(edge.in_flight);
        let rave_total = amaf_weight + params.rave_start;
        let rave = (amaf_utility * amaf_weight + mean * params.rave_start) / rave_total;
        // RAVE is biased, so however many results it has, they count as only so many visits.
        let rave_visits = rave_total / (1.0 + rave_total / params.rave_equivalence);
        let value = (utility * finished + rave * rave_visits) / (visits + rave_visits);
        let doubt = 1.0 / (visits + params.prior_visits);
        value + exploration * edge.prior * doubt + params.prior_bias * sqrt_prior * doubt.sqrt()
    };
    let mut best = (0, f32::NEG_INFINITY);
    for (index, edge) in node.edges.iter().enumerate().take(width(params, node.visits)) {
        let urgency = urgency(edge);
        if urgency > best.1 {
            best = (index, urgency);
        }
    }
    best.0
}

#[inline]
pub(crate) fn back_up(
    params: &Params,
    node: &mut Node<Playouts>,
    taken: usize,
    depth: usize,
    trace: &mut Trace,
) {
    let result =
        if depth.is_multiple_of(2) { trace.root_utility } else { 1.0 - trace.root_utility };
    node.summary += (result - node.summary) / node.visits as f32;
    let edge = &mut node.edges[taken];
    edge.stats.utility += (result - edge.stats.utility) / edge.visits as f32;
    if let Move::Play(point) = edge.mv {
        trace.first_played[point] = depth as u16;
    }

    let fading = 1.0 / f32::from(trace.length - depth as u16).max(1.0);
    // Moves gather results for a while before they open, so that they do not start blind.
    let learning = 2 * width(params, node.visits);
    for edge in node.edges.iter_mut().take(learning) {
        let Move::Play(point) = edge.mv else { continue };
        let time = trace.first_played[point];
        let delay = time.wrapping_sub(depth as u16);
        // The sooner it was played, the more it says about playing it now.
        let counts = (time != NEVER) & delay.is_multiple_of(2);
        let weight = f32::from(counts) * (2.0 - 2.0 * f32::from(delay) * fading);
        let stats = &mut edge.stats;
        stats.amaf_weight += weight;
        stats.amaf_utility +=
            weight * (result - stats.amaf_utility) / (stats.amaf_weight + f32::EPSILON);
    }
}
