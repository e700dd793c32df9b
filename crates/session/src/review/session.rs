//! Starting, stepping and cancelling the job of a review.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use tengen_game::Game;
use tengen_game::sgf::Tree;
use tengen_runtime::{Effort, Job, Network, SearchSetup};

use super::reviewer::Reviewer;
use super::{AssistantPool, Command, Error, Event, GameUnderReview, Method, Review};
use crate::Session;
use crate::wire::as_file;

/// The default time for one position on one thread. A game of 250 moves then takes a minute on two
/// cores. WebAssembly has half the speed, and gets twice the time so as to judge as surely.
const USUAL_TIME: Duration =
    Duration::from_millis(if cfg!(target_family = "wasm") { 200 } else { 100 });

/// Reviews games, one at a time.
pub struct ReviewSession {
    pub(super) setup: SearchSetup,
    /// The same, with the network of the first pass.
    first_setup: SearchSetup,
    effort: Effort,
    defaults: Game,
    pool: AssistantPool,
    pub(super) running: Option<Running>,
}

pub(super) struct Running {
    pub job: Job<'static, Result<Review, Error>>,
    /// What the job's workers have found since the last step.
    events: Receiver<Event>,
    reported_share: f64,
}

/// The limits that the first pass gives a position: those stated, or else the usual time.
pub fn effort_per_position(stated: Effort) -> Effort {
    if stated == Effort::default() {
        Effort { visits: None, time: Some(USUAL_TIME) }
    } else {
        stated
    }
}

impl ReviewSession {
    /// `effort` goes through [`effort_per_position`]. `defaults` supplies the rules and the komi
    /// that a record leaves out.
    pub fn new(setup: SearchSetup, effort: Effort, defaults: Game) -> Self {
        let (first_setup, effort) = (setup.clone(), effort_per_position(effort));
        Self { setup, first_setup, effort, defaults, pool: AssistantPool::default(), running: None }
    }

    /// Gives the first pass, which only finds the suspects, to another network. A quick one has
    /// visits to spare where a large one would get one or two.
    #[must_use]
    pub fn with_first_pass_by(mut self, network: Option<Network>) -> Self {
        self.first_setup.network = network;
        self
    }

    /// Shares the work with the assistants of this pool.
    #[must_use]
    pub fn with_pool(self, pool: AssistantPool) -> Self {
        Self { pool, ..self }
    }

    /// Reads a game with this session's defaults.
    ///
    /// # Errors
    /// As for [`GameUnderReview::new`].
    pub fn read(&self, tree: Tree) -> Result<GameUnderReview, Error> {
        GameUnderReview::new(tree, &self.defaults)
    }

    /// How this session would review `game`.
    pub fn method(&self, game: &GameUnderReview) -> Method {
        Method::new(self.setup.network_for(game.size()), self.effort)
    }

    /// Does as [`Command::Start`] does, for a game that has been read already.
    ///
    /// # Errors
    /// If a review is running.
    pub fn start(&mut self, game: Arc<GameUnderReview>) -> Result<Event, Error> {
        if self.is_busy() {
            return Err(Error::Busy);
        }
        let started = Event::Started {
            width: game.size().width(),
            height: game.size().height(),
            moves: game.turns().len(),
            warnings: game.warnings().to_vec(),
        };
        let (setups, effort) = ([self.first_setup.clone(), self.setup.clone()], self.effort);
        let ((sender, events), pool) = (mpsc::channel(), self.pool.clone());
        let job = Job::new(|control| async move {
            Reviewer::new(&setups, effort, &game, pool, control, sender).review().await
        });
        self.running = Some(Running { job, events, reported_share: 0.0 });
        Ok(started)
    }

    fn start_from_text(&mut self, sgf: &str) -> Result<Event, Error> {
        let game = self.read(Tree::parse(&as_file(sgf))?)?;
        self.start(Arc::new(game))
    }
}

impl Session for ReviewSession {
    type Command = Command;
    type Event = Event;

    fn handle(&mut self, command: Command) -> Vec<Event> {
        match command {
            Command::Start { sgf } => match self.start_from_text(&sgf) {
                Ok(started) => vec![started],
                Err(error) => vec![Event::Refused { reason: error.to_string() }],
            },
            Command::Cancel => match self.running.take() {
                Some(_) => vec![Event::Cancelled],
                None => Vec::new(),
            },
        }
    }

    fn step(&mut self) -> Vec<Event> {
        let Some(running) = &mut self.running else { return Vec::new() };
        // After a panic the job is dropped with all its trees, so nothing half changed is used again.
        let result = catch_unwind(AssertUnwindSafe(|| running.job.step()))
            .unwrap_or(Some(Err(Error::Panicked)));
        let mut events: Vec<_> = running.events.try_iter().collect();
        let share = running.job.control().share_done().unwrap_or(0.0);
        if share > running.reported_share {
            running.reported_share = share;
            events.push(Event::Progress { share });
        }
        if let Some(result) = result {
            self.running = None;
            events.push(match result {
                Ok(review) => Event::Finished { review: Box::new(review) },
                Err(error) => Event::Failed { reason: error.to_string() },
            });
        }
        events
    }

    fn is_busy(&self) -> bool {
        self.running.is_some()
    }
}
