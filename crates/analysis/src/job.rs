//! The analysis of one position, a slice at a time.

use std::sync::Arc;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tengen_board::Move;
use tengen_engine::{Engine, Error, Network, Study, Task};
use tengen_game::Game;

use crate::answer;
use crate::output::Output;
use crate::query::Query;
use crate::replay::Replays;

/// How long a job keeps its thread before priorities and cancellations are looked at again.
const SLICE: Duration = Duration::from_millis(20);
/// Nor does it more than double its visits in that time, from so many.
const FIRST_VISITS: u64 = 8;
/// For comparing a limit on time with one on visits.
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
    visits: u64,
    /// The time spent searching, without that spent waiting for other jobs.
    searched: Duration,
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
        let (query, limits) = (&*self.query, &self.query.limits);
        let most_visits = limits.most_visits();
        let search = self.search.get_or_insert_with(|| {
            Box::new(Search::new(engine, query, replays.after(&self.query, self.turn)))
        });
        let began = Instant::now();
        search.study.limit_threads(threads);
        let time = limits.time().saturating_sub(search.searched).min(SLICE);
        // Visits from the cache take no time, and the queue makes room only between slices.
        let goal = (search.visits + 1).next_power_of_two().max(FIRST_VISITS).min(most_visits);
        let made = search.study.advance(goal - search.visits, time);
        search.visits += made.unwrap_or(0);
        search.searched += began.elapsed();
        search.ran_short |= search.study.is_memory_full();

        let goes_on =
            made.is_some() && search.visits < most_visits && search.searched < limits.time();
        if goes_on && search.report_after.is_some_and(|wait| search.last_report.elapsed() >= wait) {
            (search.last_report, search.report_after) = (Instant::now(), query.report_interval);
            self.report(true, output);
        }
        if !goes_on && self.search.as_ref().is_some_and(|search| search.ran_short) {
            output.send(&json!({ "id": self.query.id, "warning": MEMORY_RAN_SHORT }));
        }
        goes_on
    }

    /// About how many visits it has yet to make.
    pub fn work_left(&self) -> u64 {
        let (visits, searched) =
            self.search.as_ref().map_or((0, Duration::ZERO), |it| (it.visits, it.searched));
        let seconds = self.query.limits.time().saturating_sub(searched).as_secs_f64();
        (self.query.limits.most_visits() - visits).min((seconds * VISITS_PER_SECOND) as u64)
    }

    pub fn memory_held(&self) -> usize {
        self.search.as_ref().map_or(0, |search| search.study.memory_held())
    }

    pub fn needs_memory(&self) -> bool {
        self.search.as_ref().is_some_and(|search| search.study.is_memory_full())
    }

    /// Gives back its memory, but keeps what it knows of each move.
    pub fn prune(&mut self) {
        if let Some(search) = &mut self.search {
            search.study.prune();
            search.ran_short = true;
        }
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

impl Search {
    fn new(engine: &Engine, query: &Query, game: &Game) -> Self {
        let task = query.task(game.to_move());
        // The policy is of all legal moves, so it is taken before any are ruled out.
        let is_policy_apart = query.policy && !query.restrictions.is_empty();
        let mut study = if is_policy_apart {
            // The human-style network beside the main one need not be asked twice.
            let imitates = engine.settings().network.as_ref().is_some_and(Network::is_human_style);
            let slant = query.limits.settings.slant;
            let slant = if imitates { slant } else { slant.without_profile() };
            engine.study(game, &Task::new(game.to_move()).slanted(slant))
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
            visits: 0,
            searched: Duration::ZERO,
            last_report,
            report_after,
            ran_short: false,
        }
    }
}
