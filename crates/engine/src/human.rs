//! The human-style network beside the main one: its opinion, and playing as it expects people to.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use tengen_board::{Move, Point};

use crate::{Analysis, Error, Network, Precision, Task};

/// It is loaded on first use, since most runs never set a profile.
#[derive(Clone, Debug)]
pub struct HumanNetwork {
    path: PathBuf,
    precision: Precision,
    loaded: Arc<OnceLock<Result<Network, Error>>>,
}

impl PartialEq for HumanNetwork {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.loaded, &other.loaded)
    }
}

impl HumanNetwork {
    /// Nothing is read yet.
    pub fn new(path: PathBuf, precision: Precision) -> Self {
        Self { path, precision, loaded: Arc::default() }
    }

    /// # Errors
    /// If the file cannot be loaded.
    pub fn get(&self) -> Result<&Network, Error> {
        let load = || Network::load_with(&self.path, self.precision);
        self.loaded.get_or_init(load).as_ref().map_err(Clone::clone)
    }
}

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
