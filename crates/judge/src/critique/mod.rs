//! Judging a move that was played: what it lost, how surely, and why. The review and the teacher
//! of a game share this.

mod cause;
mod critic;
mod standing;
#[cfg(test)]
mod tests;
mod thresholds;

use serde::{Deserialize, Serialize};
use tengen_board::{Color, Move, Point, Size};
use tengen_runtime::Analysis;

pub use self::cause::{Cause, CauseKind, zone};
pub use self::critic::Critic;
pub use self::standing::Standing;
pub use self::thresholds::Thresholds;

/// Lines are cut after so many moves, because later ones rest on only a handful of visits.
const LONGEST_LINE: usize = 10;
/// Stones explain a loss only if the move gives away so much of each, on average.
const LEAST_MEAN_COST: f32 = 0.3;

/// Some moves, and how the game stands with them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Line {
    pub moves: Vec<Move>,
    pub standing: Standing,
}

/// What a short search makes of a position.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct QuickEvaluation {
    pub best: Line,
    /// The moves that a player would think of first.
    pub obvious: Vec<Move>,
}

/// A move beside the best others, all searched alike.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Critique {
    pub color: Color,
    /// The move, and then its answer.
    pub played: Line,
    /// The best rival comes first. There are none only if no other move is legal.
    pub rivals: Vec<Line>,
    /// Further moves that were searched less, each with what it loses against the first rival.
    pub also_tried: Vec<(Move, f32)>,
    /// The standard error of [`loss`](Self::loss), by how the searches differed.
    pub noise: f32,
    /// It is there only once the move has been [explained](Critic::explain).
    pub cause: Option<Cause>,
}

impl Critique {
    /// The points that the move loses against the first rival. The loss is negative if the move is better.
    pub fn loss(&self) -> f32 {
        self.rivals.first().map_or(0.0, |rival| self.gain(rival))
    }

    /// How surely the player gets `point` in a line, from -1 to 1.
    fn share(&self, size: Size, line: &Line, point: Point) -> f32 {
        self.color.sign() * line.standing.black_ownership[size.index(point)]
    }

    /// How much of `point` the move gives away against the first rival, which is 2 if it changes hands.
    fn cost(&self, size: Size, point: Point) -> f32 {
        let best = self.rivals.first().unwrap_or(&self.played);
        self.share(size, best, point) - self.share(size, &self.played, point)
    }

    /// Whether the move gives away enough of these stones, of either side, for them to explain its loss.
    pub fn gives_away(&self, size: Size, stones: &[Point]) -> bool {
        let cost: f32 = stones.iter().map(|&stone| self.cost(size, stone)).sum();
        cost >= LEAST_MEAN_COST * stones.len() as f32
    }

    /// By how much `line` is better for the player than their move.
    pub fn gain(&self, line: &Line) -> f32 {
        self.color.sign() * (line.standing.black_lead - self.played.standing.black_lead)
    }
}

impl Line {
    /// The best line of a search, after the moves that led to it.
    pub fn of(before: &[Move], analysis: &Analysis) -> Self {
        let found = analysis.best().into_iter().flat_map(|best| &best.variation);
        let moves = before.iter().chain(found).copied().take(LONGEST_LINE).collect();
        Self { moves, standing: Standing::of(analysis) }
    }

    pub fn first(&self) -> Move {
        self.moves.first().copied().unwrap_or(Move::Pass)
    }
}
