//! Which moves the rules allow, and which ones a game accepts all the same.

use tengen_board::{Color, IllegalMove, Move, Point};

use super::{Game, Position, Turn};
use crate::{KoRule, LongCycle, Rules};

/// The rule that a move breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Violation {
    /// The board itself rules the move out.
    #[error(transparent)]
    Board(#[from] IllegalMove),
    /// The move brings back an earlier position.
    #[error("the move repeats an earlier position")]
    Repetition,
    /// The game has [`Game::MAX_MOVES`] already.
    #[error("a game may have at most {} moves", Game::MAX_MOVES)]
    TooLong,
}

impl Game {
    /// Checks a move against the rules in force, superko included.
    ///
    /// # Errors
    /// The rule that it breaks.
    pub fn check(&self, color: Color, mv: Move) -> Result<(), Violation> {
        let Move::Play(point) = mv else { return Ok(()) };
        self.board.check(color, point)?;
        if self.repeats(color, point, self.rules.ko) {
            return Err(Violation::Repetition);
        }
        Ok(())
    }

    /// Whether the rules in force allow the move.
    pub fn is_legal(&self, color: Color, mv: Move) -> bool {
        self.check(color, mv).is_ok()
    }

    /// Whether every rule set allows the move: it is no suicide and repeats no position.
    pub fn is_legal_everywhere(&self, color: Color, mv: Move) -> bool {
        let Move::Play(point) = mv else { return true };
        self.board.check(color, point).is_ok()
            && !self.repeats(color, point, KoRule::Positional)
            && !self.board.is_suicide(color, point)
    }

    /// Plays a move that the rules allow.
    ///
    /// # Errors
    /// The rule that it breaks. The game is then unchanged.
    pub fn play(&mut self, color: Color, mv: Move) -> Result<(), Violation> {
        self.check(color, mv)?;
        self.record(Turn { color, mv });
        Ok(())
    }

    /// Plays a move from a record or another referee, whatever it does to ko or suicide, and
    /// returns the rule that it breaks, if any.
    ///
    /// # Errors
    /// If the point is occupied or off the board, or the game is too long. It is then unchanged.
    pub fn force(&mut self, color: Color, mv: Move) -> Result<Option<Violation>, Violation> {
        if self.turns.len() >= Self::MAX_MOVES {
            return Err(Violation::TooLong);
        }
        let violation = self.check(color, mv).err();
        if let Some(refused @ Violation::Board(IllegalMove::Occupied | IllegalMove::OffBoard)) =
            violation
        {
            return Err(refused);
        }
        self.record(Turn { color, mv });
        Ok(violation)
    }

    /// How the game ends, if the players have gone twice round a cycle that the rules allow,
    /// such as a triple ko, and have at most passed since.
    pub fn long_cycle(&self) -> Option<LongCycle> {
        let turns = self.turns_since_setup().iter().rev().skip(self.passes());
        let stones = turns.take_while(|turn| turn.mv != Move::Pass).count();
        let mut recent = self.positions.iter().rev().skip(self.passes()).take(stones + 1);
        let last = recent.next()?;
        let returns = recent.filter(|&position| position == last).count();
        (self.rules.ko == KoRule::Simple && returns >= 2).then_some(self.rules.long_cycle)
    }

    fn repeats(&self, color: Color, point: Point, ko: KoRule) -> bool {
        let hash = self.board.hash_after(color, point);
        let rules = Rules { ko, ..self.rules };
        self.seen.contains_key(&hash)
            && rules.bans_repeating(hash, color, &self.positions, &self.turns)
    }
}

impl Rules {
    /// Whether the ko rule forbids `color` to bring about the board with this `hash`, after these
    /// `positions` and `turns`. It serves a search that keeps a history of its own; with a
    /// [`Game`], use [`Game::check`].
    pub fn bans_repeating(
        &self,
        hash: u64,
        color: Color,
        positions: &[Position],
        turns: &[Turn],
    ) -> bool {
        let mut earlier = positions.iter().rev();
        match self.ko {
            KoRule::Positional => earlier.any(|position| position.hash == hash),
            KoRule::Situational => {
                earlier.any(|position| position.hash == hash && position.to_move != color)
            }
            // Adding a stone, losing two and taking one back restores the board in three moves.
            KoRule::Simple => {
                self.bans_sending_two
                    && turns.iter().rev().take(2).all(|turn| turn.mv != Move::Pass)
                    && earlier.nth(2).is_some_and(|position| position.hash == hash)
            }
        }
    }
}
