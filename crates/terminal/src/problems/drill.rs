//! Problems for the player to solve, against the longest resistance.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use tengen_board::Move;
use tengen_engine::{Engine, Fate, Problem, Solution};

use super::Exercise;
use super::diagram::{diagram, group_name};
use crate::Error;
use crate::command::Command;
use crate::keyboard::Input;
use crate::terminal::Terminal;

const HELP: &str = "Type a move such as D4, or: pass, undo, hint, next, quit.";
const USUAL_TIME: Duration = Duration::from_secs(3);
const TICK: Duration = Duration::from_millis(50);

/// How one problem ended.
#[derive(Clone, Copy, PartialEq, Eq)]
enum End {
    Solved,
    Failed,
    /// The attempt is over, but nothing proves how it went.
    Unjudged,
    Left,
}

/// What is known of one of the player's moves. Only the first two are proved.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Grade {
    Works,
    Fails,
    Likely,
    Doubtful,
}

impl Grade {
    /// `expected` solves the position before the move, and `reply` the one after it.
    fn of(
        mv: Move,
        expected: &Solution,
        reply: &Solution,
        is_defending: bool,
        is_the_files: bool,
    ) -> Self {
        let keeps = match (expected.conclusion.likely(), reply.conclusion.likely()) {
            (Some(best), Some(fate)) if is_defending => fate >= best.max(Fate::Ko),
            (Some(best), Some(fate)) => fate <= best.min(Fate::Seki),
            _ => false,
        };
        if let Some(grade) = Self::of_fate(reply, is_defending) {
            grade
        } else if expected.conclusion.is_proof() && reply.conclusion.is_proof() {
            if keeps { Self::Works } else { Self::Fails }
        } else if keeps || is_the_files || expected.moves.contains(&mv) {
            Self::Likely
        } else {
            Self::Doubtful
        }
    }

    /// Proved life or death needs nothing to be compared with, as a ko or a seki does.
    fn of_fate(solution: &Solution, is_defending: bool) -> Option<Self> {
        let lives = match solution.conclusion.likely() {
            Some(Fate::Alive) if solution.conclusion.is_proof() => true,
            Some(Fate::Dead) if solution.conclusion.is_proof() => false,
            _ => return None,
        };
        Some(if lives == is_defending { Self::Works } else { Self::Fails })
    }
}

/// The move to play at the end of `path`, with its source unless it is proved. At the start, the
/// file's answer comes before an estimate.
fn advice(exercise: &Exercise, path: &[(Problem, Solution)]) -> Option<(Move, &'static str)> {
    let (_, solution) = path.last()?;
    match (solution.moves.first(), exercise.answer.moves.first()) {
        (Some(&mv), _) if solution.conclusion.is_proof() => Some((mv, "")),
        _ if solution.conclusion.is_proof() => None,
        (_, Some(&mv)) if path.len() == 1 => Some((mv, " (the file's answer)")),
        (found, _) => found.map(|&mv| (mv, " (an estimate)")),
    }
}

struct Drill<'a> {
    engine: &'a Engine,
    terminal: Terminal,
    interrupted: &'a AtomicBool,
}

/// Sets the problems one after another on stdin and stdout, until the player leaves.
///
/// # Errors
/// If the keyboard cannot be read.
pub fn drill(
    engine: &Engine,
    exercises: impl Iterator<Item = Result<Exercise, Error>>,
    interrupted: &AtomicBool,
) -> Result<(), Error> {
    let drill = Drill { engine, terminal: Terminal::open().map_err(Error::Input)?, interrupted };
    let mut ends = Vec::new();
    drill.say(HELP);
    for (exercise, number) in exercises.zip(1..) {
        drill.say(format!("\nProblem {number}"));
        let end = match exercise {
            Ok(exercise) => drill.set(&exercise),
            Err(error) => {
                drill.say(format!("It is skipped: {error}."));
                continue;
            }
        };
        if end == End::Left {
            break;
        }
        ends.push(end);
    }
    let count = |wanted: End| ends.iter().filter(|&&end| end == wanted).count();
    let (solved, unjudged) = (count(End::Solved), count(End::Unjudged));
    drill.say(format!("\nYou solved {solved} of {}.", ends.len() - unjudged));
    if unjudged > 0 {
        drill.say(format!("Tengen could not judge {unjudged} more for certain."));
    }
    drill.terminal.close()
}

