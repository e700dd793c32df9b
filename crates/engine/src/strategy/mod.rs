//! The choice between the two strategies: the network where it can be used, and else playouts.

#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

use rayon::ThreadPool;
use tengen_board::Size;
use tengen_game::Game;
use tengen_mcts::{MemoryBudget, Report, Restriction, Search, Slice, WorkerPanic};
use tengen_playout::Playouts;
use tengen_puct::Puct;

use crate::budget::Budget;
use crate::{Network, Task};

/// What a search brings into memory besides its tree: the prior's weights, stacks and boards.
const OVERHEAD_MB: usize = 10;

/// What a search is for, as far as the choice of a strategy goes.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Hurry {
    /// Analysis, or a move without a time limit: the network is never too slow.
    None,
    /// A move that is due.
    Within(Budget),
    /// Pondering, which grows the tree that the last move came from.
    AsBefore,
}

enum Either {
    Playouts(Box<Search<Playouts>>),
    Network(Box<Search<Puct>>),
    #[cfg(test)]
    Faulty(Box<Search<tests::Faulty>>),
}

macro_rules! either {
    ($either:expr, $search:ident => $body:expr) => {
        match $either {
            Either::Playouts($search) => $body,
            Either::Network($search) => $body,
            #[cfg(test)]
            Either::Faulty($search) => $body,
        }
    };
}

/// A [`Search`] that can change its strategy. It has one tree at a time, so that either strategy
/// may use all the memory.
pub(crate) struct AnySearch {
    search: Either,
    network: Option<(Network, Puct)>,
    memory: MemoryBudget,
    seed: u64,
    pub most_threads: usize,
    /// By how much the network has lately overrun its slices. Load on the machine shows here.
    overrun: Duration,
}

impl AnySearch {
    pub fn new(network: Option<&Network>, memory_mb: usize, seed: u64) -> Self {
        let memory = MemoryBudget::megabytes(memory_mb - OVERHEAD_MB.min(memory_mb / 2));
        let puct = |network: &Network| Puct::new(network.weights.clone(), memory.clone());
        Self::sharing(network.map(|network| (network.clone(), puct(network))), memory, seed)
    }

    /// An empty search that draws on the same memory and the same cache of evaluations.
    pub fn sibling(&self, seed: u64) -> Self {
        Self::sharing(self.network.clone(), self.memory.for_one_of_several(), seed)
    }

    fn sharing(network: Option<(Network, Puct)>, memory: MemoryBudget, seed: u64) -> Self {
        let search = playouts(&memory, seed);
        Self { search, network, memory, seed, most_threads: usize::MAX, overrun: Duration::ZERO }
    }

    pub fn network(&self) -> Option<&Network> {
        self.network.as_ref().map(|(network, _)| network)
    }

    pub fn uses_network(&self) -> bool {
        matches!(self.search, Either::Network(_))
    }

    /// Picks the strategy for the next root, and returns the time to allow for stopping it.
    pub fn choose(&mut self, size: Size, hurry: Hurry) -> Duration {
        let has_network = self.uses_network();
        let usable = self.network.as_ref().filter(|(network, _)| network.supports(size));
        let batch = usable.map_or(Duration::ZERO, |(n, _)| n.batch_time(size).max(self.overrun));
        let wanted = usable.filter(|_| match hurry {
            Hurry::None => true,
            Hurry::Within(budget) => is_fast_enough(batch, budget),
            Hurry::AsBefore => has_network,
        });
        // One stall must not keep the network out for the rest of the game.
        self.overrun /= 2;
        match wanted {
            Some((_, puct)) if !has_network => {
                let search = Search::new(puct.clone(), self.memory.clone(), self.seed);
                self.search = Either::Network(Box::new(search));
            }
            None if has_network => self.search = playouts(&self.memory, self.seed),
            _ => {}
        }
        if wanted.is_some() { batch } else { Duration::ZERO }
    }

    pub fn set_root(&mut self, game: &Game, task: &Task) {
        let restrictions: Vec<_> = (task.restrictions.iter())
            .map(|rule| Restriction {
                color: rule.color,
                moves: rule.moves.clone(),
                allow: rule.only,
                until_depth: rule.depth as usize,
            })
            .collect();
        either!(&mut self.search, search => {
            search.want_moves_ownership(task.moves_ownership);
            search.set_root(game, task.color, &restrictions);
        });
    }

    pub fn reset(&mut self, seed: u64) {
        self.seed = seed;
        self.clear_cache();
        either!(&mut self.search, search => search.reset(seed));
    }

    pub fn clear_cache(&self) {
        self.network.iter().for_each(|(_, puct)| puct.forget());
    }

    pub fn advance(&mut self, pool: &ThreadPool, slice: Slice) -> Result<u64, WorkerPanic> {
        let began = Instant::now();
        let made = either!(&mut self.search, search => {
            search.limit_workers(self.most_threads);
            search.advance(pool, slice)
        });
        if self.uses_network() {
            let overrun = began.elapsed().saturating_sub(slice.time);
            self.overrun = overrun.max(self.overrun.mul_f32(0.9));
        }
        made
    }

    pub fn visits(&self) -> u64 {
        either!(&self.search, search => search.visits())
    }

    pub fn is_settled(&self, remaining: u64) -> bool {
        either!(&self.search, search => search.is_settled(remaining))
    }

    pub fn report(&self) -> Report {
        either!(&self.search, search => search.report())
    }
}

fn playouts(memory: &MemoryBudget, seed: u64) -> Either {
    Either::Playouts(Box::new(Search::new(Playouts::default(), memory.clone(), seed)))
}

/// A network's first opinion is worth more than the playouts that fit in its time, so one batch
/// is enough, if a second would still not overstep the limit.
fn is_fast_enough(batch: Duration, budget: Budget) -> bool {
    batch <= budget.normal && batch <= budget.most / 2
}

impl Budget {
    /// Ends early enough for a search that takes `margin` to stop.
    pub(crate) fn less(self, margin: Duration) -> Self {
        let most = self.most.saturating_sub(margin);
        Self { least: self.least.min(most), normal: self.normal.min(most), most, ..self }
    }
}
