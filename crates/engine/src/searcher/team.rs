//! How many threads share one evaluation.
//!
//! Workers that each evaluate a leaf of their own use the cores best, but choose those leaves blind
//! to each other. With few visits that costs more than sharing does.

use std::time::Duration;

/// A search can afford one worker for so many of its visits. With 8 of them, four leaves at once
/// lost 66 Elo to two, and two 16 to one; sharing an evaluation between two threads costs some 55.
const VISITS_PER_WORKER: f64 = 3.0;
/// A usual core is so many times as fast as the nominal one.
const USUAL_SPEED: f64 = 3.0;
/// The layers of a smaller network are over before another thread could join in.
const LEAST_WORK: usize = 500_000_000;
/// A layer of 19x19 has no more strips than this.
const LARGEST_TEAM: usize = 8;

/// What a move's search may use.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Effort {
    pub time: Option<Duration>,
    pub visits: Option<u64>,
}

/// The threads that share an evaluation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Teams {
    /// That of the root, for which all workers wait.
    pub root: usize,
    pub leaves: usize,
}

impl Teams {
    pub const NONE: Self = Self { root: 1, leaves: 1 };

    /// For evaluations of `work` multiply-adds, on `threads` of a nominal `speed`.
    pub fn new(effort: Effort, threads: usize, work: usize, speed: f64) -> Self {
        if work < LEAST_WORK {
            return Self::NONE;
        }
        let rate = USUAL_SPEED * speed * threads as f64 / work as f64;
        let in_time = effort.time.map_or(f64::MAX, |time| time.as_secs_f64() * rate);
        let visits = effort.visits.map_or(in_time, |visits| in_time.min(visits as f64));
        let workers = (visits / VISITS_PER_WORKER).max(1.0);
        let mut sizes = (1..=LARGEST_TEAM).filter(|&size| threads.is_multiple_of(size));
        let largest = sizes.clone().next_back();
        let leaves = sizes.find(|size| (threads / size) as f64 <= workers).or(largest).unwrap_or(1);
        Self { root: threads.min(LARGEST_TEAM), leaves }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn threads_team_up_only_for_few_visits_of_a_large_network() {
        let teams =
            |threads, visits, work| Teams::new(Effort { time: None, visits }, threads, work, 1e9);
        let (small, large) = (LEAST_WORK / 2, LEAST_WORK * 10);
        assert_eq!([2, 6, 12, 24].map(|visits| teams(8, Some(visits), large).leaves), [8, 4, 2, 1]);
        assert_eq!(
            [1, 6, 11, 64].map(|threads| teams(threads, Some(2), large).leaves),
            [1, 6, 1, 8]
        );
        assert_eq!(teams(8, Some(2), small), Teams::NONE);
        assert_eq!(teams(4, None, large), Teams { root: 4, leaves: 1 });
        let second = Effort { time: Some(Duration::from_secs(1)), visits: Some(500) };
        assert_eq!(Teams::new(second, 2, large, 1e9).leaves, 2);
    }
}
