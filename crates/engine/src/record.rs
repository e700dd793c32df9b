//! The game as a record that can be saved, and taken up again.

use tengen_game::sgf::Record;
use tengen_game::{Game, Outcome, Position, TimeControl};

use crate::Engine;

/// A place in a game, by which to tell whether the game has changed since.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Moment(usize, Option<Position>);

impl Moment {
    pub fn of(game: &Game) -> Self {
        Self(game.turns().len(), game.positions().last().copied())
    }
}

impl Engine {
    /// Takes up a recorded game. Without clocks of its own it runs under the present time control.
    pub fn resume(&mut self, record: Record) {
        self.game = record.game;
        self.restart();
        self.clocks = record.clocks.unwrap_or(self.clocks);
        self.result = record.result.map(|result| (Moment::of(&self.game), result));
        self.info = record.info;
    }

    /// The game with its clocks, and with its result if it is over.
    pub fn record(&mut self) -> Record {
        let mut record = Record::new(self.game.clone());
        let is_timed = self.clocks.black.control() != TimeControl::Unlimited;
        record.clocks = is_timed.then_some(self.clocks);
        record.info.clone_from(&self.info);
        record.result = self.outcome();
        record
    }

    fn outcome(&mut self) -> Option<Outcome> {
        let known = self.result.filter(|&(moment, _)| moment == Moment::of(&self.game));
        match known.map(|(_, result)| result) {
            // A count is always ours, so that it agrees with the dead stones that we name.
            None | Some(Outcome::Points(..) | Outcome::Draw) if self.game.passes() >= 2 => {
                Some(self.verdict().outcome())
            }
            result => result.or(self.game.long_cycle().map(Outcome::from)),
        }
    }
}
