//! The first hour: lessons in which someone who has never played does each thing once.
//!
//! The `course` is data: each step has a board, a few words and a task. A [`LessonSession`] sets the
//! steps one by one, under the real rules. It needs no search, not even for `capture_go`.

mod capture_go;
mod course;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};
use tengen_board::{Color, IllegalMove, Move, Point};
use tengen_game::{Game, Rules, Violation};

pub use self::course::{LESSONS, Lesson};
use self::course::{Step, Task};
use crate::drill::Position;
use crate::marks::{Mark, Symbol};
use crate::wire::{NO_SUCH_POINT, Vertex};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "LessonCommand"))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Command {
    /// A click on a point, or a pass.
    Choose { vertex: Vertex },
    /// Goes on from a step that is done.
    Next,
    /// Begins the step anew.
    Again,
}

/// All that there is to show.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LessonState {
    pub title: String,
    /// The step's number from 1, and how many there are.
    pub step: usize,
    pub steps: usize,
    pub text: String,
    pub position: Position,
    /// The boards on the way there since the last command, to be shown for a moment each.
    pub on_the_way: Vec<Position>,
    /// What came of the last command.
    pub response: Option<String>,
    pub status: Status,
    /// The name of the lesson after this one.
    pub next: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "LessonStatus"))]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// The person is to put a black stone down.
    Playing,
    /// Likewise, or they may pass.
    MayPass,
    /// They are to point at some places.
    Pointing,
    /// The step has to be begun again.
    Lost,
    Done,
}

pub struct LessonSession {
    /// The lesson's place in the course, and the step's in the lesson.
    lesson: usize,
    step: usize,
    game: Game,
    /// The points that have been found, or the moves of a line that have been made.
    found: Vec<Move>,
    /// Differs from one game of capture go to the next.
    seed: u64,
    on_the_way: Vec<Position>,
    response: Option<String>,
    /// `Lost` or `Done`, once the step is either.
    end: Option<Status>,
}

impl LessonSession {
    pub fn named(name: &str) -> Option<Self> {
        Some(Self::at(LESSONS.iter().position(|lesson| lesson.name == name)?, 0, 0))
    }

    fn at(lesson: usize, step: usize, seed: u64) -> Self {
        let board = LESSONS[lesson].steps[step].board.parse().expect("a lesson has a diagram");
        let mut game = Game::from_board(&board).expect("a lesson's stones have liberties");
        game.set_rules(Rules::JAPANESE);
        let (found, on_the_way) = (Vec::new(), Vec::new());
        Self { lesson, step, game, found, seed, on_the_way, response: None, end: None }
    }

