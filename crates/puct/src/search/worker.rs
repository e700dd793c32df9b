//! One worker's visits: descend until a batch of leaves needs the network, and carry the results up.

use std::hash::BuildHasher;

use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};
use rustc_hash::FxBuildHasher;
use tengen_mcts::{GameState, NodeId, OwnershipSums, Quota, Tree, WIDTH, keep_best_moves};

use super::Puct;
use super::bias::LocalPattern;
use super::descent::{Descent, DescentEnd};
use super::leaf::{Leaf, apply_temperature, promote};
use super::node::{Backup, Summary};
use crate::{Evaluator, RawEvaluation, Symmetry, sides};

/// The most descents between two looks at the clock, which matters when none needs the network.
const MOST_DESCENTS: usize = 32;
/// A batch is faster, but its leaves are chosen blind to each other. A search of a fixed size has
/// one leaf in it for so many of its visits.
const VISITS_PER_LEAF: u64 = 128;

pub struct Worker {
    pub(super) evaluator: Evaluator,
    pub(super) random: SmallRng,
    pub(super) leaf: Leaf,
    batch: Vec<Descent>,
    /// The keys of the descents that wait for the network, which are the first in `batch`.
    waiting: Vec<Keys>,
}

#[derive(Clone, Copy)]
struct Keys {
    cache: u64,
    node: u64,
}

/// Positions share a node if they look alike to the network, with the same moves banned, after the
/// same number of moves. So no path comes back to a node. After a capture or a pass they must have
/// their parent in common too, so that a ko fight knows its own past.
pub(super) fn node_key(position: &GameState, cache_key: u64, parent_key: Option<u64>) -> u64 {
    FxBuildHasher.hash_one((cache_key, position.turns().len(), parent_key)).max(1)
}

impl Worker {
    pub(super) fn new(puct: &Puct, seed: u64) -> Self {
        let mut evaluator = Evaluator::new(puct.network.clone());
        evaluator.remote.clone_from(&puct.remote);
        Self {
            evaluator,
            random: SmallRng::seed_from_u64(seed),
            leaf: Leaf::default(),
            batch: Vec::new(),
            waiting: Vec::new(),
        }
    }

    pub(super) fn init(&mut self, puct: &Puct, root: &GameState) {
        self.leaf.captures.begin(puct.options.time);
        let fastest = puct.network.batch_size(sides(root.board().size()));
        let affordable = puct.options.visits.map_or(u64::MAX, |all| all.div_ceil(VISITS_PER_LEAF));
        let leaves = fastest.min(affordable.min(puct.params.batch as u64) as usize);
        self.batch = (0..leaves).map(|_| Descent::new(root)).collect();
    }

    pub(super) fn visit(
        &mut self,
        puct: &Puct,
        tree: &Tree<Puct>,
        root: &GameState,
        quota: &Quota,
        ownership_sums: &mut OwnershipSums,
    ) -> bool {
        self.waiting.clear();
        self.evaluator.clear();
        for made in 0..MOST_DESCENTS {
            let Some(descent) = self.batch.get_mut(self.waiting.len()) else { break };
            if quota.take(1) == 0 {
                break;
            }
            match descent.descend(puct, tree, root, &mut self.random) {
                DescentEnd::Leaf => self.reach_leaf(puct, tree, ownership_sums),
                DescentEnd::Known(backup) => descent.back_up(puct, tree, None, backup),
                DescentEnd::Collision => {
                    quota.give_back();
                    if made == 0 {
                        return false;
                    }
                    break;
                }
            }
        }
        self.evaluator.run(root.board().size(), puct.options.helpers);
        for (number, (descent, &keys)) in self.batch.iter().zip(&self.waiting).enumerate() {
            let evaluation = self.evaluator.result(number, &descent.position);
            self.leaf.expand(puct, tree, descent, keys.node, &evaluation, ownership_sums);
            puct.cache.insert(keys.cache, &evaluation);
        }
        true
    }

    /// Finishes the visit if it can be done without the network, and else adds it to the batch.
    fn reach_leaf(&mut self, puct: &Puct, tree: &Tree<Puct>, ownership_sums: &mut OwnershipSums) {
        let descent = &self.batch[self.waiting.len()];
        let position = &descent.position;
        if self.leaf.count(puct, position) {
            return self.leaf.finish(puct, tree, descent, None, ownership_sums);
        }
        let (cheap, cache) = puct.cheap_features(position);
        let node = node_key(position, cache, descent.parent_key);
        if let Some((child, backup)) = puct.transposition(tree, position, node) {
            descent.back_up(puct, tree, Some(child), backup);
        } else if let Some(evaluation) = puct.cache.get(cache) {
            self.leaf.expand(puct, tree, descent, node, &evaluation, ownership_sums);
        } else {
            let symmetry =
                puct.options.symmetry.unwrap_or_else(|| Symmetry::new(self.random.random()));
            self.evaluator.add(&puct.past, position, cheap, symmetry);
            self.waiting.push(Keys { cache, node });
        }
    }
}

impl Puct {
    /// The node that another path has made for the position, which now has one more parent.
    fn transposition(
        &self,
        tree: &Tree<Self>,
        position: &GameState,
        key: u64,
    ) -> Option<(NodeId, Backup)> {
        let slot = self.nodes.slot(key)?;
        if position.is_final() {
            return None;
        }
        let id = (*slot.lock())?;
        tree.adopt(id, |node| {
            if node.summary.key != key {
                return None;
            }
            self.refresh(node, position.to_move());
            Some((id, Backup::of(node)))
        })
    }
}

impl Leaf {
    /// Makes a node of the descent's position if there is room, and finishes the visit.
    fn expand(
        &mut self,
        puct: &Puct,
        tree: &Tree<Puct>,
        descent: &Descent,
        key: u64,
        evaluation: &RawEvaluation,
        ownership_sums: &mut OwnershipSums,
    ) {
        let position = &descent.position;
        self.read(puct, position, evaluation);
        let child = if position.is_final() { None } else { tree.allocate() };
        if child.is_some() {
            self.find_moves(position, evaluation);
            promote(puct, position, &self.captures, &mut self.edges, |edge| &mut edge.prior);
            keep_best_moves(position, &mut self.edges, WIDTH);
            apply_temperature(&mut self.edges, puct.params.temperature);
            let pattern = LocalPattern::of(position);
            let mut node = tree.node(child).lock();
            node.edges.extend_from_slice(&self.edges);
            node.summary =
                Summary { own: self.value, key, epoch: puct.epoch, pattern, ..Summary::default() };
            puct.recompute(&mut node, position.to_move());
            self.value = node.summary.mean;
            drop(node);
            if let Some(slot) = puct.nodes.slot(key) {
                *slot.lock() = child;
            }
        }
        self.finish(puct, tree, descent, child, ownership_sums);
    }

    fn finish(
        &self,
        puct: &Puct,
        tree: &Tree<Puct>,
        descent: &Descent,
        child: Option<NodeId>,
        ownership_sums: &mut OwnershipSums,
    ) {
        ownership_sums.add(
            descent.position.board().size(),
            descent.root_edge(),
            &self.black_ownership,
        );
        descent.back_up(puct, tree, child, Backup { value: self.value.flipped(), visits: 1 });
    }
}
