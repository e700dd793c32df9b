//! One worker's loop: descend to some leaves, have them evaluated, and carry the results up.

use tengen_board::Move;

use crate::node::WIDTH;
use crate::ownership::{ByMove, Ownership};
use crate::state::MAX_DEPTH;
use crate::tree::{NodeId, Tree};
use crate::{Edge, GameState, Leaf, Strategy, Value};

/// The way from the root to one leaf.
struct Descent {
    /// Each node, with `None` for the root, and the index of the edge taken.
    steps: Vec<(Option<NodeId>, usize)>,
    /// Whether this descent marked its last edge as being expanded.
    is_expanding: bool,
    new_node: Option<NodeId>,
}

// Aligned so that two workers never share a cache line.
#[repr(align(128))]
pub(crate) struct Worker<S: Strategy> {
    scratch: S::Worker,
    leaves: Vec<Leaf<S>>,
    descents: Vec<Descent>,
    /// Of the leaves since they were last collected.
    pub(crate) ownership: Ownership<f32>,
    /// The same for each move at the root, if that is wanted.
    pub(crate) moves_ownership: Option<ByMove<f32>>,
}

impl<S: Strategy> Worker<S> {
    /// A worker that has yet to be told of a root.
    pub(crate) fn new(strategy: &S, seed: u64) -> Worker<S> {
        Worker {
            scratch: strategy.new_worker(seed),
            leaves: Vec::new(),
            descents: Vec::new(),
            ownership: Ownership::default(),
            moves_ownership: None,
        }
    }

    pub(crate) fn move_to(&mut self, root: &GameState, batch: usize) {
        self.leaves = (0..batch).map(|_| Leaf::new(root.for_descents())).collect();
        self.descents.resize_with(batch, || Descent {
            steps: Vec::with_capacity(MAX_DEPTH),
            is_expanding: false,
            new_node: None,
        });
    }

    pub(crate) fn batch_size(&self) -> usize {
        self.leaves.len()
    }

    /// Evaluates the root itself. Its leaf then holds all its moves, likeliest first.
    pub(crate) fn evaluate_root(&mut self, strategy: &S, root: &GameState) -> &mut Leaf<S> {
        let leaf = &mut self.leaves[0];
        leaf.position.rewind(root);
        leaf.is_expanding = true;
        leaf.edges.clear();
        strategy.evaluate(&mut self.scratch, std::slice::from_mut(leaf));
        keep_best_edges(leaf, usize::MAX);
        leaf
    }

    /// Visits up to `most` leaves as one batch, and returns how many it did.
    pub(crate) fn visit(
        &mut self,
        strategy: &S,
        tree: &Tree<S>,
        root: &GameState,
        most: usize,
    ) -> usize {
        let mut count = 0;
        for (leaf, descent) in self.leaves.iter_mut().zip(&mut self.descents).take(most) {
            leaf.position.rewind(root);
            if !descent.descend(strategy, tree, leaf) {
                break;
            }
            count += 1;
        }
        if count > 0 {
            strategy.evaluate(&mut self.scratch, &mut self.leaves[..count]);
        }
        let size = root.board().size();
        for (leaf, descent) in self.leaves.iter_mut().zip(&self.descents).take(count) {
            if leaf.position.is_cycle() {
                leaf.value = Value::DRAW;
            }
            self.ownership.add(size, &leaf.black_ownership);
            if let Some(by_move) = &mut self.moves_ownership {
                let (_, root_edge) = descent.steps[0];
                by_move.entry(root_edge).add(size, &leaf.black_ownership);
            }
            descent.back_up(strategy, tree, leaf);
        }
        count
    }
}

impl Descent {
    /// Walks down to a leaf. Returns false, with the tree as it was, if the leaf is taken.
    fn descend<S: Strategy>(&mut self, strategy: &S, tree: &Tree<S>, leaf: &mut Leaf<S>) -> bool {
        let position = &mut leaf.position;
        self.steps.clear();
        let mut id = None;
        loop {
            let mut node = tree.node(id).lock();
            let index = strategy.select(&node, position);
            let edge = &mut node.edges[index];
            if S::IS_DETERMINISTIC && edge.is_expanding {
                drop(node);
                for &(id, index) in &self.steps {
                    tree.node(id).lock().edges[index].in_flight -= 1;
                }
                return false;
            }
            edge.in_flight += 1;
            self.is_expanding =
                edge.child.is_none() && !edge.is_expanding && strategy.should_expand(edge);
            edge.is_expanding |= self.is_expanding;
            let (mv, child) = (edge.mv, edge.child);
            drop(node);

            self.steps.push((id, index));
            position.play(mv);
            id = child;
            if child.is_none() || position.depth() == MAX_DEPTH {
                break;
            }
        }
        let is_final =
            || position.is_over() || position.is_cycle() || position.depth() == MAX_DEPTH;
        self.new_node = if self.is_expanding && !is_final() { tree.allocate() } else { None };
        leaf.is_expanding = self.new_node.is_some();
        leaf.edges.clear();
        true
    }

    fn back_up<S: Strategy>(&self, strategy: &S, tree: &Tree<S>, leaf: &mut Leaf<S>) {
        if self.new_node.is_some() {
            keep_best_edges(leaf, WIDTH);
            let mut node = tree.node(self.new_node).lock();
            node.summary = leaf.summary;
            node.edges.extend_from_slice(&leaf.edges);
        }
        let mut player = leaf.position.to_move();
        for (depth, &(id, index)) in self.steps.iter().enumerate().rev() {
            player = player.opponent();
            let mut node = tree.node(id).lock();
            node.visits += 1;
            let edge = &mut node.edges[index];
            if self.is_expanding && depth + 1 == self.steps.len() {
                edge.is_expanding = false;
                edge.child = self.new_node;
            }
            edge.in_flight -= 1;
            edge.stats.add(leaf.value, player);
            strategy.backup(&mut node, index, depth, leaf);
        }
    }
}

/// Sorts a leaf's edges by prior, and keeps at most `width` playable ones. The pass stays unless
/// the user has ruled it out and there is another move.
fn keep_best_edges<S: Strategy>(leaf: &mut Leaf<S>, width: usize) {
    let Leaf { position, edges, .. } = leaf;
    let by_prior = |a: &Edge<S::Extra>, b: &Edge<S::Extra>| b.prior.total_cmp(&a.prior);
    let pass =
        edges.iter().position(|edge| edge.mv == Move::Pass).map(|index| edges.swap_remove(index));
    let pass = pass.expect("a strategy always offers the pass");
    edges.retain(|edge| position.permits(edge.mv));
    if edges.len() >= width {
        edges.select_nth_unstable_by(width - 1, by_prior);
        edges.truncate(width - 1);
    }
    edges.retain(|edge| position.obeys_ko_rule(edge.mv));
    if edges.is_empty() || position.permits(Move::Pass) {
        edges.push(pass);
    }
    // What is left may be a corner that the prior hardly thinks of, and would never be explored.
    if position.is_restricted() {
        let total: f32 = edges.iter().map(|edge| edge.prior).sum();
        let even = 1.0 / edges.len() as f32;
        let share = |prior: f32| if total.is_normal() { prior / total } else { even };
        edges.iter_mut().for_each(|edge| edge.prior = share(edge.prior));
    }
    edges.sort_unstable_by(by_prior);
}
