//! The engine, which is either at rest or lent to a job.
//!
//! A search needs the engine to itself, so the job owns the engine and hands it back with its
//! result. The session keeps the game apart from the engine, and can show it at any time.

use std::future::poll_fn;
use std::ops::ControlFlow;
use std::pin::pin;
use std::task::Poll;

use tengen_board::Move;
use tengen_engine::{Control, Decision, Engine, Job, Task, Verdict};
use tengen_game::Game;
use tengen_judge::Line;

use super::state::Work;
use super::teacher::{self, Judgement, Topic};

/// The work that the session wants done in the present position.
#[derive(Clone)]
pub(super) enum Request {
    Move {
        clean_up: bool,
    },
    Verdict,
    Evaluate(Topic),
    Judge(Move),
    /// Judging the move that was just played, in the position before it.
    Check {
        before: Box<Game>,
        mv: Move,
    },
}

/// The result of each kind of [`Request`].
pub(super) enum Response {
    Move(Decision),
    Verdict(Box<Verdict>),
    Evaluate(Topic, Result<Line, String>),
    Judge(Result<Judgement, String>),
    Check(Result<Judgement, String>),
}

pub(super) struct Worker {
    /// The engine is here exactly when there is no job.
    engine: Option<Box<Engine>>,
    job: Option<Job<'static, (Box<Engine>, Option<Response>)>>,
    request: Option<Request>,
}

impl Worker {
    pub fn new(engine: Engine) -> Self {
        Self { engine: Some(Box::new(engine)), job: None, request: None }
    }

    pub fn work(&self) -> Option<Work> {
        Some(match self.request.as_ref()? {
            Request::Move { .. } => Work::Move,
            Request::Verdict => Work::Verdict,
            Request::Evaluate(_) | Request::Judge(_) => Work::Advice,
            Request::Check { .. } => Work::Check,
        })
    }

    /// Takes on this work in the place of any other.
    pub fn start(&mut self, request: Request) {
        self.cancel();
        self.request = Some(request);
    }

    pub fn cancel(&mut self) {
        self.recall();
        self.request = None;
    }

    /// The engine. Any work that it was doing begins afresh at the next step.
    pub fn engine(&mut self) -> &mut Engine {
        self.recall();
        self.engine.as_mut().expect("no job has the engine")
    }

    /// Works for a few milliseconds, and returns the result if that was all.
    pub fn step(&mut self, game: &Game) -> Option<Response> {
        let request = self.request.as_ref()?;
        if let Some(mut engine) = self.engine.take() {
            engine.game_mut().clone_from(game);
            let request = request.clone();
            self.job = Some(Job::new(|control| async move {
                let response = unless_cancelled(&control, respond(&mut engine, request)).await;
                (engine, response)
            }));
        }
        let (engine, response) = self.job.as_mut()?.step()?;
        *self = Self { engine: Some(engine), job: None, request: None };
        response
    }

    fn recall(&mut self) {
        if let Some(job) = self.job.take() {
            self.engine = Some(job.cancel().0);
        }
    }
}

async fn respond(engine: &mut Engine, request: Request) -> Response {
    match request {
        Request::Move { clean_up } => {
            let task = Task::new(engine.game().to_move());
            let task = if clean_up { task.clean_up() } else { task };
            let choice = engine.think_in_steps(&task, |_| ControlFlow::Continue(())).await;
            Response::Move(choice.decision)
        }
        Request::Verdict => Response::Verdict(Box::new(engine.verdict_in_steps().await)),
        Request::Evaluate(topic) => {
            let evaluation = teacher::evaluate(engine);
            Response::Evaluate(topic, evaluation.await)
        }
        Request::Judge(mv) => {
            let judgement = teacher::judge(engine, engine.game().clone(), mv);
            Response::Judge(judgement.await)
        }
        Request::Check { before, mv } => {
            let judgement = teacher::judge(engine, *before, mv);
            Response::Check(judgement.await)
        }
    }
}

/// Drops the work at its last pause once it is cancelled. Letting it wind up instead would take
/// time, and would make the engine play a hurried move.
async fn unless_cancelled<T>(control: &Control, work: impl Future<Output = T>) -> Option<T> {
    let mut work = pin!(work);
    poll_fn(|context| {
        if control.is_cancelled() {
            return Poll::Ready(None);
        }
        work.as_mut().poll(context).map(Some)
    })
    .await
}
