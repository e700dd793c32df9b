//! A drill: problems and mistakes for a person to solve, one after another.
//!
//! Each is a `card`. An attempt at a `problem` follows the file's variations as far as they go
//! (`by_the_book`), and is otherwise judged `by_reading`. One at a `mistake` is judged by a search.
//! What comes of each is an [`Outcome`] for the front end to add to the stored `progress`, whose
//! `schedule` brings failures back.

mod builtin;
mod by_reading;
mod by_the_book;
mod card;
mod exchange;
mod messages;
mod mistake;
mod problem;
mod progress;
mod schedule;
#[cfg(test)]
mod tests;

use tengen_game::Game;
use tengen_runtime::{Effort, SearchSetup};

pub use self::builtin::Collection;
pub use self::card::Card;
use self::exchange::Solver;
pub use self::messages::{Command, Ending, Event, Grade, Position, TitledLine};
use self::mistake::MistakeAttempt;
use self::problem::ProblemAttempt;
pub use self::progress::{Agenda, Outcome, Progress};
pub use self::schedule::Recall;
use crate::Session;
use crate::wire::Vertex;

const NOT_YOUR_TURN: &str = "It is not your turn.";

pub struct Drill {
    cards: Vec<Result<Card, String>>,
    /// Supplies the rules that a problem leaves out.
    usual: Game,
    solver: Solver,
    /// How many of the cards have been begun.
    begun: usize,
    open: Option<OpenCard>,
    is_over: bool,
    /// How the first attempt at each card has ended.
    grades: Vec<Grade>,
    outcomes: Vec<Outcome>,
}

struct OpenCard {
    card: Card,
    attempt: Box<dyn Attempt>,
    has_ended: bool,
    was_helped: bool,
    is_counted: bool,
}

/// One try at a card. An error is a sentence that says why nothing has changed.
trait Attempt {
    fn is_busy(&self) -> bool;

    /// Works for a few milliseconds. Work ends with a question or an ending.
    fn step(&mut self) -> Vec<Event>;

    /// There is none before the attempt is ready for a move.
    fn question(&self) -> Option<Event>;

    fn play(&mut self, vertex: &Vertex) -> Result<Event, String>;

    fn undo(&mut self, count: usize) -> Result<(), String>;

    fn hint(&self) -> Event;

    fn give_up(&mut self) -> Ending;
}

impl Drill {
    /// `effort` holds the limits that the person has set for a search. The first problem comes with the first step.
    pub fn new(
        setup: SearchSetup,
        effort: Effort,
        usual: Game,
        cards: Vec<Result<Card, String>>,
    ) -> Self {
        let solver = Solver::new(setup, effort);
        let (grades, outcomes) = (Vec::new(), Vec::new());
        Self { cards, usual, solver, begun: 0, open: None, is_over: false, grades, outcomes }
    }

    /// What is to be remembered, since this was last called.
    pub fn take_outcomes(&mut self) -> Vec<Outcome> {
        std::mem::take(&mut self.outcomes)
    }

    /// A new attempt, with the warnings about its card.
    fn attempt(&self, card: &Card) -> Result<(Box<dyn Attempt>, Vec<String>), String> {
        Ok(match &card.mistake {
            Some(mistake) => {
                (Box::new(MistakeAttempt::new(&self.solver, &card.sgf, mistake)?), Vec::new())
            }
            None => {
                let attempt = ProblemAttempt::new(&self.solver, &card.sgf, &self.usual)?;
                let warnings = attempt.warnings();
                (Box::new(attempt), warnings)
            }
        })
    }

    fn begin_next(&mut self) -> Event {
        let Some(card) = self.cards.get(self.begun).cloned() else { return self.end() };
        self.begun += 1;
        let (number, of) = (self.begun, self.cards.len());
        match card.and_then(|card| Ok((self.attempt(&card)?, card))) {
            Err(reason) => Event::Skipped { number, reason },
            Ok(((attempt, warnings), card)) => {
                let title = card.title.clone();
                let (has_ended, was_helped, is_counted) = (false, false, false);
                self.open = Some(OpenCard { card, attempt, has_ended, was_helped, is_counted });
                Event::Problem { number, of, title, warnings }
            }
        }
    }

