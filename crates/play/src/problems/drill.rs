//! Problems for the player to solve, against the longest resistance.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use tengen_board::Move;
use tengen_engine::{Engine, Fate, Problem, Solution};

use super::Exercise;
use super::diagram::{diagram, group_name};
use super::report::labelled;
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
    Left,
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
    let (mut solved, mut tried) = (0, 0);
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
        (solved, tried) = (solved + usize::from(end == End::Solved), tried + 1);
    }
    drill.say(format!("\nYou solved {solved} of {tried}."));
    Ok(())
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
                Ok(Command::Hint) => self.say(match solution.moves.first() {
                    Some(&mv) => format!("Hint: {}", size.vertex(mv)),
                    None => "No move works here.".into(),
                }),
                Ok(Command::Resign) => return End::Failed,
                Ok(Command::Quit) => return End::Left,
                Ok(_) => self.say(HELP),
                Err(advice) => self.say(advice),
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
        let is_the_files = path.len() == 1 && exercise.answers.contains(&mv);
        let holds = match (expected.fate, reply.fate) {
            _ if !reply.is_proved && (is_the_files || expected.moves.contains(&mv)) => true,
            (Some(best), Some(fate)) if is_defending => fate >= best.max(Fate::Ko),
            (Some(best), Some(fate)) => fate <= best.min(Fate::Seki),
            _ => false,
        };
        let resistance = reply.line.first().copied().filter(|&mv| mv != Move::Pass);
        // A ko or a seki is the answer once it stands on the board.
        let stands = reply.fate == Some(Fate::Ko) && problem.game().board().ko().is_some();
        let resistance = resistance.filter(|&mv| !(holds && stands) && problem.play(mv).is_ok());
        resistance
            .into_iter()
            .for_each(|mv| self.say(format!("Tengen plays {}.", size.vertex(mv))));
        if holds && resistance.is_some() {
            let next = self.solve(&problem);
            let is_over = next.moves.first() == Some(&Move::Pass)
                || problem.target().is_empty()
                || (next.fate == Some(Fate::Ko) && problem.game().board().ko().is_some());
            if !is_over {
                return ControlFlow::Continue(Some((problem, next)));
            }
        }
        let word = if holds { "Solved" } else { "Failed" };
        self.say(format!(
            "{}{word}. {}: {}.",
            diagram(&problem),
            group_name(before),
            labelled(&reply)
        ));
        if let Some(&right) = expected.moves.first().filter(|_| !holds) {
            self.say(format!("The move was {}.", size.vertex(right)));
        }
        ControlFlow::Break(if holds { End::Solved } else { End::Failed })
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
