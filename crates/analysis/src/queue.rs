//! Which job runs next.
//!
//! Most slices go to the highest priority, and among equals to the oldest. Every fourth goes to
//! whichever of the first few jobs has waited longest, so that an endless search, such as KaTrain's
//! pondering, does not hold up those behind it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use parking_lot::{Condvar, Mutex};

use crate::job::Job;
use crate::query::Query;

/// The most positions that may be open at once.
pub(crate) const MOST_OPEN: usize = 100_000;
/// How many jobs, from the front, take turns at the shared slices.
const FRONT: usize = 4;
const SHARED_SLICE_EVERY: u64 = 4;
/// A search holds memory from its first slice on. No job starts while this many are paused.
const MOST_PAUSED: usize = 32;

/// The order of jobs: by priority, and then by arrival.
type Rank = (Reverse<i64>, u64);

struct Entry {
    query: Arc<Query>,
    turn: usize,
    /// `None` while a thread has it.
    job: Option<Job>,
    last_slice: u64,
    is_cancelled: bool,
}

#[derive(Default)]
struct State {
    entries: BTreeMap<Rank, Entry>,
    paused: BTreeSet<Rank>,
    arrivals: u64,
    slices: u64,
    is_closed: bool,
}

#[derive(Default)]
pub(crate) struct Queue {
    state: Mutex<State>,
    changed: Condvar,
}

/// A job that a thread has taken, and must give back.
pub(crate) struct Loan {
    rank: Rank,
    pub job: Job,
    /// How many jobs were open then, this one included.
    pub open: usize,
}

impl Queue {
    /// Adds a job for each of the query's turns, unless that would make too many.
    pub fn add(&self, query: Query) -> bool {
        let mut state = self.state.lock();
        if state.entries.len() + query.turns.len() > MOST_OPEN {
            return false;
        }
        let query = Arc::new(query);
        for &(turn, priority) in &query.turns {
            state.arrivals += 1;
            let (rank, job) = ((Reverse(priority), state.arrivals), Job::new(query.clone(), turn));
            let query = query.clone();
            let entry = Entry { query, turn, job: Some(job), last_slice: 0, is_cancelled: false };
            state.entries.insert(rank, entry);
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
    pub fn give_back(&self, loan: Loan, goes_on: bool) -> Option<Job> {
        let state = &mut *self.state.lock();
        self.changed.notify_all();
        match state.entries.get_mut(&loan.rank) {
            Some(entry) if goes_on && !entry.is_cancelled => {
                entry.job = Some(loan.job);
                state.paused.insert(loan.rank);
                None
            }
            _ => {
                state.entries.remove(&loan.rank);
                Some(loan.job)
            }
        }
    }

    /// Cancels the jobs whose id and turn `matches`. Those that are running end after their slice,
    /// and the others are the caller's to finish.
    pub fn cancel(&self, matches: impl Fn(&str, usize) -> bool) -> Vec<Job> {
        let State { entries, paused, .. } = &mut *self.state.lock();
        let mut idle = Vec::new();
        entries.retain(|rank, entry| {
            entry.is_cancelled |= matches(&entry.query.id, entry.turn);
            let Some(job) = entry.job.take_if(|_| entry.is_cancelled) else { return true };
            paused.remove(rank);
            idle.push(job);
            false
        });
        self.changed.notify_all();
        idle
    }

    /// No more jobs will come.
    pub fn close(&self) {
        self.state.lock().is_closed = true;
        self.changed.notify_all();
    }
}

impl State {
    fn lend(&mut self) -> Option<Loan> {
        let choice = if (self.slices + 1).is_multiple_of(SHARED_SLICE_EVERY) { FRONT } else { 1 };
        let front: Vec<Rank> = if self.paused.len() < MOST_PAUSED {
            let idle = self.entries.iter().filter(|(_, entry)| entry.job.is_some());
            idle.map(|(&rank, _)| rank).take(choice).collect()
        } else {
            self.paused.iter().copied().take(choice).collect()
        };
        let rank = front.into_iter().min_by_key(|rank| self.entries[rank].last_slice)?;

        let open = self.entries.len();
        let entry = self.entries.get_mut(&rank)?;
        self.slices += 1;
        entry.last_slice = self.slices;
        self.paused.remove(&rank);
        Some(Loan { rank, job: entry.job.take()?, open })
    }
}