    fn end_attempt(&mut self, grade: Grade) {
        let Some(open) = &mut self.open else { return };
        open.has_ended = true;
        if std::mem::replace(&mut open.is_counted, true) {
            return;
        }
        let recall = match grade {
            Grade::Works if open.was_helped => Some(Recall::Helped),
            Grade::Works => Some(Recall::Solved),
            Grade::Fails => Some(Recall::Failed),
            Grade::Likely | Grade::Doubtful => None,
        };
        self.grades.push(grade);
        self.outcomes.extend(recall.map(|it| Outcome::Answered(open.card.clone().into(), it)));
    }

    fn end(&mut self) -> Event {
        (self.open, self.is_over) = (None, true);
        let count = |wanted: Grade| self.grades.iter().filter(|&&grade| grade == wanted).count();
        let (solved, failed) = (count(Grade::Works), count(Grade::Fails));
        Event::Score { solved, failed, unjudged: self.grades.len() - solved - failed }
    }

    fn obey(&mut self, command: Command) -> Result<Vec<Event>, String> {
        if command == Command::Quit && !self.is_over {
            return Ok(vec![self.end()]);
        }
        let open = self.open.as_mut().ok_or(NOT_YOUR_TURN)?;
        let attempt = &mut open.attempt;
        match command {
            Command::Next | Command::Quit => {
                if !open.has_ended {
                    let grade = attempt.give_up().grade;
                    self.end_attempt(grade);
                }
                self.open = None;
                Ok(Vec::new())
            }
            Command::Drop => {
                self.outcomes.push(Outcome::Dropped(open.card.id.clone()));
                self.open = None;
                Ok(Vec::new())
            }
            Command::Retry => {
                let open = self.open.take().ok_or(NOT_YOUR_TURN)?;
                let (attempt, _) = self.attempt(&open.card)?;
                self.open = Some(OpenCard { attempt, has_ended: false, was_helped: true, ..open });
                Ok(Vec::new())
            }
            _ if open.has_ended || attempt.question().is_none() => Err(NOT_YOUR_TURN.into()),
            Command::Undo { count } => {
                attempt.undo(count)?;
                open.was_helped = true;
                Ok(Vec::from_iter(attempt.question()))
            }
            _ if attempt.is_busy() => Err(NOT_YOUR_TURN.into()),
            Command::Hint => {
                open.was_helped = true;
                Ok([attempt.hint()].into_iter().chain(attempt.question()).collect())
            }
            Command::GiveUp => {
                let ending = attempt.give_up();
                self.end_attempt(ending.grade);
                Ok(vec![Event::Ended(ending)])
            }
            Command::Play { vertex } => Ok(vec![attempt.play(&vertex)?]),
        }
    }
}

impl Session for Drill {
    type Command = Command;
    type Event = Event;

    fn handle(&mut self, command: Command) -> Vec<Event> {
        self.obey(command).unwrap_or_else(|reason| {
            let waiting = self.open.as_ref().filter(|it| !it.has_ended && !it.attempt.is_busy());
            let question = waiting.and_then(|open| open.attempt.question());
            [Event::Refused { reason }].into_iter().chain(question).collect()
        })
    }

    fn step(&mut self) -> Vec<Event> {
        let events = match &mut self.open {
            _ if self.is_over => Vec::new(),
            None => vec![self.begin_next()],
            Some(open) => open.attempt.step(),
        };
        if let Some(Event::Ended(ending)) = events.last() {
            self.end_attempt(ending.grade);
        }
        events
    }

    fn is_busy(&self) -> bool {
        !self.is_over && self.open.as_ref().is_none_or(|open| open.attempt.is_busy())
    }
}
