//! What a search needs to be told: how to make a visit, and what its statistics mean.

use tengen_board::PointMap;
use tengen_game::Game;

use crate::{Edge, Estimate, GameState, Node, OwnershipSums, Quota, Tree, Utility};

/// The part of a search that knows how to play. All workers share one.
pub trait Strategy: Sized + Send + Sync {
    /// The statistics that are kept on every edge.
    type Stats: Copy + Default + Send + Sync;
    /// The statistics that are kept on every node.
    type Summary: Copy + Default + Send + Sync;
    /// One worker's random numbers and scratch space.
    type Worker: Send + Sync;

    fn new_worker(&self, seed: u64) -> Self::Worker;

    /// Called with each new root, before it is searched.
    fn begin(&mut self, _game: &Game, _root: &GameState) {}

    /// Prepares `worker` to search from `root`. `workers` is how many will search at once.
    fn init_worker(&self, worker: &mut Self::Worker, root: &GameState, workers: usize);

    /// Called when the nodes below the root have been discarded.
    fn forget(&mut self) {}

    /// Gives the root its moves, with [`Tree::renew_root`]. Returns who gets each point, from 1 for
    /// Black to -1 for White.
    fn open(
        &mut self,
        worker: &mut Self::Worker,
        tree: &mut Tree<Self>,
        root: &GameState,
    ) -> PointMap<f32>;

    /// Lets the strategy follow what the search finds: called at a new root, and then whenever the
    /// root's visits have doubled.
    fn adapt(&mut self, _tree: &Tree<Self>, _root: &GameState) {}

    /// Makes a few of the visits in `quota`, each of which adds one to the root's. Returns false if
    /// it has to wait for other workers.
    fn visit(
        &self,
        worker: &mut Self::Worker,
        tree: &Tree<Self>,
        root: &GameState,
        quota: &Quota,
        ownership_sums: &mut OwnershipSums,
    ) -> bool;

    /// The index of the edge to play.
    fn choose(&self, node: &Node<Self>) -> usize {
        node.most_visited()
    }

    fn estimate_root(&self, root: &Node<Self>) -> Estimate;

    /// The estimate of a move that has been visited, and a lower confidence bound (LCB) on its win
    /// rate.
    fn estimate_move(&self, edge: &Edge<Self::Stats>) -> (Estimate, f32);

    fn root_utility(&self, root: &Node<Self>) -> Utility {
        Utility::of_win_rate(self.estimate_root(root).win_rate, root.visits)
    }

    /// The mean utility of a move that has been visited.
    fn move_utility(&self, edge: &Edge<Self::Stats>) -> Utility {
        Utility::of_win_rate(self.estimate_move(edge).0.win_rate, edge.visits)
    }

    /// A utility that a visited move almost surely reaches.
    fn utility_lower_bound(&self, edge: &Edge<Self::Stats>) -> f32 {
        let (estimate, lower_bound) = self.estimate_move(edge);
        // A win rate spans half of what the utility of winning does.
        self.move_utility(edge).mean - 2.0 * (estimate.win_rate - lower_bound)
    }
}
