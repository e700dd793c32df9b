//! What the search makes of one position, from a count or an evaluation.

use tengen_board::{Chain, Color, Move, Point, PointMap};
use tengen_game::{Scoring, Tax};
use tengen_mcts::{Edge, GameState, Value};

use super::captures::CaptureReader;
use super::{EdgeStats, NodeStats, Puct};
use crate::RawEvaluation;
use crate::features::{Area, white_bonus};
use crate::mirror::copy_of;

/// The most prior for running a ladder that the board's reader says is lost. A long search still
/// gets to the rare one that is worth it.
const LOST_LADDER_PRIOR: f32 = 1e-4;
/// The least prior for the next copy of a player who has been playing mirror Go.
const COPY_PRIOR: f32 = 0.5;
/// An evaluation that expects to be this far off in utility weighs about one.
const USUAL_ERROR: f32 = 0.25;
const MOST_WEIGHT: f32 = 8.0;

#[derive(Default)]
pub(super) struct Leaf {
    /// The value of the position to the side to move.
    pub value: NodeStats,
    pub black_ownership: PointMap<f32>,
    pub edges: Vec<Edge<EdgeStats>>,
    pub captures: CaptureReader,
}

impl Leaf {
    /// Scores a finished game by counting it. Returns false, having done nothing, if the position
    /// needs the network.
    pub fn count(&mut self, puct: &Puct, position: &GameState) -> bool {
        if !is_counted(position) {
            return false;
        }
        let board = position.board();
        let area = Area::as_it_stands(board);
        let black_lead = area.black_lead as f32 - white_bonus(position);
        let black_win_rate = if black_lead == 0.0 { 0.5 } else { f32::from(black_lead > 0.0) };
        let value = Value { black_win_rate, black_lead, lead_variance: 0.0 };
        self.judge(puct, position, value, puct.network.header().has_errors().then_some(0.0));
        for point in board.size().points() {
            self.black_ownership[point] = area.owners[point].map_or(0.0, Color::sign);
        }
        true
    }

    pub fn read(&mut self, puct: &Puct, position: &GameState, evaluation: &RawEvaluation) {
        let sign = position.to_move().sign();
        let mut value = Value {
            black_win_rate: 0.5 + sign * (evaluation.win - evaluation.loss) / 2.0,
            black_lead: sign * evaluation.lead,
            lead_variance: (evaluation.score_square - evaluation.score.powi(2)).max(0.0),
        };
        self.take_ownership(position, evaluation);
        let place = (position.board(), position.to_move());
        self.captures.correct(&puct.targets, place, &mut value, &mut self.black_ownership);
        let error =
            evaluation.errors.map(|error| error.value + error.score * puct.utility.of_a_point());
        self.judge(puct, position, if position.is_cycle() { Value::DRAW } else { value }, error);
    }

    pub fn take_ownership(&mut self, position: &GameState, evaluation: &RawEvaluation) {
        let sign = position.to_move().sign();
        for (point, owner) in position.board().size().points().zip(evaluation.owners()) {
            self.black_ownership[point] = sign * owner;
        }
    }

    fn judge(&mut self, puct: &Puct, position: &GameState, value: Value, error: Option<f32>) {
        let weight = error.map_or(1.0, |error| {
            (USUAL_ERROR / (error.min(2.0) + USUAL_ERROR / MOST_WEIGHT))
                .powf(puct.params.uncertainty)
        });
        self.value = NodeStats::of(value, weight, puct.utility, position.to_move());
    }

    /// Lists the legal moves, with their priors.
    pub fn find_moves(&mut self, position: &GameState, evaluation: &RawEvaluation) {
        let moves = position.board().size().points().map(Move::Play).chain([Move::Pass]);
        let edge =
            |(mv, prior): (Move, Option<f32>)| Some(Edge::new(mv, prior?, EdgeStats::default()));
        self.edges.clear();
        self.edges.extend(moves.zip(evaluation.priors()).filter_map(edge));
        discourage_lost_ladders(position, &mut self.edges);
    }
}

/// Makes sure that the search gets to the moves that reading has found urgent, and to a copier's copy.
/// `prior` says which of an edge's two priors to raise.
pub(super) fn promote(
    puct: &Puct,
    position: &GameState,
    captures: &CaptureReader,
    edges: &mut [Edge<EdgeStats>],
    prior: fn(&mut Edge<EdgeStats>) -> &mut f32,
) {
    for urgent in &captures.urgent {
        let least = puct.params.capture_prior * urgent.weight(puct.options.planned_visits);
        raise(edges, prior, |it| urgent.moves.contains(&it), least);
    }
    let last = position.turns().last().filter(|_| puct.copier == Some(position.to_move()));
    if let Some(copy) = last.and_then(|turn| copy_of(position.board().size(), turn.mv)) {
        raise(edges, prior, |it| Move::Play(it) == copy, COPY_PRIOR);
    }
}

/// Gives the moves on the points that are meant at `least` so much of the prior between them.
pub(super) fn raise(
    edges: &mut [Edge<EdgeStats>],
    prior: fn(&mut Edge<EdgeStats>) -> &mut f32,
    is_meant: impl Fn(Point) -> bool,
    least: f32,
) {
    let is_meant = |mv: Move| mv.point().is_some_and(&is_meant);
    let meant = edges.iter_mut().filter(|edge| is_meant(edge.mv));
    let (count, share) = meant.fold((0.0, 0.0), |(n, sum), edge| (n + 1.0, sum + *prior(edge)));
    if count == 0.0 || share >= least {
        return;
    }
    let kept = (1.0 - least) / (1.0 - share);
    for edge in edges.iter_mut() {
        let added = if is_meant(edge.mv) { (1.0 - kept) / count } else { 0.0 };
        *prior(edge) = kept * *prior(edge) + added;
    }
}

/// Sets each move's search prior to its prior at this softmax temperature. None becomes zero.
pub(super) fn apply_temperature(edges: &mut [Edge<EdgeStats>], temperature: f32) {
    edges
        .iter_mut()
        .for_each(|edge| edge.stats.search_prior = edge.prior.powf(1.0 / temperature).max(1e-30));
    let total: f32 = edges.iter().map(|edge| edge.stats.search_prior).sum();
    edges.iter_mut().for_each(|edge| edge.stats.search_prior /= total);
}

/// Whether the game is over and needs no judgement. Under other rules the players go on to agree
/// on the dead stones, and the network's opinion of the final board stands in for that.
fn is_counted(position: &GameState) -> bool {
    let rules = position.rules();
    position.is_over()
        && rules.all_stones_alive
        && (rules.scoring, rules.tax) == (Scoring::Area, Tax::None)
}

fn discourage_lost_ladders(position: &GameState, edges: &mut [Edge<EdgeStats>]) {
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
