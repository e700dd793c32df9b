//! A search as a value: it owns its tree, and advances when it is asked to.

mod reporting;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use tengen_board::{Color, Move, Size};
use tengen_game::{Game, Restriction};
use web_time::Instant;

use crate::ownership::{ByMove, Ownership};
use crate::{Edge, GameState, MemoryBudget, OwnershipSums, Pool, Quota, Report, Strategy, Tree};

/// A search ends here, hours in, long before a count could overflow.
const MAX_VISITS: u32 = 1 << 31;
/// The strategy first adapts at this many visits.
const FIRST_ADAPTATION: u32 = 128;
/// How long a worker sleeps when it has run into another's leaf, which takes far longer to evaluate.
const PAUSE: Duration = Duration::from_micros(100);

/// How far one call of [`Search::advance`] goes: to whichever limit comes first.
///
/// With one thread the result depends on the total of visits alone, not on how it was sliced,
/// as long as the strategy's batches are of one leaf.
#[derive(Clone, Copy, Debug)]
pub struct Slice {
    pub visits: u64,
    pub time: Duration,
}

impl Slice {
    /// A number of visits, however long they take.
    pub fn visits(visits: u64) -> Slice {
        Slice { visits, time: Duration::MAX }
    }
}

/// A worker panicked. The tree has been discarded, and the search may be used again.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a search worker failed: {0}")]
pub struct WorkerPanic(String);

// Aligned so that two workers never share a cache line.
#[repr(align(128))]
struct Worker<S: Strategy> {
    scratch: S::Worker,
    ownership_sums: OwnershipSums,
}

