//! The engine's one seam to the tree search.

mod any;
mod choice;
mod team;
#[cfg(test)]
mod tests;

use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use rayon::{ThreadPool, ThreadPoolBuilder};
use tengen_board::Size;
use tengen_game::Game;
use tengen_mcts::{Claim, MemoryBudget, Slice};
use tengen_puct::Puct;

use self::any::AnySearch;
pub(crate) use self::choice::Occasion;
use self::choice::playouts;
pub(crate) use self::team::Effort;
use self::team::Teams;
use crate::{Analysis, Error, Evaluation, HumanNetwork, Network, Settings, Task, Tuning};

/// What a search brings into memory besides its tree: the prior's weights, stacks and boards.
const OVERHEAD_MB: usize = 10;
/// A search whose workers have panicked this often is given up.
const MOST_FAILURES: usize = 3;
/// Hours in, and just before the tree stops counting.
const MOST_VISITS: u64 = 2_000_000_000;

/// The search that follows the game, and the threads that it runs on. It changes strategy as
/// needed, and has one tree at a time, so that either strategy may use all the memory.
pub(crate) struct Searcher {
    pub search: Box<dyn AnySearch>,
    /// The stated search, while the built-in one stands in for it.
    set_aside: Option<Box<dyn AnySearch>>,
    network: Option<Network>,
    tuning: Tuning,
    /// Holds the cache that siblings share. It is made on first use, since it needs the weights.
    puct: Arc<OnceLock<Puct>>,
    memory_mb: usize,
    memory: MemoryBudget,
    /// The cache belongs to no one search, so it draws on the budget of the first.
    shared_memory: MemoryBudget,
    stated_seed: Option<u64>,
    seed: u64,
    pool: Arc<ThreadPool>,
    /// Holds until the search is next aimed.
    pub most_threads: usize,
    teams: Teams,
    /// By how much the network has lately overrun its slices. Load on the machine shows here.
    overrun: Duration,
    size: Size,
    white_bonus: f32,
    /// Why workers have panicked since the search was last aimed.
    failures: Vec<String>,
    human: Option<HumanNetwork>,
    /// Of the position that the search was last aimed at.
    human_opinion: Option<Result<Evaluation, Error>>,
}

impl Searcher {
    pub fn new(settings: &Settings) -> Result<Self, Error> {
        Ok(Self::on(new_pool(settings.threads)?, settings))
    }

    fn on(pool: Arc<ThreadPool>, settings: &Settings) -> Self {
        let Settings { memory_mb, tuning, .. } = *settings;
        settings.network.iter().for_each(Network::prepare);
        let memory = MemoryBudget::megabytes(memory_mb - OVERHEAD_MB.min(memory_mb / 2));
        let seed = seed_or_chance(settings.seed);
        Self {
            search: playouts(&memory, &tuning, seed),
            set_aside: None,
            network: settings.network.clone(),
            tuning,
            puct: Arc::default(),
            memory_mb,
            shared_memory: memory.clone(),
            memory,
            stated_seed: settings.seed,
            seed,
            pool,
            most_threads: usize::MAX,
            teams: Teams::NONE,
            overrun: Duration::ZERO,
            size: Size::STANDARD,
            white_bonus: 0.0,
            failures: Vec::new(),
            human: settings.human.clone(),
            human_opinion: None,
        }
    }

    /// An empty search on the same threads, with the same memory and cache of evaluations.
    pub fn sibling(&self) -> Self {
        let (memory, seed) = (self.memory.for_one_of_several(), self.fresh_seed());
        Self {
            search: playouts(&memory, &self.tuning, seed),
            set_aside: None,
            network: self.network.clone(),
            puct: self.puct.clone(),
            memory,
            shared_memory: self.shared_memory.clone(),
            seed,
            pool: self.pool.clone(),
            overrun: Duration::ZERO,
            failures: Vec::new(),
            human: self.human.clone(),
            human_opinion: None,
            ..*self
        }
    }

