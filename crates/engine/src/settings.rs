//! What can be asked of the engine besides the game itself.

use std::time::Duration;

use tengen_board::Size;
use tengen_runtime::{
    Demand, Effort, Error, HumanNetwork, InstalledNetwork, Network, Runtime, SearchOptions, Tuning,
};

use crate::rank::Rank;

/// Limits and manners. Start from [`Settings::default`] and change what you need.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// Search threads; by default one for each core.
    pub threads: usize,
    /// What judges positions: [`Network::builtin`], which is the default, a loaded network, or
    /// with `None` playouts. With a network, a playout is one visit.
    ///
    /// Playouts take over on a board that the network does not support. The built-in one makes the
    /// moves of a rank, and any whose clock does not hold one evaluation of a loaded network.
    pub network: Option<Network>,
    /// The rank to play at, up to [`Rank::STRONGEST`], or with `None`, the default, full strength.
    /// A rank is a fixed amount of search on one thread. Analysis is always at full strength.
    pub rank: Option<Rank>,
    /// Whether a rank draws its moves from the human-style network, which knows 20 kyu to 9 dan.
    pub imitates: bool,
    /// The longest thought about one move. Unset, it is 60 s under a clock, unlimited with
    /// [`playouts`](Self::playouts) or a [`rank`](Self::rank), and otherwise 3 s.
    pub move_time: Option<Duration>,
    /// The most new playouts for one move.
    pub playouts: Option<u64>,
    /// The most new playouts for one analysis.
    pub analysis_playouts: Option<u64>,
    /// The cap on the search tree and a network's cache, in megabytes.
    pub memory_mb: usize,
    /// With one thread and [`playouts`](Self::playouts), a seed makes play reproducible. Without one,
    /// the opening is drawn from the moves that seem equally good.
    pub seed: Option<u64>,
    /// What the clock loses on every move besides our thinking. Unset, it is 0.35 s, and down to
    /// 0.07 s on a clock so fast that it can only be meant for a quick connection.
    pub lag: Option<Duration>,
    /// Whether [`Engine::ponder`](crate::Engine::ponder) thinks on the opponent's time.
    pub ponder: bool,
    /// How long to ponder before deciding that the opponent has gone.
    pub ponder_time: Duration,
    /// Whether to resign hopeless games.
    pub resign: bool,
    /// The win rate below which a game may be hopeless, from 0 to 1.
    pub resign_threshold: f32,
    /// Capture every dead stone before passing, for referees that count them as alive.
    pub capture_dead: bool,
    /// The client cannot tell the rules, so end the game safely under area and territory counting.
    /// The engine does that anyway until a game's rules have been stated.
    pub rules_unknown: bool,
    /// What a network is told besides the position, and how widely its search spreads.
    pub options: SearchOptions,
    /// The human-style network beside the main one.
    pub human: Option<HumanNetwork>,
    /// Installed networks, of which the engine may take one in the place of the built-in one.
    pub installed: Vec<InstalledNetwork>,
    /// The constants of the searches.
    pub tuning: Tuning,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            threads: Runtime::usual_threads(),
            network: Some(Network::builtin()),
            rank: None,
            imitates: false,
            move_time: None,
            playouts: None,
            analysis_playouts: None,
            memory_mb: 1024,
            seed: None,
            lag: None,
            ponder: false,
            ponder_time: Duration::from_secs(300),
            resign: true,
            resign_threshold: 0.05,
            capture_dead: false,
            rules_unknown: false,
            options: SearchOptions::default(),
            human: None,
            installed: Vec::new(),
            tuning: Tuning::default(),
        }
    }
}

impl Settings {
    /// What a network has to keep up with, if one search gets `effort` and no clock is running.
    pub fn demand(&self, size: Size, effort: Effort) -> Demand {
        Demand {
            size,
            threads: self.threads,
            effort,
            is_on_the_clock: false,
            time_for_a_batch: None,
            is_reproducible: self.rank.is_some() || self.seed.is_some(),
            is_for_a_rank: false,
        }
    }

    /// Whether a move's search ends at a number of playouts.
    pub(crate) fn counts_playouts(&self) -> bool {
        self.playouts.is_some() || self.rank.is_some()
    }

    /// The options for a move, with the profile of a rank that is imitated.
    pub(crate) fn playing_options(&self) -> SearchOptions {
        let mut options = self.options;
        if let Some(rank) = self.rank.filter(|_| self.imitates)
            && options.set_profile(Some(&format!("rank_{rank}"))).is_ok()
        {
            options.human_share = 1.0;
        }
        options
    }

    fn check_rank(&self) -> Result<(), Error> {
        let refusal = |range| Err(Error::Setting { name: "the rank", range });
        match (self.rank, self.imitates, &self.human) {
            (_, true, None) => Err(Error::Network(
                "there is no human-style network: run `tengen networks install human`".into(),
            )),
            (Some(rank), true, _) if rank < Rank::WEAKEST_HUMAN => {
                refusal("from 20k to 9d with the human-style network")
            }
            (Some(_), true, Some(human)) => human.get().map(drop),
            (Some(rank), false, _) if rank > Rank::STRONGEST => {
                refusal("from 25k to 5d; with none, Tengen plays its best")
            }
            _ => Ok(()),
        }
    }

    /// Checks them, as an engine does before it takes them.
    ///
    /// # Errors
    /// If a setting is out of range.
    pub fn check(&self) -> Result<(), Error> {
        let refuse = |name, range| Err(Error::Setting { name, range });
        Runtime::check(self.threads, self.memory_mb)?;
        self.check_rank()?;
        if self.move_time == Some(Duration::ZERO) {
            return refuse("the move time", "more than 0");
        }
        if self.playouts == Some(0) {
            return refuse("playouts", "at least 1");
        }
        if self.analysis_playouts == Some(0) {
            return refuse("analysis playouts", "at least 1");
        }
        if !(0.0..=1.0).contains(&self.resign_threshold) {
            return refuse("the resignation threshold", "from 0 to 1");
        }
        self.options.check().or_else(|(name, range)| refuse(name, range))
    }
}
