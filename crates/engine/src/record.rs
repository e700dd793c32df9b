//! What a game's record holds besides its moves and clocks.

use tengen_game::{Game, Outcome, Position};

/// A place in a game, by which to tell whether the game has changed since.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Moment(usize, Option<Position>);

impl Moment {
    pub fn of(game: &Game) -> Self {
        Self(game.turns().len(), game.positions().last().copied())
    }
}

#[derive(Default)]
pub(crate) struct GameInfo {
    /// A result that the board does not show, and where it came about.
    result: Option<(Moment, Outcome)>,
    /// The players' names and the like, from a loaded record.
    pub properties: Vec<(String, String)>,
}

impl GameInfo {
    /// The result holds for as long as `game` stays where it is now.
    pub fn set_result(&mut self, game: &Game, result: Option<Outcome>) {
        self.result = result.map(|result| (Moment::of(game), result));
    }

    pub fn result(&self, game: &Game) -> Option<Outcome> {
        self.result.filter(|&(moment, _)| moment == Moment::of(game)).map(|(_, result)| result)
    }
}
