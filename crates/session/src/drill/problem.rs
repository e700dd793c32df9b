//! An attempt at a problem.

use std::sync::Arc;

use tengen_board::{Move, Size};
use tengen_game::Game;
use tengen_game::sgf::Node;
use tengen_judge::{BookMove, Exercise, Overrides, exercises_in};
use tengen_runtime::Job;

use super::by_the_book::Choice;
use super::exchange::{Exchange, Guide, Solver, Stage, missed_move};
use super::{Attempt, Ending, Event, Grade, Position, TitledLine, by_reading};
use crate::marks::{Mark, Symbol, marks_in};
use crate::study::Line;
use crate::wire::{Vertex, as_file};

/// So many stones are captured, and more are killed.
const FEW_STONES: usize = 3;
/// No more of a comment is shown.
const LONGEST_COMMENT: usize = 2000;

pub(super) struct ProblemAttempt {
    solver: Solver,
    exercise: Arc<Exercise>,
    /// Each stage so far. It is empty until the first is ready.
    path: Vec<Stage>,
    work: Option<Job<'static, Work>>,
}

enum Work {
    First(Box<Stage>),
    Exchange(Box<Exchange>),
}

impl ProblemAttempt {
    pub fn new(solver: &Solver, sgf: &str, usual: &Game) -> Result<Self, String> {
        let exercise = exercises_in(&as_file(sgf), usual, &Overrides::default()).next();
        let exercise = exercise.expect("there is always one").map_err(|error| error.to_string())?;
        let (reader, mut problem) = (solver.clone(), exercise.problem.clone());
        let has_a_book = exercise.book.is_some();
        let work = Job::new(move |_| async move {
            let guide = match has_a_book {
                true => Guide::Book(None),
                false => Guide::Reading(reader.solve_as_set(&mut problem).await),
            };
            Work::First(Stage { problem, guide, moves: 0, missed: None }.into())
        });
        Ok(Self {
            solver: solver.clone(),
            exercise: exercise.into(),
            path: Vec::new(),
            work: Some(work),
        })
    }

    pub fn warnings(&self) -> Vec<String> {
        self.exercise.warnings.clone()
    }

    fn size(&self) -> Size {
        self.exercise.problem.game().size()
    }

    /// The file's nodes for one of its moves, or else for the question.
    fn nodes(&self, of: Option<BookMove>) -> Vec<&Node> {
        match of.zip(self.exercise.book.as_ref()) {
            Some((of, book)) => book.nodes(of).collect(),
            None => self.exercise.question().collect(),
        }
    }

    fn comments(&self, on: Option<BookMove>) -> impl Iterator<Item = Event> {
        let texts = self.nodes(on).into_iter().filter_map(|node| node.get("C"));
        let texts = texts.map(|text| text.trim().chars().take(LONGEST_COMMENT).collect::<String>());
        texts.filter(|text| !text.is_empty()).map(|text| Event::Comment { text })
    }

    /// The board with the file's marks, or without a book those on the target.
    fn position(&self, Stage { problem, guide, .. }: &Stage) -> Position {
        let size = self.size();
        let triangle = |it| Mark { vertex: Vertex::new(size, it), symbol: Symbol::Triangle };
        let marks = match guide {
            Guide::Book(last) => {
                self.nodes(*last).iter().flat_map(|it| marks_in(it, size)).collect()
            }
            Guide::Reading(_) => problem.target().iter().map(triangle).collect(),
        };
        Position { marks, ..Position::of(problem.game()) }
    }

    /// A book does not say which stones it is about unless it marks them.
    fn task(&self) -> String {
        let Stage { problem, guide, .. } = &self.path[0];
        let (player, group) = (problem.game().to_move(), problem.group_name());
        match guide {
            Guide::Book(_) if problem.has_a_guessed_target() || self.is_explained() => {
                format!("{player} to play.")
            }
            _ if problem.is_defenders_turn() => format!("{player} to play and save {group}."),
            _ if problem.target().len() <= FEW_STONES => {
                format!("{player} to play and capture {group}.")
            }
            _ => format!("{player} to play and kill {group}."),
        }
    }

    fn is_explained(&self) -> bool {
        self.comments(None).next().is_some()
    }

    fn ending(&self, stage: &Stage, grade: Grade, reason: &str) -> Ending {
        let outcome = match grade {
            Grade::Works => "Solved.",
            Grade::Fails => "Failed.",
            Grade::Likely => "That seems to work, but Tengen has no proof.",
            Grade::Doubtful => "That counts as neither solved nor failed.",
        };
        let missed =
            stage.missed.as_deref().filter(|_| matches!(grade, Grade::Fails | Grade::Doubtful));
        let sentences = [outcome, reason].into_iter().chain(missed);
        let Stage { problem, guide, .. } = self.path.first().unwrap_or(stage);
        let (title, moves) = match (guide, &self.exercise.book) {
            (Guide::Reading(solution), _) if solution.conclusion.is_proof() => {
                ("Solution", solution.line.clone())
            }
            (Guide::Reading(solution), _) => ("Tengen's best guess", solution.line.clone()),
            (Guide::Book(_), book) => {
                ("Solution", book.iter().flat_map(|it| it.solution()).collect())
            }
        };
        let line = Line::new(problem.game(), problem.game().to_move(), moves);
        Ending {
            grade,
            position: self.position(stage),
            text: sentences.filter(|it| !it.is_empty()).collect::<Vec<_>>().join(" "),
            lines: TitledLine::all([(title, line)]),
        }
    }

