//! What a network says before any search.

use tengen_board::{Color, Move, Point, Size};

/// A network's own judgement of a position, from the view of `to_move`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Evaluation {
    /// Whose view it takes.
    pub to_move: Color,
    /// The probability of a win.
    pub win: f32,
    /// The probability of a loss.
    pub loss: f32,
    /// The probability that the game ends without a result, as in a triple ko.
    pub no_result: f32,
    /// The points by which komi would have to change to make the game even.
    pub score_lead: f32,
    /// The margin that the network expects at the end of a game against itself.
    pub final_score: f32,
    /// The expected square of that margin.
    pub final_score_square: f32,
    /// Roughly, how long it will take until the winner is clear. Not in version 8.
    pub variance_time: Option<f32>,
    /// How far off it expects `win - loss` to be. Not in version 8.
    pub value_error: Option<f32>,
    /// How far off it expects the score to be. Not in version 8.
    pub score_error: Option<f32>,
    /// Every point row by row and then the pass, with its probability if it is legal.
    pub policy: Vec<(Move, Option<f32>)>,
    /// Every point row by row, from 1 if `to_move` gets it to -1 if the opponent does.
    pub ownership: Vec<(Point, f32)>,
}

impl Evaluation {
    pub(crate) fn of(raw: &tengen_puct::RawEvaluation, size: Size, to_move: Color) -> Self {
        let moves = size.points().map(Move::Play).chain([Move::Pass]);
        Self {
            to_move,
            win: raw.win,
            loss: raw.loss,
            no_result: raw.no_result,
            score_lead: raw.lead,
            final_score: raw.score,
            final_score_square: raw.score_square,
            variance_time: raw.errors.map(|errors| errors.variance_time),
            value_error: raw.errors.map(|errors| errors.value),
            score_error: raw.errors.map(|errors| errors.score),
            policy: moves.map(|mv| (mv, raw.prior(mv))).collect(),
            ownership: size.points().map(|point| (point, raw.ownership(point))).collect(),
        }
    }

    /// The probability of a move, which is none if it is illegal.
    pub fn prior(&self, mv: Move) -> f32 {
        self.policy.iter().find(|known| known.0 == mv).and_then(|known| known.1).unwrap_or(0.0)
    }
}
