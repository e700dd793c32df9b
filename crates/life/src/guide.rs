//! Advice from outside the reader, such as a network's. It is slow, so it is asked only of positions
//! that have already been much work. Nothing that is proved depends on it.

use tengen_board::{ByColor, Color, Move, PointMap, PointSet, Size};

/// A position of a fight: some stones, and the last few moves, which are still to be played on them.
pub struct Query {
    pub size: Size,
    /// The points on which moves are read.
    pub area: PointSet,
    pub defender: Color,
    pub stones: ByColor<PointSet>,
    pub moves: Vec<(Color, Move)>,
    pub to_move: Color,
}

pub trait Guide: Send + Sync {
    /// How likely each move in the area is, in any unit.
    fn priors(&mut self, query: &Query) -> Option<PointMap<f32>>;
}