    /// The move to play at a stage, and whether that is only an estimate.
    fn advice(&self, stage: &Stage) -> Option<(Move, bool)> {
        match &stage.guide {
            Guide::Reading(it) => Some((*it.moves.first()?, !it.conclusion.is_proof())),
            Guide::Book(last) => {
                let choices = self.exercise.book.as_ref()?.choices(*last);
                Some((choices.first().filter(|it| it.is_right)?.mv, false))
            }
        }
    }
}

impl Attempt for ProblemAttempt {
    fn is_busy(&self) -> bool {
        self.work.is_some()
    }

    fn step(&mut self) -> Vec<Event> {
        let Some(work) = self.work.as_mut().and_then(Job::step) else { return Vec::new() };
        self.work = None;
        let mut events = Vec::new();
        let stage = match work {
            Work::First(stage) => {
                events.extend(self.comments(None));
                *stage
            }
            Work::Exchange(exchange) => {
                let Exchange { reply, book_moves, remark, after, verdict } = *exchange;
                events.extend(remark.map(|text| Event::Remark { text }));
                events.extend(book_moves.iter().take(1).flat_map(|&it| self.comments(Some(it))));
                events
                    .extend(reply.map(|mv| Event::Reply { vertex: Vertex::new(self.size(), mv) }));
                events.extend(book_moves.iter().skip(1).flat_map(|&it| self.comments(Some(it))));
                if let Some((grade, reason)) = verdict {
                    events.push(Event::Ended(self.ending(&after, grade, &reason)));
                    return events;
                }
                after
            }
        };
        self.path.push(stage);
        events.extend(self.question());
        events
    }

    fn question(&self) -> Option<Event> {
        let stage = self.path.last()?;
        let player = stage.problem.game().to_move().into();
        Some(Event::Question { position: self.position(stage), player, task: self.task() })
    }

    fn play(&mut self, vertex: &Vertex) -> Result<Event, String> {
        let before = self.path.last().expect("a question has been asked").clone();
        let game = before.problem.game();
        let mv = vertex.legal_in(game, game.to_move())?;
        let mut after = Stage { moves: before.moves + 1, ..before.clone() };
        after.problem.play(mv).map_err(|violation| violation.to_string())?;
        let position = Position::of(after.problem.game());
        let (solver, exercise) = (self.solver.clone(), self.exercise.clone());
        let group = self.path[0].problem.group_name();
        self.work = Some(Job::new(move |_| async move {
            let exchange = match (&before.guide, &exercise.book) {
                (Guide::Book(last), Some(book)) => {
                    let choices = book.choices(*last);
                    Choice { solver: &solver, book, before: &before, choices, mv }
                        .answer(after)
                        .await
                }
                (Guide::Reading(it), _) => by_reading::answer(&solver, after, mv, it, &group).await,
                (Guide::Book(_), None) => unreachable!("only a file with a book is played by it"),
            };
            Work::Exchange(exchange.into())
        }));
        Ok(Event::Played { position })
    }

    /// A move that Tengen is still answering is the first to be taken back.
    fn undo(&mut self, count: usize) -> Result<(), String> {
        let stages = self.path.len() + usize::from(self.work.take().is_some());
        if stages == 1 {
            return Err("You have no move to take back.".into());
        }
        self.path.truncate(stages.saturating_sub(count).max(1));
        Ok(())
    }

    fn hint(&self) -> Event {
        let stage = self.path.last().expect("a question has been asked");
        let advice = self.advice(stage).map(|(mv, it)| (Vertex::new(self.size(), mv), it));
        let text = match (&advice, &stage.guide) {
            (Some((vertex, false)), _) => format!("Hint: {vertex}"),
            (Some((vertex, true)), _) => format!("Hint: {vertex} (an estimate)"),
            (None, Guide::Book(_)) => "An earlier move was wrong. Take it back.".into(),
            (None, Guide::Reading(it)) if it.has_all_moves => "No move works here.".into(),
            (None, Guide::Reading(_)) => "Tengen found no move that works.".into(),
        };
        Event::Hint { vertex: advice.map(|(vertex, _)| vertex), text }
    }

    /// After some moves the person may think the problem finished, which an estimate cannot deny.
    fn give_up(&mut self) -> Ending {
        self.work = None;
        let mut stage = self.path.last().cloned().unwrap_or_else(|| {
            let problem = self.exercise.problem.clone();
            Stage { problem, guide: Guide::Book(None), moves: 0, missed: None }
        });
        let advice = self.advice(&stage);
        let is_open = stage.moves > 0
            && matches!(&stage.guide, Guide::Reading(it) if !it.conclusion.is_proof());
        let missed = advice.map(|(mv, is_estimate)| missed_move(self.size(), mv, is_estimate));
        stage.missed = stage.missed.or(missed);
        self.ending(&stage, if is_open { Grade::Doubtful } else { Grade::Fails }, "")
    }
}
