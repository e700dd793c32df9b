//! The quiz: a player's listed mistakes in the order of the game, in which any legal move is judged.

use serde::{Deserialize, Serialize};
use tengen_board::{Color, Move};
use tengen_game::sgf::NodeId;
use tengen_game::{Game, Turn};
use tengen_judge::{Critic, Critique};
use tengen_runtime::{Effort, Job, SearchSetup};

use super::{Document, JudgedMove, Line};
use crate::review::{ReviewedMove, effort_per_position};
use crate::wire::{self, Side, Vertex};

/// A guess is good if it loses no more than so many points, or this share of what the game's move did.
const CLOSE_POINTS: f32 = 1.0;
const CLOSE_SHARE: f32 = 0.25;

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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Attempt {
    pub guess: Guess,
    /// The move, and the best play after it.
    pub line: Line,
}

/// What a guess is worth. A loss is in points, against the best move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Guess {
    BeingJudged,
    Best,
    /// It is one of the review's better moves, or as good as they are.
    Good,
    /// It is the move of the game.
    Played {
        loss: f32,
    },
    Worse {
        loss: f32,
        reason: Option<String>,
    },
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
    job: Option<Job<'static, Result<Critique, String>>>,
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
        let (game, color) = (asked.game.clone(), Color::from(self.quiz.side));
        let mv = vertex.legal_in(&game, color)?;
        let (guess, line) = known_guess(&asked.judged, &Vertex::new(game.size(), mv))
            .unwrap_or((Guess::BeingJudged, Line::new(&game, color, [mv])));
        let best = asked.judged.judgement.best.on(game.size()).unwrap_or(Move::Pass);
        let setup = setup.clone();
        asked.job = (guess == Guess::BeingJudged).then(|| {
            Job::new(|control| async move {
                let mut critic =
                    Critic::new(&setup, effort_per_position(effort), usize::MAX, control);
                critic.compare(&game, Turn { color, mv }, best).await
            })
        });
        self.record(Attempt { guess, line });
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
        let critique = result.map_err(|cause| format!("The search has failed: {cause}"))?;
        let guess = searched_guess(&asked.judged.judgement, &critique, &asked.game);
        let line = Line::new(&asked.game, critique.color, critique.played.moves);
        self.record(Attempt { guess, line });
        Ok(())
    }

    fn record(&mut self, attempt: Attempt) {
        let Some((asked, question)) = self.asked.as_mut().zip(self.quiz.question.as_mut()) else {
            return;
        };
        let solved = if asked.wrong_guesses == 0 { Solved::AtOnce } else { Solved::Later };
        match question.attempt.insert(attempt).guess {
            Guess::BeingJudged => {}
            Guess::Best | Guess::Good => self.close(solved),
            Guess::Played { .. } | Guess::Worse { .. } => asked.wrong_guesses += 1,
        }
    }
}

/// A second search could contradict the review, so its word stands on the moves that it names.
fn known_guess(judged: &JudgedMove, vertex: &Vertex) -> Option<(Guess, Line)> {
    let judgement = &judged.judgement;
    if *vertex == judgement.vertex {
        let line = judged.refutation.clone()?;
        return Some((Guess::Played { loss: judgement.points_lost }, line));
    }
    let line =
        judged.better.iter().find(|line| line.0.first().is_some_and(|it| it.vertex == *vertex))?;
    Some((if *vertex == judgement.best { Guess::Best } else { Guess::Good }, line.clone()))
}

fn searched_guess(mistake: &ReviewedMove, critique: &Critique, game: &Game) -> Guess {
    let (loss, size) = (critique.loss(), game.size());
    if Vertex::new(size, critique.played.first()) == mistake.vertex {
        Guess::Played { loss: mistake.points_lost }
    } else if loss - critique.noise <= CLOSE_POINTS.max(CLOSE_SHARE * mistake.points_lost) {
        Guess::Good
    } else {
        // "The centre was bigger" would give the answer away.
        let cause = critique.cause.filter(|cause| cause.kind() != "bigger");
        Guess::Worse { loss, reason: cause.map(|cause| cause.sentence(size)) }
    }
}
