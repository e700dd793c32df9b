//! Life-and-death problems: what is asked, and the answer.

mod chase;
mod estimate;
mod focus;
mod frame;
mod guide;
mod locate;
mod proof;
mod resistance;
mod solve;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use tengen_board::{Color, Move, Point, PointSet};
use tengen_game::{Fate, Game, Violation};
use tengen_life::Enclosure;

pub use self::chase::chase;
pub(crate) use self::chase::chase_fight;
pub use self::proof::Proofs;
use crate::Conclusion;
use crate::group::name_of_group;

/// A question about some stones: what becomes of them, with the game's side to move?
///
/// They live if any one of them does. A wall around them that can be captured is part of the fight.
#[derive(Clone, Debug)]
pub struct Problem {
    /// Problems are handed from future to future, whose sizes would add up on the stack.
    game: Box<Game>,
    defender: Color,
    target: PointSet,
    /// Whether somebody named those stones, and the region.
    is_target_given: bool,
    is_region_given: bool,
    /// `None` if the stones are in the open.
    enclosure: Option<Enclosure>,
    /// Where an estimate looks for moves.
    region: PointSet,
    /// Whether the board beyond that is empty, and so to be framed.
    stands_alone: bool,
}

/// Why a position is no problem. Each text says what to mark.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProblemError {
    /// The board is empty.
    #[error("there are no stones; set up the position, and mark a stone of the group in question")]
    NoStones,
    /// No target was given, and none can be told.
    #[error("no group is enclosed; mark a stone of the group in question")]
    NothingEnclosed,
    /// The target has a point, named here, without a stone.
    #[error("the target {0} is an empty point; mark a stone of the group in question")]
    EmptyTarget(String),
    /// The target has stones of both colours.
    #[error("the target has stones of both colours; mark only those of the group in question")]
    MixedTarget,
    /// The region leaves out some of the target.
    #[error("the region does not hold the target's chains; mark one that does")]
    TargetOutside,
}

/// The answer to a [`Problem`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The target's fate with best play. The moves and the line are as sure as this is.
    pub conclusion: Conclusion,
    /// The first moves that work, best first. If a pass does, it is the first. There are none for a
    /// side that fails whatever it does.
    pub moves: Vec<Move>,
    /// Whether every other move is proved not to work.
    pub has_all_moves: bool,
    /// Best play. A side that fails anyway resists as long as it can.
    pub line: Vec<Move>,
    /// In a ko that was read out, the side that wins it if neither has a threat.
    pub ko_favours: Option<Color>,
    /// The points beyond the margin of a proof. It takes chains that are sure to reach them to be
    /// safe, and assumes nothing else. There are none if the whole board was read.
    pub frame: Vec<Point>,
    /// How many positions the reader expanded.
    pub nodes: u64,
}

impl Solution {
    const UNKNOWN: Self = Self {
        conclusion: Conclusion::Unknown,
        moves: Vec::new(),
        has_all_moves: false,
        line: Vec::new(),
        ko_favours: None,
        frame: Vec::new(),
        nodes: 0,
    };
}

impl Problem {
    /// The game, whose side to move begins.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Whose stones are at stake.
    pub fn defender(&self) -> Color {
        self.defender
    }

    /// Those stones, as far as they are still on the board.
    pub fn target(&self) -> &PointSet {
        &self.target
    }

    /// Whether the side to move is the one whose stones are at stake.
    pub fn is_defenders_turn(&self) -> bool {
        self.game.to_move() == self.defender
    }

    /// The best fate for the side to move.
    #[doc(hidden)]
    pub fn success(&self) -> Fate {
        if self.is_defenders_turn() { Fate::Alive } else { Fate::Dead }
    }

    /// The worst fate for the side to move.
    #[doc(hidden)]
    pub fn failure(&self) -> Fate {
        if self.is_defenders_turn() { Fate::Dead } else { Fate::Alive }
    }

    /// The target in words, such as `White's group at B2`.
    pub fn group_name(&self) -> String {
        let board = self.game.board();
        let weight = |&stone: &Point| (board.chain(stone).map(|it| it.size()), Reverse(stone));
        match self.target.iter().max_by_key(weight) {
            Some(stone) => name_of_group(board.size(), self.defender, self.target.len(), stone),
            None => format!("{}'s group", self.defender),
        }
    }

    /// The question and its conclusion in words, with the reason if that is no proof.
    pub fn describe(&self, solution: &Solution) -> String {
        let why = if solution.conclusion.is_proof() { "" } else { " No proof was found in time." };
        let (to_move, group) = (self.game.to_move(), self.group_name());
        format!("{to_move} to play. {group}: {}.{why}", solution.conclusion)
    }

    /// The points on which moves are looked for.
    pub fn region(&self) -> &PointSet {
        self.enclosure.as_ref().filter(|_| self.is_closed()).map_or(&self.region, |it| &it.area)
    }

    #[doc(hidden)]
    pub fn is_target_given(&self) -> bool {
        self.is_target_given
    }

    /// Whether neither a mark nor a closed wall says which stones are in question.
    #[doc(hidden)]
    pub fn has_a_guessed_target(&self) -> bool {
        !(self.is_target_given || self.is_region_given || self.is_closed())
    }

    /// Whether the stones are walled in, if only with gaps.
    pub fn is_enclosed(&self) -> bool {
        self.enclosure.is_some()
    }

    /// Whether that wall has no gap.
    pub fn is_closed(&self) -> bool {
        self.enclosure.as_ref().is_some_and(|enclosure| enclosure.exits.is_empty())
    }

    /// Makes it the turn of `color`.
    pub fn set_to_move(&mut self, color: Color) {
        self.game.set_to_move(color);
    }

    /// Plays a move for the side to move. The question stays about the same stones.
    ///
    /// # Errors
    /// The rule that the move breaks.
    pub fn play(&mut self, mv: Move) -> Result<(), Violation> {
        self.game.play(self.game.to_move(), mv)?;
        let board = self.game.board();
        let is_left = |&stone: &Point| board.stone(stone) == Some(self.defender);
        self.target = self.target.iter().filter(is_left).collect();
        Ok(())
    }
}