    /// Another search on the same threads that shares nothing else, and is the same every time.
    pub fn apart(&self) -> Self {
        let network = self.network.clone();
        let settings = Settings { network, memory_mb: 1, seed: Some(0), ..Settings::default() };
        Self::on(self.pool.clone(), &settings)
    }

    /// Keeps the tree unless its memory, its seed, its constants or the network changes.
    pub fn configure(&mut self, settings: &Settings) -> Result<(), Error> {
        if settings.threads != self.pool.current_num_threads() {
            self.pool = new_pool(settings.threads)?;
        }
        self.human.clone_from(&settings.human);
        if (settings.memory_mb, settings.seed, &settings.network, settings.tuning)
            != (self.memory_mb, self.stated_seed, &self.network, self.tuning)
        {
            *self = Self::on(self.pool.clone(), settings);
        }
        Ok(())
    }

    pub fn pool(&self) -> &Arc<ThreadPool> {
        &self.pool
    }

    /// Points the search at the present position, keeping whatever still holds there. Returns the
    /// time to allow for stopping it.
    pub fn aim(&mut self, game: &Game, task: &Task, occasion: Occasion) -> Duration {
        let margin = self.choose(game.size(), occasion);
        if task.afresh {
            self.reset(self.stated_seed.unwrap_or_default());
        }
        self.search.set_task(game, task, self.teams);
        self.most_threads = usize::MAX;
        (self.size, self.white_bonus) = (game.size(), game.white_bonus());
        self.failures.clear();
        let is_asked = task.slant.profile.is_some() && !matches!(occasion, Occasion::Pondering);
        let human = self.human.as_ref().filter(|_| is_asked);
        self.human_opinion = human.map(|human| human.get()?.glance(game, task.color, task.slant));
        margin
    }

    /// Searches to whichever limit comes first, and returns the number of playouts made. Even
    /// with no time at all there are candidates afterwards. `None` if the search cannot go on.
    pub fn advance(&mut self, playouts: u64, time: Duration) -> Option<u64> {
        let workers = self.most_threads.min(self.pool.current_num_threads() / self.teams.leaves);
        while self.failures.len() < MOST_FAILURES {
            let began = Instant::now();
            let made = self.search.run(&self.pool, workers, Slice { playouts, time });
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

    pub fn uses_network(&self) -> bool {
        self.search.puct().is_some()
    }

    /// Whether the choice is unlikely to change in the `visits` that there is time for.
    pub fn is_nearly_settled(&self, visits: u64) -> bool {
        self.search.is_settled(self.search.puct().map_or(visits, |puct| puct.rivals_share(visits)))
    }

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

    /// As many bytes as are free, up to half of all, for something other than a tree.
    pub fn claim_spare_memory(&self) -> (usize, Option<Claim>) {
        let bytes =
            self.memory.limit().saturating_sub(self.memory.used()).min(self.memory.limit() / 2);
        self.memory.claim(bytes).map_or((0, None), |claim| (bytes, Some(claim)))
    }

    pub fn clear_cache(&self) {
        let stand_in = self.search.puct().filter(|_| self.set_aside.is_some());
        self.puct.get().into_iter().chain(stand_in).for_each(Puct::clear_cache);
    }

    pub fn forget(&mut self) {
        self.reset(self.fresh_seed());
    }

    fn reset(&mut self, seed: u64) {
        self.seed = seed;
        self.clear_cache();
        self.set_aside.iter_mut().chain([&mut self.search]).for_each(|search| search.reset(seed));
    }

    /// The seed that was set, or else a new one each time.
    pub fn fresh_seed(&self) -> u64 {
        seed_or_chance(self.stated_seed)
    }
}

fn new_pool(threads: usize) -> Result<Arc<ThreadPool>, Error> {
    let builder = ThreadPoolBuilder::new().num_threads(threads);
    let built = builder.thread_name(|number| format!("search {number}")).build();
    built.map(Arc::new).map_err(|error| Error::Threads(error.to_string()))
}

fn seed_or_chance(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| RandomState::new().hash_one(()))
}
