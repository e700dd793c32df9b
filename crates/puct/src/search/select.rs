//! Which move to search next, and which to play.

use rand::Rng;
use rand::rngs::SmallRng;
use tengen_mcts::{Edge, Node};

use super::{EdgeStats, NodeStats, Params, Puct};

impl Puct {
    /// The index of the most urgent edge that `is_barred` leaves.
    pub(super) fn select(
        &self,
        node: &Node<Self>,
        is_root: bool,
        random: &mut SmallRng,
        is_barred: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let tried = &node.edges[..node.summary.tried];
        let visited = tried.iter().filter(|edge| edge.visits > 0);
        let (weight, search_prior) = visited.fold((0.0, 0.0), |(weight, search_prior), edge| {
            (weight + edge.stats.value.weight, search_prior + edge.stats.search_prior)
        });
        let exploration = self.exploration(weight, is_root);
        let fpu = self.fpu(node, search_prior, is_root);
        let noise = if is_root { self.options.root_noise } else { 0.0 };

        let mut urgency = |edge: &Edge<EdgeStats>| {
            let EdgeStats { value, search_prior } = edge.stats;
            let mut utility = if edge.visits > 0 { value.utility } else { fpu };
            // Descents still under way count as losses, which spreads a batch over the tree.
            let pending = self.params.virtual_loss * f32::from(edge.in_flight);
            utility -=
                (utility + self.utility.range()) * pending / (pending + value.weight.max(0.25));
            if noise > 0.0 && random.random() {
                utility -= noise * (1.0 - random.random::<f32>()).ln();
            }
            utility + exploration * search_prior / (1.0 + value.weight + pending)
        };
        // Untried moves differ only in their priors, so the first of them is the best.
        let open = |&index: &usize| !is_barred(index) && node.edges[index].stats.search_prior > 0.0;
        let next = (tried.len()..node.edges.len()).find(open);
        best(
            (0..tried.len())
                .filter(open)
                .chain(next)
                .map(|index| (index, urgency(&node.edges[index]))),
        )
    }

    fn exploration(&self, weight: f32, is_root: bool) -> f32 {
        let Params { exploration, growth, growth_visits, root_exploration, .. } = self.params;
        let place = if is_root { root_exploration } else { 1.0 };
        (exploration + growth * (weight / growth_visits).ln_1p()) * place * (weight + 0.01).sqrt()
    }

    /// First-play urgency: the utility assumed for a move that has not been tried.
    fn fpu(&self, node: &Node<Self>, tried_prior: f32, is_root: bool) -> f32 {
        let (own, mean) = (node.summary.own.utility, node.summary.mean.utility);
        let reduction =
            if is_root { self.params.root_fpu_reduction } else { self.params.fpu_reduction };
        // The search's mean is trusted as far as it has covered the prior.
        own + (mean - own) * (tried_prior * tried_prior).min(1.0) - reduction * tried_prior.sqrt()
    }

    /// The index of the move to play: of those with enough visits, the one whose utility has the
    /// highest lower confidence bound (LCB), plus a bonus for its prior that fades with its visits.
    pub(super) fn choose_by_lcb(&self, node: &Node<Self>) -> usize {
        let most = node.edges[node.most_visited()].visits;
        let least = (self.params.least_visit_share * most as f32).max(1.0);
        let lcb = |EdgeStats { value, search_prior }| {
            let prior_bonus = self.params.choice_prior * f32::max(search_prior, 1e-9).ln()
                / value.samples().sqrt();
            value.utility - self.params.standard_errors * self.standard_error(value) + prior_bonus
        };
        let rivals = node.edges.iter().enumerate().filter(|(_, edge)| edge.visits as f32 >= least);
        best(rivals.map(|(index, edge)| (index, lcb(edge.stats)))).unwrap_or(0)
    }

    /// The standard error of a move's mean utility.
    pub(super) fn standard_error(&self, value: NodeStats) -> f32 {
        let samples = value.samples();
        // A few visits may agree by chance, so they are granted a variance that fades quickly.
        let variance = value.utility_variance + self.utility.range().powi(2) / samples.powi(3);
        (variance / samples).sqrt()
    }
}

/// The index with the highest score, and the first among equals.
fn best(scores: impl Iterator<Item = (usize, f32)>) -> Option<usize> {
    scores.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|(index, _)| index)
}
