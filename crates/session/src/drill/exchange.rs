//! A move of the person's in a problem with all that comes of it, and the means to judge it.

use std::time::Duration;

use tengen_board::{Move, Size};
use tengen_judge::{BookMove, Problem, Proofs, Solution};
use tengen_runtime::{Control, Effort, SearchSetup};

use super::Grade;

/// Each position of a problem gets this long, unless a proof takes less.
const USUAL_TIME: Duration = Duration::from_secs(3);

/// A position in which the person is asked for a move.
#[derive(Clone)]
pub(super) struct Stage {
    pub problem: Problem,
    pub guide: Guide,
    /// How many moves the person has made.
    pub moves: usize,
    /// The sentence on the move that they have missed, once they are on a wrong line.
    pub missed: Option<String>,
}

/// What knows the answer at a stage.
#[derive(Clone)]
pub(super) enum Guide {
    /// The book, after this move of it or else at the start.
    Book(Option<BookMove>),
    Reading(Solution),
}

pub(super) struct Exchange {
    pub reply: Option<Move>,
    /// The moves of the book among the two, whose comments are to be shown.
    pub book_moves: Vec<BookMove>,
    pub remark: Option<String>,
    pub after: Stage,
    /// The grade with its reason, if the attempt is over.
    pub verdict: Option<(Grade, String)>,
}

#[derive(Clone)]
pub(super) struct Solver {
    pub setup: SearchSetup,
    /// The limits that the person has set for every search.
    pub stated: Effort,
    proofs: Proofs,
}

impl Solver {
    pub fn new(setup: SearchSetup, stated: Effort) -> Self {
        Self { setup, stated, proofs: Proofs::default() }
    }

    pub fn effort(&self) -> Effort {
        Effort { time: self.stated.time.or(Some(USUAL_TIME)), ..self.stated }
    }

    pub async fn solve(&self, problem: &Problem) -> Solution {
        problem.solve_with(&self.proofs, &self.setup, self.effort(), Control::default()).await
    }

    /// The same for a problem whose target may be a guess, which it then corrects.
    pub async fn solve_as_set(&self, problem: &mut Problem) -> Solution {
        problem.solve_as_set(&self.proofs, &self.setup, self.effort(), Control::default()).await
    }
}

/// The sentence on the move that should have been played.
pub(super) fn missed_move(size: Size, mv: Move, is_estimate: bool) -> String {
    match is_estimate {
        true => format!("Try {} (an estimate).", size.vertex(mv)),
        false => format!("The move was {}.", size.vertex(mv)),
    }
}
