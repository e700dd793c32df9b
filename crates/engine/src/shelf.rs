//! The choice among installed networks: the strongest that is fast enough, once for a game.

use std::path::PathBuf;
use std::time::Duration;

use tengen_board::{Color, Size};
use tengen_net::Kernel;

use crate::budget::{Budget, DEFAULT_MOVE_TIME};
use crate::network::LONGEST_KATAGO_SIDE;
use crate::searcher::Effort;
use crate::{Engine, Network, Precision, Settings};

/// At a kernel's nominal speed. It is judged from the published Elo of the networks, not from matches.
const LEAST_VISITS: f64 = 16.0;
/// Loading takes about as long as so many evaluations on 19x19.
const EVALUATIONS_TO_LOAD: f64 = 15.0;

/// The installed networks that an engine chooses from.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shelf {
    /// Those that are stronger than the built-in one, the strongest first.
    pub networks: Vec<Shelved>,
    /// For whichever is taken.
    pub precision: Precision,
}

/// One of them, not yet loaded.
#[derive(Clone, Debug, PartialEq)]
pub struct Shelved {
    /// What the user calls it.
    pub name: String,
    /// Its file.
    pub path: PathBuf,
    /// The multiply-adds of one evaluation on 19x19.
    pub work: usize,
}

#[derive(Default)]
pub(crate) struct Pick {
    /// `None` for the built-in network.
    taken: Option<(Shelved, Network)>,
    /// The board that it was decided for, while the game and its clock last.
    pub decided_for: Option<Size>,
    notices: Vec<String>,
}

/// What a network has to keep up with.
#[derive(Clone, Copy)]
struct Pace {
    size: Size,
    threads: usize,
    effort: Effort,
    /// The clock that runs while it is loaded.
    to_flag: Option<Duration>,
}

impl Pace {
    /// Nothing that was measured has a say in this.
    fn suits(self, network: &Shelved, speed: f64) -> bool {
        let work = (network.work * self.size.area() / Size::STANDARD.area()).max(1);
        // A number of visits with no limit on time should not take longer than a usual move.
        let (time, wanted) = match self.effort {
            Effort { time: None, visits: Some(visits) } => (DEFAULT_MOVE_TIME, visits as f64),
            Effort { time, .. } => (time.unwrap_or(DEFAULT_MOVE_TIME), LEAST_VISITS),
        };
        let loading = EVALUATIONS_TO_LOAD * network.work as f64 / speed;
        self.size.width().max(self.size.height()) <= LONGEST_KATAGO_SIDE
            && time.as_secs_f64() * speed * self.threads as f64 >= wanted * work as f64
            && self.to_flag.is_none_or(|time| loading < time.as_secs_f64())
    }
}

impl Engine {
    /// Settles the network for the game, as the first search for `color` would.
    #[doc(hidden)]
    pub fn choose_network(&mut self, color: Color) {
        let clock = &self.clocks[color];
        let time = Budget::new(clock, self.stage(), &self.settings).map(|budget| budget.normal);
        self.choose(Effort { time, visits: self.settings.playouts }, clock.time_to_flag());
    }

    /// Settles it for studies that each get so much time, or so many visits.
    #[doc(hidden)]
    pub fn choose_network_for(&mut self, time: Option<Duration>, visits: Option<u64>) {
        self.choose(Effort { time, visits }, None);
    }

    /// What there is to tell the user of the choice, since this was last asked.
    #[doc(hidden)]
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.pick.notices)
    }

    fn choose(&mut self, effort: Effort, to_flag: Option<Duration>) {
        if self.settings.shelf.networks.is_empty() {
            return;
        }
        let (size, threads) = (self.game.size(), self.settings.threads);
        // A rank or a seed plays alike whatever is installed.
        let is_free = self.is_at_full_strength() && self.settings.seed.is_none();
        if is_free && self.pick.decided_for.replace(size) != Some(size) {
            self.pick.decide(&self.settings.shelf, Pace { size, threads, effort, to_flag });
        }
        let taken =
            self.pick.taken.as_ref().filter(|_| is_free).map(|(_, network)| network.clone());
        let network = taken.or(Some(Network::builtin_with(self.settings.shelf.precision)));
        if network != self.settings.network {
            let settings = Settings { network, ..self.settings.clone() };
            self.configure(settings).expect("only the network changes");
        }
    }
}

impl Pick {
    fn decide(&mut self, shelf: &Shelf, pace: Pace) {
        let speed = Kernel::chosen().unwrap_or_else(|_| Kernel::fastest()).nominal_speed();
        let mut before = self.taken.take();
        self.notices.clear();
        for shelved in shelf.networks.iter().filter(|network| pace.suits(network, speed)) {
            let kept = before.take_if(|(old, _)| old == shelved).map(|(_, network)| Ok(network));
            match kept.unwrap_or_else(|| Network::load_with(&shelved.path, shelf.precision)) {
                Ok(network) => {
                    self.taken = Some((shelved.clone(), network));
                    return self
                        .notices
                        .push(format!("Using the installed network {}", shelved.name));
                }
                Err(error) => self.notices.push(format!("Warning: {error}")),
            }
        }
        self.notices
            .push("Using the built-in network: no installed one suits this board and time".into());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_network_must_fit_the_board_the_time_and_the_clock() {
        let network = Shelved { name: String::new(), path: PathBuf::new(), work: 1000 };
        let suits = |side, threads, seconds: Option<u64>, visits, to_flag: Option<u64>| {
            let effort = Effort { time: seconds.map(Duration::from_secs), visits };
            let (size, to_flag) = (Size::square(side).unwrap(), to_flag.map(Duration::from_secs));
            Pace { size, threads, effort, to_flag }.suits(&network, 2000.0)
        };
        assert!(suits(19, 4, Some(2), None, None) && !suits(19, 3, Some(2), None, None));
        assert!(suits(9, 1, Some(2), None, None) && !suits(21, 64, Some(60), None, None));
        assert!(suits(19, 4, None, Some(24), None) && !suits(19, 4, None, Some(25), None));
        assert!(suits(19, 64, Some(1), None, Some(8)) && !suits(19, 64, Some(1), None, Some(7)));
    }
}
