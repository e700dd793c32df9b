//! The engine's one seam to the tree search.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::time::Duration;

use rayon::{ThreadPool, ThreadPoolBuilder};
use tengen_board::{PointMap, Size};
use tengen_game::Game;
use tengen_mcts::Slice;

use crate::strategy::{AnySearch, Occasion};
use crate::{Analysis, Candidate, Error, Evaluation, HumanNetwork, Network, Settings, Task};

/// A search whose workers have panicked this often is given up.
const MOST_FAILURES: usize = 3;
/// Hours in, and just before the tree stops counting.
const MOST_VISITS: u64 = 2_000_000_000;

/// The search that follows the game, and the threads that it runs on.
pub(crate) struct Searcher {
    pool: Arc<ThreadPool>,
    pub(crate) search: AnySearch,
    size: Size,
    white_bonus: f32,
    memory_mb: usize,
    seed: Option<u64>,
    /// Why workers have panicked since the search was last aimed.
    failures: Vec<String>,
    human: Option<HumanNetwork>,
    /// Of the position that the search was last aimed at.
    human_opinion: Option<Result<Evaluation, Error>>,
}

impl Searcher {
    pub fn new(settings: &Settings) -> Result<Self, Error> {
        Ok(Self {
            pool: new_pool(settings.threads)?,
            search: any_search(settings),
            size: Size::STANDARD,
            white_bonus: 0.0,
            memory_mb: settings.memory_mb,
            seed: settings.seed,
            failures: Vec::new(),
            human: settings.human.clone(),
            human_opinion: None,
        })
    }

    /// Another search, on the same threads and within the same memory.
    pub fn sibling(&self) -> Self {
        self.beside(self.search.sibling(self.fresh_seed()), self.human.clone())
    }

    /// Another search on the same threads that shares nothing else, and is the same every time.
    pub fn apart(&self) -> Self {
        self.beside(AnySearch::new(self.search.network(), 1, 0), None)
    }

    fn beside(&self, search: AnySearch, human: Option<HumanNetwork>) -> Self {
        let pool = Arc::clone(&self.pool);
        Self { pool, search, failures: Vec::new(), human, human_opinion: None, ..*self }
    }

    /// Keeps the tree unless its memory, its seed, its constants or the network changes.
    pub fn configure(&mut self, settings: &Settings) -> Result<(), Error> {
        if settings.threads != self.pool.current_num_threads() {
            self.pool = new_pool(settings.threads)?;
        }
        self.human.clone_from(&settings.human);
        if (settings.memory_mb, settings.seed) != (self.memory_mb, self.seed)
            || settings.network.as_ref() != self.search.network()
            || settings.tuning != self.search.tuning
        {
            (self.memory_mb, self.seed) = (settings.memory_mb, settings.seed);
            self.search = any_search(settings);
        }
        Ok(())
    }

    pub fn pool(&self) -> &Arc<ThreadPool> {
        &self.pool
    }

    /// Points the search at the present position, keeping whatever still holds there. Returns the
    /// time to allow for stopping it.
    pub fn aim(&mut self, game: &Game, task: &Task, occasion: Occasion) -> Duration {
        let margin = self.search.choose(game.size(), occasion, self.pool.current_num_threads());
        if task.afresh {
            self.search.reset(self.seed.unwrap_or_default());
        }
        self.search.set_root(game, task);
        self.search.most_threads = usize::MAX;
        (self.size, self.white_bonus) = (game.size(), game.white_bonus());
        self.failures.clear();
        let is_asked = task.slant.profile.is_some() && !matches!(occasion, Occasion::Pondering);
        let human = self.human.as_ref().filter(|_| is_asked);
        self.human_opinion = human.map(|human| human.get()?.glance(game, task.color, task.slant));
        margin
    }

    /// Holds until the search is next aimed.
    pub fn limit_threads(&mut self, threads: usize) {
        self.search.most_threads = threads;
    }

    /// Searches to whichever limit comes first, and returns the number of playouts made. Even
    /// with no time at all there are candidates afterwards. `None` if the search cannot go on.
    pub fn advance(&mut self, playouts: u64, time: Duration) -> Option<u64> {
        while self.failures.len() < MOST_FAILURES {
            match self.search.advance(&self.pool, Slice { playouts, time }) {
                Ok(made) => return (self.search.visits() < MOST_VISITS).then_some(made),
                Err(panic) => self.failures.push(panic.to_string()),
            }
        }
        None
    }

    pub fn uses_network(&self) -> bool {
        self.search.uses_network()
    }

    /// Whether `playouts` more could not change the choice.
    pub fn is_settled(&self, playouts: u64) -> bool {
        self.search.is_settled(playouts)
    }

    pub fn analysis(&self) -> Analysis {
        let report = self.search.report();
        let sign = report.to_move.sign();
        let ownership =
            |black: &PointMap<f32>| self.size.points().map(|p| sign * black[p]).collect();
        let candidates = report.candidates.into_iter().map(|candidate| Candidate {
            mv: candidate.mv,
            visits: candidate.visits,
            win_rate: candidate.win_rate,
            lcb: candidate.lower_bound,
            score_lead: candidate.lead,
            score_stdev: candidate.lead_deviation,
            prior: candidate.prior,
            variation: candidate.variation,
            ownership: candidate.black_ownership.as_deref().map_or_else(Vec::new, ownership),
        });
        let human = self.human_opinion.clone().transpose();
        let human_failure = human.as_ref().err().map(Error::to_string);
        let analysis = Analysis {
            to_move: report.to_move,
            size: self.size,
            visits: report.visits,
            win_rate: report.win_rate,
            score_lead: report.lead,
            score_stdev: report.lead_deviation,
            candidates: candidates.collect(),
            ownership: ownership(&report.black_ownership),
            memory_full: report.is_full,
            komi_misjudged: false,
            failure: self.failures.first().cloned().or(human_failure),
            human: human.ok().flatten(),
        };
        let komi_misjudged = self.uses_network() && analysis.misjudges(-sign * self.white_bonus);
        Analysis { komi_misjudged, ..analysis }
    }

    pub fn forget(&mut self) {
        self.search.reset(self.fresh_seed());
    }

    /// The seed that was set, or else a new one each time.
    pub fn fresh_seed(&self) -> u64 {
        seed_or_chance(self.seed)
    }
}

fn any_search(settings: &Settings) -> AnySearch {
    settings.network.iter().for_each(Network::prepare);
    AnySearch::new(settings.network.as_ref(), settings.memory_mb, seed_or_chance(settings.seed))
        .tuned(settings.tuning)
}

fn new_pool(threads: usize) -> Result<Arc<ThreadPool>, Error> {
    let builder = ThreadPoolBuilder::new().num_threads(threads);
    let built = builder.thread_name(|number| format!("search {number}")).build();
    built.map(Arc::new).map_err(|error| Error::Threads(error.to_string()))
}

fn seed_or_chance(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| RandomState::new().hash_one(()))
}
