//! The board's own types, as commands and events spell them.

use serde::{Deserialize, Serialize};
use tengen_board::{Color, Move, Size};

/// A player, spelt as in SGF.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    #[serde(rename = "B")]
    Black,
    #[serde(rename = "W")]
    White,
}

/// A move as GTP spells it, such as `D4` or `pass`. Unlike a [`Move`], it needs no board to be read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Vertex(pub String);

impl From<Color> for Side {
    fn from(color: Color) -> Self {
        if color == Color::Black { Self::Black } else { Self::White }
    }
}

impl From<Side> for Color {
    fn from(side: Side) -> Self {
        if side == Side::Black { Self::Black } else { Self::White }
    }
}

impl Vertex {
    pub fn new(size: Size, mv: impl Into<Move>) -> Self {
        Self(size.vertex(mv.into()).to_string())
    }

    /// The move, unless it is none on this board.
    pub fn on(&self, size: Size) -> Option<Move> {
        size.parse_vertex(&self.0).ok()
    }
}

impl std::fmt::Display for Vertex {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.pad(&self.0)
    }
}
