//! Evaluating a batch of leaves: by counting, from the cache, or with the network.

use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};
use tengen_board::{Chain, Color, Move};
use tengen_game::{Scoring, Tax};
use tengen_mcts::{Edge, GameState, Leaf, Value};

use super::{Puct, Variance};
use crate::features::{Area, CheapFeatures, Purpose, white_bonus};
use crate::{Evaluation, Evaluator, Symmetry};

/// The most prior for running a ladder that the board's reader says is lost. A long search still
/// gets to the rare one that is worth it.
const LOST_LADDER_PRIOR: f32 = 1e-4;

pub struct Worker {
    evaluator: Evaluator,
    random: SmallRng,
    /// The leaves that wait for the network, with their keys in the cache.
    waiting: Vec<(usize, u64)>,
}

impl Worker {
    pub(super) fn new(puct: &Puct, seed: u64) -> Self {
        let evaluator = Evaluator::new(puct.network.clone());
        Self { evaluator, random: SmallRng::seed_from_u64(seed), waiting: Vec::new() }
    }

    pub(super) fn evaluate(&mut self, puct: &Puct, leaves: &mut [Leaf<Puct>]) {
        self.waiting.clear();
        self.evaluator.clear();
        for (index, leaf) in leaves.iter_mut().enumerate() {
            if is_counted(&leaf.position) {
                count(leaf);
                continue;
            }
            let cheap = CheapFeatures::of(&leaf.position, Purpose::Search);
            let key = cheap.key(&leaf.position) ^ puct.symmetry.map_or(0, Symmetry::key);
            if let Some(evaluation) = puct.cache.get(key) {
                adopt(leaf, &evaluation);
            } else {
                let symmetry = puct.symmetry.unwrap_or_else(|| Symmetry::new(self.random.random()));
                self.evaluator.add(&puct.past, &leaf.position, cheap, symmetry);
                self.waiting.push((index, key));
            }
        }
        self.evaluator.run(puct.size);
        for (number, &(index, key)) in self.waiting.iter().enumerate() {
            let evaluation = self.evaluator.result(number, &leaves[index].position);
            adopt(&mut leaves[index], &evaluation);
            puct.cache.insert(key, evaluation);
        }
    }
}

/// Whether the game is over and needs no judgement. Under other rules the players go on to agree
/// on the dead stones, and the network's opinion of the final board stands in for that.
fn is_counted(position: &GameState) -> bool {
    let rules = position.rules();
    position.is_over()
        && rules.all_stones_alive
        && (rules.scoring, rules.tax) == (Scoring::Area, Tax::None)
}

fn count(leaf: &mut Leaf<Puct>) {
    let board = leaf.position.board();
    let area = Area::as_it_stands(board);
    let black_lead = area.black_lead as f32 - white_bonus(&leaf.position);
    let black_win_rate = if black_lead == 0.0 { 0.5 } else { f32::from(black_lead > 0.0) };
    leaf.value = Value { black_win_rate, black_lead, lead_variance: 0.0 };
    for point in board.size().points() {
        leaf.black_ownership[point] = area.owners[point].map_or(0.0, Color::sign);
    }
}

fn adopt(leaf: &mut Leaf<Puct>, evaluation: &Evaluation) {
    let (size, sign) = (leaf.position.board().size(), leaf.position.to_move().sign());
    leaf.value = Value {
        black_win_rate: 0.5 + sign * (evaluation.win - evaluation.loss) / 2.0,
        black_lead: sign * evaluation.lead,
        lead_variance: (evaluation.score_square - evaluation.score.powi(2)).max(0.0),
    };
    for point in size.points() {
        leaf.black_ownership[point] = sign * evaluation.ownership(point);
    }
    if leaf.is_expanding {
        leaf.summary = Some(leaf.value);
        let edge = |mv| Some(Edge::new(mv, evaluation.prior(mv)?, Variance::default()));
        leaf.edges.extend(size.points().map(Move::Play).chain([Move::Pass]).filter_map(edge));
        discourage_lost_ladders(leaf);
    }
}

fn discourage_lost_ladders(Leaf { position, edges, .. }: &mut Leaf<Puct>) {
    let (board, player) = (position.board(), position.to_move());
    let escapes =
        board.chains().filter(|chain| chain.color() == player).filter_map(Chain::last_liberty);
    for point in escapes.filter(|&point| board.runs_a_lost_ladder(player, point)) {
        for edge in edges.iter_mut().filter(|edge| edge.mv == point.into()) {
            edge.prior = edge.prior.min(LOST_LADDER_PRIOR);
        }
        let total: f32 = edges.iter().map(|edge| edge.prior).sum();
        edges.iter_mut().for_each(|edge| edge.prior /= total);
    }
}
