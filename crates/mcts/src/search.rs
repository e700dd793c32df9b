//! A search as a value: it owns its tree, and advances when it is asked to.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use rayon::ThreadPool;
use rayon::prelude::*;
use tengen_board::{Color, Move, Size};
use tengen_game::{Game, Restriction};

use crate::ownership::{ByMove, Ownership};
use crate::tree::Tree;
use crate::worker::Worker;
use crate::{Edge, GameState, MemoryBudget, Report, Strategy, Value};

/// A search ends here, hours in, long before a count could overflow.
const MAX_VISITS: u32 = 1 << 31;
/// The strategy first adapts at this many visits.
const FIRST_ADAPTATION: u32 = 128;

/// How far one call of [`Search::advance`] goes: to whichever limit comes first.
///
/// With one thread the result depends on the total of playouts alone, not on how it was sliced,
/// as long as the strategy's batches are of one leaf.
#[derive(Clone, Copy, Debug)]
pub struct Slice {
    pub playouts: u64,
    pub time: Duration,
}

impl Slice {
    /// A number of playouts, however long they take.
    pub fn playouts(playouts: u64) -> Slice {
        Slice { playouts, time: Duration::MAX }
    }
}

/// A worker panicked. The tree has been discarded, and the search may be used again.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a search worker failed: {0}")]
pub struct WorkerPanic(String);

/// A tree, with the strategy and the workers that grow it.
pub struct Search<S: Strategy> {
    pub(crate) strategy: S,
    pub(crate) tree: Tree<S>,
    pub(crate) root: GameState,
    /// The root's own evaluation, once its edges have been made for its role as the root.
    pub(crate) root_value: Option<Value>,
    pub(crate) ownership: Ownership<f64>,
    pub(crate) moves_ownership: ByMove<f64>,
    wants_moves_ownership: bool,
    /// The first `working` of them search. The others keep their place in their random numbers.
    workers: Vec<Worker<S>>,
    working: usize,
    most_workers: usize,
    seed: u64,
    next_adaptation: u32,
}

impl<S: Strategy> Search<S> {
    /// A search of the empty 19x19 board, until [`set_root`](Search::set_root) says otherwise.
    pub fn new(mut strategy: S, budget: MemoryBudget, seed: u64) -> Search<S> {
        let game = Game::new(Size::STANDARD);
        let root = GameState::new(&game, Color::Black);
        strategy.begin(&game, &root);
        Search {
            strategy,
            tree: Tree::new(budget),
            root,
            root_value: None,
            ownership: Ownership::default(),
            moves_ownership: ByMove::default(),
            wants_moves_ownership: false,
            workers: Vec::new(),
            working: 0,
            most_workers: usize::MAX,
            seed,
            next_adaptation: 0,
        }
    }

    pub fn strategy(&self) -> &S {
        &self.strategy
    }

    /// Forgets all that was found, and hands over the strategy to be changed.
    pub fn begin_anew(&mut self) -> &mut S {
        self.tree.clear();
        self.forget_root();
        &mut self.strategy
    }

    /// Moves to the present position of `game`, with `to_move` to play. What was found below it is
    /// kept if it follows from the old root under the same rules, komi and restrictions.
    pub fn set_root(&mut self, game: &Game, to_move: Color, restrictions: &[Restriction]) {
        let mut root = GameState::new(game, to_move);
        root.restrict(restrictions);
        match root.moves_since(&self.root) {
            Some([]) => {}
            Some(turns) => {
                turns.iter().for_each(|turn| self.tree.advance_root(turn.mv));
                self.forget_root();
            }
            None => {
                self.tree.clear();
                self.forget_root();
            }
        }
        self.root = root;
        self.strategy.begin(game, &self.root);
        self.brief_workers();
        self.next_adaptation = 0;
    }

    /// Keeps the search to this many of the pool's threads.
    pub fn limit_workers(&mut self, workers: usize) {
        self.most_workers = workers.max(1);
    }

    /// Whether to follow the ownership after each move, from the next root on.
    pub fn want_moves_ownership(&mut self, wanted: bool) {
        self.wants_moves_ownership = wanted;
    }

    /// Forgets all that was found, and starts the random numbers again from `seed`.
    pub fn reset(&mut self, seed: u64) {
        self.tree.clear();
        self.forget_root();
        self.workers.clear();
        self.working = 0;
        self.seed = seed;
    }

    /// The bytes that the tree has of the budget.
    pub fn memory_held(&self) -> usize {
        self.tree.held()
    }

    /// Whether the tree has stopped growing for lack of memory.
    pub fn is_memory_full(&self) -> bool {
        self.tree.is_full()
    }

    /// Gives back the memory of the tree and the workers. What is known of the root's moves stays.
    pub fn prune(&mut self) {
        self.tree.prune();
        self.workers.clear();
        self.working = 0;
        self.seed = self.seed.wrapping_add(1);
    }

    /// Searches on the threads of `pool`, and returns the number of playouts made. Even an empty
    /// slice finds the root's moves, so that there is one to play.
    pub fn advance(&mut self, pool: &ThreadPool, slice: Slice) -> Result<u64, WorkerPanic> {
        let deadline = Instant::now().checked_add(slice.time);
        let threads = pool.current_num_threads().min(self.most_workers);
        let run = || pool.install(|| self.run(threads, slice.playouts, deadline));
        catch_unwind(AssertUnwindSafe(run)).map_err(|payload| {
            self.tree = Tree::new(self.tree.budget().clone());
            self.reset(self.seed.wrapping_add(1));
            let text = payload.downcast_ref::<String>().map(String::as_str);
            WorkerPanic(
                text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no cause given").into(),
            )
        })
    }

