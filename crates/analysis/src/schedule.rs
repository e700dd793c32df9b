//! Which job runs next.
//!
//! Most slices go to the highest priority, and among equals to the oldest that will end. Some go to
//! the job with the least work left, so that no number of endless searches holds up a short one,
//! and some to the job that has waited longest, so that every endless one has something to report.

use std::cmp::Reverse;
use std::collections::BTreeSet;

/// A job with more visits than this to make is taken to run until it is terminated.
const ENDLESS: u64 = 100_000;
/// Waiting long starts no further job while this many have been started.
const MOST_STARTED: usize = 512;

/// The order of jobs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Order {
    priority: Reverse<i64>,
    is_endless: bool,
    arrival: u64,
}

impl Order {
    pub fn new(priority: i64, work: u64, arrival: u64) -> Self {
        Self { priority: Reverse(priority), is_endless: work >= ENDLESS, arrival }
    }
}

/// A waiting job's place in the schedule.
#[derive(Clone, Copy)]
pub(crate) struct Ticket {
    order: Order,
    work_left: u64,
    since: u64,
}

/// The jobs that wait for a thread.
#[derive(Default)]
pub(crate) struct Schedule {
    in_order: BTreeSet<Order>,
    by_work: BTreeSet<(u64, Order)>,
    /// These two are by the slice at which they began to wait.
    started: BTreeSet<(u64, Order)>,
    endless_unstarted: BTreeSet<(u64, Order)>,
    slices: u64,
}

impl Schedule {
    pub fn add(&mut self, order: Order, work_left: u64, is_started: bool) -> Ticket {
        let since = self.slices;
        self.in_order.insert(order);
        self.by_work.insert((work_left, order));
        if is_started {
            self.started.insert((since, order));
        } else if order.is_endless {
            self.endless_unstarted.insert((since, order));
        }
        Ticket { order, work_left, since }
    }

    pub fn remove(&mut self, Ticket { order, work_left, since }: Ticket) {
        self.in_order.remove(&order);
        self.by_work.remove(&(work_left, order));
        self.started.remove(&(since, order));
        self.endless_unstarted.remove(&(since, order));
    }

    /// The job for the next slice. It stays until it is removed.
    pub fn next(&mut self) -> Option<Order> {
        let first = *self.in_order.first()?;
        self.slices += 1;
        let may_start = self.started.len() < MOST_STARTED;
        let other = match self.slices % 8 {
            3 | 7 => self.by_work.first().filter(|&&(work_left, _)| work_left < ENDLESS),
            _ => None,
        };
        let unstarted = self.endless_unstarted.first().filter(|_| may_start);
        let longest_waiting = self.started.first().into_iter().chain(unstarted).min();
        let other = other.or(longest_waiting.filter(|_| matches!(self.slices % 8, 0 | 3 | 7)));
        Some(other.map_or(first, |&(_, order)| order))
    }
}
