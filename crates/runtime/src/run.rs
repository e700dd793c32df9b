//! The one loop over the slices of a search.

use std::ops::ControlFlow;
use std::time::Duration;

use web_time::Instant;

use crate::{Analysis, Effort, Study, pause};

/// The workers run for this long before the limits and the watcher are consulted.
const SLICE: Duration = Duration::from_millis(8);

/// A study's progress towards the limits of one search.
#[derive(Clone, Copy, Debug)]
pub struct Run {
    effort: Effort,
    began: Instant,
    deadline: Option<Instant>,
    visits_between_stops: u64,
    visits: u64,
    /// The time in its own slices, without that of other jobs in between.
    searched: Duration,
}

/// A search between two of its slices, which last a few milliseconds.
pub struct Progress<'a> {
    study: &'a Study,
    run: &'a Run,
}

impl Run {
    /// A search that ends after so many new visits, or so much time of its own.
    pub fn new(effort: Effort) -> Self {
        Self {
            effort,
            began: Instant::now(),
            deadline: None,
            visits_between_stops: u64::MAX,
            visits: 0,
            searched: Duration::ZERO,
        }
    }

    /// Puts it on a clock that has run since `began`, and that ends it after `time`.
    #[must_use]
    pub fn on_the_clock(self, began: Instant, time: Option<Duration>) -> Self {
        Self { began, deadline: time.and_then(|time| began.checked_add(time)), ..self }
    }

    /// Also ends a slice at each multiple of `visits`, however fast the machine is.
    #[must_use]
    pub fn stopping_every(self, visits: u64) -> Self {
        Self { visits_between_stops: visits, ..self }
    }

    /// The visits that it has made.
    pub fn visits(&self) -> u64 {
        self.visits
    }

    /// The visits and the time that it may still use.
    pub fn effort_left(&self) -> Effort {
        let of_its_own = self.effort.time.map(|time| time.saturating_sub(self.searched));
        let on_the_clock = self.deadline.map(|end| end.saturating_duration_since(Instant::now()));
        Effort {
            visits: self.effort.visits.map(|visits| visits.saturating_sub(self.visits)),
            time: of_its_own.into_iter().chain(on_the_clock).min(),
        }
    }

    /// Searches for one slice, and returns whether there is more to do. The first one leaves the
    /// study with candidates, even if there is no time at all.
    pub fn step(&mut self, study: &mut Study) -> bool {
        let (began, left) = (Instant::now(), self.effort_left());
        let to_next_stop = self.visits_between_stops - self.visits % self.visits_between_stops;
        let visits = left.visits.map_or(to_next_stop, |left| left.min(to_next_stop));
        let Some(made) = study.advance(visits, left.time.map_or(SLICE, |left| left.min(SLICE)))
        else {
            return false;
        };
        self.visits += made;
        self.searched += began.elapsed();
        let left = self.effort_left();
        left.visits != Some(0) && left.time != Some(Duration::ZERO)
    }

    /// Searches to the end, with a pause after each slice, unless `watch` breaks before.
    pub async fn finish(
        mut self,
        study: &mut Study,
        mut watch: impl FnMut(&Progress) -> ControlFlow<()>,
    ) {
        loop {
            let goes_on = self.step(study) && watch(&Progress { study, run: &self }).is_continue();
            // A job of many short searches must pause too, so the last slice is no exception.
            pause().await;
            if !goes_on {
                return;
            }
        }
    }
}

impl Progress<'_> {
    /// The time since the search began.
    pub fn elapsed(&self) -> Duration {
        self.run.began.elapsed()
    }

    /// The new visits since the search began.
    pub fn visits(&self) -> u64 {
        self.run.visits
    }

    /// What it has found so far. This walks the tree, so ask only when you will use it.
    pub fn analysis(&self) -> Analysis {
        self.study.analysis()
    }

    /// The study that is searching.
    pub fn study(&self) -> &Study {
        self.study
    }
}
