//! The quiz: a player's listed mistakes in the order of the game, in which any legal move is judged.

use serde::{Deserialize, Serialize};
use tengen_board::Color;
use tengen_game::Game;
use tengen_game::sgf::NodeId;
use tengen_runtime::{Effort, Job, SearchSetup};

use super::{Document, JudgedMove, Line};
use crate::guess::{self, Attempt, Guess, Judging};
use crate::wire::{self, Side, Vertex};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Quiz {
    pub side: Side,
    /// How many questions there are, and how each went that is over.
    pub questions: usize,
    pub solved: Vec<Solved>,
    /// There is none after the last, which leaves the score.
    pub question: Option<QuizQuestion>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Solved {
    AtOnce,
    Later,
    No,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct QuizQuestion {
    /// The number of the move that is asked for.
    pub number: usize,
    pub stones: Vec<Option<Side>>,
    pub last_move: Option<Vertex>,
    pub attempt: Option<Attempt>,
    /// What the review says, once the question is over.
    pub answer: Option<JudgedMove>,
}

pub(super) struct QuizSession {
    pub quiz: Quiz,
    /// The number of each question's move.
    numbers: Vec<usize>,
    asked: Option<Asked>,
}

struct Asked {
    node: NodeId,
    /// The game before the mistake.
    game: Game,
    judged: JudgedMove,
    wrong_guesses: usize,
    job: Option<Judging>,
}

impl QuizSession {
    pub fn new(document: &Document, side: Side, mut solved: Vec<Solved>) -> Result<Self, String> {
        let reviewed = document.reviewed().ok_or("The quiz needs a review of the game.")?;
        let mut numbers: Vec<_> = reviewed.listed(side.into()).collect();
        if numbers.is_empty() {
            return Err(format!("The review lists no mistake of {}'s.", Color::from(side)));
        }
        numbers.sort_unstable();
        solved.truncate(numbers.len());
        let quiz = Quiz { side, questions: numbers.len(), solved, question: None };
        let mut session = Self { quiz, numbers, asked: None };
        session.ask_the_next(document);
        Ok(session)
    }

    /// The node of the mistake that is being asked about.
    pub fn node(&self) -> Option<NodeId> {
        self.asked.as_ref().map(|asked| asked.node)
    }

    pub fn next(&mut self, document: &Document) {
        self.close(Solved::No);
        self.ask_the_next(document);
    }

    fn ask_the_next(&mut self, document: &Document) {
        let ask = |&number: &usize| {
            let reviewed = document.reviewed()?;
            let (_, node) = reviewed.get(number)?;
            let mut game = document.game_at(node).ok()?;
            let judged = reviewed.judged(&document.outline, node, &game)?;
            game.undo()?;
            Some(Asked { node, game, judged, wrong_guesses: 0, job: None })
        };
        self.asked = self.numbers.get(self.quiz.solved.len()).and_then(ask);
        self.quiz.question = self.asked.as_ref().map(|Asked { game, judged, .. }| QuizQuestion {
            number: judged.judgement.number,
            stones: wire::stones(game),
            last_move: game.turns().last().map(|turn| Vertex::new(game.size(), turn.mv)),
            attempt: None,
            answer: None,
        });
    }

    /// Ends the open question in this way, and shows its answer.
    pub fn close(&mut self, solved: Solved) {
        if let Some((asked, question)) = self.asked.as_mut().zip(self.quiz.question.as_mut())
            && question.answer.is_none()
        {
            asked.job = None;
            question.attempt.take_if(|attempt| attempt.guess == Guess::BeingJudged);
            question.answer = Some(asked.judged.clone());
            self.quiz.solved.push(solved);
        }
    }

    /// Judges a move, by a search unless the review has spoken of it. An illegal one changes nothing.
    pub fn guess(
        &mut self,
        setup: &SearchSetup,
        effort: Effort,
        vertex: &Vertex,
    ) -> Result<(), String> {
        let asked = self.asked.as_mut().ok_or("The quiz is over.")?;
        let (game, mistake, color) = (&asked.game, &asked.judged.judgement, self.quiz.side.into());
        let mv = vertex.legal_in(game, color)?;
        let known = Attempt::known(game, mistake, mv);
        asked.job = known
            .is_none()
            .then(|| Attempt::judge((setup, effort), game, mistake, mv, guess::Answer::Hidden));
        let line = Line::new(game, color, [mv]);
        self.record(known.unwrap_or(Attempt { guess: Guess::BeingJudged, line }));
        Ok(())
    }

    pub fn is_running(&self) -> bool {
        self.asked.as_ref().is_some_and(|asked| asked.job.is_some())
    }

    /// # Errors
    /// Why the search has failed. The question then stays open.
    pub fn step(&mut self) -> Result<(), String> {
        let Some(asked) = &mut self.asked else { return Ok(()) };
        let Some(result) = asked.job.as_mut().and_then(Job::step) else { return Ok(()) };
        asked.job = None;
        if let Some(question) = &mut self.quiz.question {
            question.attempt = None;
        }
        self.record(result?);
        Ok(())
    }

    fn record(&mut self, attempt: Attempt) {
        let Some((asked, question)) = self.asked.as_mut().zip(self.quiz.question.as_mut()) else {
            return;
        };
        let solved = if asked.wrong_guesses == 0 { Solved::AtOnce } else { Solved::Later };
        match question.attempt.insert(attempt).guess {
            Guess::BeingJudged => {}
            Guess::Best | Guess::Good | Guess::TooCloseToCall => self.close(solved),
            Guess::Played { .. } | Guess::Worse { .. } => asked.wrong_guesses += 1,
        }
    }
}
