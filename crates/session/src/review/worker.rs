//! The two kinds of search in a review, and the worker that makes them.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tengen_judge::{Critic, Critique, QuickEvaluation, Thresholds};
use tengen_runtime::{Control, Effort, Network, SearchSetup};

use super::GameUnderReview;
use super::first_pass::Position;
use super::replay::Replay;

/// One of the searches that run side by side.
pub(super) struct Worker {
    pub critic: Critic,
    network: Option<Network>,
}

/// Something that a worker searches. It and what is found are data, so the worker may be elsewhere.
pub(super) trait Work: Copy + Send + Sync + Into<AnyWork> {
    type Found: Send + Serialize + DeserializeOwned;

    fn search(
        self,
        worker: &mut Worker,
        replay: &mut Replay,
    ) -> impl Future<Output = Result<Self::Found, String>> + Send;
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) enum AnyWork {
    Position(Position),
    Examination(Examination),
}

/// The long look at the move of this index.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Examination {
    pub index: usize,
    /// That of the move's player, from which their [`Thresholds`] follow.
    pub agreement: Option<f32>,
}

impl Worker {
    pub fn new(
        setup: &SearchSetup,
        game: &GameUnderReview,
        effort: Effort,
        threads: usize,
        control: Control,
    ) -> Self {
        let network = setup.network_for(game.size()).cloned();
        Self { critic: Critic::new(setup, effort, threads, control), network }
    }
}

impl Work for Position {
    type Found = QuickEvaluation;

    async fn search(
        self,
        worker: &mut Worker,
        replay: &mut Replay<'_>,
    ) -> Result<QuickEvaluation, String> {
        let (game, to_move) = self.reach(replay);
        worker.critic.quick_evaluation(game, to_move).await
    }
}

impl Work for Examination {
    type Found = Critique;

    async fn search(
        self,
        worker: &mut Worker,
        replay: &mut Replay<'_>,
    ) -> Result<Critique, String> {
        let turn = replay.source.turns()[self.index];
        let game = replay.before(self.index);
        let mut critique = worker.critic.examine(game, turn).await?;
        if Thresholds::of(worker.network.as_ref(), self.agreement).finds_fault(&critique) {
            worker.critic.explain(game, &mut critique).await?;
        }
        Ok(critique)
    }
}

impl From<Position> for AnyWork {
    fn from(position: Position) -> Self {
        Self::Position(position)
    }
}

impl From<Examination> for AnyWork {
    fn from(examination: Examination) -> Self {
        Self::Examination(examination)
    }
}
