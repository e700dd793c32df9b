//! A drill: problems for a person to solve, one after another, against the longest resistance.
//!
//! Each position is solved before the person is asked about it, and again after their move. The two
//! conclusions give the move its grade (`grading`). An attempt counts as solved or failed only by a
//! proof; on an estimate the person may play on, and the problem stays out of the score.

mod grading;
mod messages;
#[cfg(test)]
mod tests;

use tengen_judge::{Exercise, ExerciseError, Proofs};
use tengen_runtime::{Effort, Job, SearchSetup};

use self::grading::{Exchange, Solved, Solver};
pub use self::messages::{Advice, Aim, Command, Event, Grade, Position, Refusal, Source};
use crate::Session;
use crate::wire::Vertex;

/// The problems of a drill, which are read from their file only as they are reached.
type Exercises<'a> = Box<dyn Iterator<Item = (Result<Exercise, ExerciseError>, usize)> + 'a>;

pub struct Drill<'a> {
    exercises: Exercises<'a>,
    solver: Solver,
    phase: Phase,
    /// How each attempt so far has ended.
    grades: Vec<Grade>,
}

enum Phase {
    BetweenProblems,
    Attempt(Box<Attempt>),
    Over,
}

struct Attempt {
    exercise: Exercise,
    /// Each position in which the person has been asked. It is empty until the first is solved.
    path: Vec<Solved>,
    work: Option<Job<'static, Work>>,
}

/// What a job of an attempt brings.
enum Work {
    First(Solved),
    Exchange(Exchange),
}

impl<'a> Drill<'a> {
    /// Each position gets `effort`. The first problem comes with the first step.
    pub fn new(
        setup: SearchSetup,
        effort: Effort,
        exercises: impl Iterator<Item = Result<Exercise, ExerciseError>> + 'a,
    ) -> Self {
        let exercises = Box::new(exercises.zip(1..));
        let solver = Solver { setup, effort, proofs: Proofs::default() };
        Self { exercises, solver, phase: Phase::BetweenProblems, grades: Vec::new() }
    }

    fn begin_next(&mut self) -> Event {
        match self.exercises.next() {
            None => self.end(),
            Some((Err(error), number)) => Event::Skipped { number, reason: error.to_string() },
            Some((Ok(exercise), number)) => {
                let (warnings, comment) = (exercise.warnings.clone(), exercise.comment.clone());
                let (solver, problem) = (self.solver.clone(), exercise.problem.clone());
                let work = Job::new(|_| async move { Work::First(solver.begin(problem).await) });
                let attempt = Attempt { exercise, path: Vec::new(), work: Some(work) };
                self.phase = Phase::Attempt(Box::new(attempt));
                Event::Problem { number, warnings, comment }
            }
        }
    }

    fn end_attempt(&mut self, grade: Grade) {
        self.grades.push(grade);
        self.phase = Phase::BetweenProblems;
    }

    fn end(&mut self) -> Event {
        self.phase = Phase::Over;
        let count = |wanted: Grade| self.grades.iter().filter(|&&grade| grade == wanted).count();
        let (solved, failed) = (count(Grade::Works), count(Grade::Fails));
        Event::Score { solved, failed, unjudged: self.grades.len() - solved - failed }
    }
}

impl Session for Drill<'_> {
    type Command = Command;
    type Event = Event;

    fn handle(&mut self, command: Command) -> Vec<Event> {
        let not_your_turn = || vec![Event::Refused { refusal: Refusal::NotYourTurn }];
        if command == Command::Quit && !matches!(self.phase, Phase::Over) {
            return vec![self.end()];
        }
        let Phase::Attempt(attempt) = &mut self.phase else { return not_your_turn() };
        let answer = match command {
            Command::Next | Command::Quit => {
                let grade = attempt.grade_of_giving_up();
                self.end_attempt(grade);
                return Vec::new();
            }
            _ if attempt.path.is_empty() => return not_your_turn(),
            Command::Undo { count } => attempt.undo(count),
            _ if attempt.work.is_some() => return not_your_turn(),
            Command::Hint => Some(attempt.hint()),
            Command::Play { vertex } => match attempt.play(&self.solver, vertex) {
                Ok(()) => return Vec::new(),
                Err(refusal) => Some(Event::Refused { refusal }),
            },
        };
        answer.into_iter().chain([attempt.question()]).collect()
    }

    fn step(&mut self) -> Vec<Event> {
        let attempt = match &mut self.phase {
            Phase::BetweenProblems => return vec![self.begin_next()],
            Phase::Attempt(attempt) => attempt,
            Phase::Over => return Vec::new(),
        };
        let Some(work) = attempt.work.as_mut().and_then(Job::step) else { return Vec::new() };
        attempt.work = None;
        let mut events = Vec::new();
        match work {
            Work::First(solved) => {
                attempt.exercise.problem = solved.problem.clone();
                attempt.path.push(solved);
            }
            Work::Exchange(exchange) => {
                let size = exchange.after.problem.game().size();
                let reply = exchange.reply.map(|mv| Event::Reply { vertex: Vertex::new(size, mv) });
                events.extend(reply);
                if exchange.is_over {
                    events.push(attempt.ending(&exchange));
                    self.end_attempt(exchange.grade);
                    return events;
                }
                if exchange.grade == Grade::Doubtful {
                    events.push(Event::Doubt);
                }
                attempt.path.push(exchange.after);
            }
        }
        events.push(attempt.question());
        events
    }

    fn is_busy(&self) -> bool {
        match &self.phase {
            Phase::BetweenProblems => true,
            Phase::Attempt(attempt) => attempt.work.is_some(),
            Phase::Over => false,
        }
    }
}

