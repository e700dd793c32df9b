//! Taking many jobs in fair turns, and sharing the memory among them.
//!
//! A thread borrows a job, steps it once and gives it back. Which job it gets is in `order`.

mod order;

use std::collections::BTreeMap;
use std::time::Duration;

use parking_lot::{Condvar, Mutex};
use web_time::Instant;

pub use self::order::JobId;
use self::order::{Ticket, Waiting};
use crate::{Job, Runtime, pause};

/// A search needs working memory besides its tree, so only this many keep theirs while they wait.
const MOST_TREES: usize = 32;
/// With several threads, jobs run side by side for this long in one step of the whole. At its end
/// some threads idle for part of a slice, so a shorter round would waste more.
const ROUND: Duration = Duration::from_millis(100);

/// What the scheduler needs to know of a job.
pub trait Scheduled {
    /// About how many visits it has yet to make.
    fn work_left(&self) -> u64;

    /// The bytes that its tree has of the runtime's memory.
    fn memory_held(&self) -> usize {
        0
    }

    /// Whether its tree has just been refused more.
    fn needs_memory(&self) -> bool {
        false
    }

    /// Gives its memory back to the others.
    fn prune(&mut self) {}
}

/// The open jobs, which any number of threads may borrow.
pub struct Scheduler<J> {
    state: Mutex<State<J>>,
    changed: Condvar,
}

/// A job that a thread has taken, and must give back.
pub struct Loan<J> {
    /// Which job it is.
    pub id: JobId,
    /// The job.
    pub job: J,
    /// How many jobs were open then, this one included.
    pub open: usize,
}

struct Entry<J> {
    /// `None` while a thread has it.
    waiting: Option<(J, Ticket)>,
    is_cancelled: bool,
    must_prune: bool,
}

struct State<J> {
    entries: BTreeMap<JobId, Entry<J>>,
    waiting: Waiting,
    /// The bytes of each job that has a tree, as of its last step.
    trees: BTreeMap<JobId, usize>,
    arrivals: u64,
    is_closed: bool,
}

impl<J> Default for Scheduler<J> {
    fn default() -> Self {
        let (entries, trees, waiting) = Default::default();
        let state = State { entries, waiting, trees, arrivals: 0, is_closed: false };
        Self { state: Mutex::new(state), changed: Condvar::new() }
    }
}

impl<J: Scheduled> Scheduler<J> {
    /// Adds jobs all at once, each with its priority. The highest gets most of the steps.
    pub fn add(&self, jobs: impl IntoIterator<Item = (J, i64)>) -> Vec<JobId> {
        let state = &mut *self.state.lock();
        self.changed.notify_all();
        jobs.into_iter().map(|(job, priority)| state.add(job, priority)).collect()
    }

    /// How many jobs are open.
    pub fn open(&self) -> usize {
        self.state.lock().entries.len()
    }

    /// The job whose turn it is, unless none is waiting.
    pub fn lend(&self) -> Option<Loan<J>> {
        self.state.lock().lend()
    }

    /// Waits for a job. `None` once the scheduler is closed and every job is finished.
    pub fn await_loan(&self) -> Option<Loan<J>> {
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
    pub fn give_back(&self, Loan { id, job, .. }: Loan<J>, goes_on: bool) -> Option<J> {
        let state = &mut *self.state.lock();
        self.changed.notify_all();
        if job.needs_memory() {
            state.prune_the_largest_above(2 * job.memory_held());
        }
        let Some(entry) = state.entries.get_mut(&id).filter(|it| goes_on && !it.is_cancelled)
        else {
            state.remove(id);
            return Some(job);
        };
        state.trees.insert(id, job.memory_held());
        let ticket = state.waiting.add(id, job.work_left(), true);
        entry.waiting = Some((job, ticket));
        if std::mem::take(&mut entry.must_prune) {
            state.prune(id);
        } else if let Some(&last) = state.trees.keys().nth(MOST_TREES) {
            state.prune(last);
        }
        None
    }

    /// Cancels jobs all at once. Those that are running end when they are given back, and the
    /// others are the caller's to finish.
    pub fn cancel(&self, ids: &[JobId]) -> Vec<(JobId, J)> {
        let state = &mut *self.state.lock();
        self.changed.notify_all();
        ids.iter().filter_map(|&id| Some((id, state.cancel(id)?))).collect()
    }

    /// No more jobs will come.
    pub fn close(&self) {
        self.state.lock().is_closed = true;
        self.changed.notify_all();
    }
}

impl<J: Scheduled> State<J> {
    fn add(&mut self, job: J, priority: i64) -> JobId {
        self.arrivals += 1;
        let id = JobId::new(priority, job.work_left(), self.arrivals);
        let ticket = self.waiting.add(id, job.work_left(), false);
        let entry = Entry { waiting: Some((job, ticket)), is_cancelled: false, must_prune: false };
        self.entries.insert(id, entry);
        id
    }

