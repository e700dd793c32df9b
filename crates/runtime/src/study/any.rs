//! A search of either strategy.

use tengen_game::Game;
use tengen_mcts::{Pool, Report, Search, Slice, Strategy, WorkerPanic};
use tengen_playout::Playouts;
use tengen_puct::{Options, Puct, Symmetry};

use super::sharing::ThreadsPerEvaluation;
use crate::{Capabilities, Task};

/// What a study asks of a [`Search`], whatever its strategy.
pub(crate) trait AnySearch: Send + Sync {
    fn puct(&self) -> Option<&Puct>;
    fn set_task(
        &mut self,
        game: &Game,
        task: &Task,
        network: Option<Capabilities>,
        sharing: ThreadsPerEvaluation,
        planned_visits: Option<u64>,
    );
    fn run(&mut self, pool: &Pool, workers: usize, slice: Slice) -> Result<u64, WorkerPanic>;
    fn reset(&mut self, seed: u64);
    fn prune(&mut self);
    fn memory_held(&self) -> usize;
    fn is_memory_full(&self) -> bool;
    fn visits(&self) -> u64;
    fn is_settled(&self, remaining: u64) -> bool;
    fn report(&self) -> Report;
}

/// A strategy that can be told of a task.
pub(super) trait TaskStrategy: Strategy + Sized {
    fn apply_task(
        search: &mut Search<Self>,
        task: &Task,
        network: Option<Capabilities>,
        sharing: ThreadsPerEvaluation,
        planned_visits: Option<u64>,
    );

    fn puct(&self) -> Option<&Puct> {
        None
    }
}

impl<S: TaskStrategy> AnySearch for Search<S>
where
    Self: Send + Sync,
{
    fn puct(&self) -> Option<&Puct> {
        self.strategy().puct()
    }

    fn set_task(
        &mut self,
        game: &Game,
        task: &Task,
        network: Option<Capabilities>,
        sharing: ThreadsPerEvaluation,
        planned_visits: Option<u64>,
    ) {
        S::apply_task(self, task, network, sharing, planned_visits);
        self.want_moves_ownership(task.moves_ownership);
        self.set_root(game, task.color, &task.restrictions);
    }

    fn run(&mut self, pool: &Pool, workers: usize, slice: Slice) -> Result<u64, WorkerPanic> {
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

impl TaskStrategy for Playouts {
    fn apply_task(
        search: &mut Search<Self>,
        task: &Task,
        _: Option<Capabilities>,
        _: ThreadsPerEvaluation,
        _: Option<u64>,
    ) {
        if task.symmetry.is_some() {
            search.begin_anew();
        }
    }
}

impl TaskStrategy for Puct {
    fn apply_task(
        search: &mut Search<Self>,
        task: &Task,
        network: Option<Capabilities>,
        sharing: ThreadsPerEvaluation,
        planned_visits: Option<u64>,
    ) {
        let old = search.strategy().options;
        let Capabilities { is_human_style, .. } = network.expect("PUCT searches with a network");
        let new = Options {
            profile: task.options.profile.filter(|_| is_human_style).unwrap_or_default(),
            helpers: sharing.leaves - 1,
            root_helpers: sharing.root - 1,
            symmetry: task.symmetry.map(Symmetry::new),
            black_advantage: task.options.black_advantage(task.color),
            root_noise: task.options.wide_root_noise,
            merges_mirrors: task.merges_mirrors,
            expects_copies: task.options.anti_mirror == Some(true),
            vital_points: task.vital_points.iter().copied().collect(),
            visits: task.last_visit,
            planned_visits,
            overlooks_captures: task.overlooks_captures,
            time: task.planned_effort.and_then(|effort| effort.time),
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
