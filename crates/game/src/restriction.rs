//! Limits on the moves that a search considers.

use tengen_board::{Color, Move};

/// Moves that one side must leave out of a search, or keep to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Restriction {
    color: Color,
    moves: Vec<Move>,
    only: bool,
    depth: u32,
}

impl Restriction {
    /// `color` plays none of `moves` during the next `depth` moves of both sides.
    pub fn avoid(color: Color, moves: Vec<Move>, depth: u32) -> Self {
        Self { color, moves, only: false, depth }
    }

    /// `color` plays nothing but `moves`, and those of other such restrictions, during the next
    /// `depth` moves of both sides. After the first of them it may also pass.
    pub fn allow(color: Color, moves: Vec<Move>, depth: u32) -> Self {
        Self { color, moves, only: true, depth }
    }

    /// Whether this restriction applies to a move of `color` that lies `depth` moves below the root
    /// of the search.
    pub fn binds(&self, color: Color, depth: usize) -> bool {
        self.color == color && depth < self.depth as usize
    }

    /// Whether all of `restrictions` together let `color` play `mv` after `depth` other moves.
    pub fn permit(restrictions: &[Self], color: Color, depth: usize, mv: Move) -> bool {
        let binding = restrictions.iter().filter(|rule| rule.binds(color, depth));
        let mut allowing = binding.clone().filter(|rule| rule.only).peekable();
        // A side that is kept to a region must not be forced to fill its own eyes there.
        let is_allowed = allowing.peek().is_none()
            || (mv == Move::Pass && depth > 0)
            || allowing.any(|rule| rule.moves.contains(&mv));
        is_allowed && !binding.clone().any(|rule| !rule.only && rule.moves.contains(&mv))
    }
}