    /// The finished playouts below the root, those kept from earlier moves included.
    pub fn visits(&self) -> u64 {
        self.tree.root.lock().visits.into()
    }

    /// The move to play, once the search has advanced.
    pub fn choice(&self) -> Option<Move> {
        let root = self.tree.root.lock();
        self.root_value.map(|_| root.edges[self.strategy.choose(&root)].mv)
    }

    /// Whether no other move can catch up with the choice in `remaining` playouts.
    pub fn is_settled(&self, remaining: u64) -> bool {
        let root = self.tree.root.lock();
        self.root_value.is_some() && {
            let choice = &root.edges[self.strategy.choose(&root)];
            let lead = |rival: &Edge<_>| choice.stats.visits.saturating_sub(rival.stats.visits);
            let mut rivals = root.edges.iter().filter(|edge| edge.mv != choice.mv);
            root.visits >= MAX_VISITS || rivals.all(|rival| u64::from(lead(rival)) > remaining)
        }
    }

    /// What has been found so far.
    pub fn report(&self) -> Report {
        Report::of(self)
    }

    fn brief_workers(&mut self) {
        let batch = self.strategy.batch_size(self.working).max(1);
        for worker in &mut self.workers[..self.working] {
            worker.move_to(&self.root, batch);
            worker.moves_ownership = self.wants_moves_ownership.then(ByMove::default);
        }
    }

    fn forget_root(&mut self) {
        self.root_value = None;
        self.ownership = Ownership::default();
        self.moves_ownership = ByMove::default();
        self.next_adaptation = 0;
    }

    fn run(&mut self, threads: usize, playouts: u64, deadline: Option<Instant>) -> u64 {
        self.tree.prepare();
        if self.working != threads {
            self.working = threads;
            for number in self.workers.len()..threads {
                let seed = self.seed.wrapping_add((number as u64) << 40);
                self.workers.push(Worker::new(&self.strategy, seed));
            }
            self.brief_workers();
        }
        if self.root_value.is_none() {
            self.prepare_root();
        }
        let mut done = 0;
        while done < playouts && deadline.is_none_or(|deadline| Instant::now() < deadline) {
            let root = self.tree.root.get_mut();
            if root.visits >= MAX_VISITS {
                break;
            } else if root.visits >= self.next_adaptation {
                self.strategy.adapt(root, &self.root);
                self.next_adaptation = (2 * root.visits).clamp(FIRST_ADAPTATION, MAX_VISITS);
            }
            let quota = u64::from(self.next_adaptation - root.visits).min(playouts - done);
            self.run_workers(quota, deadline);
            done += self.collect_ownership();
        }
        done
    }

    /// Gives the root all its moves, keeping what is known of those that it had as an inner node.
    fn prepare_root(&mut self) {
        let leaf = self.workers[0].evaluate_root(&self.strategy, &self.root);
        let root = self.tree.root.get_mut();
        let mut old_edges = std::mem::take(&mut root.edges);
        for fresh in &leaf.edges {
            let known = old_edges.iter().position(|old| old.mv == fresh.mv);
            let known =
                known.map(|index| Edge { prior: fresh.prior, ..old_edges.swap_remove(index) });
            root.edges.push(known.unwrap_or(*fresh));
        }
        root.visits = root.edges.iter().map(|edge| edge.stats.visits).sum();
        root.summary = leaf.summary;
        self.tree.discard(old_edges.iter().filter_map(|edge| edge.child));

        self.root_value = Some(leaf.value);
        let (size, mut own) = (self.root.board().size(), Ownership::default());
        own.add(size, &leaf.black_ownership);
        self.ownership.collect(size, &mut own);
    }

    fn run_workers(&mut self, quota: u64, deadline: Option<Instant>) {
        let (strategy, tree, root) = (&self.strategy, &self.tree, &self.root);
        let started = AtomicU64::new(0);
        let stop = AtomicBool::new(false);
        self.workers[..self.working].par_iter_mut().with_max_len(1).for_each(|worker| {
            // A worker that panics may leave a leaf marked, which the others would wait on for ever.
            let _stop_others = StopOnPanic(&stop);
            let mut owed = 0;
            while !stop.load(Relaxed) && deadline.is_none_or(|deadline| Instant::now() < deadline) {
                let wanted = (worker.batch_size() - owed) as u64;
                owed +=
                    quota.saturating_sub(started.fetch_add(wanted, Relaxed)).min(wanted) as usize;
                if owed == 0 {
                    break;
                }
                match worker.visit(strategy, tree, root, owed) {
                    0 => std::thread::yield_now(),
                    visited => owed -= visited,
                }
            }
        });
    }

    /// Takes over the workers' sums, and returns how many playouts they stand for.
    fn collect_ownership(&mut self) -> u64 {
        let size = self.root.board().size();
        let mut playouts = 0;
        for worker in &mut self.workers[..self.working] {
            playouts += worker.ownership.samples;
            self.ownership.collect(size, &mut worker.ownership);
            if let Some(parts) = &mut worker.moves_ownership {
                self.moves_ownership.collect(size, parts);
            }
        }
        playouts
    }
}

struct StopOnPanic<'a>(&'a AtomicBool);

impl Drop for StopOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.store(true, Relaxed);
        }
    }
}
