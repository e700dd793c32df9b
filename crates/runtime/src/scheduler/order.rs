//! Which job runs next.
//!
//! Most steps go to the highest priority, and among equals to the oldest that will end. Some go to
//! the job with the least work left, so that no number of endless searches holds up a short one,
//! and some to the job that has waited longest, so that every endless one has something to report.

use std::cmp::Reverse;
use std::collections::BTreeSet;

/// A job with more visits than this to make is taken to run until it is terminated.
const ENDLESS: u64 = 100_000;
/// While this many have been started, no further job is started just because it has waited long.
const MOST_STARTED: usize = 512;

/// Names a job in a scheduler. Ids sort in the order in which jobs are preferred.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct JobId {
    priority: Reverse<i64>,
    is_endless: bool,
    arrival: u64,
}

impl JobId {
    pub(super) fn new(priority: i64, work: u64, arrival: u64) -> Self {
        Self { priority: Reverse(priority), is_endless: work >= ENDLESS, arrival }
    }
}

/// A waiting job's place in each of the orders.
#[derive(Clone, Copy)]
pub(crate) struct Ticket {
    id: JobId,
    work_left: u64,
    since: u64,
}

/// The jobs that wait for a thread.
#[derive(Default)]
pub(crate) struct Waiting {
    in_order: BTreeSet<JobId>,
    by_work: BTreeSet<(u64, JobId)>,
    /// These two are sorted by the step at which each job began to wait.
    started: BTreeSet<(u64, JobId)>,
    endless_unstarted: BTreeSet<(u64, JobId)>,
    steps: u64,
}

impl Waiting {
    pub fn add(&mut self, id: JobId, work_left: u64, is_started: bool) -> Ticket {
        let since = self.steps;
        self.in_order.insert(id);
        self.by_work.insert((work_left, id));
        if is_started {
            self.started.insert((since, id));
        } else if id.is_endless {
            self.endless_unstarted.insert((since, id));
        }
        Ticket { id, work_left, since }
    }

    pub fn remove(&mut self, Ticket { id, work_left, since }: Ticket) {
        self.in_order.remove(&id);
        self.by_work.remove(&(work_left, id));
        self.started.remove(&(since, id));
        self.endless_unstarted.remove(&(since, id));
    }

    /// The job for the next step. It stays until it is removed.
    pub fn next(&mut self) -> Option<JobId> {
        let first = *self.in_order.first()?;
        self.steps += 1;
        let may_start = self.started.len() < MOST_STARTED;
        let other = match self.steps % 8 {
            3 | 7 => self.by_work.first().filter(|&&(work_left, _)| work_left < ENDLESS),
            _ => None,
        };
        let unstarted = self.endless_unstarted.first().filter(|_| may_start);
        let longest_waiting = self.started.first().into_iter().chain(unstarted).min();
        let other = other.or(longest_waiting.filter(|_| matches!(self.steps % 8, 0 | 3 | 7)));
        Some(other.map_or(first, |&(_, id)| id))
    }
}
