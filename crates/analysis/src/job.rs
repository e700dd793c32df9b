//! The analysis of one position, a slice at a time.

use std::sync::Arc;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tengen_board::Move;
use tengen_engine::{Effort, Engine, Error, Study, Task};
use tengen_game::Game;
use tengen_runtime::{Run, Scheduled};

use crate::answer;
use crate::output::Output;
use crate::query::Query;
use crate::replay::Replays;

/// A job at most doubles its visits in one slice, from so many.
const FIRST_VISITS: u64 = 8;
/// The scheduler compares a limit on time with one on visits at this rate.
const VISITS_PER_SECOND: f64 = 1000.0;
const KOMI_MISJUDGED: &str = "the network cannot judge this komi: its lead has the wrong sign";
const MEMORY_RAN_SHORT: &str = "memory ran short, so the search was shallower; raise --memory";

pub(crate) struct Job {
    pub query: Arc<Query>,
    pub turn: usize,
    /// Made when the job first runs, so that waiting takes next to no memory.
    search: Option<Box<Search>>,
}

struct Search {
    study: Study,
    policy: Option<Vec<(Move, f32)>>,
    /// The move of the query's rank, or why there is none.
    rank_move: Option<Result<Move, Error>>,
    run: Run,
    last_report: Instant,
    report_after: Option<Duration>,
    /// Whether its tree has ever been refused memory, or had to give some back.
    ran_short: bool,
}

impl Job {
    pub fn new(query: Arc<Query>, turn: usize) -> Self {
        Self { query, turn, search: None }
    }

    /// Searches for a moment, and reports if that is due. Returns whether there is more to do.
    pub fn advance(
        &mut self,
        engine: &Engine,
        threads: usize,
        replays: &mut Replays,
        output: &Output,
    ) -> bool {
        let query = &*self.query;
        let search = self.search.get_or_insert_with(|| {
            Box::new(Search::new(engine, query, replays.after(&self.query, self.turn)))
        });
        search.study.limit_threads(threads);
        // Visits from the cache take no time, and the scheduler makes room only between slices.
        let stop = (search.run.visits() + 1).next_power_of_two().max(FIRST_VISITS);
        search.run = search.run.stopping_every(stop);
        let goes_on = search.run.step(&mut search.study);
        search.ran_short |= search.study.is_memory_full();

        if goes_on && search.report_after.is_some_and(|wait| search.last_report.elapsed() >= wait) {
            (search.last_report, search.report_after) = (Instant::now(), query.report_interval);
            self.report(true, output);
        }
        if !goes_on && self.search.as_ref().is_some_and(|search| search.ran_short) {
            output.send(&json!({ "id": self.query.id, "warning": MEMORY_RAN_SHORT }));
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
                if analysis.komi_misjudged && !is_during_search {
                    output.send(&json!({ "id": self.query.id, "warning": KOMI_MISJUDGED }));
                }
                answer::results(&self.query, &analysis, policy.as_deref())
            }
            None => json!({ "noResults": true }),
        };
        if self.search.as_ref().is_some_and(|search| search.ran_short) {
            object["memoryFull"] = true.into();
        }
        match self.search.as_ref().and_then(|search| search.rank_move.as_ref()) {
            Some(Ok(mv)) => {
                object["rankMove"] = self.query.line.size.vertex(*mv).to_string().into()
            }
            Some(Err(error)) => {
                output.send(&json!({ "id": self.query.id, "warning": error.to_string() }))
            }
            None => {}
        }
        object["id"] = self.query.id.as_str().into();
        object["turnNumber"] = self.turn.into();
        object["isDuringSearch"] = is_during_search.into();
        output.send(&object);
    }
}

impl Scheduled for Job {
    fn work_left(&self) -> u64 {
        let left = self.search.as_ref().map_or(effort(&self.query), |it| it.run.effort_left());
        let in_time = left.time.map(|time| (time.as_secs_f64() * VISITS_PER_SECOND) as u64);
        left.visits.into_iter().chain(in_time).min().unwrap_or(u64::MAX)
    }

    fn memory_held(&self) -> usize {
        self.search.as_ref().map_or(0, |search| search.study.memory_held())
    }

    fn needs_memory(&self) -> bool {
        self.search.as_ref().is_some_and(|search| search.study.is_memory_full())
    }

    /// It keeps what it knows of each move.
    fn prune(&mut self) {
        if let Some(search) = &mut self.search {
            search.study.prune();
            search.ran_short = true;
        }
    }
}

fn effort(query: &Query) -> Effort {
    Effort { visits: Some(query.limits.most_visits()), time: Some(query.limits.time()) }
}

impl Search {
    fn new(engine: &Engine, query: &Query, game: &Game) -> Self {
        let task = query.task(game.to_move());
        // The policy is of all legal moves, so it is taken before any are ruled out.
        let is_policy_apart = query.policy && !query.restrictions.is_empty();
        let mut study = if is_policy_apart {
            // The human-style network beside the main one need not be asked twice.
            let imitates = engine.network().is_some_and(|it| it.capabilities().is_human_style);
            let options = query.limits.settings.options;
            let options = if imitates { options } else { options.without_profile() };
            engine.study(game, &Task::new(game.to_move()).with_options(options))
        } else {
            engine.study(game, &task)
        };
        study.limit_threads(1);
        let policy = query.policy.then(|| study.prior());
        if is_policy_apart {
            study.move_to(game, &task);
        }
        let (last_report, report_after) = (Instant::now(), query.first_report);
        Self {
            study,
            policy,
            rank_move: query.rank.map(|rank| engine.move_of_rank(rank, game, &task)),
            run: Run::new(effort(query)),
            last_report,
            report_after,
            ran_short: false,
        }
    }
}