/// A tree, with the strategy and the workers that grow it.
pub struct Search<S: Strategy> {
    pub(crate) strategy: S,
    pub(crate) tree: Tree<S>,
    pub(crate) root: GameState,
    /// Whether the root's edges have been made for its role as the root.
    pub(crate) is_open: bool,
    pub(crate) ownership: Ownership,
    pub(crate) moves_ownership: ByMove,
    wants_moves_ownership: bool,
    /// Only the first `working` workers search. The others are kept so that they do not repeat
    /// their random numbers when they are needed again.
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
            is_open: false,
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
        self.clear();
        &mut self.strategy
    }

    /// Keeps the tree, and hands over the strategy for a change after which the root's moves must
    /// be made again.
    pub fn reopen(&mut self) -> &mut S {
        self.forget_root();
        &mut self.strategy
    }

    /// Moves to the present position of `game`, with `to_move` to play. What was found below it is
    /// kept if it follows from the old root under the same rules, komi and restrictions.
    pub fn set_root(&mut self, game: &Game, to_move: Color, restrictions: &[Restriction]) {
        let mut root = GameState::new(game, to_move);
        root.restrict(restrictions);
        // Every game follows from the empty board, but a search that has never run has nothing to
        // take along through all of its moves.
        let has_run = !self.workers.is_empty() || !self.tree.root.get_mut().edges.is_empty();
        let moves = if has_run { root.moves_since(&self.root) } else { None };
        match moves {
            Some([]) => {}
            Some(turns) => {
                turns.iter().for_each(|turn| self.tree.advance_root(turn.mv));
                self.forget_root();
            }
            None => self.clear(),
        }
        self.root = root;
        self.strategy.begin(game, &self.root);
        self.init_workers();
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
        self.clear();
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
        self.strategy.forget();
        self.workers.clear();
        self.working = 0;
        self.seed = self.seed.wrapping_add(1);
    }

    /// Searches on the threads of `pool`, and returns the number of visits made. Even an empty
    /// slice finds the root's moves, so that there is one to play.
    pub fn advance(&mut self, pool: &Pool, slice: Slice) -> Result<u64, WorkerPanic> {
        let deadline = Instant::now().checked_add(slice.time);
        let threads = pool.threads().min(self.most_workers);
        let run = || pool.install(|| self.run(pool, threads, slice.visits, deadline));
        catch_unwind(AssertUnwindSafe(run)).map_err(|payload| {
            self.tree = Tree::new(self.tree.budget().clone());
            self.reset(self.seed.wrapping_add(1));
            let text = payload.downcast_ref::<String>().map(String::as_str);
            WorkerPanic(
                text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no cause given").into(),
            )
        })
    }

    /// The finished visits below the root, those kept from earlier moves included.
    pub fn visits(&self) -> u64 {
        self.tree.root.lock().visits.into()
    }

    /// The move to play, once the search has advanced.
    pub fn choice(&self) -> Option<Move> {
        let root = self.tree.root.lock();
        self.is_open.then(|| root.edges[self.strategy.choose(&root)].mv)
    }

    /// Whether no other move can catch up with the choice in `remaining` visits.
    pub fn is_settled(&self, remaining: u64) -> bool {
        let root = self.tree.root.lock();
        self.is_open && {
            let choice = &root.edges[self.strategy.choose(&root)];
            let lead = |rival: &Edge<_>| choice.visits.saturating_sub(rival.visits);
            let mut rivals = root.edges.iter().filter(|edge| edge.mv != choice.mv);
            root.visits >= MAX_VISITS || rivals.all(|rival| u64::from(lead(rival)) > remaining)
        }
    }

    /// What has been found so far.
    pub fn report(&self) -> Report {
        Report::of(self)
    }

    fn init_workers(&mut self) {
        for worker in &mut self.workers[..self.working] {
            self.strategy.init_worker(&mut worker.scratch, &self.root, self.working);
            worker.ownership_sums.by_move = self.wants_moves_ownership.then(ByMove::default);
        }
    }

    fn clear(&mut self) {
        self.tree.clear();
        self.strategy.forget();
        self.forget_root();
    }

    fn forget_root(&mut self) {
        self.is_open = false;
        self.ownership = Ownership::default();
        self.moves_ownership = ByMove::default();
        self.next_adaptation = 0;
    }

    fn run(&mut self, pool: &Pool, threads: usize, wanted: u64, deadline: Option<Instant>) -> u64 {
        self.tree.prepare();
        if self.working != threads {
            self.working = threads;
            for number in self.workers.len()..threads {
                let seed = self.seed.wrapping_add((number as u64) << 40);
                let scratch = self.strategy.new_worker(seed);
                self.workers.push(Worker { scratch, ownership_sums: OwnershipSums::default() });
            }
            self.init_workers();
        }
        if !self.is_open {
            self.open();
        }
        let mut done = 0;
        while done < wanted && deadline.is_none_or(|deadline| Instant::now() < deadline) {
            let visits = self.tree.root.get_mut().visits;
            if visits >= MAX_VISITS {
                break;
            } else if visits >= self.next_adaptation {
                self.strategy.adapt(&self.tree, &self.root);
                self.next_adaptation = (2 * visits).clamp(FIRST_ADAPTATION, MAX_VISITS);
            }
            let quota = u64::from(self.next_adaptation - visits).min(wanted - done);
            self.run_workers(pool, &Quota::new(quota), deadline);
            self.collect_ownership();
            done += u64::from(self.tree.root.get_mut().visits - visits);
        }
        done
    }

    fn open(&mut self) {
        let found = self.strategy.open(&mut self.workers[0].scratch, &mut self.tree, &self.root);
        let (size, mut own) = (self.root.board().size(), Ownership::default());
        own.add(size, &found);
        self.ownership.collect(size, &mut own);
        self.is_open = true;
    }

    fn run_workers(&mut self, pool: &Pool, quota: &Quota, deadline: Option<Instant>) {
        let (strategy, tree, root) = (&self.strategy, &self.tree, &self.root);
        let stop = AtomicBool::new(false);
        let is_due = || stop.load(Relaxed) || deadline.is_some_and(|end| Instant::now() >= end);
        pool.for_each(&mut self.workers[..self.working], |worker| {
            // A worker that panics may leave a leaf marked, which the others would wait on for ever.
            let _stop_others = StopOnPanic(&stop);
            while quota.left() > 0 && !is_due() {
                if !strategy.visit(
                    &mut worker.scratch,
                    tree,
                    root,
                    quota,
                    &mut worker.ownership_sums,
                ) {
                    std::thread::sleep(PAUSE);
                }
            }
        });
    }

    fn collect_ownership(&mut self) {
        let size = self.root.board().size();
        for Worker { ownership_sums, .. } in &mut self.workers[..self.working] {
            self.ownership.collect(size, &mut ownership_sums.all);
            if let Some(parts) = &mut ownership_sums.by_move {
                self.moves_ownership.collect(size, parts);
            }
        }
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
