//! Getting a verdict from the engine's network and threads.

use std::sync::Arc;
use std::time::Duration;

use rayon::ThreadPool;
use tengen_board::Size;
use tengen_game::Game;

use crate::verdict::{Assessment, Deadline, NETWORK_EVALUATIONS};
use crate::{Network, Verdict};

/// Gives verdicts and remembers the last, so that the count after a pass is the one that the pass
/// was based on.
pub(crate) struct Judge {
    last: Option<Arc<Assessment>>,
    network: Option<Network>,
}

impl Judge {
    pub fn new(network: Option<Network>) -> Judge {
        Judge { last: None, network }
    }

    /// The verdict, however long it takes.
    pub fn verdict(&mut self, game: &Game, pool: &ThreadPool) -> Verdict {
        self.verdict_by(game, pool, &Deadline::never(), None).expect("there is no deadline to miss")
    }

    /// The verdict, unless it misses the deadline. `time` is about how far off that is.
    pub fn verdict_by(
        &mut self,
        game: &Game,
        pool: &ThreadPool,
        deadline: &Deadline,
        time: Option<Duration>,
    ) -> Option<Verdict> {
        let board = game.board();
        let is_current = |last: &Arc<Assessment>| {
            last.board.size() == board.size() && last.board.hash() == board.hash()
        };
        if !self.last.as_ref().is_some_and(is_current) {
            let network = self.network_for(board.size(), time);
            let weights = network.as_ref().map(Network::weights);
            self.last = Some(Arc::new(pool.install(|| Assessment::of(board, weights, deadline))?));
        }
        Some(Verdict::new(game, self.last.clone()?))
    }

    /// An evaluation cannot be interrupted, so the built-in network stands in for one that would
    /// take more than half of the time.
    fn network_for(&self, size: Size, time: Option<Duration>) -> Option<Network> {
        let network = self.network.clone().filter(|network| network.supports(size))?;
        let cost = |network: &Network| network.batch_time(size) * NETWORK_EVALUATIONS;
        let is_too_slow = time.is_some_and(|time| cost(&network) > time / 2);
        if is_too_slow && !network.is_builtin() && cost(&Network::builtin()) < cost(&network) {
            return Some(Network::builtin());
        }
        Some(network)
    }
}
