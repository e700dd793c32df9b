//! Making the root's moves.

use rand::Rng;
use rand::rngs::SmallRng;
use tengen_board::{Board, Color, Move, PointMap};
use tengen_mcts::{Edge, GameState, Tree, keep_best_moves};

use super::leaf::{Leaf, apply_temperature, promote, raise};
use super::node::Summary;
use super::worker::node_key;
use super::{EdgeStats, Puct, Worker};
use crate::mirror::is_copying;
use crate::{RawEvaluation, Symmetry};

impl Puct {
    pub(super) fn open_root(
        &mut self,
        worker: &mut Worker,
        tree: &mut Tree<Self>,
        position: &GameState,
    ) -> PointMap<f32> {
        let (evaluation, key) = self.evaluate_root(worker, position);
        let leaf = &mut worker.leaf;
        leaf.take_ownership(position, &evaluation);
        if self.find_targets(leaf, position.board()) {
            tree.renew_root(&[]);
        }
        let is_copier = |&color: &Color| is_copying(position.board(), position.turns(), color);
        self.copier =
            Color::BOTH.into_iter().find(is_copier).filter(|_| self.options.expects_copies);
        leaf.read(self, position, &evaluation);
        leaf.find_moves(position, &evaluation);
        keep_best_moves(position, &mut leaf.edges, usize::MAX);
        tree.renew_root(&leaf.edges);

        let root = tree.root.get_mut();
        apply_temperature(
            &mut root.edges,
            self.params.root_temperature * (1.0 + 4.0 * self.options.root_noise),
        );
        // The root's priors are reported, and so stay the network's.
        let prior: fn(&mut Edge<EdgeStats>) -> &mut f32 = |edge| &mut edge.stats.search_prior;
        promote(self, position, &leaf.captures, &mut root.edges, prior);
        let is_vital = |point| self.options.vital_points.contains(point);
        raise(&mut root.edges, prior, is_vital, self.params.vital_prior);
        if self.options.merges_mirrors {
            merge_mirrors(position, &mut root.edges, &mut worker.random);
        }
        root.edges.sort_by(|a, b| b.stats.search_prior.total_cmp(&a.stats.search_prior));
        root.summary = Summary {
            own: leaf.value,
            key: node_key(position, key, None),
            tried: root.edges.iter().rposition(|edge| edge.visits > 0).map_or(0, |last| last + 1),
            ..Summary::default()
        };
        self.refresh(root, position.to_move());
        self.recompute(root, position.to_move());
        self.root_evaluation = Some(Box::new(evaluation));
        leaf.black_ownership.clone()
    }

    /// Finds the chains that could be captured. Returns whether a large one is new among them, in
    /// which case the tree so far was grown in ignorance of it.
    fn find_targets(&mut self, leaf: &mut Leaf, board: &Board) -> bool {
        let earlier = std::mem::take(&mut self.targets);
        if self.params.capture_prior > 0.0 && !self.options.overlooks_captures {
            self.targets = leaf.captures.targets(board, &leaf.black_ownership);
        }
        let is_new = |stone| earlier.iter().all(|old| board.chain(old.stone) != board.chain(stone));
        self.targets.iter().any(|target| target.is_large(board) && is_new(target.stone))
    }

    /// Evaluates the root, averaged over some symmetries. Also returns its key in the cache.
    fn evaluate_root(
        &self,
        Worker { evaluator, random, .. }: &mut Worker,
        position: &GameState,
    ) -> (RawEvaluation, u64) {
        let (cheap, key) = self.cheap_features(position);
        let first: u8 = random.random_range(0..Symmetry::COUNT);
        let mut evaluate = |number: u8| {
            let symmetry = self.options.symmetry.unwrap_or(Symmetry::new(first + number));
            evaluator.clear();
            evaluator.add(&self.past, position, cheap.clone(), symmetry);
            evaluator.run(position.board().size(), self.options.root_helpers);
            evaluator.result(0, position)
        };
        let mut mean = self.cache.get(key).unwrap_or_else(|| {
            let evaluation = evaluate(0);
            self.cache.insert(key, &evaluation);
            evaluation
        });
        if self.options.symmetry.is_none() {
            for number in 1..self.params.root_symmetries as u8 {
                mean.blend_with(&evaluate(number), 1.0 / f32::from(number + 1));
            }
        }
        (mean, key)
    }
}

/// On a symmetric board, gives the search priors of a move's mirror images to one of them: the most
/// visited, or else one drawn by lot.
fn merge_mirrors(position: &GameState, edges: &mut [Edge<EdgeStats>], random: &mut SmallRng) {
    let (board, size) = (position.board(), position.board().size());
    // After a capture the ko rule may tell the images apart.
    let has_captures = Color::BOTH.iter().any(|&color| board.prisoners(color) > 0);
    if has_captures || position.is_restricted() {
        return;
    }
    let holds = |symmetry: &Symmetry| {
        size.points().all(|point| board.stone(point) == board.stone(symmetry.image(size, point)))
    };
    let symmetries: Vec<_> = (0..Symmetry::COUNT).map(Symmetry::new).filter(holds).collect();
    if symmetries.len() == 1 {
        return;
    }
    let mut places = PointMap::<Option<usize>>::default();
    for (index, edge) in edges.iter().enumerate() {
        if let Move::Play(point) = edge.mv {
            places[point] = Some(index);
        }
    }
    for index in 0..edges.len() {
        let Move::Play(point) = edges[index].mv else { continue };
        let images: Vec<_> = symmetries
            .iter()
            .filter_map(|symmetry| places[symmetry.image(size, point)].take())
            .collect();
        let search_prior =
            images.iter().map(|&image| std::mem::take(&mut edges[image].stats.search_prior)).sum();
        if let Some(&kept) =
            images.iter().max_by_key(|&&image| (edges[image].visits, random.random::<u32>()))
        {
            edges[kept].stats.search_prior = search_prior;
        }
    }
}
