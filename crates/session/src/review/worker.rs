//! The two kinds of search in a review, and the worker that makes them.

use std::sync::mpsc::Sender;

use tengen_board::ByColor;
use tengen_judge::{Critic, Critique, Thresholds};

use super::first_pass::{Position, SearchedPosition};
use super::replay::Replay;
use super::{Event, Outlook, describe};

/// One of the searches that run side by side.
pub(super) struct Worker<'a> {
    pub critic: Critic,
    pub replay: Replay<'a>,
    pub events: &'a Sender<Event>,
}

/// Something that a worker searches.
pub(super) trait Work: Copy + Send + Sync {
    type Output: Send;

    fn search(self, worker: &mut Worker) -> impl Future<Output = Searched<Self>> + Send;
}

type Searched<W> = Result<<W as Work>::Output, String>;

/// The long look at the move of this index.
#[derive(Clone, Copy)]
pub(super) struct Examination {
    pub index: usize,
    pub thresholds: ByColor<Thresholds>,
}

impl Work for Position {
    type Output = SearchedPosition;

    async fn search(self, worker: &mut Worker<'_>) -> Searched<Self> {
        let (game, to_move) = self.reach(&mut worker.replay);
        let evaluation = worker.critic.quick_evaluation(game, to_move).await?;
        // The session keeps the receiver for as long as it keeps the job.
        let _ = worker.events.send(Event::Position {
            number: self.index + 1,
            is_before: !self.is_after,
            to_move: to_move.into(),
            outlook: Outlook::from(&evaluation.best.standing),
            best_line: describe::vertices(game.size(), &evaluation.best.moves),
        });
        Ok(SearchedPosition::new(game, evaluation))
    }
}

impl Work for Examination {
    type Output = (usize, Critique);

    async fn search(self, worker: &mut Worker<'_>) -> Searched<Self> {
        let Self { index, thresholds } = self;
        let turn = worker.replay.source.turns()[index];
        let game = worker.replay.before(index);
        let mut critique = worker.critic.examine(game, turn).await?;
        if thresholds[turn.color].finds_fault(&critique) {
            worker.critic.explain(game, &mut critique).await?;
        }
        Ok((index, critique))
    }
}
