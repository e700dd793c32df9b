//! The one choice among networks. It goes by nominal speeds, never by measured ones, so that load
//! on the machine cannot change it.

use std::sync::{Arc, Weak};
use std::time::Duration;

use parking_lot::Mutex;
use tengen_board::Size;

use super::{LONGEST_KATAGO_SIDE, Loaded, Network, Origin, usual_kernel};
use crate::{Effort, Error, Precision, Source};

/// A move takes this long when nothing else limits it.
pub const DEFAULT_MOVE_TIME: Duration = Duration::from_secs(3);
/// An installed network must get this many visits at its kernel's nominal speed. The number is
/// judged from the published Elo of the networks, not from matches.
const LEAST_VISITS: f64 = 16.0;
/// Loading takes about as long as so many evaluations on 19x19.
const EVALUATIONS_TO_LOAD: f64 = 15.0;

/// One of KataGo's networks that is stronger than the built-in one, and is loaded if it is chosen.
/// Clones share the weights while any engine uses them.
#[derive(Clone, Debug)]
pub struct InstalledNetwork {
    name: String,
    elo: f64,
    multiply_adds: usize,
    source: Arc<dyn Source>,
    precision: Precision,
    loaded: Arc<Mutex<Weak<Loaded>>>,
}

/// What a network has to keep up with.
#[derive(Clone, Copy, Debug)]
pub struct Demand {
    /// The board.
    pub size: Size,
    /// How many threads search.
    pub threads: usize,
    /// What one search gets.
    pub effort: Effort,
    /// The time on a clock that would run while a network is loaded.
    pub time_to_load: Option<Duration>,
    /// The longest that a clock allows one batch of evaluations to take.
    pub time_for_a_batch: Option<Duration>,
    /// Whether the result must not depend on what is installed, as with a rank or a seed.
    pub is_reproducible: bool,
    /// Whether it is for the move of a rank. Those were measured with the built-in network.
    pub is_for_a_rank: bool,
}

/// Chooses the network for each search of a game. An installed one is settled on once.
#[derive(Clone, Debug, Default)]
pub struct NetworkChoice {
    stated: Option<Network>,
    installed: Vec<InstalledNetwork>,
    /// The installed one that was settled on, and the board that it was for.
    taken: Option<Network>,
    settled_for: Option<Size>,
    current: Option<Network>,
    notices: Vec<String>,
}

impl InstalledNetwork {
    /// `name` is what the user calls it, and `multiply_adds` is the cost of one evaluation on 19x19.
    pub fn new(
        name: String,
        elo: f64,
        multiply_adds: usize,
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

    fn load(&self) -> Result<Network, Error> {
        let mut shared = self.loaded.lock();
        let loaded = match shared.upgrade() {
            Some(loaded) => loaded,
            None => Loaded::read(self.source.clone(), self.precision)?,
        };
        *shared = Arc::downgrade(&loaded);
        Ok(Network(Origin::File(loaded)))
    }

    /// Whether it keeps up, on cores that do `speed` multiply-adds a second.
    fn meets(&self, demand: &Demand, speed: f64) -> bool {
        let work = (self.multiply_adds * demand.size.area() / Size::STANDARD.area()).max(1);
        // A number of visits with no limit on time should not take longer than a usual move.
        let (time, wanted) = match demand.effort {
            Effort { time: None, visits: Some(visits) } => (DEFAULT_MOVE_TIME, visits as f64),
            Effort { time, .. } => (time.unwrap_or(DEFAULT_MOVE_TIME), LEAST_VISITS),
        };
        let loading = EVALUATIONS_TO_LOAD * self.multiply_adds as f64 / speed;
        demand.size.width().max(demand.size.height()) <= LONGEST_KATAGO_SIDE
            && time.as_secs_f64() * speed * demand.threads as f64 >= wanted * work as f64
            && demand.time_to_load.is_none_or(|time| loading < time.as_secs_f64())
    }
}

impl PartialEq for InstalledNetwork {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.loaded, &other.loaded)
    }
}

impl NetworkChoice {
    /// `stated` is `None` for playouts. The `installed` ones may take the built-in one's place.
    pub fn new(stated: Option<Network>, installed: &[InstalledNetwork]) -> Self {
        let mut installed = installed.to_vec();
        installed.retain(|_| stated.as_ref().is_some_and(Network::is_builtin));
        installed.sort_by(|a, b| b.elo.total_cmp(&a.elo));
        Self { current: stated.clone(), stated, installed, ..Self::default() }
    }

    /// The network for one search, or `None` for playouts:
    ///
    /// 1. It is the strongest installed one that keeps up, and otherwise the stated one.
    /// 2. The built-in one stands in for a rank, and where the other would lose on time.
    /// 3. Playouts take a board that the network does not support.
    pub fn choose(&mut self, demand: &Demand) -> Option<Network> {
        let may_be_installed = !demand.is_reproducible && !self.installed.is_empty();
        if may_be_installed && self.settled_for.replace(demand.size) != Some(demand.size) {
            self.settle(demand);
        }
        let taken = self.taken.as_ref().filter(|_| may_be_installed);
        self.current = taken.or(self.stated.as_ref()).cloned();

        let builtin =
            self.stated.clone().filter(Network::is_builtin).unwrap_or_else(Network::builtin);
        if demand.is_for_a_rank {
            return Some(builtin);
        }
        let network = self.current.clone().filter(|network| network.supports(demand.size))?;
        let batch = |network: &Network| network.nominal_batch_time(demand.size);
        let is_too_slow = |time| batch(&network) > time && batch(&network) > 2 * batch(&builtin);
        Some(if demand.time_for_a_batch.is_some_and(is_too_slow) { builtin } else { network })
    }

