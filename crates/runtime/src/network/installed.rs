//! A network that is installed, and is loaded only if it is chosen.

use std::sync::{Arc, OnceLock, Weak};
use std::thread;

use parking_lot::Mutex;
use tengen_board::Size;

use super::{DEFAULT_MOVE_TIME, Demand, LONGEST_KATAGO_SIDE, Loaded, Network, Origin};
use crate::{Effort, Error, Precision, Source};

/// What twice the visits are worth. With this, the published ratings predict the matches between
/// networks in `docs/results.md`.
const ELO_PER_DOUBLING: f64 = 200.0;

/// One of KataGo's networks that is stronger than the built-in one, and is loaded if it is chosen.
/// Clones share the weights while any engine uses them.
#[derive(Clone, Debug)]
pub struct InstalledNetwork {
    name: String,
    elo: f64,
    multiply_adds: u64,
    source: Arc<dyn Source>,
    precision: Precision,
    loaded: Arc<Mutex<Weak<Loaded>>>,
}

/// The outcome of loading, which may be yet to come.
pub(super) type Loading = Arc<OnceLock<Result<Network, Error>>>;

impl InstalledNetwork {
    /// `name` is what the user calls it, and `multiply_adds` is the cost of one evaluation on 19x19.
    pub fn new(
        name: String,
        elo: f64,
        multiply_adds: u64,
        source: impl Source + 'static,
        precision: Precision,
    ) -> Self {
        let (source, loaded) = (Arc::new(source), Arc::default());
        Self { name, elo, multiply_adds, source, precision, loaded }
    }

    /// What the user calls it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its rating, on any one scale.
    pub fn elo(&self) -> f64 {
        self.elo
    }

    /// Loads it. `in_the_background` it returns at once, on a platform that has threads.
    pub(super) fn start_loading(&self, in_the_background: bool) -> Loading {
        let loading = Loading::default();
        let (network, outcome) = (self.clone(), loading.clone());
        let load = move || _ = outcome.set(network.load());
        let is_at_hand = self.loaded.try_lock().is_some_and(|loaded| loaded.strong_count() > 0);
        let thread = thread::Builder::new().name("load".into());
        if !in_the_background || is_at_hand || thread.spawn(load.clone()).is_err() {
            load();
        }
        loading
    }

    /// Loads it, unless it is in use already.
    ///
    /// # Errors
    /// If its file cannot be read, or is damaged.
    pub fn load(&self) -> Result<Network, Error> {
        let mut shared = self.loaded.lock();
        let loaded = match shared.upgrade() {
            Some(loaded) => loaded,
            None => Loaded::read(self.source.clone(), self.precision)?,
        };
        *shared = Arc::downgrade(&loaded);
        Ok(Network(Origin::File(loaded)))
    }

    /// Its rating with the visits that it would get on cores that do `speed` multiply-adds a second,
    /// or `None` if it does not keep up.
    ///
    /// One visit is enough for that: at equal time, each larger network of the catalogue beats the
    /// smaller ones even then.
    pub(super) fn strength(&self, demand: &Demand, speed: f64) -> Option<f64> {
        let work =
            self.multiply_adds as f64 * demand.size.area() as f64 / Size::STANDARD.area() as f64;
        let time = demand.effort.time.unwrap_or(DEFAULT_MOVE_TIME);
        let in_time = time.as_secs_f64() * speed * demand.threads as f64 / work.max(1.0);
        // A number of visits with no limit on time should not take longer than a usual move.
        let least = match demand.effort {
            Effort { time: None, visits: Some(visits) } => visits as f64,
            _ => 1.0,
        };
        let visits = demand.effort.visits.map_or(in_time, |limit| in_time.min(limit as f64));
        let fits = demand.size.width().max(demand.size.height()) <= LONGEST_KATAGO_SIDE;
        (fits && in_time >= least).then(|| self.elo + ELO_PER_DOUBLING * visits.max(1.0).log2())
    }
}

impl PartialEq for InstalledNetwork {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.loaded, &other.loaded)
    }
}
