//! A tree search as a value of its own, so that several can run beside each other.
//!
//! A study hides which of the two strategies it searches with: PUCT with a network that suits the
//! board, and otherwise playouts. It has one tree at a time.

mod any;
mod sharing;
#[cfg(test)]
mod tests;

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::time::Duration;

use tengen_board::{Move, Size};
use tengen_game::Game;
use tengen_mcts::{MemoryBudget, Search, Slice};
use tengen_playout::Playouts;
use tengen_puct::Puct;
use web_time::{Instant, SystemTime};

use self::any::AnySearch;
use self::sharing::ThreadsPerEvaluation;
use crate::{Analysis, Error, Evaluation, HumanNetwork, Network, Runtime, Task, Tuning};

/// A search whose workers have panicked this often is given up.
const MOST_FAILURES: usize = 3;
/// A search reaches this many visits after hours, just before the tree would stop counting them.
const MOST_VISITS: u64 = 2_000_000_000;
/// The cache of a search that must not share one takes an eighth of this.
const OWN_CACHE_BUDGET_MB: usize = 8;

/// All that it takes to make studies.
#[derive(Clone)]
pub struct SearchSetup {
    /// Where they run.
    pub runtime: Runtime,
    /// What judges their positions. With `None`, or on a board that it does not support, playouts do.
    pub network: Option<Network>,
    /// The network that is asked beside that one, for a task that names a profile.
    pub human: Option<HumanNetwork>,
    /// The constants of the searches.
    pub tuning: Tuning,
    /// With one thread, a seed makes a search of so many visits the same every time.
    pub seed: Option<u64>,
}

/// A search of any position that advances when it is asked to.
///
/// It runs on the threads of the engine that made it, and shares that engine's memory and network.
/// Each study leaves as much memory free as it takes, so endless ones leave room for the others.
pub struct Study {
    setup: SearchSetup,
    memory: MemoryBudget,
    search: Box<dyn AnySearch>,
    /// With a network, the cache that the search uses.
    cache: Option<Cache>,
    most_threads: usize,
    sharing: ThreadsPerEvaluation,
    /// By how much the network has lately overrun its slices. Load on the machine shows here.
    overrun: Duration,
    size: Size,
    white_bonus: f32,
    /// Why workers have panicked since the study came to its position.
    failures: Vec<String>,
    /// What the human-style network says of that position.
    human_opinion: Option<Result<Evaluation, Error>>,
}

struct Cache {
    holder: Arc<Puct>,
    is_shared: bool,
}

impl SearchSetup {
    /// Searches on `runtime` with the built-in network.
    pub fn new(runtime: Runtime) -> Self {
        let network = Some(Network::builtin());
        Self { runtime, network, human: None, tuning: Tuning::default(), seed: None }
    }

    /// The network, if it supports this board.
    pub fn network_for(&self, size: Size) -> Option<&Network> {
        self.network.as_ref().filter(|network| network.supports(size))
    }

    /// Begins a study of `game`.
    pub fn study(&self, game: &Game, task: &Task) -> Study {
        let mut study = Study::new(self.clone(), self.runtime.memory().for_one_of_several());
        study.move_to(game, task);
        study
    }

    /// A study without a position as yet, whose tree may take all of the memory. It is for the one
    /// search that follows a game.
    pub fn main_study(&self) -> Study {
        Study::new(self.clone(), self.runtime.memory().clone())
    }

    /// The seed that was set, or else a new one each time.
    pub fn fresh_seed(&self) -> u64 {
        // The keys of a hash map are not random in WebAssembly, so the time goes in as well.
        self.seed.unwrap_or_else(|| RandomState::new().hash_one(SystemTime::now()))
    }
}

impl Study {
    fn new(setup: SearchSetup, memory: MemoryBudget) -> Self {
        let playouts = Playouts::new(setup.tuning.playout);
        Self {
            search: Box::new(Search::new(playouts, memory.clone(), setup.fresh_seed())),
            setup,
            memory,
            cache: None,
            most_threads: usize::MAX,
            sharing: ThreadsPerEvaluation::ONE,
            overrun: Duration::ZERO,
            size: Size::STANDARD,
            white_bonus: 0.0,
            failures: Vec::new(),
            human_opinion: None,
        }
    }

    /// Turns to another position, and keeps what was found if that follows from the present one.
    pub fn move_to(&mut self, game: &Game, task: &Task) {
        let network = self.setup.network_for(game.size()).cloned();
        let is_isolated = task.afresh || task.is_isolated;
        self.take_strategy(network.as_ref(), !is_isolated);
        if is_isolated {
            let fixed_seed = self.setup.seed.unwrap_or_default();
            self.search.reset(if task.afresh { fixed_seed } else { self.setup.fresh_seed() });
            if let Some(own) = &self.cache {
                own.holder.clear_cache();
            }
        }
        let (size, threads) = (game.size(), self.setup.runtime.threads());
        let plan = network.as_ref().zip(task.planned_effort);
        self.sharing = plan.map_or(ThreadsPerEvaluation::ONE, |(network, effort)| {
            ThreadsPerEvaluation::of(network, size, effort, threads)
        });
        let visits =
            plan.map(|(network, effort)| sharing::planned_visits(network, size, effort, threads));
        let capabilities = network.map(|network| network.capabilities());
        self.search.set_task(game, task, capabilities, self.sharing, visits);
        (self.size, self.white_bonus) = (game.size(), game.white_bonus());
        self.failures.clear();

        let is_asked = task.options.profile.is_some() && task.asks_human_network;
        let human = self.setup.human.as_ref().filter(|_| is_asked);
        self.human_opinion =
            human.map(|human| human.get()?.evaluate_quickly(game, task.color, task.options));
    }