impl Drill<'_> {
    fn set(&self, exercise: &Exercise) -> End {
        exercise.warnings.iter().for_each(|warning| self.say(format!("Warning: {warning}")));
        exercise.comment.iter().for_each(|comment| self.say(comment));
        let player = exercise.problem.game().to_move();
        let aim = if player == exercise.problem.defender() { "save" } else { "kill" };
        let task = format!("{player} to play and {aim} {}.", group_name(&exercise.problem));
        // Each position at which the player has been asked, with its solution.
        let mut path = vec![(exercise.problem.clone(), self.solve(&exercise.problem))];
        loop {
            let (problem, solution) = path.last().expect("the question stays");
            self.terminal.write(&format!("{}{task}\n", diagram(problem)));
            let Some(line) = self.read() else { return End::Left };
            let is_next = ["next", "skip"].contains(&line.trim().to_lowercase().as_str());
            let size = problem.game().size();
            match if is_next { Ok(Command::Resign) } else { Command::parse(&line, size) } {
                Ok(Command::Move(mv)) => match self.answer(exercise, &path, mv) {
                    ControlFlow::Continue(next) => path.extend(next),
                    ControlFlow::Break(end) => return end,
                },
                Ok(Command::Undo(count)) if path.len() > 1 => {
                    path.truncate(path.len().saturating_sub(count).max(1))
                }
                Ok(Command::Undo(_)) => self.say("You have no move to take back."),
                Ok(Command::Hint) => self.say(match advice(exercise, &path) {
                    Some((mv, source)) => format!("Hint: {}{source}", size.vertex(mv)),
                    None if solution.has_all_moves => "No move works here.".into(),
                    None => "Tengen found no move that works.".into(),
                }),
                // Who gives up at the start has failed, but later on they may think it finished.
                Ok(Command::Resign) if path.len() == 1 || solution.conclusion.is_proof() => {
                    return End::Failed;
                }
                Ok(Command::Resign) => return End::Unjudged,
                Ok(Command::Quit) => return End::Left,
                Ok(_) => self.say(HELP),
                Err(complaint) => self.say(complaint),
            }
        }
    }

    /// Judges the player's move, and resists if the problem is not over.
    fn answer(
        &self,
        exercise: &Exercise,
        path: &[(Problem, Solution)],
        mv: Move,
    ) -> ControlFlow<End, Option<(Problem, Solution)>> {
        let (before, expected) = path.last().expect("the question stays");
        let (mut problem, size) = (before.clone(), before.game().size());
        if let Err(refusal) = problem.play(mv) {
            self.say(format!("{} is not allowed: {refusal}.", size.vertex(mv)));
            return ControlFlow::Continue(None);
        }
        let reply = self.solve(&problem);
        if self.interrupted.load(Relaxed) {
            return ControlFlow::Break(End::Left);
        }
        let is_defending = before.game().to_move() == before.defender();
        let is_the_files = path.len() == 1 && exercise.answer.moves.contains(&mv);
        let grade = Grade::of(mv, expected, &reply, is_defending, is_the_files);

        // A ko or a seki is the answer once it stands on the board.
        let stands = |problem: &Problem, solution: &Solution| {
            solution.conclusion.is_proof()
                && solution.conclusion.likely() == Some(Fate::Ko)
                && problem.game().board().ko().is_some()
        };
        let resistance = reply.line.first().copied().filter(|&mv| mv != Move::Pass);
        let mut last = reply.clone();
        if let Some(mv) = resistance
            && !(grade == Grade::Works && stands(&problem, &reply))
            && problem.play(mv).is_ok()
        {
            self.say(format!("Tengen plays {}.", size.vertex(mv)));
            if grade != Grade::Fails {
                let next = self.solve(&problem);
                let is_won = next.conclusion.is_proof() && next.moves.first() == Some(&Move::Pass);
                if !(is_won || problem.target().is_empty() || stands(&problem, &next)) {
                    if grade == Grade::Doubtful {
                        self.say("Tengen doubts your move, but has no proof. Play on, or undo.");
                    }
                    return ControlFlow::Continue(Some((problem, next)));
                }
                last = next;
            }
        }

        // What is proved at the end of a line settles what was in doubt on the way.
        let grade = match grade {
            Grade::Works | Grade::Fails => grade,
            _ => Grade::of_fate(&last, is_defending).unwrap_or(grade),
        };
        let (word, end) = match grade {
            Grade::Works => ("Solved", End::Solved),
            Grade::Fails => ("Failed", End::Failed),
            Grade::Likely => ("That seems to work, but Tengen has no proof", End::Unjudged),
            Grade::Doubtful => ("Tengen cannot tell whether that works", End::Unjudged),
        };
        let (diagram, group) = (diagram(&problem), group_name(&exercise.problem));
        self.say(format!("{diagram}{word}. {group}: {}.", last.conclusion));
        if let Some((better, source)) = advice(exercise, path).filter(|&(better, _)| better != mv) {
            match (grade, source) {
                (Grade::Works | Grade::Likely, _) => {}
                (Grade::Fails, "") => self.say(format!("The move was {}.", size.vertex(better))),
                _ => self.say(format!("Try {}{source}.", size.vertex(better))),
            }
        }
        ControlFlow::Break(end)
    }

    fn solve(&self, problem: &Problem) -> Solution {
        let time = self.engine.settings().move_time.unwrap_or(USUAL_TIME);
        self.engine.solve_watched(problem, time, |_| match self.interrupted.load(Relaxed) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        })
    }

    /// `None` once the player has gone.
    fn read(&self) -> Option<String> {
        self.terminal.prompt("Your move> ");
        while !self.interrupted.load(Relaxed) {
            match self.terminal.read(TICK) {
                Input::Line(line) => return Some(line.text),
                Input::Ended => break,
                Input::NoneYet => {}
            }
        }
        None
    }

    fn say(&self, line: impl std::fmt::Display) {
        self.terminal.write(&format!("{line}\n"));
    }
}
