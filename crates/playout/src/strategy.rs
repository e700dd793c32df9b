//! The pieces of this crate, joined into a search strategy.

use tengen_board::{Color, PointMap, Size};
use tengen_game::Game;
use tengen_mcts::{
    Edge, Estimate, GameState, Node, OwnershipSums, Quota, Strategy, Tree, Utility, Value, WIDTH,
    keep_best_moves,
};

use crate::descent::Descent;
use crate::dynamic_komi::DynamicKomi;
use crate::means::Means;
use crate::params::Params;
use crate::prior::Prior;
use crate::prior::weights::Weights;
use crate::rave::RaveStats;
use crate::{Playout, Policy, score};

/// A worker that shares the tree makes a batch of descents: this number divided by the board's
/// area. Where
/// playouts are short, the top nodes then move between the cores' caches less often.
const SHARED_BATCH_AREA: usize = 361;

/// Searches with tactical playouts, RAVE and the learned prior.
pub struct Playouts {
    params: Params,
    weights: Option<Weights<'static>>,
    komi: DynamicKomi,
    /// The result of the playout from the root itself, which is reported until a move has been
    /// visited.
    first: Means,
}

/// One worker's boards and buffers.
pub struct Scratch {
    playout: Playout,
    prior: Prior<'static>,
    batch: Vec<Descent>,
}

impl Strategy for Playouts {
    type Stats = RaveStats;
    /// The mean utility of the node's playouts to the player to move.
    type Summary = f32;
    type Worker = Scratch;

    fn new_worker(&self, seed: u64) -> Scratch {
        let playout = Playout::with_params(seed, &self.params);
        Scratch { playout, prior: Prior::of(self.weights), batch: Vec::new() }
    }

    fn begin(&mut self, _game: &Game, _root: &GameState) {
        self.komi = DynamicKomi::default();
    }

    fn init_worker(&self, scratch: &mut Scratch, root: &GameState, workers: usize) {
        let shared = (SHARED_BATCH_AREA / root.board().size().area()).clamp(1, 8);
        let leaves = if workers == 1 { 1 } else { shared };
        scratch.batch = (0..leaves).map(|_| Descent::new(root)).collect();
    }

    fn open(
        &mut self,
        scratch: &mut Scratch,
        tree: &mut Tree<Self>,
        root: &GameState,
    ) -> PointMap<f32> {
        let leaf = &mut scratch.batch[0];
        leaf.position.rewind(root);
        find_moves(&mut scratch.prior, leaf, usize::MAX);
        self.play_out(&mut scratch.playout, leaf);
        self.first = Means::of(leaf.value, root.to_move());
        tree.renew_root(&leaf.edges);
        leaf.black_ownership.clone()
    }

    fn adapt(&mut self, tree: &Tree<Self>, position: &GameState) {
        let root = tree.root.lock();
        let best = &root.edges[root.most_visited()];
        self.komi.follow(best.stats.means.estimate(), best.visits, position.to_move());
    }

    fn visit(
        &self,
        Scratch { playout, prior, batch }: &mut Scratch,
        tree: &Tree<Self>,
        root: &GameState,
        quota: &Quota,
        ownership_sums: &mut OwnershipSums,
    ) -> bool {
        let count = quota.take(batch.len());
        let batch = &mut batch[..count];
        batch.iter_mut().for_each(|leaf| leaf.descend(&self.params, tree, root));
        for leaf in &mut *batch {
            if leaf.new_node.is_some() {
                find_moves(prior, leaf, WIDTH);
            }
            self.play_out(playout, leaf);
        }
        for leaf in batch {
            let (_, root_edge) = leaf.steps[0];
            ownership_sums.add(root.board().size(), root_edge, &leaf.black_ownership);
            leaf.back_up(&self.params, tree);
        }
        true
    }

    fn estimate_root(&self, root: &Node<Self>) -> Estimate {
        let (mut all, mut total) = (Means::default(), 0);
        for edge in &root.edges {
            total += edge.visits;
            all.merge(edge.stats.means, edge.visits, total);
        }
        if total == 0 { self.first } else { all }.estimate()
    }

    fn estimate_move(&self, edge: &Edge<RaveStats>) -> (Estimate, f32) {
        (edge.stats.means.estimate(), edge.stats.means.lower_bound(edge.visits))
    }

    fn root_utility(&self, root: &Node<Self>) -> Utility {
        let utility = if root.visits > 0 { root.summary } else { self.first.estimate().win_rate };
        Utility { mean: 2.0 * utility - 1.0, weight: root.visits as f32 }
    }

    fn move_utility(&self, edge: &Edge<RaveStats>) -> Utility {
        Utility { mean: 2.0 * edge.stats.utility - 1.0, weight: edge.visits as f32 }
    }
}

fn find_moves(prior: &mut Prior, Descent { position, edges, .. }: &mut Descent, width: usize) {
    let moves = prior.rate(position.board(), position.to_move(), position.turns());
    edges.clear();
    edges.extend(moves.iter().map(|&(mv, prior)| Edge::new(mv, prior, RaveStats::default())));
    keep_best_moves(position, edges, width);
    edges.iter_mut().for_each(|edge| edge.stats = RaveStats::new(edge.prior));
}

impl Default for Playouts {
    fn default() -> Self {
        Self::new(Params::default())
    }
}

impl Playouts {
    /// A search with the prior's weights, if this build carries them.
    pub fn new(params: Params) -> Self {
        Self::with_weights(params, Weights::embedded())
    }

    /// A search with these weights for its prior, or with rules of thumb for `None`.
    pub fn with_weights(mut params: Params, weights: Option<Weights<'static>>) -> Self {
        if weights.is_none() {
            // Progressive widening trusts the order of the priors, which rules of thumb do not earn.
            params.first_width = (Size::MAX_AREA + 1) as f32;
        }
        Self { params, weights, komi: DynamicKomi::default(), first: Means::default() }
    }

    fn play_out(&self, playout: &mut Playout, leaf: &mut Descent) {
        let position = &leaf.position;
        let size = position.board().size();
        // Even after two passes the playout goes on: that is how dead stones are found.
        playout.run(Policy::Tactical, position.board(), position.to_move(), position.turns());
        let black_lead = score::black_lead(playout, position, &mut leaf.black_ownership);
        let black_win_rate = match position.rules().ties_go_to {
            _ if black_lead != 0.0 => f32::from(black_lead > 0.0),
            Some(winner) => f32::from(winner == Color::Black),
            None => 0.5,
        };
        let value = Value { black_win_rate, black_lead, lead_variance: 0.0 };
        leaf.value = if position.is_cycle() { Value::DRAW } else { value };

        let black_utility =
            self.komi.black_utility(leaf.value, size.area(), self.params.margin_share);
        let is_black_at_root =
            (position.to_move() == Color::Black) == position.depth().is_multiple_of(2);
        let root_utility = if is_black_at_root { black_utility } else { 1.0 - black_utility };
        leaf.trace.record(size, position.depth(), playout.moves(), root_utility);
    }
}
