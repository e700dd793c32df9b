//! PUCT: the tree search that a network guides, after AlphaZero and KataGo.
//!
//! A visit has three parts.
//!
//! 1. It descends from the root (`descent`). At each node it takes the move with the highest
//!    `utility + exploration * prior / (1 + visits)` (`select`). A move without visits is given the
//!    first-play urgency as its utility, and descents under way count as virtual losses.
//! 2. It evaluates the position where the tree ends (`worker`, `leaf`): by a count if the game is
//!    over, from a transposition or the cache if possible, and otherwise by the network, in a batch.
//!    Reading corrects the network where a chain can be captured (`captures`).
//! 3. It returns to the root, and recomputes each node as the weighted mean of its children and its
//!    own evaluation (`node`). The subtree value bias (`bias`) corrects that evaluation.
//!
//! The move that is played is chosen by a lower confidence bound (LCB) on its utility.

mod bias;
mod captures;
mod descent;
mod leaf;
mod node;
mod node_stats;
mod params;
mod root;
mod select;
mod table;
#[cfg(test)]
mod tests;
mod utility;
mod worker;

use std::sync::Arc;
use std::time::Duration;

use tengen_board::{Color, PointMap, PointSet, Size};
use tengen_game::Game;
use tengen_mcts::{
    Edge, Estimate, GameState, MemoryBudget, Node, NodeId, OwnershipSums, Quota, Strategy, Tree,
};
use tengen_net::Network;

use self::bias::Biases;
use self::captures::Target;
use self::node::{EdgeStats, Summary, children};
use self::node_stats::NodeStats;
pub use self::params::Params;
use self::table::SlotTable;
use self::utility::UtilityFunction;
use self::worker::Worker;
use crate::cache::Cache;
use crate::features::{CheapFeatures, Purpose, RecentBoards};
use crate::{Profile, RawEvaluation, Remote, Symmetry};

/// The tables have this many slots for each visit at the root, which doubles before they next grow.
const SLOTS_PER_VISIT: usize = 4;
const LEAST_SLOTS: usize = 2048;
/// A reported lower bound lies so many standard errors below the win rate, as KataGo's does.
const REPORTED_ERRORS: f32 = 5.0;

/// PUCT search with a network, in which a node's value is recomputed from its children's.
pub struct Puct {
    network: Arc<Network>,
    /// Where the network is run, if not in this process. The tuner runs it on a GPU.
    pub remote: Option<Arc<dyn Remote>>,
    cache: Arc<Cache>,
    params: Params,
    pub options: Options,
    past: Box<RecentBoards>,
    /// What the network said of the root that was last opened.
    root_evaluation: Option<Box<RawEvaluation>>,
    utility: UtilityFunction,
    /// Counts the changes of `utility`, from one.
    epoch: u32,
    /// The latest node for each key.
    nodes: SlotTable<Option<NodeId>>,
    biases: Biases,
    /// The chains at the root that could be captured.
    targets: Vec<Target>,
    /// The player who has been playing mirror Go, if the options ask.
    copier: Option<Color>,
}

/// The options of one search. A tree can be reused only under the same `symmetry`,
/// `black_advantage` and `profile`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Options {
    /// How the network is shown every position. Unset, it is drawn for each.
    pub symmetry: Option<Symmetry>,
    /// The network is told that Black searches two to this power times as much as White.
    pub black_advantage: f32,
    /// Whom a human-style network imitates.
    pub profile: Profile,
    /// Spreads the root's visits over more moves.
    pub root_noise: f32,
    /// Of moves at the root that are mirror images, only one is searched.
    pub merges_mirrors: bool,
    /// Whether a player who has been copying the other's moves is expected to go on.
    pub expects_copies: bool,
    /// Whether no chain is read to see if it can be captured.
    pub overlooks_captures: bool,
    /// The points at the root that are proved to kill or to save a group.
    pub vital_points: PointSet,
    /// The most visits that the search will get, if there is such a limit.
    pub visits: Option<u64>,
    /// About how long it will take, if there is such a limit.
    pub time: Option<Duration>,
    /// About how many visits it will get, if it is for a move at full strength.
    pub planned_visits: Option<u64>,
    /// The further threads that share each of a worker's evaluations, and the root's.
    pub helpers: usize,
    pub root_helpers: usize,
}

impl Puct {
    /// The cache draws on `budget` as it fills.
    pub fn new(network: Arc<Network>, budget: MemoryBudget) -> Self {
        Self::with_cache(network, Arc::new(Cache::new(budget)), Params::default())
    }

    /// A strategy for another search, with the same network and cache.
    #[must_use]
    pub fn sibling(&self, params: Params) -> Self {
        let remote = self.remote.clone();
        Self { remote, ..Self::with_cache(self.network.clone(), self.cache.clone(), params) }
    }

