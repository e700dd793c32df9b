//! The analysis of one position, a slice at a time.

use std::sync::Arc;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tengen_board::Move;
use tengen_engine::{Engine, Study, Task};

use crate::answer;
use crate::output::Output;
use crate::query::Query;

/// How long a job keeps its thread before priorities and cancellations are looked at again.
const SLICE: Duration = Duration::from_millis(20);

pub(crate) struct Job {
    pub query: Arc<Query>,
    pub turn: usize,
    /// Made when the job first runs, so that waiting takes next to no memory.
    search: Option<Box<Search>>,
}

struct Search {
    study: Study,
    policy: Option<Vec<(Move, f32)>>,
    visits: u64,
    /// The time spent searching, without that spent waiting for other jobs.
    searched: Duration,
    last_report: Instant,
    report_after: Option<Duration>,
}

impl Job {
    pub fn new(query: Arc<Query>, turn: usize) -> Self {
        Self { query, turn, search: None }
    }

    /// Searches for a moment, and reports if that is due. Returns whether there is more to do.
    pub fn advance(&mut self, engine: &Engine, threads: usize, output: &Output) -> bool {
        let (query, limits) = (&*self.query, self.query.limits);
        let search =
            self.search.get_or_insert_with(|| Box::new(Search::new(engine, query, self.turn)));
        let began = Instant::now();
        search.study.limit_threads(threads);
        let time = limits.time.saturating_sub(search.searched).min(SLICE);
        let made = search.study.advance(limits.visits - search.visits, time);
        search.visits += made.unwrap_or(0);
        search.searched += began.elapsed();

        let goes_on =
            made.is_some() && search.visits < limits.visits && search.searched < limits.time;
        if goes_on && search.report_after.is_some_and(|wait| search.last_report.elapsed() >= wait) {
            (search.last_report, search.report_after) = (Instant::now(), query.report_interval);
            self.report(true, output);
        }
        goes_on
    }

    /// Gives the one final answer, with whatever has been found.
    pub fn finish(self, output: &Output) {
        self.report(false, output);
    }

    fn report(&self, is_during_search: bool, output: &Output) {
        let found = self.search.as_ref().map(|search| (search.study.analysis(), &search.policy));
        let mut object: Value = match found {
            Some((analysis, policy)) => {
                if let Some(failure) = &analysis.failure {
                    output.send(&json!({ "id": self.query.id, "warning": failure }));
                }
                answer::results(&self.query, &analysis, policy.as_deref())
            }
            None => json!({ "noResults": true }),
        };
        object["id"] = self.query.id.as_str().into();
        object["turnNumber"] = self.turn.into();
        object["isDuringSearch"] = is_during_search.into();
        output.send(&object);
    }
}

impl Search {
    fn new(engine: &Engine, query: &Query, turn: usize) -> Self {
        let game = query.line.after(turn);
        // The policy is of all legal moves, so it is taken before any are ruled out.
        let mut study = engine.study(&game, &Task::new(game.to_move()));
        study.limit_threads(1);
        let policy = query.policy.then(|| study.prior());
        study.move_to(&game, &query.task(game.to_move()));
        let (last_report, report_after) = (Instant::now(), query.first_report);
        Self { study, policy, visits: 0, searched: Duration::ZERO, last_report, report_after }
    }
}
