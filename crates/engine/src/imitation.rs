//! Playing as the human-style network expects people to.

use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use tengen_board::{Move, Point};
use tengen_runtime::{Analysis, Task};

/// With probability `share`, a point drawn from the human-style policy. That network has seen too
/// many unfinished games, so passing is left to the search.
pub(crate) fn imitate(analysis: &Analysis, task: &Task, share: f32, seed: u64) -> Option<Point> {
    let (human, mut random) = (analysis.human.as_ref()?, SmallRng::seed_from_u64(seed));
    if analysis.best()?.mv == Move::Pass || random.random::<f32>() >= share {
        return None;
    }
    let allowed = human.policy.iter().filter(|(mv, _)| task.permits(*mv));
    let points: Vec<_> = allowed.filter_map(|&(mv, prior)| mv.point().zip(prior)).collect();
    points.choose_weighted(&mut random, |&(_, prior)| prior).ok().map(|&(point, _)| point)
}
