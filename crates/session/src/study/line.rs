//! Moves with their captures, so that a front end can show them without knowing the rules.

use serde::{Deserialize, Serialize};
use tengen_board::{Color, Move};
use tengen_game::Game;

use crate::wire::{Side, Vertex};

/// Moves that follow one another from some position.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Line(pub Vec<Step>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Step {
    pub side: Side,
    pub vertex: Vertex,
    /// The stones that leave the board with it.
    pub captured: Vec<Vertex>,
}

impl Line {
    /// The `moves` in turn from `first`'s, as far as they can be put on the board.
    pub fn new(game: &Game, first: Color, moves: impl IntoIterator<Item = Move>) -> Self {
        let (mut board, size) = (game.board().clone(), game.size());
        let colors = [first, first.opponent()].into_iter().cycle();
        let steps = moves.into_iter().zip(colors).map_while(|(mv, color)| {
            let before = board.clone();
            board.play(color, mv).ok()?;
            let was_there = |point| before.stone(point).is_some() || mv == Move::Play(point);
            let gone = size.points().filter(|&it| was_there(it) && board.stone(it).is_none());
            let captured = gone.map(|point| Vertex::new(size, point)).collect();
            Some(Step { side: color.into(), vertex: Vertex::new(size, mv), captured })
        });
        Self(steps.collect())
    }

    /// The same for moves as a review spells them.
    pub fn spelt<'a>(
        game: &Game,
        first: Color,
        moves: impl IntoIterator<Item = &'a Vertex>,
    ) -> Self {
        Self::new(game, first, moves.into_iter().map_while(|vertex| vertex.on(game.size())))
    }
}
