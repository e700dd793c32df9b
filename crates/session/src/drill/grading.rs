//! Judging one move of an attempt, and resisting it.

use tengen_board::Move;
use tengen_game::Fate;
use tengen_judge::{Conclusion, Problem, Proofs, Solution};
use tengen_runtime::{Control, Effort, SearchSetup};

use super::messages::Grade;

/// A position of an attempt, with what best play makes of it.
#[derive(Clone)]
pub(super) struct Solved {
    pub problem: Problem,
    pub solution: Solution,
}

/// What came of one of the person's moves.
pub(super) struct Exchange {
    pub mv: Move,
    pub grade: Grade,
    pub reply: Option<Move>,
    /// The position after both. If the attempt is over, the solution may be from before the reply.
    pub after: Solved,
    pub is_over: bool,
}

#[derive(Clone)]
pub(super) struct Solver {
    pub setup: SearchSetup,
    pub effort: Effort,
    pub proofs: Proofs,
}

impl Solver {
    /// Solves a problem as its file sets it.
    pub async fn begin(&self, mut problem: Problem) -> Solved {
        let Self { setup, effort, proofs } = self;
        let solution = problem.solve_as_set(proofs, setup, *effort, Control::default()).await;
        Solved { problem, solution }
    }

    async fn solve(&self, problem: Problem) -> Solved {
        let Self { setup, effort, proofs } = self;
        let solution = problem.solve_with(proofs, setup, *effort, Control::default()).await;
        Solved { problem, solution }
    }

    /// `problem` is the position after `mv`, and `expected` solves the one before it.
    pub async fn answer(
        &self,
        problem: Problem,
        mv: Move,
        expected: &Solution,
        is_the_files: bool,
    ) -> Exchange {
        let is_defending = !problem.is_defenders_turn();
        let mut after = self.solve(problem).await;
        let is_recommended = is_the_files || expected.moves.contains(&mv);
        let grade =
            grade(expected.conclusion, after.solution.conclusion, is_defending, is_recommended);

        let resistance = after.solution.line.first().copied().filter(|&mv| mv != Move::Pass);
        let (mut reply, mut is_over) = (None, true);
        if let Some(stone) = resistance
            && !(grade == Grade::Works && after.shows_a_ko())
            && after.problem.play(stone).is_ok()
        {
            reply = Some(stone);
            if grade != Grade::Fails {
                after = self.solve(after.problem).await;
                is_over = after.needs_no_move() || after.shows_a_ko();
            }
        }
        // What is proved at the end of a line settles what was in doubt on the way.
        let grade = match (grade, life_or_death(after.solution.conclusion, is_defending)) {
            (Grade::Likely | Grade::Doubtful, Some(proved)) if is_over => proved,
            _ => grade,
        };
        Exchange { mv, grade, reply, after, is_over }
    }
}

impl Solved {
    fn needs_no_move(&self) -> bool {
        let Self { problem, solution } = self;
        problem.target().is_empty()
            || (solution.conclusion.is_proof() && solution.moves.first() == Some(&Move::Pass))
    }

    /// A ko is the answer once it stands on the board.
    fn shows_a_ko(&self) -> bool {
        self.solution.conclusion == Conclusion::Proof(Fate::Ko)
            && self.problem.game().board().ko().is_some()
    }
}

/// Grades a move by the conclusions `before` and `after` it.
fn grade(before: Conclusion, after: Conclusion, is_defending: bool, is_recommended: bool) -> Grade {
    if let Some(proved) = life_or_death(after, is_defending) {
        return proved;
    }
    let keeps = |best: Fate, fate: Fate| match is_defending {
        true => fate >= best.max(Fate::Ko),
        false => fate <= best.min(Fate::Seki),
    };
    if let (Conclusion::Proof(best), Conclusion::Proof(fate)) = (before, after) {
        return if keeps(best, fate) { Grade::Works } else { Grade::Fails };
    }
    let seems_to_keep =
        before.likely().zip(after.likely()).is_some_and(|(best, it)| keeps(best, it));
    if seems_to_keep || is_recommended { Grade::Likely } else { Grade::Doubtful }
}

/// Proved life or death needs nothing to be compared with, as a ko or a seki does.
fn life_or_death(conclusion: Conclusion, is_defending: bool) -> Option<Grade> {
    let lives = match conclusion {
        Conclusion::Proof(Fate::Alive) => true,
        Conclusion::Proof(Fate::Dead) => false,
        _ => return None,
    };
    Some(if lives == is_defending { Grade::Works } else { Grade::Fails })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_move_works_or_fails_unless_what_follows_it_is_proved() {
        let fates = [Fate::Dead, Fate::Ko, Fate::Seki, Fate::Alive];
        let unproved = [&fates.map(Conclusion::Estimate)[..], &[Conclusion::Unknown]].concat();
        for before in unproved.iter().copied().chain(fates.map(Conclusion::Proof)) {
            for (&after, flags) in unproved.iter().flat_map(|it| (0..4).map(move |n| (it, n))) {
                let grade = grade(before, after, flags & 1 == 0, flags & 2 == 0);
                assert!(matches!(grade, Grade::Likely | Grade::Doubtful), "{before} {after}");
            }
        }
        let [dead, ko, ..] = fates.map(Conclusion::Proof);
        assert_eq!(grade(dead, ko, false, true), Grade::Fails);
        assert_eq!(grade(ko, ko, false, false), Grade::Works);
        assert_eq!(grade(Conclusion::Estimate(Fate::Dead), ko, false, false), Grade::Doubtful);
    }
}
