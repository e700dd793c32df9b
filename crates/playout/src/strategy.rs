//! The pieces of this crate, joined into a search strategy.

use tengen_board::{Color, Move};
use tengen_game::Game;
use tengen_mcts::{Edge, GameState, Leaf, Node, Strategy, Value};

use crate::dynamic_komi::DynamicKomi;
use crate::params::Params;
use crate::prior::Prior;
use crate::rave::{self, Rave, Trace};
use crate::{Playout, Policy, score};

/// A worker that shares the tree descends as many times in a row as the board fits into this. Where
/// playouts are short, the top nodes then move between the cores' caches less often.
const SHARED_BATCH_AREA: usize = 361;

/// Searches with tactical playouts, RAVE and the learned prior.
#[derive(Debug, Default)]
pub struct Playouts {
    params: Params,
    komi: DynamicKomi,
    area: usize,
}

/// One worker's boards and buffers.
pub struct Scratch {
    playout: Playout,
    prior: Prior<'static>,
}

impl Strategy for Playouts {
    type Extra = Rave;
    /// The mean worth of the node's playouts to the player to move.
    type Summary = f32;
    type Detail = Trace;
    type Worker = Scratch;
    const IS_DETERMINISTIC: bool = false;

    fn new_worker(&self, seed: u64) -> Scratch {
        Scratch { playout: Playout::with_params(seed, &self.params), prior: Prior::new() }
    }

    fn begin(&mut self, game: &Game, _root: &GameState) {
        (self.komi, self.area) = (DynamicKomi::default(), game.size().area());
    }

    fn adapt(&mut self, root: &Node<Playouts>, position: &GameState) {
        self.komi.follow(root.edges[root.most_visited()].stats, position.to_move());
    }

    fn batch_size(&self, workers: usize) -> usize {
        if workers == 1 { 1 } else { (SHARED_BATCH_AREA / self.area.max(1)).clamp(1, 8) }
    }

    #[inline]
    fn select(&self, node: &Node<Playouts>, _position: &GameState) -> usize {
        rave::select(&self.params, node)
    }

    #[inline]
    fn should_expand(&self, edge: &Edge<Rave>) -> bool {
        edge.stats.visits as f32 >= self.params.expand_after
    }

    fn evaluate(&self, scratch: &mut Scratch, leaves: &mut [Leaf<Playouts>]) {
        for leaf in leaves {
            if leaf.is_expanding {
                let position = &leaf.position;
                let moves =
                    scratch.prior.rate(position.board(), position.to_move(), position.turns());
                let edge = |&(mv, prior): &(Move, f32)| Edge::new(mv, prior, Rave::new(prior));
                leaf.edges.extend(moves.iter().map(edge));
            }
            self.play_out(&mut scratch.playout, leaf);
        }
    }

    #[inline]
    fn backup(
        &self,
        node: &mut Node<Playouts>,
        edge: usize,
        depth: usize,
        leaf: &mut Leaf<Playouts>,
    ) {
        rave::back_up(&self.params, node, edge, depth, &mut leaf.detail);
    }
}

impl Playouts {
    pub fn new(params: Params) -> Self {
        Self { params, ..Self::default() }
    }

    fn play_out(&self, playout: &mut Playout, leaf: &mut Leaf<Playouts>) {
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
        leaf.detail.record(size, position.depth(), playout.moves(), root_utility);
    }
}
