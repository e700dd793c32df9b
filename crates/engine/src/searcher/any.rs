//! A search of either strategy.

use rayon::ThreadPool;
use tengen_game::Game;
use tengen_mcts::{Report, Search, Slice, Strategy, WorkerPanic};
use tengen_playout::Playouts;
use tengen_puct::{Options, Puct, Symmetry};

use super::team::Teams;
use crate::Task;

/// What the engine asks of a [`Search`], whatever its strategy.
pub(crate) trait AnySearch: Send + Sync {
    fn puct(&self) -> Option<&Puct>;
    fn set_task(&mut self, game: &Game, task: &Task, teams: Teams);
    fn run(&mut self, pool: &ThreadPool, workers: usize, slice: Slice) -> Result<u64, WorkerPanic>;
    fn reset(&mut self, seed: u64);
    fn prune(&mut self);
    fn memory_held(&self) -> usize;
    fn is_memory_full(&self) -> bool;
    fn visits(&self) -> u64;
    fn is_settled(&self, remaining: u64) -> bool;
    fn report(&self) -> Report;
}

/// A strategy that can be told of a task.
pub(super) trait Instructed: Strategy + Sized {
    fn instruct(search: &mut Search<Self>, task: &Task, teams: Teams);

    fn puct(&self) -> Option<&Puct> {
        None
    }
}

impl<S: Instructed> AnySearch for Search<S>
where
    Self: Send + Sync,
{
    fn puct(&self) -> Option<&Puct> {
        self.strategy().puct()
    }

    fn set_task(&mut self, game: &Game, task: &Task, teams: Teams) {
        S::instruct(self, task, teams);
        self.want_moves_ownership(task.moves_ownership);
        self.set_root(game, task.color, &task.restrictions);
    }

    fn run(&mut self, pool: &ThreadPool, workers: usize, slice: Slice) -> Result<u64, WorkerPanic> {
        self.limit_workers(workers);
        self.advance(pool, slice)
    }

    fn reset(&mut self, seed: u64) {
        Search::reset(self, seed);
    }

    fn prune(&mut self) {
        Search::prune(self);
    }

    fn memory_held(&self) -> usize {
        Search::memory_held(self)
    }

    fn is_memory_full(&self) -> bool {
        Search::is_memory_full(self)
    }

    fn visits(&self) -> u64 {
        Search::visits(self)
    }

    fn is_settled(&self, remaining: u64) -> bool {
        Search::is_settled(self, remaining)
    }

    fn report(&self) -> Report {
        Search::report(self)
    }
}

impl Instructed for Playouts {
    fn instruct(search: &mut Search<Self>, task: &Task, _: Teams) {
        if task.symmetry.is_some() {
            search.begin_anew();
        }
    }
}

impl Instructed for Puct {
    fn instruct(search: &mut Search<Self>, task: &Task, teams: Teams) {
        let old = search.strategy().options;
        let header = search.strategy().network().header();
        let is_human_style = header.is_human_style;
        let new = Options {
            profile: task.slant.profile.filter(|_| is_human_style).unwrap_or_default(),
            helpers: teams.leaves - 1,
            root_helpers: teams.root - 1,
            symmetry: task.symmetry.map(Symmetry::new),
            black_advantage: task.slant.black_advantage(header, task.color),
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

    fn puct(&self) -> Option<&Puct> {
        Some(self)
    }
}
