//! The choice of a search: the one that the settings state, wherever it can be used.

use std::time::Duration;

use tengen_board::Size;
use tengen_mcts::{MemoryBudget, Search};
use tengen_playout::Playouts;
use tengen_puct::{Puct, sides};

use super::any::AnySearch;
use super::team::Teams;
use super::{Effort, Searcher};
use crate::{Network, Tuning};

/// What a search is for, as far as the choice of a strategy goes.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Occasion {
    Analysis,
    /// `clock` is the most that a clock allows it.
    Move {
        is_full_strength: bool,
        clock: Option<Duration>,
        effort: Effort,
    },
    /// It grows the tree that the last move came from.
    Pondering,
}

impl Searcher {
    /// Picks the strategy for the next root, and returns the time to allow for stopping it.
    /// Nothing that was measured has a say in the choice.
    pub(super) fn choose(&mut self, size: Size, occasion: Occasion) -> Duration {
        self.teams = Teams::NONE;
        let stood_in = self.set_aside.is_some();
        let stated = self.network.clone().filter(|network| network.supports(size));
        let needs_stand_in = match occasion {
            Occasion::Move { is_full_strength: false, .. } => {
                !stated.as_ref().is_some_and(Network::is_builtin)
            }
            Occasion::Move { clock: Some(time), .. } => {
                stated.as_ref().is_some_and(|network| is_too_slow(network, size, time))
            }
            Occasion::Pondering => stood_in,
            _ => false,
        };
        if needs_stand_in && !stood_in {
            let puct = Puct::new(Network::builtin().weights().clone(), self.memory.clone());
            let stand_in = self.search_with(&puct);
            self.set_aside = Some(std::mem::replace(&mut self.search, stand_in));
        } else if let Some(stated) = self.set_aside.take_if(|_| !needs_stand_in) {
            self.search = stated;
        }
        let Some(network) = needs_stand_in.then(Network::builtin).or(stated) else {
            if self.uses_network() {
                self.search = playouts(&self.memory, &self.tuning, self.seed);
            }
            return Duration::ZERO;
        };
        if !self.uses_network() {
            let new = || Puct::new(network.weights().clone(), self.shared_memory.clone());
            self.search = self.search_with(self.puct.get_or_init(new));
        }
        if let Occasion::Move { is_full_strength: true, effort, .. } = occasion {
            let (weights, speed) = (network.weights(), network.weights().kernel().nominal_speed());
            let threads = self.pool.current_num_threads();
            self.teams = Teams::new(effort, threads, weights.multiply_adds(sides(size)), speed);
        }
        let margin = network.batch_time(size).max(self.overrun);
        // One stall must not shorten the moves for the rest of the game.
        self.overrun /= 2;
        margin
    }

    fn search_with(&self, puct: &Puct) -> Box<dyn AnySearch> {
        Box::new(Search::new(puct.sibling(self.tuning.puct), self.memory.clone(), self.seed))
    }
}

pub(super) fn playouts(memory: &MemoryBudget, tuning: &Tuning, seed: u64) -> Box<dyn AnySearch> {
    Box::new(Search::new(Playouts::new(tuning.playout), memory.clone(), seed))
}

/// Whether a network would lose on time where the built-in one would not.
fn is_too_slow(network: &Network, size: Size, time: Duration) -> bool {
    let batch = network.nominal_batch_time(size);
    batch > time && batch > 2 * Network::builtin().nominal_batch_time(size)
}
