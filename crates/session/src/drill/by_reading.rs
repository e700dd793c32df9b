//! Judging a move by solving the positions before and after it, and resisting it.
//!
//! A move works or fails only by a proof. On an estimate the person plays on for a while, and the
//! problem then stays out of the score.

use tengen_board::Move;
use tengen_game::Fate;
use tengen_judge::{Conclusion, Problem, Solution};

use super::Grade;
use super::exchange::{Exchange, Guide, Solver, Stage, missed_move};

/// After so many of the person's moves, whatever else could be tried is only a ko threat.
const MOST_MOVES: usize = 10;
const DOUBT: &str = "Tengen doubts your move, but has no proof. Play on, or undo.";

/// `after` is the stage once `mv` is on the board, and `expected` solves the one before it. The
/// `group` is the target's name.
pub(super) async fn answer(
    solver: &Solver,
    mut after: Stage,
    mv: Move,
    expected: &Solution,
    group: &str,
) -> Exchange {
    let problem = &mut after.problem;
    let (is_defending, size) = (!problem.is_defenders_turn(), problem.game().size());
    let mut solution = solver.solve(problem).await;
    let is_recommended = expected.moves.contains(&mv);
    let grade = grade(expected.conclusion, solution.conclusion, is_defending, is_recommended);

    let is_plain =
        grade == Grade::Works && (shows_a_ko(problem, &solution) || after.moves >= MOST_MOVES);
    let reply = match is_plain {
        true => None,
        false => problem.most_testing_move(&solver.setup, &solution).await,
    };
    let reply = reply.map(Move::Play).filter(|&stone| problem.play(stone).is_ok());
    let mut is_over = true;
    if reply.is_some() && grade != Grade::Fails {
        solution = solver.solve(problem).await;
        is_over = needs_no_move(problem, &solution)
            || shows_a_ko(problem, &solution)
            || solution.conclusion == Conclusion::Proof(problem.failure())
            || after.moves >= MOST_MOVES;
    }
    // What is proved at the end of a line settles what was in doubt on the way.
    let grade = match (grade, life_or_death(solution.conclusion, is_defending)) {
        (Grade::Likely | Grade::Doubtful, Some(proved)) if is_over => proved,
        _ => grade,
    };
    if matches!(grade, Grade::Fails | Grade::Doubtful) && after.missed.is_none() {
        let better = expected.moves.first().filter(|_| !is_recommended);
        after.missed = better.map(|&it| missed_move(size, it, !expected.conclusion.is_proof()));
    }
    Exchange {
        reply,
        book_moves: Vec::new(),
        remark: (grade == Grade::Doubtful && !is_over).then(|| DOUBT.into()),
        verdict: is_over.then(|| (grade, format!("{group}: {}.", solution.conclusion))),
        after: Stage { guide: Guide::Reading(solution), ..after },
    }
}

fn needs_no_move(problem: &Problem, solution: &Solution) -> bool {
    problem.target().is_empty()
        || (solution.conclusion.is_proof() && solution.moves.first() == Some(&Move::Pass))
}

/// A ko is the answer once it stands on the board.
fn shows_a_ko(problem: &Problem, solution: &Solution) -> bool {
    solution.conclusion == Conclusion::Proof(Fate::Ko) && problem.game().board().ko().is_some()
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
