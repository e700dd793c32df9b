//! The board's own types, as commands and events spell them.

use serde::{Deserialize, Serialize};
use tengen_board::{Color, Move, Size};
use tengen_game::Game;

pub(crate) const NO_SUCH_POINT: &str = "There is no such point on this board.";

/// A player, spelt as in SGF.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Side {
    #[serde(rename = "B")]
    Black,
    #[serde(rename = "W")]
    White,
}

/// A move as GTP spells it, such as `D4` or `pass`. Unlike a [`Move`], it needs no board to be read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(transparent)]
pub struct Vertex(pub String);

/// A move and its player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Turn {
    pub side: Side,
    pub vertex: Vertex,
}

/// Text that has been decoded already, as a file. The mark overrules the encoding in its `CA`.
pub(crate) fn as_file(text: &str) -> Vec<u8> {
    format!("\u{feff}{}", text.trim_start_matches('\u{feff}')).into()
}

/// Each point's stone, row by row from the top left.
pub(crate) fn stones(game: &Game) -> Vec<Option<Side>> {
    game.size().points().map(|point| game.board().stone(point).map(Side::from)).collect()
}

/// A stone or an empty point as a diagram has it.
pub(crate) fn letter(stone: Option<Color>) -> char {
    match stone {
        Some(Color::Black) => 'X',
        Some(Color::White) => 'O',
        None => '.',
    }
}

impl Turn {
    pub fn new(size: Size, turn: tengen_game::Turn) -> Self {
        Self { side: turn.color.into(), vertex: Vertex::new(size, turn.mv) }
    }
}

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

    /// The move if `color` may play it, and otherwise a sentence that says why not.
    pub(crate) fn legal_in(&self, game: &Game, color: Color) -> Result<Move, String> {
        let mv = self.on(game.size()).ok_or(NO_SUCH_POINT)?;
        match game.check(color, mv) {
            Ok(()) => Ok(mv),
            Err(cause) => Err(format!("{} is not allowed: {cause}.", game.size().vertex(mv))),
        }
    }
}

impl std::fmt::Display for Vertex {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.pad(&self.0)
    }
}
