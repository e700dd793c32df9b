//! The search strategy for a network.

mod leaves;
mod params;
#[cfg(test)]
mod tests;
mod utility;

use std::sync::Arc;

use tengen_board::{Color, Size};
use tengen_game::Game;
use tengen_mcts::{Edge, GameState, Leaf, MemoryBudget, Node, Strategy, Value};
use tengen_net::Network;

use self::leaves::Worker;
pub use self::params::Params;
use self::utility::Utility;
use crate::cache::Cache;
use crate::features::Past;
use crate::{Symmetry, sides};

/// PUCT search with a network. Clones share the network and the cache.
///
/// A search must only be given boards that [`Network::supports`].
#[derive(Clone)]
pub struct Puct {
    network: Arc<Network>,
    cache: Arc<Cache>,
    params: Params,
    size: Size,
    root_player: Color,
    past: Box<Past>,
    utility: Utility,
    /// How the network is shown every position. Unset, it is drawn for each.
    pub symmetry: Option<Symmetry>,
}

/// How much the utility of an edge's visits varies, by Welford's method.
#[derive(Clone, Copy, Debug, Default)]
pub struct Variance {
    mean: f32,
    variance: f32,
    /// Whose move it is, once it has been visited.
    player: Option<Color>,
}

impl Puct {
    /// The cache draws on `budget` as it fills.
    pub fn new(network: Arc<Network>, budget: MemoryBudget) -> Self {
        let size = Size::STANDARD;
        Self {
            network,
            cache: Arc::new(Cache::new(budget)),
            params: Params::default(),
            size,
            root_player: Color::Black,
            past: Box::new(Past::of(&Game::new(size))),
            utility: Utility::new(&Params::default(), size, 0.0),
            symmetry: None,
        }
    }

    #[must_use]
    pub fn with_params(self, params: Params) -> Self {
        Self { params, ..self }
    }

    pub fn network(&self) -> &Arc<Network> {
        &self.network
    }

    /// Empties the cache, so that what follows does not depend on what came before.
    pub fn forget(&self) {
        self.cache.clear();
    }

    /// First-play urgency: the utility assumed for a move that has not been tried.
    fn fpu(&self, node: &Node<Self>, position: &GameState) -> f32 {
        let player = position.to_move();
        let own = self.utility.of_value(node.summary.unwrap_or(Value::DRAW), player);
        let (mut sum, mut tried) = (own, 0.0f32);
        for edge in node.edges.iter().filter(|edge| edge.stats.visits > 0) {
            sum += edge.stats.visits as f32 * self.utility.of_stats(&edge.stats, player);
            tried += edge.prior;
        }
        // The search's mean is trusted as far as it has covered the prior.
        let mean = own + (sum / (node.visits + 1) as f32 - own) * (tried * tried).min(1.0);
        let is_root = position.depth() == 0;
        mean - tried.sqrt()
            * if is_root { self.params.root_fpu_reduction } else { self.params.fpu_reduction }
    }

    /// How far an edge's true utility may lie from its mean.
    fn uncertainty(&self, edge: &Edge<Variance>) -> f32 {
        let (visits, range) = (edge.stats.visits.max(1) as f32, self.params.utility_range());
        // A few visits may agree by chance, so they are granted a variance that fades quickly.
        let variance = edge.extra.variance + range * range / visits.powi(3);
        self.params.standard_errors * (variance / visits).sqrt()
    }
}

/// The index of the highest score, and the first among equals.
fn best(scores: impl Iterator<Item = f32>) -> usize {
    let better = |best: (usize, f32), next: (usize, f32)| if next.1 > best.1 { next } else { best };
    scores.enumerate().fold((0, f32::NEG_INFINITY), better).0
}

impl Strategy for Puct {
    type Extra = Variance;
    /// The network's own opinion of the position.
    type Summary = Option<Value>;
    type Detail = ();
    type Worker = Worker;

    const IS_DETERMINISTIC: bool = true;

    fn new_worker(&self, seed: u64) -> Worker {
        Worker::new(self, seed)
    }

    fn begin(&mut self, game: &Game, root: &GameState) {
        (self.size, self.root_player) = (game.size(), root.to_move());
        *self.past = Past::of(game);
    }

    fn adapt(&mut self, root: &Node<Self>, _: &GameState) {
        let leader = &root.edges[root.most_visited()].stats;
        let black_lead = match leader.visits {
            0 => root.summary.unwrap_or(Value::DRAW).black_lead,
            _ => self.root_player.sign() * leader.lead,
        };
        self.utility = Utility::new(&self.params, self.size, black_lead);
    }

    fn batch_size(&self, _workers: usize) -> usize {
        self.network.batch_size(sides(self.size))
    }

    fn select(&self, node: &Node<Self>, position: &GameState) -> usize {
        let visits = node.visits as f32;
        let Params { exploration, growth, growth_visits, .. } = self.params;
        let weight = exploration + growth * (visits / growth_visits).ln_1p();
        let exploration = weight * (visits + 0.01).sqrt();
        let fpu = self.fpu(node, position);
        best(node.edges.iter().map(|edge| {
            let (done, pending) = (edge.stats.visits as f32, f32::from(edge.in_flight));
            let mean = match edge.stats.visits {
                0 => fpu,
                _ => self.utility.of_stats(&edge.stats, position.to_move()),
            };
            // Descents still under way count as losses, which spreads a batch over the tree.
            let mean =
                mean - (mean + self.params.utility_range()) * pending / (pending + done.max(0.25));
            mean + exploration * edge.prior / (1.0 + done + pending)
        }))
    }

    fn should_expand(&self, _: &Edge<Variance>) -> bool {
        true
    }

    fn evaluate(&self, worker: &mut Worker, leaves: &mut [Leaf<Self>]) {
        worker.evaluate(self, leaves);
    }

    fn backup(&self, node: &mut Node<Self>, edge: usize, depth: usize, leaf: &mut Leaf<Self>) {
        let player =
            if depth.is_multiple_of(2) { self.root_player } else { self.root_player.opponent() };
        let Edge { stats, extra, .. } = &mut node.edges[edge];
        let (utility, visits) = (self.utility.of_value(leaf.value, player), stats.visits as f32);
        let step = utility - extra.mean;
        extra.mean += step / visits;
        extra.variance += (step * (utility - extra.mean) - extra.variance) / visits;
        extra.player = Some(player);
    }

    fn choose(&self, node: &Node<Self>) -> usize {
        let most = node.edges[node.most_visited()].stats.visits;
        let least = (self.params.least_visit_share * most as f32).max(1.0);
        best(node.edges.iter().map(|edge| match edge.extra.player {
            Some(player) if edge.stats.visits as f32 >= least => {
                self.utility.of_stats(&edge.stats, player) - self.uncertainty(edge)
            }
            _ => f32::NEG_INFINITY,
        }))
    }

    fn lower_bound(&self, edge: &Edge<Variance>) -> f32 {
        // A win rate spans half of what the utility of winning does.
        (edge.stats.win_rate - self.uncertainty(edge) / 2.0).max(0.0)
    }
}
