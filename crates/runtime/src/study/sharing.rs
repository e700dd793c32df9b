//! How many threads share one evaluation.
//!
//! Workers that each evaluate a leaf of their own use the cores best, but choose those leaves blind
//! to each other. With few visits that costs more than sharing does.

use tengen_board::Size;

use crate::{Effort, Network};

/// A search can afford one worker for so many of its visits. With 8 of them, four leaves at once
/// lost 66 Elo to two, and two 16 to one; sharing an evaluation between two threads costs some 55.
const VISITS_PER_WORKER: f64 = 3.0;
/// A usual core is so many times as fast as the nominal one.
const USUAL_SPEED: f64 = 3.0;
/// The layers of a smaller network are over before another thread could join in.
const LEAST_WORK: u64 = 500_000_000;
/// A layer of 19x19 has no more strips than this.
const MOST_THREADS: usize = 8;

/// The threads that share an evaluation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ThreadsPerEvaluation {
    /// The threads for the root, whose evaluation all workers wait for.
    pub root: usize,
    /// The threads for each other position.
    pub leaves: usize,
}

impl ThreadsPerEvaluation {
    pub const ONE: Self = Self { root: 1, leaves: 1 };

    pub fn of(network: &Network, size: Size, effort: Effort, threads: usize) -> Self {
        let speed = network.weights().kernel().nominal_speed();
        Self::new(effort, threads, network.multiply_adds(size), speed)
    }

    /// The sharing that suits evaluations of `work` multiply-adds, on `threads` of a nominal `speed`.
    fn new(effort: Effort, threads: usize, work: u64, speed: f64) -> Self {
        if work < LEAST_WORK {
            return Self::ONE;
        }
        let workers = (nominal_visits(effort, threads, work, speed) / VISITS_PER_WORKER).max(1.0);
        let mut sizes = (1..=MOST_THREADS).filter(|&size| threads.is_multiple_of(size));
        let largest = sizes.clone().next_back();
        let leaves = sizes.find(|size| (threads / size) as f64 <= workers).or(largest).unwrap_or(1);
        Self { root: threads.min(MOST_THREADS), leaves }
    }
}

/// About how many visits a search with this effort will get. It does not vary from run to run.
pub(super) fn planned_visits(network: &Network, size: Size, effort: Effort, threads: usize) -> u64 {
    let speed = network.weights().kernel().nominal_speed();
    nominal_visits(effort, threads, network.multiply_adds(size), speed) as u64
}

fn nominal_visits(effort: Effort, threads: usize, work: u64, speed: f64) -> f64 {
    let rate = USUAL_SPEED * speed * threads as f64 / work as f64;
    let in_time = effort.time.map_or(f64::MAX, |time| time.as_secs_f64() * rate);
    effort.visits.map_or(in_time, |visits| in_time.min(visits as f64))
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn threads_share_an_evaluation_only_for_few_visits_of_a_large_network() {
        let sharing = |threads, visits, work| {
            ThreadsPerEvaluation::new(Effort { time: None, visits }, threads, work, 1e9)
        };
        let (small, large) = (LEAST_WORK / 2, LEAST_WORK * 10);
        assert_eq!(
            [2, 6, 12, 24].map(|visits| sharing(8, Some(visits), large).leaves),
            [8, 4, 2, 1]
        );
        assert_eq!(
            [1, 6, 11, 64].map(|threads| sharing(threads, Some(2), large).leaves),
            [1, 6, 1, 8]
        );
        assert_eq!(sharing(8, Some(2), small), ThreadsPerEvaluation::ONE);
        assert_eq!(sharing(4, None, large), ThreadsPerEvaluation { root: 4, leaves: 1 });
        let second = Effort { time: Some(Duration::from_secs(1)), visits: Some(500) };
        assert_eq!(ThreadsPerEvaluation::new(second, 2, large, 1e9).leaves, 2);
    }
}