    /// The network of the last choice, as it was before any stood in for it.
    pub fn current(&self) -> Option<&Network> {
        self.current.as_ref()
    }

    /// Has the next choice look at the installed networks again, as for a new game or clock.
    pub fn reconsider(&mut self) {
        self.settled_for = None;
    }

    /// What there is to tell the user of the choice, since this was last asked.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }

    fn settle(&mut self, demand: &Demand) {
        let speed = usual_kernel().nominal_speed();
        self.notices.clear();
        for installed in self.installed.iter().filter(|network| network.meets(demand, speed)) {
            match installed.load() {
                Ok(network) => {
                    self.taken = Some(network);
                    self.notices.push(format!("Using the installed network {}", installed.name));
                    return;
                }
                Err(error) => self.notices.push(format!("Warning: {error}")),
            }
        }
        self.taken = None;
        let notice = "Using the built-in network: no installed one suits this board and time";
        self.notices.push(notice.into());
    }
}

#[cfg(test)]
mod tests {
    use tengen_net::tiny::{self, Design, Encoding};

    use super::*;

    fn demand(side: usize) -> Demand {
        Demand {
            size: Size::square(side).unwrap(),
            threads: 1,
            effort: Effort::default(),
            time_to_load: None,
            time_for_a_batch: None,
            is_reproducible: false,
            is_for_a_rank: false,
        }
    }

    fn installed(name: &str, elo: f64, multiply_adds: usize, version: u32) -> InstalledNetwork {
        let file = tiny::network(version, Encoding::Binary);
        InstalledNetwork::new(name.into(), elo, multiply_adds, file, Precision::Fast)
    }

    #[test]
    fn a_network_must_fit_the_board_the_time_and_the_clock() {
        let network = installed("", 0.0, 1000, 8);
        let meets = |side, threads, seconds: Option<u64>, visits, to_load: Option<u64>| {
            let effort = Effort { time: seconds.map(Duration::from_secs), visits };
            let time_to_load = to_load.map(Duration::from_secs);
            network.meets(&Demand { threads, effort, time_to_load, ..demand(side) }, 2000.0)
        };
        assert!(meets(19, 4, Some(2), None, None) && !meets(19, 3, Some(2), None, None));
        assert!(meets(9, 1, Some(2), None, None) && !meets(21, 64, Some(60), None, None));
        assert!(meets(19, 4, None, Some(24), None) && !meets(19, 4, None, Some(25), None));
        assert!(meets(19, 64, Some(1), None, Some(8)) && !meets(19, 64, Some(1), None, Some(7)));
    }

    #[test]
    fn the_strongest_that_keeps_up_is_loaded_once_for_all_games() {
        let all = [
            installed("a", 1.0, 1, 8),
            installed("b", 2.0, 1, 9),
            installed("c", 3.0, 1 << 50, 10),
        ];
        let [mut first, mut second] =
            [(); 2].map(|()| NetworkChoice::new(Some(Network::builtin()), &all));
        let chosen = first.choose(&demand(9)).unwrap();
        assert_eq!((chosen.name(), first.take_notices().len()), ("tiny-v9", 1));
        assert_eq!(second.choose(&demand(19)), Some(chosen));
        assert!(first.choose(&Demand { is_reproducible: true, ..demand(9) }).unwrap().is_builtin());
        assert!(first.choose(&demand(21)).unwrap().is_builtin());
    }

    #[test]
    fn playouts_take_a_files_large_boards_and_the_built_in_network_takes_ranks() {
        let tiny = Network::from_bytes(&tiny::network(8, Encoding::Binary)).unwrap();
        let choose = |stated: Option<&Network>, demand| {
            NetworkChoice::new(stated.cloned(), &[]).choose(&demand)
        };
        let builtin = Some(Network::builtin());
        assert_eq!((choose(None, demand(9)), choose(Some(&tiny), demand(21))), (None, None));
        assert_eq!(choose(builtin.as_ref(), demand(25)), builtin);
        for stated in [None, Some(&tiny), builtin.as_ref()] {
            assert_eq!(choose(stated, Demand { is_for_a_rank: true, ..demand(9) }), builtin);
        }
    }

    #[test]
    fn the_built_in_network_stands_in_only_for_a_slower_one_that_would_lose_on_time() {
        let of_width = |width| {
            let file = Design::convolutional(8).with_widths(width, width).file(Encoding::Binary);
            NetworkChoice::new(Some(Network::from_bytes(&file).unwrap()), &[])
        };
        let within =
            |millis| Demand { time_for_a_batch: Some(Duration::from_millis(millis)), ..demand(9) };
        let mut large = of_width(256);
        assert!(large.choose(&within(1)).unwrap().is_builtin());
        assert!(!large.current().unwrap().is_builtin());
        assert!(!large.choose(&within(10_000)).unwrap().is_builtin());
        assert!(!of_width(16).choose(&within(0)).unwrap().is_builtin());
    }
}
