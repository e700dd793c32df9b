//! The choice of a search: the one that the settings state, wherever it can be used.

mod team;
#[cfg(test)]
mod tests;

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use rayon::ThreadPool;
use tengen_board::Size;
use tengen_game::Game;
use tengen_mcts::{Claim, MemoryBudget, Report, Search, Slice, WorkerPanic};
use tengen_playout::Playouts;
use tengen_puct::{Options, Puct, Symmetry, sides};

pub(crate) use self::team::Effort;
use self::team::Teams;
use crate::budget::Budget;
use crate::{Network, Task, Tuning};

/// What a search brings into memory besides its tree: the prior's weights, stacks and boards.
const OVERHEAD_MB: usize = 10;

/// What a search is for, as far as the choice of a strategy goes.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Occasion {
    Analysis,
    /// `clock` is the most that a clock allows it.
    Move {
        is_full_strength: bool,
        clock: Option<Duration>,
        effort: Effort,
    },
    /// It grows the tree that the last move came from.
    Pondering,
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
    /// The stated network's search, while the built-in one stands in for it.
    set_aside: Option<Either>,
    network: Option<Network>,
    pub tuning: Tuning,
    /// Holds the cache that siblings share. It is made on first use, since it needs the weights.
    puct: Arc<OnceLock<Puct>>,
    memory: MemoryBudget,
    /// The cache belongs to no one search, so it draws on the budget of the first.
    shared_memory: MemoryBudget,
    seed: u64,
    pub most_threads: usize,
    teams: Teams,
    /// By how much the network has lately overrun its slices. Load on the machine shows here.
    overrun: Duration,
}

impl AnySearch {
    pub fn new(network: Option<&Network>, memory_mb: usize, seed: u64) -> Self {
        let memory = MemoryBudget::megabytes(memory_mb - OVERHEAD_MB.min(memory_mb / 2));
        Self::within(network, memory, seed)
    }

    /// The same before it has searched, with other constants.
    pub fn tuned(self, tuning: Tuning) -> Self {
        Self { search: playouts(&self.memory, &tuning, self.seed), tuning, ..self }
    }

    /// An empty search that draws on the same memory and the same cache of evaluations.
    pub fn sibling(&self, seed: u64) -> Self {
        let own =
            Self::within(self.network(), self.memory.for_one_of_several(), seed).tuned(self.tuning);
        Self { puct: self.puct.clone(), shared_memory: self.shared_memory.clone(), ..own }
    }

    fn within(network: Option<&Network>, memory: MemoryBudget, seed: u64) -> Self {
        Self {
            search: playouts(&memory, &Tuning::default(), seed),
            tuning: Tuning::default(),
            set_aside: None,
            network: network.cloned(),
            puct: Arc::default(),
            shared_memory: memory.clone(),
            memory,
            seed,
            most_threads: usize::MAX,
            teams: Teams::NONE,
            overrun: Duration::ZERO,
        }
    }

    pub fn network(&self) -> Option<&Network> {
        self.network.as_ref()
    }

    pub fn uses_network(&self) -> bool {
        matches!(self.search, Either::Network(_))
    }

    /// Picks the strategy for the next root, and returns the time to allow for stopping it.
    /// Nothing that was measured has a say in the choice.
    pub fn choose(&mut self, size: Size, occasion: Occasion, threads: usize) -> Duration {
        self.teams = Teams::NONE;
        let stood_in = self.set_aside.is_some();
        let is_level = matches!(occasion, Occasion::Move { is_full_strength: false, .. });
        // The levels are measured with playouts.
        let suits =
            |network: &Network| network.supports(size) && !(is_level && network.is_builtin());
        let Some(network) = self.network.clone().filter(suits) else {
            if self.uses_network() {
                (self.search, self.set_aside) =
                    (playouts(&self.memory, &self.tuning, self.seed), None);
            }
            return Duration::ZERO;
        };
        if !self.uses_network() {
            let new = || Puct::new(network.weights().clone(), self.shared_memory.clone());
            self.search = self.search_with(self.puct.get_or_init(new));
        }

        let needs_stand_in = match occasion {
            Occasion::Move { clock: Some(time), .. } => is_too_slow(&network, size, time),
            Occasion::Pondering => stood_in,
            _ => false,
        };
        if needs_stand_in && !stood_in {
            let puct = Puct::new(Network::builtin().weights().clone(), self.memory.clone());
            let stand_in = self.search_with(&puct);
            self.set_aside = Some(std::mem::replace(&mut self.search, stand_in));
        } else if let Some(stated) = self.set_aside.take_if(|_| !needs_stand_in) {
            self.search = stated;
        }
        let network = if needs_stand_in { Network::builtin() } else { network };
        if let Occasion::Move { is_full_strength: true, effort, .. } = occasion {
            let (weights, speed) = (network.weights(), network.weights().kernel().nominal_speed());
            self.teams = Teams::new(effort, threads, weights.multiply_adds(sides(size)), speed);
        }
        let margin = network.batch_time(size).max(self.overrun);
        // One stall must not shorten the moves for the rest of the game.
        self.overrun /= 2;
        margin
    }

