//! How likely a strong player is to choose each move.
//!
//! A move has a few dozen features, each known by a [`Key`]. Each feature that was met often in
//! training has a row of weights. The rows are added up and pass through one rectified layer to
//! give the move's logit. The trainer calls the same [`Features`] as play does.

mod blunders;
mod chains;
mod features;
mod grid;
mod groups;
mod heuristic;
mod key;
mod pattern;
pub mod weights;

use tengen_board::{Board, Color, Move, Size};
use tengen_game::Turn;

pub use features::{Features, is_candidate};
pub use key::Key;
use weights::Weights;

use crate::playout::is_sensible;

/// Game records end before the passes, so the pass cannot be learned. It gets a fixed share.
const PASS_PROBABILITY: f32 = 0.002;
/// The same after a pass, when the game is likely to be over.
const SECOND_PASS_PROBABILITY: f32 = 0.1;

/// No move falls further below the best, so that none is impossible.
const LEAST_LOGIT: f32 = -16.0;

/// Rates moves. Nothing allocates once it is made.
pub struct Prior<'a> {
    /// Without weights, rules of thumb rate the moves.
    weights: Option<Weights<'a>>,
    features: Features,
    moves: Vec<(Move, f32)>,
}

impl Default for Prior<'static> {
    fn default() -> Prior<'static> {
        Prior::new()
    }
}

impl Prior<'static> {
    /// A prior with the weights that this build carries, if it carries any.
    pub fn new() -> Prior<'static> {
        Prior::of(Weights::embedded())
    }
}

impl<'a> Prior<'a> {
    pub fn with_weights(weights: Weights<'a>) -> Prior<'a> {
        Prior::of(Some(weights))
    }

    pub(crate) fn of(weights: Option<Weights<'a>>) -> Prior<'a> {
        Prior {
            weights,
            features: Features::default(),
            moves: Vec::with_capacity(Size::MAX_AREA + 1),
        }
    }

    /// Every move that the board allows with its probability, row by row and then the pass.
    /// `turns` are the moves that led to `board`.
    pub fn rate(&mut self, board: &Board, color: Color, turns: &[Turn]) -> &[(Move, f32)] {
        let last = turns.last().and_then(|turn| turn.mv.point());
        if self.weights.is_some() {
            self.features.prepare(board, color, turns);
        }
        self.moves.clear();
        let mut has_sensible_move = false;
        for point in board.size().points().filter(|&point| board.is_legal(color, point)) {
            let logit =
                if !is_candidate(board, color, point) || board.runs_a_lost_ladder(color, point) {
                    f32::MIN
                } else if let Some(weights) = &self.weights {
                    weights.logit(|sum| {
                        self.features.visit(
                            board,
                            point,
                            #[inline(always)]
                            |key| sum.add(key),
                        )
                    })
                } else {
                    heuristic::logit(board, color, point, last)
                };
            has_sensible_move =
                has_sensible_move || (logit > f32::MIN && is_sensible(board, color, point));
            self.moves.push((point.into(), logit));
        }

        let pass = match turns.last() {
            _ if self.moves.is_empty() => 1.0,
            // What is left fills an eye or breaks a seki.
            _ if !has_sensible_move => 0.9,
            Some(turn) if turn.mv == Move::Pass => SECOND_PASS_PROBABILITY,
            _ => PASS_PROBABILITY,
        };
        let top = self.moves.iter().fold(f32::MIN, |top, &(_, logit)| top.max(logit));
        self.moves.iter_mut().for_each(|(_, logit)| *logit = (*logit - top).max(LEAST_LOGIT).exp());
        if let Some(last) = last {
            self.scale_to(1.0);
            blunders::favour_answers(board, color, last, &mut self.moves);
        }
        self.scale_to(1.0 - pass);
        self.moves.push((Move::Pass, pass));
        &self.moves
    }

    fn scale_to(&mut self, total: f32) {
        let factor = total / self.moves.iter().map(|&(_, weight)| weight).sum::<f32>();
        self.moves.iter_mut().for_each(|(_, weight)| *weight *= factor);
    }
}
