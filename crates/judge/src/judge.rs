//! Getting a verdict from a runtime's network and threads.

use std::sync::Arc;

use tengen_game::Game;
use tengen_runtime::{Network, SearchSetup};

use crate::Deadline;
use crate::verdict::{Assessment, Verdict};

/// Gives verdicts and remembers the last, so that the count after a pass is the one that the pass
/// was based on.
#[derive(Default)]
pub struct Judge {
    last: Option<Arc<Assessment>>,
}

impl Judge {
    /// The verdict, however long it takes.
    pub async fn verdict(&mut self, setup: &SearchSetup, game: &Game) -> Verdict {
        let verdict = self.verdict_by(setup, game, &Deadline::never()).await;
        verdict.expect("there is no deadline to miss")
    }

    /// The verdict, unless it misses the deadline.
    pub async fn verdict_by(
        &mut self,
        setup: &SearchSetup,
        game: &Game,
        deadline: &Deadline,
    ) -> Option<Verdict> {
        let board = game.board();
        let is_current = |last: &Arc<Assessment>| {
            last.board.size() == board.size() && last.board.hash() == board.hash()
        };
        if !self.last.as_ref().is_some_and(is_current) {
            let weights = setup.network_for(board.size()).map(Network::weights);
            let assessment = Assessment::of(board, weights, setup.runtime.pool(), deadline).await?;
            self.last = Some(Arc::new(assessment));
        }
        Some(Verdict::new(game, self.last.clone()?))
    }
}
