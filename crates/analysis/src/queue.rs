//! The open jobs, which threads borrow for a slice at a time, and how they share the memory.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use parking_lot::{Condvar, Mutex};

use crate::job::Job;
use crate::query::Query;
use crate::schedule::{Order, Schedule, Ticket};

/// The most positions that may be open at once.
pub(crate) const MOST_OPEN: usize = 100_000;
/// A search needs working memory besides its tree, so only this many keep theirs while they wait.
const MOST_TREES: usize = 32;

struct Entry {
    query: Arc<Query>,
    turn: usize,
    /// `None` while a thread has it.
    waiting: Option<(Job, Ticket)>,
    is_cancelled: bool,
    must_prune: bool,
}

#[derive(Default)]
struct State {
    entries: BTreeMap<Order, Entry>,
    /// The jobs of each id and turn. A client may use an id more than once.
    by_id: HashMap<String, BTreeMap<usize, BTreeSet<Order>>>,
    schedule: Schedule,
    /// The bytes of each job that has a tree, as of its last slice.
    trees: BTreeMap<Order, usize>,
    arrivals: u64,
    is_closed: bool,
}

#[derive(Default)]
pub(crate) struct Queue {
    state: Mutex<State>,
    changed: Condvar,
}

/// A job that a thread has taken, and must give back.
pub(crate) struct Loan {
    order: Order,
    pub job: Job,
    /// How many jobs were open then, this one included.
    pub open: usize,
}

impl Queue {
    /// Adds a job for each of the query's turns, unless that would make too many.
    pub fn add(&self, query: Query) -> bool {
        let state = &mut *self.state.lock();
        if state.entries.len() + query.turns.len() > MOST_OPEN {
            return false;
        }
        let query = Arc::new(query);
        let turns = state.by_id.entry(query.id.clone()).or_default();
        for &(turn, priority) in &query.turns {
            state.arrivals += 1;
            let job = Job::new(query.clone(), turn);
            let order = Order::new(priority, job.work_left(), state.arrivals);
            let ticket = state.schedule.add(order, job.work_left(), false);
            let (query, waiting) = (query.clone(), Some((job, ticket)));
            state.entries.insert(
                order,
                Entry { query, turn, waiting, is_cancelled: false, must_prune: false },
            );
            turns.entry(turn).or_default().insert(order);
        }
        self.changed.notify_all();
        true
    }

    /// Waits for a job. `None` once the queue is closed and every job is finished.
    pub fn take(&self) -> Option<Loan> {
        let mut state = self.state.lock();
        loop {
            if let Some(loan) = state.lend() {
                return Some(loan);
            } else if state.is_closed && state.entries.is_empty() {
                return None;
            }
            self.changed.wait(&mut state);
        }
    }

    /// Takes back a job that `goes_on`. One that does not, or was cancelled, is the caller's to
    /// finish.
    pub fn give_back(&self, Loan { order, job, .. }: Loan, goes_on: bool) -> Option<Job> {
        let state = &mut *self.state.lock();
        self.changed.notify_all();
        if job.needs_memory() {
            state.prune_the_largest_above(2 * job.memory_held());
        }
        let Some(entry) = state.entries.get_mut(&order).filter(|it| goes_on && !it.is_cancelled)
        else {
            state.remove(order);
            return Some(job);
        };
        state.trees.insert(order, job.memory_held());
        let ticket = state.schedule.add(order, job.work_left(), true);
        entry.waiting = Some((job, ticket));
        if std::mem::take(&mut entry.must_prune) {
            state.prune(order);
        } else if let Some(&last) = state.trees.keys().nth(MOST_TREES) {
            state.prune(last);
        }
        None
    }

    /// Cancels the jobs of an id, or of all, for these turns, or for all. Those that are running
    /// end after their slice, and the others are the caller's to finish.
    pub fn cancel(&self, id: Option<&str>, turns: Option<&BTreeSet<usize>>) -> Vec<Job> {
        let state = &mut *self.state.lock();
        let queries: Vec<_> = match id {
            Some(id) => state.by_id.get(id).into_iter().collect(),
            None => state.by_id.values().collect(),
        };
        let mut orders: Vec<Order> = Vec::new();
        for open in queries {
            match turns {
                Some(turns) if turns.len() < open.len() => {
                    orders.extend(turns.iter().filter_map(|turn| open.get(turn)).flatten());
                }
                _ => {
                    let named =
                        open.iter().filter(|(turn, _)| turns.is_none_or(|it| it.contains(turn)));
                    orders.extend(named.flat_map(|(_, orders)| orders));
                }
            }
        }
        orders.sort_unstable();
        self.changed.notify_all();
        orders.into_iter().filter_map(|order| state.cancel(order)).collect()
    }

    /// No more jobs will come.
    pub fn close(&self) {
        self.state.lock().is_closed = true;
        self.changed.notify_all();
    }
}

impl State {
    fn lend(&mut self) -> Option<Loan> {
        let order = self.schedule.next()?;
        let (job, ticket) = self.entries.get_mut(&order)?.waiting.take()?;
        self.schedule.remove(ticket);
        Some(Loan { order, job, open: self.entries.len() })
    }

    fn cancel(&mut self, order: Order) -> Option<Job> {
        let entry = self.entries.get_mut(&order)?;
        entry.is_cancelled = true;
        let (job, ticket) = entry.waiting.take()?;
        self.schedule.remove(ticket);
        self.remove(order);
        Some(job)
    }

    fn remove(&mut self, order: Order) -> Option<()> {
        self.trees.remove(&order);
        let Entry { query, turn, .. } = self.entries.remove(&order)?;
        let turns = self.by_id.get_mut(&query.id)?;
        let orders = turns.get_mut(&turn)?;
        orders.remove(&order);
        if orders.is_empty() {
            turns.remove(&turn);
        }
        turns.is_empty().then(|| _ = self.by_id.remove(&query.id))
    }

    fn prune_the_largest_above(&mut self, bytes: usize) {
        let largest = self.trees.iter().max_by_key(|&(_, held)| held);
        if let Some((&order, _)) = largest.filter(|&(_, &held)| held > bytes) {
            self.prune(order);
        }
    }

    /// A job that is running is pruned when it comes back.
    fn prune(&mut self, order: Order) {
        self.trees.remove(&order);
        match self.entries.get_mut(&order) {
            Some(Entry { waiting: Some((job, _)), .. }) => job.prune(),
            Some(entry) => entry.must_prune = true,
            None => {}
        }
    }
}