    fn with_cache(network: Arc<Network>, cache: Arc<Cache>, params: Params) -> Self {
        Self {
            network,
            remote: None,
            cache,
            params,
            options: Options::default(),
            past: Box::new(RecentBoards::of(&Game::new(Size::STANDARD))),
            root_evaluation: None,
            utility: UtilityFunction::new(&params, Size::STANDARD, Color::Black, Estimate::EVEN),
            epoch: 1,
            nodes: SlotTable::default(),
            biases: Biases::default(),
            targets: Vec::new(),
            copier: None,
        }
    }

    pub fn network(&self) -> &Arc<Network> {
        &self.network
    }

    /// What the network said of the root that was last opened, before any search.
    pub fn root_evaluation(&self) -> Option<&RawEvaluation> {
        self.root_evaluation.as_deref()
    }

    /// How many of the visits that there is still time for may go to a rival of the choice.
    pub fn rivals_share(&self, visits: u64) -> u64 {
        (f64::from(self.params.patience) * visits as f64) as u64
    }

    /// Empties the cache, so that the next search does not depend on earlier ones.
    pub fn clear_cache(&self) {
        self.cache.clear();
    }

    /// A position's cheap features, and its key in the cache.
    fn cheap_features(&self, position: &GameState) -> (CheapFeatures, u64) {
        let mut cheap = CheapFeatures::of(position, Purpose::Search);
        cheap.tell_advantage(position.to_move().sign() * self.options.black_advantage);
        cheap.fit_to(self.network.header(), self.options.profile);
        let key = cheap.key(position) ^ self.options.symmetry.map_or(0, Symmetry::key);
        (cheap, key)
    }
}

impl Strategy for Puct {
    type Stats = EdgeStats;
    type Summary = Summary;
    type Worker = Worker;

    fn new_worker(&self, seed: u64) -> Worker {
        Worker::new(self, seed)
    }

    fn begin(&mut self, game: &Game, root: &GameState) {
        *self.past = RecentBoards::of(game);
        self.biases.turn = root.turns().len() as u32;
    }

    fn init_worker(&self, worker: &mut Worker, root: &GameState, _workers: usize) {
        worker.init(self, root);
    }

    fn forget(&mut self) {
        self.nodes = SlotTable::default();
        self.biases.clear();
        self.utility =
            UtilityFunction::new(&self.params, Size::STANDARD, Color::Black, Estimate::EVEN);
        self.epoch += 1;
    }

    fn open(
        &mut self,
        worker: &mut Worker,
        tree: &mut Tree<Self>,
        root: &GameState,
    ) -> PointMap<f32> {
        self.open_root(worker, tree, root)
    }

    fn adapt(&mut self, tree: &Tree<Self>, position: &GameState) {
        let is_full = tree.is_full();
        let root = tree.root.lock();
        let leader = &root.edges[root.most_visited()];
        let expected = if leader.visits > 0 { leader.stats.value } else { root.summary.own };
        self.utility = UtilityFunction::new(
            &self.params,
            position.board().size(),
            position.to_move(),
            expected.estimate(),
        );
        self.epoch += 1;
        if !is_full {
            let slots = (SLOTS_PER_VISIT * root.visits as usize).max(LEAST_SLOTS);
            self.biases.reserve(slots, tree.budget());
            if self.params.transpositions >= 0.5 {
                self.nodes.reserve(slots, tree.budget());
            }
        }
    }

    fn visit(
        &self,
        worker: &mut Worker,
        tree: &Tree<Self>,
        root: &GameState,
        quota: &Quota,
        ownership_sums: &mut OwnershipSums,
    ) -> bool {
        worker.visit(self, tree, root, quota, ownership_sums)
    }

    fn choose(&self, node: &Node<Self>) -> usize {
        self.choose_by_lcb(node)
    }

    fn estimate_root(&self, root: &Node<Self>) -> Estimate {
        root_stats(root).estimate()
    }

    fn estimate_move(&self, edge: &Edge<EdgeStats>) -> (Estimate, f32) {
        let estimate = edge.stats.value.estimate();
        // A win rate spans half of what the utility of winning does.
        (
            estimate,
            (estimate.win_rate - REPORTED_ERRORS * self.standard_error(edge.stats.value) / 2.0)
                .max(0.0),
        )
    }

    fn root_utility(&self, root: &Node<Self>) -> tengen_mcts::Utility {
        root_stats(root).weighted_utility()
    }

    fn move_utility(&self, edge: &Edge<EdgeStats>) -> tengen_mcts::Utility {
        edge.stats.value.weighted_utility()
    }

    fn utility_lower_bound(&self, edge: &Edge<EdgeStats>) -> f32 {
        edge.stats.value.utility - REPORTED_ERRORS * self.standard_error(edge.stats.value)
    }
}

/// The network's own opinion knows nothing of the user's restrictions, so any visit replaces it.
fn root_stats(root: &Node<Puct>) -> NodeStats {
    if root.visits > 0 { children(root) } else { root.summary.own }
}