    fn present(&self) -> &'static Step {
        &LESSONS[self.lesson].steps[self.step]
    }

    /// The lesson's name, once its last step is done.
    pub fn finished(&self) -> Option<&'static str> {
        let Lesson { name, steps, .. } = LESSONS[self.lesson];
        (self.end == Some(Status::Done) && self.step + 1 == steps.len()).then_some(name)
    }

    pub fn state(&self) -> LessonState {
        let (Lesson { title, steps, .. }, step) = (&LESSONS[self.lesson], self.present());
        let mut position = Position::of(&self.game);
        if let Task::Find(_) = step.task {
            let mark = |(&mv, count): (&Move, usize)| Mark {
                vertex: Vertex::new(self.game.size(), mv),
                symbol: Symbol::Label { text: count.to_string() },
            };
            position.marks = self.found.iter().zip(1..).map(mark).collect();
        }
        LessonState {
            title: (*title).into(),
            step: self.step + 1,
            steps: steps.len(),
            text: step.text.into(),
            position,
            on_the_way: self.on_the_way.clone(),
            response: self.response.clone(),
            status: self.end.unwrap_or(match step.task {
                Task::Find(_) => Status::Pointing,
                Task::Line(line) if line.contains("pass") => Status::MayPass,
                _ => Status::Playing,
            }),
            next: LESSONS.get(self.lesson + 1).map(|lesson| lesson.name.into()),
        }
    }

    pub fn handle(&mut self, command: Command) {
        self.on_the_way.clear();
        match command {
            Command::Choose { vertex } if self.end.is_none() => {
                self.response = match vertex.on(self.game.size()) {
                    Some(mv) => self.choose(mv),
                    None => Some(NO_SUCH_POINT.into()),
                };
            }
            Command::Next if self.end == Some(Status::Done) && self.finished().is_none() => {
                *self = Self::at(self.lesson, self.step + 1, self.seed);
            }
            Command::Again => *self = Self::at(self.lesson, self.step, self.seed + 1),
            Command::Choose { .. } | Command::Next => {}
        }
    }

    /// Returns what there is to say of the choice.
    fn choose(&mut self, mv: Move) -> Option<String> {
        let Step { task, hint, praise, .. } = self.present();
        let outcome = match *task {
            Task::Find(points) => self.find(&self.moves(points), mv),
            Task::Line(line) => self.follow(line, mv),
            Task::AnyStone | Task::CaptureGo if mv == Move::Pass => Err(None),
            Task::AnyStone => self.play(Color::Black, mv).map(|()| true),
            Task::CaptureGo => self.play_capture_go(mv),
        };
        match outcome {
            Ok(false) => None,
            Ok(true) => {
                self.end = Some(Status::Done);
                Some((*praise).into())
            }
            Err(refusal) => Some(refusal.unwrap_or(hint).into()),
        }
    }

    fn moves(&self, vertices: &str) -> Vec<Move> {
        let parse = |vertex| self.game.size().parse_vertex(vertex).expect("a lesson's point");
        vertices.split([' ', '/']).map(parse).collect()
    }

    /// This and the next two return whether the task is done. A failure without words gets the hint.
    fn find(&mut self, points: &[Move], mv: Move) -> Result<bool, Option<&'static str>> {
        if !points.contains(&mv) {
            return Err(None);
        } else if !self.found.contains(&mv) {
            self.found.push(mv);
        }
        Ok(self.found.len() == points.len())
    }

    fn follow(&mut self, line: &str, mv: Move) -> Result<bool, Option<&'static str>> {
        let turns: Vec<_> = line.split(' ').collect();
        let Some(wanted) = turns[self.found.len()].strip_prefix('!') else {
            if !self.moves(turns[self.found.len()]).contains(&mv) {
                return Err(self.game.check(Color::Black, mv).err().map(refusal));
            }
            self.play(Color::Black, mv)?;
            self.found.push(mv);
            if let Some(reply) = turns.get(self.found.len()).map(|it| self.moves(it)[0]) {
                self.on_the_way.push(Position::of(&self.game));
                self.play(Color::White, reply)?;
                self.found.push(reply);
            }
            return Ok(self.found.len() == turns.len());
        };
        // The person is to run into a rule.
        let is_refused = self.moves(wanted).contains(&mv) && !self.game.is_legal(Color::Black, mv);
        if is_refused { Ok(true) } else { Err(None) }
    }

    fn play_capture_go(&mut self, mv: Move) -> Result<bool, Option<&'static str>> {
        self.play(Color::Black, mv)?;
        let reply = capture_go::reply(&self.game, self.seed);
        let Some(reply) = reply.filter(|_| self.game.prisoners(Color::Black) == 0) else {
            return Ok(true);
        };
        self.on_the_way.push(Position::of(&self.game));
        self.play(Color::White, reply.into())?;
        let can_move = |point: Point| self.game.is_legal(Color::Black, point.into());
        if self.game.prisoners(Color::White) > 0 || !self.game.size().points().any(can_move) {
            self.end = Some(Status::Lost);
            return Err(None);
        }
        Ok(false)
    }

    fn play(&mut self, color: Color, mv: Move) -> Result<(), Option<&'static str>> {
        self.game.play(color, mv).map_err(|violation| Some(refusal(violation)))
    }
}

/// The rules' own words would use terms that a lesson may not have shown yet.
fn refusal(violation: Violation) -> &'static str {
    match violation {
        Violation::Board(IllegalMove::Occupied) => "There is a stone there already.",
        _ => "The rules do not allow a stone there now.",
    }
}
