//! What was found about one move.

use tengen_board::{ByColor, Color, Move};
use tengen_game::Turn;
use tengen_judge::{Critique, Line, Standing};

use super::Formality;

/// How many better moves are shown.
const BETTER_MOVES: usize = 3;

/// The board and the outlook between two moves.
#[derive(Clone, Default)]
pub(super) struct Frame {
    /// The points run row by row from the top left.
    pub stones: Vec<Option<Color>>,
    pub prisoners: ByColor<usize>,
    pub standing: Standing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Grade {
    Mistake,
    /// It seems to lose as much as a mistake, but the searches cannot be trusted in this position.
    Unclear,
    /// Clearly the best, and hard to find.
    Good,
    Plain,
    Unjudged(Formality),
}

/// One move, held against the best that was found in its place.
pub(super) struct Judgement {
    /// Moves are numbered from 1.
    pub number: usize,
    pub turn: Turn,
    pub grade: Grade,
    /// The best move, and then the expected answers.
    pub best_line: Vec<Move>,
    /// The fall of the player's lead, which is never negative.
    pub points_lost: f32,
    /// The result of examining the move, if it was examined. Its leads are in step with those of the game.
    pub critique: Option<Critique>,
    /// The position before the move, unless that is the one after the previous move. It differs
    /// after a set-up, and when a player moves twice in a row.
    pub before: Option<Frame>,
    pub after: Frame,
}

impl Judgement {
    pub fn best(&self) -> Move {
        self.best_line.first().copied().unwrap_or(self.turn.mv)
    }

    /// The critique of the move, if the move is a mistake.
    pub fn fault(&self) -> Option<&Critique> {
        self.critique.as_ref().filter(|_| self.grade == Grade::Mistake)
    }

    /// For a mistake, the moves that would have saved at least half of its loss, best first.
    pub fn better(&self) -> impl Iterator<Item = &Line> {
        let lines = self.fault().into_iter().flat_map(|critique| {
            critique.rivals.iter().filter(|line| critique.gain(line) >= critique.loss() / 2.0)
        });
        lines.take(BETTER_MOVES)
    }
}