    fn lend(&mut self) -> Option<Loan<J>> {
        let id = self.waiting.next()?;
        let (job, ticket) = self.entries.get_mut(&id)?.waiting.take()?;
        self.waiting.remove(ticket);
        Some(Loan { id, job, open: self.entries.len() })
    }

    fn cancel(&mut self, id: JobId) -> Option<J> {
        let entry = self.entries.get_mut(&id)?;
        entry.is_cancelled = true;
        let (job, ticket) = entry.waiting.take()?;
        self.waiting.remove(ticket);
        self.remove(id);
        Some(job)
    }

    fn remove(&mut self, id: JobId) {
        self.trees.remove(&id);
        self.entries.remove(&id);
    }

    fn prune_the_largest_above(&mut self, bytes: usize) {
        let largest = self.trees.iter().max_by_key(|&(_, held)| held);
        if let Some((&id, _)) = largest.filter(|&(_, &held)| held > bytes) {
            self.prune(id);
        }
    }

    /// A job that is running is pruned when it comes back.
    fn prune(&mut self, id: JobId) {
        self.trees.remove(&id);
        match self.entries.get_mut(&id) {
            Some(Entry { waiting: Some((job, _)), .. }) => job.prune(),
            Some(entry) => entry.must_prune = true,
            None => {}
        }
    }
}

/// A job does not say how much it has left to do, so all count as equally long.
impl<T> Scheduled for Job<'_, T> {
    fn work_left(&self) -> u64 {
        1
    }
}

/// Steps `jobs` side by side on the runtime's threads, with a pause after every round. The results
/// keep their order.
pub async fn side_by_side<T: Send>(runtime: &Runtime, jobs: Vec<Job<'_, T>>) -> Vec<T> {
    let (scheduler, results) = (Scheduler::default(), Mutex::new(BTreeMap::new()));
    let mut threads = vec![(); runtime.threads().min(jobs.len())];
    let round = if threads.len() > 1 { ROUND } else { Duration::ZERO };
    scheduler.add(jobs.into_iter().map(|job| (job, 0)));
    while scheduler.open() > 0 {
        let began = Instant::now();
        runtime.pool().for_each(&mut threads, |()| {
            while let Some(mut loan) = scheduler.lend() {
                let (id, result) = (loan.id, loan.job.step());
                scheduler.give_back(loan, result.is_none());
                results.lock().extend(result.map(|result| (id, result)));
                if began.elapsed() >= round {
                    break;
                }
            }
        });
        pause().await;
    }
    results.into_inner().into_values().collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::complete;

    impl Scheduled for u64 {
        fn work_left(&self) -> u64 {
            *self
        }
    }

    #[test]
    fn endless_jobs_of_a_higher_priority_hold_up_neither_a_short_one_nor_each_other() {
        let scheduler = Scheduler::default();
        let endless = scheduler.add([(u64::MAX, 9); 3]);
        let short = scheduler.add([(5, 0)])[0];
        let mut steps = BTreeMap::<JobId, u64>::new();
        for _ in 0..48 {
            let mut loan = scheduler.lend().unwrap();
            *steps.entry(loan.id).or_default() += 1;
            loan.job -= 1;
            let goes_on = loan.job > 0;
            scheduler.give_back(loan, goes_on);
        }
        assert_eq!((steps[&short], scheduler.open(), steps.len()), (5, 3, 4));
        assert_eq!((scheduler.cancel(&endless).len(), scheduler.open()), (3, 0));
    }

    #[test]
    fn jobs_side_by_side_keep_their_order_on_any_number_of_threads() {
        for threads in [1, 3] {
            let job = |pauses: usize| {
                Job::new(move |_| async move {
                    for _ in 0..pauses {
                        pause().await;
                    }
                    pauses
                })
            };
            let runtime = Runtime::new(threads, 1).unwrap();
            assert_eq!(
                complete(side_by_side(&runtime, [9, 0, 4, 2].map(job).into())),
                [9, 0, 4, 2]
            );
        }
    }
}