impl Attempt {
    fn present(&self) -> &Solved {
        self.path.last().expect("the first position has been solved")
    }

    fn question(&self) -> Event {
        let problem = &self.exercise.problem;
        Event::Question {
            position: Position::of(self.present().problem.game()),
            player: problem.game().to_move().into(),
            aim: if problem.is_defenders_turn() { Aim::Save } else { Aim::Kill },
            group: problem.group_name(),
        }
    }

    fn play(&mut self, solver: &Solver, vertex: Vertex) -> Result<(), Refusal> {
        let Solved { mut problem, solution } = self.present().clone();
        let illegal = |reason: String| Refusal::Illegal { vertex: vertex.clone(), reason };
        let mv = vertex.on(problem.game().size());
        let mv = mv.ok_or_else(|| illegal("it is no point of this board".into()))?;
        problem.play(mv).map_err(|violation| illegal(violation.to_string()))?;
        let is_the_files = self.path.len() == 1 && self.exercise.answer.moves.contains(&mv);
        let solver = solver.clone();
        self.work = Some(Job::new(|_| async move {
            Work::Exchange(solver.answer(problem, mv, &solution, is_the_files).await)
        }));
        Ok(())
    }

    /// A move that Tengen is still answering is the first to be taken back.
    fn undo(&mut self, count: usize) -> Option<Event> {
        let unanswered = usize::from(self.work.take().is_some());
        if self.path.len() + unanswered == 1 {
            return Some(Event::Refused { refusal: Refusal::NothingToUndo });
        }
        self.path.truncate((self.path.len() + unanswered).saturating_sub(count).max(1));
        None
    }

    fn hint(&self) -> Event {
        let advice = self.advice();
        Event::Hint {
            is_hopeless: advice.is_none() && self.present().solution.has_all_moves,
            advice,
        }
    }

    /// The move to play now. At the start, the file's answer comes before an estimate.
    fn advice(&self) -> Option<Advice> {
        let Solved { problem, solution } = self.present();
        let (mv, source) = match self.exercise.answer.moves.first() {
            _ if solution.conclusion.is_proof() => (solution.moves.first()?, Source::Proof),
            Some(mv) if self.path.len() == 1 => (mv, Source::File),
            _ => (solution.moves.first()?, Source::Estimate),
        };
        Some(Advice { vertex: Vertex::new(problem.game().size(), *mv), source })
    }

    fn ending(&self, Exchange { mv, grade, after, .. }: &Exchange) -> Event {
        let (game, is_good) = (after.problem.game(), matches!(grade, Grade::Works | Grade::Likely));
        let is_another = |advice: &Advice| advice.vertex != Vertex::new(game.size(), *mv);
        Event::Ended {
            grade: *grade,
            position: Position::of(game),
            group: self.exercise.problem.group_name(),
            conclusion: after.solution.conclusion,
            better: self.advice().filter(|advice| !is_good && is_another(advice)),
        }
    }

    /// Whoever gives up at the start has failed. Later on they may think the problem finished, and
    /// only a proof says that it is not.
    fn grade_of_giving_up(&self) -> Grade {
        if self.path.len() <= 1 || self.present().solution.conclusion.is_proof() {
            Grade::Fails
        } else {
            Grade::Doubtful
        }
    }
}