    /// Searches with this network, or with playouts, from the next position on.
    pub fn set_network(&mut self, network: Option<Network>) {
        self.setup.network = network;
    }

    /// Runs on this runtime's threads, and asks this human-style network, from now on.
    pub fn set_threads_and_human(&mut self, runtime: &Runtime, human: Option<HumanNetwork>) {
        (self.setup.runtime, self.setup.human) = (runtime.clone(), human);
    }

    /// Uses at most this many of the engine's threads from now on, to leave the others free.
    pub fn limit_threads(&mut self, threads: usize) {
        self.most_threads = threads;
    }

    /// Searches until `visits` more are done or `time` is up, and returns how many were done.
    /// `None` once it can go no further, which takes hours or a [failure](Analysis::failure).
    pub fn advance(&mut self, visits: u64, time: Duration) -> Option<u64> {
        let pool = self.setup.runtime.pool();
        let workers = self.most_threads.min(pool.threads() / self.sharing.leaves);
        while self.failures.len() < MOST_FAILURES {
            let began = Instant::now();
            let made = self.search.run(pool, workers, Slice { visits, time });
            if self.uses_network() {
                self.overrun = began.elapsed().saturating_sub(time).max(self.overrun.mul_f32(0.9));
            }
            match made {
                Ok(made) => return (self.search.visits() < MOST_VISITS).then_some(made),
                Err(panic) => self.failures.push(panic.to_string()),
            }
        }
        None
    }

    /// What has been found so far. It has candidates once the study has advanced, however little.
    pub fn analysis(&self) -> Analysis {
        let found = Analysis::of(self.search.report(), self.size);
        let white_bonus = -found.to_move.sign() * self.white_bonus;
        let human = self.human_opinion.clone().transpose();
        let human_failure = human.as_ref().err().map(Error::to_string);
        // Until the root has its candidates, the evaluation is that of an earlier root.
        let raw = self.search.puct().and_then(Puct::root_evaluation);
        let raw = raw.filter(|_| !found.candidates.is_empty());
        Analysis {
            raw: raw.map(|raw| Evaluation::of(raw, self.size, found.to_move)),
            komi_misjudged: self.uses_network() && found.misjudges(white_bonus),
            failure: self.failures.first().cloned().or(human_failure),
            human: human.ok().flatten(),
            ..found
        }
    }

    /// How likely each move that the task allows seems before any search, best first. The shares
    /// add up to one.
    pub fn prior(&mut self) -> Vec<(Move, f32)> {
        // After a failure, which has been reported on stderr, there are simply no moves.
        self.advance(0, Duration::ZERO);
        let candidates = self.analysis().candidates;
        let total = candidates.iter().map(|found| found.prior).sum::<f32>().max(f32::MIN_POSITIVE);
        let mut moves: Vec<_> =
            candidates.iter().map(|found| (found.mv, found.prior / total)).collect();
        moves.sort_by(|a, b| b.1.total_cmp(&a.1));
        moves
    }

    /// Whether a network judges its positions, rather than playouts.
    pub fn uses_network(&self) -> bool {
        self.search.puct().is_some()
    }

    /// The visits in its tree, those kept from earlier positions included.
    pub fn visits(&self) -> u64 {
        self.search.visits()
    }

    /// Whether no other move can overtake the best in so many more visits.
    pub fn is_settled(&self, visits: u64) -> bool {
        self.search.is_settled(visits)
    }

    /// Whether none is likely to, given that a rival gets only a share of them.
    pub fn is_nearly_settled(&self, visits: u64) -> bool {
        self.is_settled(self.search.puct().map_or(visits, |puct| puct.rivals_share(visits)))
    }

    /// How long it may run on after its time is up, because an evaluation cannot be interrupted.
    pub fn time_to_stop(&mut self) -> Duration {
        let Some(network) = self.setup.network_for(self.size) else { return Duration::ZERO };
        let time = network.batch_time(self.size).max(self.overrun);
        // One stall must not shorten the moves for the rest of the game.
        self.overrun /= 2;
        time
    }

    /// The bytes that its tree has of the engine's memory.
    pub fn memory_held(&self) -> usize {
        self.search.memory_held()
    }

    /// Whether its tree has just been refused more.
    pub fn is_memory_full(&self) -> bool {
        self.search.is_memory_full()
    }

    /// Gives those bytes back. The candidates keep their values, but lose their variations.
    pub fn prune(&mut self) {
        self.search.prune();
    }

    /// Drops the tree, and starts the random numbers again.
    pub fn forget(&mut self) {
        self.search.reset(self.setup.fresh_seed());
    }

    /// Starts a new tree, unless the present one has this network and this kind of cache.
    fn take_strategy(&mut self, network: Option<&Network>, is_shared: bool) {
        let is_same = match (&self.cache, network) {
            (Some(cache), Some(network)) => {
                cache.is_shared == is_shared
                    && Arc::ptr_eq(cache.holder.network(), network.weights())
            }
            (cache, network) => cache.is_none() && network.is_none(),
        };
        if is_same {
            return;
        }
        let (memory, seed, tuning) = (&self.memory, self.setup.fresh_seed(), self.setup.tuning);
        // The old tree and cache go first, so that their memory is free for the new ones.
        self.search = Box::new(Search::new(Playouts::new(tuning.playout), memory.clone(), seed));
        self.cache = None;
        let Some(network) = network else { return };
        let holder = if is_shared {
            self.setup.runtime.cache_for(network)
        } else {
            let budget = MemoryBudget::megabytes(OWN_CACHE_BUDGET_MB);
            Arc::new(Puct::new(network.weights().clone(), budget))
        };
        self.search = Box::new(Search::new(holder.sibling(tuning.puct), memory.clone(), seed));
        self.cache = Some(Cache { holder, is_shared });
    }
}
