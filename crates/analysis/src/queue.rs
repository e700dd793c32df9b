//! The open jobs, by the ids and turns with which a client terminates them.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use parking_lot::Mutex;
use tengen_runtime::{JobId, Loan, Scheduler};

use crate::job::Job;
use crate::query::Query;

/// The most positions that may be open at once.
pub(crate) const MOST_OPEN: usize = 100_000;

/// The jobs of each id and turn. A client may use an id more than once.
type Index = HashMap<String, BTreeMap<usize, BTreeSet<JobId>>>;

#[derive(Default)]
pub(crate) struct Queue {
    scheduler: Scheduler<Job>,
    index: Mutex<Index>,
}

impl Queue {
    /// Adds a job for each of the query's turns, unless that would make too many.
    pub fn add(&self, query: Query) -> bool {
        let mut index = self.index.lock();
        if self.scheduler.open() + query.turns.len() > MOST_OPEN {
            return false;
        }
        let query = Arc::new(query);
        let jobs =
            query.turns.iter().map(|&(turn, priority)| (Job::new(query.clone(), turn), priority));
        for (id, &(turn, _)) in self.scheduler.add(jobs).into_iter().zip(&query.turns) {
            index.entry(query.id.clone()).or_default().entry(turn).or_default().insert(id);
        }
        true
    }

    /// Waits for a job. `None` once the queue is closed and every job is finished.
    pub fn take(&self) -> Option<Loan<Job>> {
        self.scheduler.await_loan()
    }

    /// Takes back a job that `goes_on`. One that does not, or was cancelled, is the caller's to
    /// finish.
    pub fn give_back(&self, loan: Loan<Job>, goes_on: bool) -> Option<Job> {
        let id = loan.id;
        let job = self.scheduler.give_back(loan, goes_on)?;
        remove(&mut self.index.lock(), id, &job);
        Some(job)
    }

    /// Cancels the jobs of an id, or of all, for these turns, or for all. Those that are running
    /// end after their slice, and the others are the caller's to finish.
    pub fn cancel(&self, id: Option<&str>, turns: Option<&BTreeSet<usize>>) -> Vec<Job> {
        let index = &mut *self.index.lock();
        let queries: Vec<_> = match id {
            Some(id) => index.get(id).into_iter().collect(),
            None => index.values().collect(),
        };
        let mut ids: Vec<JobId> = Vec::new();
        for open in queries {
            match turns {
                Some(turns) if turns.len() < open.len() => {
                    ids.extend(turns.iter().filter_map(|turn| open.get(turn)).flatten());
                }
                _ => {
                    let named =
                        open.iter().filter(|(turn, _)| turns.is_none_or(|it| it.contains(turn)));
                    ids.extend(named.flat_map(|(_, ids)| ids));
                }
            }
        }
        ids.sort_unstable();
        let mut jobs = Vec::new();
        for (id, job) in self.scheduler.cancel(&ids) {
            remove(index, id, &job);
            jobs.push(job);
        }
        jobs
    }

    /// No more jobs will come.
    pub fn close(&self) {
        self.scheduler.close();
    }
}

fn remove(index: &mut Index, id: JobId, job: &Job) {
    let Some(turns) = index.get_mut(&job.query.id) else { return };
    if let Some(ids) = turns.get_mut(&job.turn) {
        ids.remove(&id);
        if ids.is_empty() {
            turns.remove(&job.turn);
        }
    }
    if turns.is_empty() {
        index.remove(&job.query.id);
    }
}
