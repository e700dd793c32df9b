//! What a search has found, as plain data.

use tengen_board::{Color, Move, PointMap};

use crate::Utility;

/// The state of a search. Win rates and leads are those of `to_move`.
#[derive(Clone, Debug)]
pub struct Report {
    pub to_move: Color,
    /// Finished visits, which is the sum of the candidates' visits.
    pub visits: u64,
    pub win_rate: f32,
    pub lead: f32,
    pub lead_deviation: f32,
    pub utility: Utility,
    /// Every move at the root: the choice, then the others by visits and then by prior. Those with
    /// no visits carry the root's values. Empty before the search has advanced.
    pub candidates: Vec<RootMove>,
    /// Who gets each point, from 1 for Black to -1 for White.
    pub black_ownership: PointMap<f32>,
    /// Whether the tree has stopped growing for lack of memory.
    pub is_full: bool,
}

/// A move at the root.
#[derive(Clone, Debug, PartialEq)]
pub struct RootMove {
    pub mv: Move,
    pub visits: u64,
    pub prior: f32,
    pub win_rate: f32,
    /// A win rate that the move almost surely reaches.
    pub lower_bound: f32,
    pub lead: f32,
    pub lead_deviation: f32,
    pub utility: Utility,
    /// A utility that the move almost surely reaches.
    pub utility_lower_bound: f32,
    /// The expected line, from this move on.
    pub variation: Vec<Move>,
    /// How often each move of that line was searched.
    pub variation_visits: Vec<Visits>,
    /// Who gets each point after it, if that was wanted and the move has been visited since.
    pub black_ownership: Option<Box<PointMap<f32>>>,
}

/// The visits of one move in a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Visits {
    /// The visits that went through the move itself.
    pub edge: u64,
    /// The visits of the position after the move, which transpositions may have reached too.
    pub position: u64,
}
