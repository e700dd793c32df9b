//! What a search has found, in the one form that every front end prints.

use tengen_board::{Color, Move, Point, Size};

/// The engine's opinion of a position. Every value in it is from the view of [`Self::to_move`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Analysis {
    /// The side to move, whose view is taken.
    pub to_move: Color,
    /// The size of the board that the moves refer to.
    pub size: Size,
    /// Finished playouts through this position, those kept from earlier searches included.
    pub visits: u64,
    /// The chance of winning, from 0 to 1, a draw counting half.
    pub win_rate: f32,
    /// The expected lead in points, komi included.
    pub score_lead: f32,
    /// The standard deviation of the final score.
    pub score_stdev: f32,
    /// The moves that the search considers, best first. The last may have no visits yet.
    pub candidates: Vec<Candidate>,
    /// Who will own each point, from -1 (the opponent) to 1, row by row from the top left.
    pub ownership: Vec<f32>,
    /// The tree has reached its memory cap. The search goes on, but no deeper.
    pub memory_full: bool,
    /// What went wrong, if a fault in the engine cost it some of this search.
    pub failure: Option<String>,
}

/// A searched move, from the view of its player.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Candidate {
    /// The move.
    pub mv: Move,
    /// Finished playouts that began with it.
    pub visits: u64,
    /// The chance of winning after it, from 0 to 1.
    pub win_rate: f32,
    /// A lower confidence bound on the win rate.
    pub lcb: f32,
    /// The expected lead in points after it.
    pub score_lead: f32,
    /// The standard deviation of the final score after it.
    pub score_stdev: f32,
    /// How likely the move seemed before any search, from 0 to 1.
    pub prior: f32,
    /// The expected continuation, beginning with the move itself.
    pub variation: Vec<Move>,
    /// Like [`Analysis::ownership`], after this move. Empty unless the task asked for
    /// [`moves_ownership`](crate::Task::moves_ownership).
    pub ownership: Vec<f32>,
}

impl Analysis {
    /// The best move found.
    pub fn best(&self) -> Option<&Candidate> {
        self.candidates.first()
    }

    /// How surely `color` will own each point, from -1 to 1, row by row from the top left.
    pub fn ownership_for(&self, color: Color) -> impl Iterator<Item = (Point, f32)> {
        let sign = if color == self.to_move { 1.0 } else { -1.0 };
        self.size.points().zip(self.ownership.iter().map(move |owner| sign * owner))
    }

    /// Whether a rival to the best move is close behind it, or behind it and looking better.
    pub(crate) fn is_unclear(&self) -> bool {
        let Some((best, rivals)) = self.candidates.split_first() else { return true };
        rivals.iter().any(|rival| {
            let share = rival.visits as f32 / best.visits.max(1) as f32;
            share > 0.6 || (share > 0.15 && rival.win_rate > best.win_rate)
        })
    }
}
