//! Judging a move that was played: what it lost, how surely, and why. The review and the teacher
//! in the terminal share this. It is not part of the stable interface.

#![allow(missing_docs)]

mod cause;
mod critic;
mod sight;
#[cfg(test)]
mod tests;

use tengen_board::{Color, Move};

pub use self::cause::Cause;
pub use self::critic::{Critic, Effort};
pub use self::sight::Sight;
use crate::Analysis;

/// The end of a longer line rests on a handful of visits.
const LONGEST_LINE: usize = 10;

/// How a position stands, from Black's view.
#[derive(Clone, Debug, Default)]
pub struct Standing {
    pub black_win_rate: f32,
    pub black_lead: f32,
    pub lead_deviation: f32,
    /// Row by row from the top left.
    pub black_ownership: Vec<f32>,
}

/// Some moves, and how the game stands with them.
#[derive(Clone, Debug)]
pub struct Line {
    pub moves: Vec<Move>,
    pub standing: Standing,
}

/// What a short search makes of a position.
#[derive(Clone, Debug)]
pub struct Glance {
    pub best: Line,
    /// The moves that a player would think of first.
    pub obvious: Vec<Move>,
}

/// A move beside the best others, all searched alike.
#[derive(Clone, Debug)]
pub struct Critique {
    pub color: Color,
    /// The move, and then its answer.
    pub played: Line,
    /// Best first. There are none only if no other move is legal.
    pub rivals: Vec<Line>,
    /// Further moves that were searched less, each with what it loses against the first rival.
    pub also_tried: Vec<(Move, f32)>,
    /// The standard error of [`loss`](Self::loss), by how the searches differed.
    pub noise: f32,
    pub cause: Option<Cause>,
}

impl Critique {
    /// In points, against the first rival. It is negative if the move is better.
    pub fn loss(&self) -> f32 {
        self.rivals.first().map_or(0.0, |rival| self.gain(rival))
    }

    /// By how much `line` is better for the player than their move.
    pub fn gain(&self, line: &Line) -> f32 {
        self.color.sign() * (line.standing.black_lead - self.played.standing.black_lead)
    }
}

impl Standing {
    /// The values are the best move's, since the position's own include the moves tried in vain.
    pub fn of(analysis: &Analysis) -> Self {
        let own = (analysis.win_rate, analysis.score_lead);
        let (win_rate, lead) = analysis.best().map_or(own, |best| (best.win_rate, best.score_lead));
        Self {
            black_win_rate: if analysis.to_move == Color::Black {
                win_rate
            } else {
                1.0 - win_rate
            },
            black_lead: analysis.to_move.sign() * lead,
            lead_deviation: analysis.score_stdev,
            black_ownership: analysis.ownership_for(Color::Black).map(|(_, owner)| owner).collect(),
        }
    }

    /// Corrects the lead, and moves the win rate as far as so many points are worth.
    pub fn set_lead(&mut self, black_lead: f32) {
        // The logistic curve of this slope is close to the normal distribution's.
        const SLOPE: f32 = 1.7;
        if black_lead == self.black_lead {
            return;
        }
        let deviations = (black_lead - self.black_lead) / self.lead_deviation.max(1.0);
        let rate = self.black_win_rate.clamp(1e-4, 1.0 - 1e-4);
        self.black_win_rate = 1.0 / (1.0 + (1.0 - rate) / rate * (-SLOPE * deviations).exp());
        self.black_lead = black_lead;
    }

    /// Makes it the mean of `count` standings, of which `next` is the last.
    fn average_with(&mut self, next: &Self, count: usize) {
        let blend = |mean: &mut f32, value: f32| *mean += (value - *mean) / count as f32;
        blend(&mut self.black_win_rate, next.black_win_rate);
        blend(&mut self.black_lead, next.black_lead);
        blend(&mut self.lead_deviation, next.lead_deviation);
        self.black_ownership
            .iter_mut()
            .zip(&next.black_ownership)
            .for_each(|(mean, &it)| blend(mean, it));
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
