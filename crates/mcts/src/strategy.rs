//! What a search needs to be told: how to choose among moves, and what a position is worth.

use tengen_board::{Color, PointMap};
use tengen_game::Game;

use crate::{Edge, GameState, Node, Stats};

/// The part of a search that knows how to play. All workers share one.
pub trait Strategy: Sized + Send + Sync {
    /// Kept on every edge, beside the stats.
    type Extra: Copy + Send + Sync;
    /// Kept on every node.
    type Summary: Copy + Default + Send + Sync;
    /// What an evaluation hands to [`backup`](Strategy::backup), beside the value.
    type Detail: Default + Send + Sync;
    /// One worker's random numbers and scratch space.
    type Worker: Send + Sync;

    /// Whether a leaf always evaluates the same. A descent that meets another worker's leaf is then
    /// given up, since it would learn nothing.
    const IS_DETERMINISTIC: bool;

    fn new_worker(&self, seed: u64) -> Self::Worker;

    /// Told of each new root, before it is searched.
    fn begin(&mut self, _game: &Game, _root: &GameState) {}

    /// Lets the strategy follow what the search finds: called at a new root, and then whenever the
    /// root's visits have doubled.
    fn adapt(&mut self, _root: &Node<Self>, _position: &GameState) {}

    /// How many leaves each of `workers` gathers for one call of [`evaluate`](Strategy::evaluate).
    fn batch_size(&self, _workers: usize) -> usize {
        1
    }

    /// The index of the edge to descend. Runs under the node's lock.
    fn select(&self, node: &Node<Self>, position: &GameState) -> usize;

    /// Whether the position behind an edge has earned a node.
    fn should_expand(&self, edge: &Edge<Self::Extra>) -> bool;

    /// Fills in the results of each leaf. Runs outside every lock.
    fn evaluate(&self, worker: &mut Self::Worker, leaves: &mut [Leaf<Self>]);

    /// Learns from a leaf at each node above it, from the deepest up to the root at depth 0. The
    /// stats of `edge` already count the leaf. Runs under the node's lock.
    fn backup(&self, node: &mut Node<Self>, edge: usize, depth: usize, leaf: &mut Leaf<Self>);

    /// The index of the edge to play.
    fn choose(&self, node: &Node<Self>) -> usize {
        node.most_visited()
    }

    /// A win rate that the move almost surely reaches.
    fn lower_bound(&self, edge: &Edge<Self::Extra>) -> f32 {
        let Stats { visits, win_rate, .. } = edge.stats;
        // Wilson's interval at two standard errors, which is sound for few visits too.
        let n = visits as f32;
        let spread = 2.0 * (n * win_rate * (1.0 - win_rate) + 1.0).sqrt();
        ((n * win_rate + 2.0 - spread) / (n + 4.0)).max(0.0)
    }
}

/// The end of a descent: a position, and room for what the strategy makes of it.
pub struct Leaf<S: Strategy> {
    pub position: GameState,
    /// Whether the leaf becomes a node, so that `edges` and `summary` are wanted.
    pub is_expanding: bool,
    pub value: Value,
    /// Who gets each point, from 1 for Black to -1 for White.
    pub black_ownership: PointMap<f32>,
    /// The moves that the board allows, the pass too, in any order. It comes empty. The tree drops
    /// those that repeat a position or that the user has ruled out.
    pub edges: Vec<Edge<S::Extra>>,
    pub summary: S::Summary,
    pub detail: S::Detail,
}

impl<S: Strategy> Leaf<S> {
    pub fn new(position: GameState) -> Leaf<S> {
        Leaf {
            edges: Vec::with_capacity(position.board().size().area() + 1),
            position,
            is_expanding: false,
            value: Value::DRAW,
            black_ownership: PointMap::default(),
            summary: S::Summary::default(),
            detail: S::Detail::default(),
        }
    }
}

/// What a position is worth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Value {
    /// From 0 to 1, with a draw as a half.
    pub black_win_rate: f32,
    /// In points, komi included.
    pub black_lead: f32,
    /// How uncertain the lead is, in points squared. It is zero for a finished game.
    pub lead_variance: f32,
}

impl Value {
    pub const DRAW: Value = Value { black_win_rate: 0.5, black_lead: 0.0, lead_variance: 0.0 };

    #[inline]
    pub fn win_rate(self, player: Color) -> f32 {
        if player == Color::Black { self.black_win_rate } else { 1.0 - self.black_win_rate }
    }

    #[inline]
    pub fn lead(self, player: Color) -> f32 {
        player.sign() * self.black_lead
    }
}
