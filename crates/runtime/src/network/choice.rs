//! The one choice among networks. It goes by nominal speeds, never by measured ones, so that load
//! on the machine cannot change it.

use std::time::Duration;

use tengen_board::Size;

use super::installed::Loading;
use super::{InstalledNetwork, Network, usual_kernel};
use crate::Effort;

/// A move takes this long when nothing else limits it.
pub const DEFAULT_MOVE_TIME: Duration = Duration::from_secs(3);

/// What a network has to keep up with.
#[derive(Clone, Copy, Debug)]
pub struct Demand {
    /// The board.
    pub size: Size,
    /// How many threads search.
    pub threads: usize,
    /// What one search gets.
    pub effort: Effort,
    /// Whether a clock would run while a network is loaded.
    pub is_on_the_clock: bool,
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
    /// Those that are still to be tried, the strongest last, and the loading of that one.
    candidates: Vec<InstalledNetwork>,
    loading: Option<Loading>,
    current: Option<Network>,
    notices: Vec<String>,
}

impl NetworkChoice {
    /// `stated` is `None` for playouts. The `installed` ones may take the built-in one's place.
    pub fn new(stated: Option<Network>, installed: &[InstalledNetwork]) -> Self {
        let mut installed = installed.to_vec();
        installed.retain(|_| stated.as_ref().is_some_and(Network::is_builtin));
        Self { current: stated.clone(), stated, installed, ..Self::default() }
    }

    /// The network for one search, or `None` for playouts:
    ///
    /// 1. It is the installed one that is strongest in the time allowed, and otherwise the stated one.
    /// 2. The built-in one stands in for a rank, where the other would lose on time, and while the
    ///    other is being loaded under a clock.
    /// 3. Playouts take a board that the network does not support.
    pub fn choose(&mut self, demand: &Demand) -> Option<Network> {
        let may_be_installed = !demand.is_reproducible && !self.installed.is_empty();
        if may_be_installed && self.settled_for.replace(demand.size) != Some(demand.size) {
            self.rank_the_installed(demand);
        }
        if may_be_installed {
            self.take_the_strongest(demand);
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

    fn rank_the_installed(&mut self, demand: &Demand) {
        let speed = usual_kernel().nominal_speed();
        let rate =
            |network: &InstalledNetwork| Some((network.strength(demand, speed)?, network.clone()));
        let mut rated: Vec<_> = self.installed.iter().filter_map(rate).collect();
        rated.sort_by(|a, b| a.0.total_cmp(&b.0));
        self.candidates = rated.into_iter().map(|(_, network)| network).collect();
        self.loading = None;
        self.notices.clear();
        if self.candidates.is_empty() {
            self.take_none();
        }
    }

    /// Goes through the candidates until one has loaded, or is being loaded in the background.
    fn take_the_strongest(&mut self, demand: &Demand) {
        while let Some(candidate) = self.candidates.last() {
            let start = || candidate.start_loading(demand.is_on_the_clock);
            let Some(outcome) = self.loading.get_or_insert_with(start).get().cloned() else {
                self.taken = None;
                return;
            };
            self.loading = None;
            match outcome {
                Ok(network) => {
                    self.notices.push(format!("Using the installed network {}", candidate.name()));
                    self.taken = Some(network);
                    self.candidates.clear();
                }
                Err(error) => {
                    self.notices.push(format!("Warning: {error}"));
                    self.candidates.pop();
                    if self.candidates.is_empty() {
                        self.take_none();
                    }
                }
            }
        }
    }

    fn take_none(&mut self) {
        self.taken = None;
        let notice = "Using the built-in network: no installed one suits this board and time";
        self.notices.push(notice.into());
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use parking_lot::Mutex;
    use tengen_net::tiny::{self, Design, Encoding};

    use super::*;
    use crate::{Precision, Source};

    fn demand(side: usize) -> Demand {
        Demand {
            size: Size::square(side).unwrap(),
            threads: 1,
            effort: Effort::default(),
            is_on_the_clock: false,
            time_for_a_batch: None,
            is_reproducible: false,
            is_for_a_rank: false,
        }
    }

    fn installed(name: &str, elo: f64, multiply_adds: u64, version: u32) -> InstalledNetwork {
        let file = tiny::network(version, Encoding::Binary);
        InstalledNetwork::new(name.into(), elo, multiply_adds, file, Precision::Fast)
    }

    #[test]
    fn a_network_must_fit_the_board_and_the_time() {
        let network = installed("", 0.0, 16_000, 8);
        let meets = |side, threads, seconds: Option<u64>, visits| {
            let effort = Effort { time: seconds.map(Duration::from_secs), visits };
            network.strength(&Demand { threads, effort, ..demand(side) }, 2000.0).is_some()
        };
        assert!(meets(19, 4, Some(2), None) && !meets(19, 3, Some(2), None));
        assert!(meets(9, 1, Some(2), None) && !meets(21, 64, Some(60), None));
        assert!(meets(19, 64, None, Some(24)) && !meets(19, 64, None, Some(25)));
    }

    /// These are the ratings and costs of b10c128, b18c384nbt and b10c384.
    #[test]
    fn the_choice_follows_the_matches_between_the_catalogues_networks() {
        let all = [
            installed("medium", 11_520.0, 255_000_000, 8),
            installed("large", 13_620.0, 3_100_000_000, 8),
            installed("transformer", 13_710.0, 4_750_000_000, 8),
        ];
        let strongest = |millis: Option<u64>, visits| {
            let effort = Effort { time: millis.map(Duration::from_millis), visits };
            let demand = Demand { effort, ..demand(19) };
            let rated = all.iter().filter_map(|it| Some((it.strength(&demand, 15e9)?, it.name())));
            rated.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, name)| name)
        };
        assert_eq!(strongest(Some(10), None), None);
        assert_eq!(strongest(Some(100), None), Some("medium"));
        assert_eq!(strongest(Some(500), None), Some("large"));
        assert_eq!(strongest(None, None), Some("large"));
        assert_eq!(strongest(None, Some(8)), Some("transformer"));
    }

    #[test]
    fn under_a_clock_the_built_in_network_plays_until_the_other_is_loaded() {
        /// A file that cannot be read while the test holds the lock.
        #[derive(Debug)]
        struct Slow(Arc<Mutex<Vec<u8>>>);
        impl Source for Slow {
            fn origin(&self) -> String {
                "slow".into()
            }

            fn open(&self) -> Result<Box<dyn std::io::BufRead + '_>, tengen_net::Cause> {
                Ok(Box::new(std::io::Cursor::new(self.0.lock().clone())))
            }
        }
        let file = Arc::new(Mutex::new(tiny::network(9, Encoding::Binary)));
        let slow =
            InstalledNetwork::new("slow".into(), 1.0, 1, Slow(file.clone()), Precision::Fast);
        let mut choice = NetworkChoice::new(Some(Network::builtin()), &[slow]);
        let (held, demand) = (file.lock(), Demand { is_on_the_clock: true, ..demand(9) });
        assert!(choice.choose(&demand).unwrap().is_builtin());
        drop(held);
        choice.loading.as_ref().unwrap().wait();
        assert_eq!(choice.choose(&demand).unwrap().name(), "tiny-v9");
        assert_eq!(choice.take_notices(), ["Using the installed network slow"]);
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