    fn search_with(&self, puct: &Puct) -> Either {
        Either::Network(Box::new(Search::new(
            puct.sibling(self.tuning.puct),
            self.memory.clone(),
            self.seed,
        )))
    }

    pub fn set_root(&mut self, game: &Game, task: &Task) {
        match &mut self.search {
            Either::Network(search) => instruct(search, task, self.teams),
            Either::Playouts(search) if task.symmetry.is_some() => _ = search.begin_anew(),
            _ => {}
        }
        either!(&mut self.search, search => {
            search.want_moves_ownership(task.moves_ownership);
            search.set_root(game, task.color, &task.restrictions);
        });
    }

    pub fn reset(&mut self, seed: u64) {
        self.seed = seed;
        if let Some(stated) = &mut self.set_aside {
            either!(stated, search => search.reset(seed));
        }
        self.clear_cache();
        either!(&mut self.search, search => search.reset(seed));
    }

    pub fn clear_cache(&self) {
        self.puct.get().into_iter().for_each(Puct::clear_cache);
    }

    pub fn advance(&mut self, pool: &ThreadPool, slice: Slice) -> Result<u64, WorkerPanic> {
        let began = Instant::now();
        let made = either!(&mut self.search, search => {
            search.limit_workers(self.most_threads.min(pool.current_num_threads() / self.teams.leaves));
            search.advance(pool, slice)
        });
        if self.uses_network() {
            let overrun = began.elapsed().saturating_sub(slice.time);
            self.overrun = overrun.max(self.overrun.mul_f32(0.9));
        }
        made
    }

    pub fn memory_held(&self) -> usize {
        either!(&self.search, search => search.memory_held())
    }

    /// As many bytes as are free, up to half of all, for something other than a tree.
    pub fn claim_spare_memory(&self) -> (usize, Option<Claim>) {
        let bytes =
            self.memory.limit().saturating_sub(self.memory.used()).min(self.memory.limit() / 2);
        self.memory.claim(bytes).map_or((0, None), |claim| (bytes, Some(claim)))
    }

    pub fn is_memory_full(&self) -> bool {
        either!(&self.search, search => search.is_memory_full())
    }

    pub fn prune(&mut self) {
        either!(&mut self.search, search => search.prune());
    }

    pub fn visits(&self) -> u64 {
        either!(&self.search, search => search.visits())
    }

    pub fn is_settled(&self, remaining: u64) -> bool {
        either!(&self.search, search => search.is_settled(remaining))
    }

    /// How many of the visits that there is time for may yet go to a rival of the choice.
    pub fn rivals_share(&self, visits: u64) -> u64 {
        match &self.search {
            Either::Network(search) => search.strategy().rivals_share(visits),
            _ => visits,
        }
    }

    pub fn report(&self) -> Report {
        either!(&self.search, search => search.report())
    }
}

fn playouts(memory: &MemoryBudget, tuning: &Tuning, seed: u64) -> Either {
    Either::Playouts(Box::new(Search::new(Playouts::new(tuning.playout), memory.clone(), seed)))
}

fn instruct(search: &mut Search<Puct>, task: &Task, teams: Teams) {
    let old = search.strategy().options;
    // Tengen's own networks have never been shown an advantage.
    let is_ours = search.strategy().network().name().starts_with("tengen-");
    let advantage = task.slant.playout_doubling_advantage.filter(|_| !is_ours).unwrap_or(0.0);
    let is_human_style = search.strategy().network().header().is_human_style;
    let new = Options {
        profile: task.slant.profile.filter(|_| is_human_style).unwrap_or_default(),
        helpers: teams.leaves - 1,
        root_helpers: teams.root - 1,
        symmetry: task.symmetry.map(Symmetry::new),
        black_advantage: task.color.sign() * advantage,
        root_noise: task.slant.wide_root_noise,
        merges_mirrors: task.merges_mirrors,
        visits: task.visits,
    };
    let outlook = |options: Options| (options.black_advantage, options.profile);
    if new.symmetry.or(old.symmetry).is_some() || outlook(new) != outlook(old) {
        search.begin_anew().options = new;
    } else if new != old {
        search.reopen().options = new;
    }
}

/// Whether a network would lose on time where the built-in one would not.
fn is_too_slow(network: &Network, size: Size, time: Duration) -> bool {
    let batch = network.nominal_batch_time(size);
    batch > time && batch > 2 * Network::builtin().nominal_batch_time(size)
}

impl Budget {
    /// Ends early enough for a search that takes `margin` to stop.
    pub(crate) fn less(self, margin: Duration) -> Self {
        let most = self.most.saturating_sub(margin);
        Self { least: self.least.min(most), normal: self.normal.min(most), most, ..self }
    }
}
