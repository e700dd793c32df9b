//! What can be asked of the engine besides the game itself.

use std::num::NonZero;
use std::thread;
use std::time::Duration;

use crate::rank::FULL_LEVEL;
use crate::{Error, HumanNetwork, Network, Rank, Shelf, Slant, Tuning};

const MOST_THREADS: usize = 1024;
const MOST_MEMORY_MB: usize = 1_000_000;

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
    /// How well to play, from 1 for a beginner to 10, the default, for full strength. Levels 1 to 9
    /// are [names for ranks](Rank::of_level).
    pub level: u8,
    /// The rank to play at, up to [`Rank::STRONGEST`]. It overrules the level. A rank is a fixed
    /// amount of search on one thread. Analysis is always at full strength.
    pub rank: Option<Rank>,
    /// Whether a rank draws its moves from the human-style network, which knows 20 kyu to 9 dan.
    #[doc(hidden)]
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
    /// How a network's search leans.
    #[doc(hidden)]
    pub slant: Slant,
    /// The human-style network beside the main one.
    #[doc(hidden)]
    pub human: Option<HumanNetwork>,
    /// Installed networks, of which the engine may take one in the place of the built-in one.
    #[doc(hidden)]
    pub shelf: Shelf,
    /// The constants of the searches.
    #[doc(hidden)]
    pub tuning: Tuning,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            threads: thread::available_parallelism().map_or(1, NonZero::get).min(MOST_THREADS),
            network: Some(Network::builtin()),
            level: FULL_LEVEL,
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
            slant: Slant::default(),
            human: None,
            shelf: Shelf::default(),
            tuning: Tuning::default(),
        }
    }
}

impl Settings {
    /// What to tell a user of the parts of the slant that no network here would heed.
    #[doc(hidden)]
    pub fn warnings(&self) -> Vec<&'static str> {
        self.slant.warnings(self.network.as_ref(), self.human.is_some())
    }

    /// Whether a move's search ends at a number of playouts.
    pub(crate) fn counts_playouts(&self) -> bool {
        self.playouts.is_some() || self.playing_rank().is_some()
    }

    /// The rank that was set, or else that of the level. `None` at full strength.
    pub fn playing_rank(&self) -> Option<Rank> {
        self.rank.or(Rank::of_level(self.level))
    }

    /// The slant of a move, with the profile of a rank that is imitated.
    pub(crate) fn playing_slant(&self) -> Slant {
        let imitated = self.playing_rank().filter(|_| self.imitates);
        match imitated.and_then(|rank| format!("rank_{rank}").parse().ok()) {
            Some(profile) => Slant { profile: Some(profile), human_share: 1.0, ..self.slant },
            None => self.slant,
        }
    }

    fn check_rank(&self) -> Result<(), Error> {
        let refusal = |range| Err(Error::Setting { name: "the rank", range });
        match (self.playing_rank(), self.imitates, &self.human) {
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

    /// # Errors
    /// If a setting is out of range.
    #[doc(hidden)]
    pub fn check(&self) -> Result<(), Error> {
        let require =
            |holds: bool, name, range| holds.then_some(()).ok_or(Error::Setting { name, range });
        require((1..=MOST_THREADS).contains(&self.threads), "threads", "from 1 to 1024")?;
        require((1..=MOST_MEMORY_MB).contains(&self.memory_mb), "memory", "from 1 to 1000000 MB")?;
        require((1..=FULL_LEVEL).contains(&self.level), "the level", "from 1 to 10")?;
        self.check_rank()?;
        require(self.move_time != Some(Duration::ZERO), "the move time", "more than 0")?;
        require(self.playouts != Some(0), "playouts", "at least 1")?;
        require(self.analysis_playouts != Some(0), "analysis playouts", "at least 1")?;
        self.slant.check().map_err(|(name, range)| Error::Setting { name, range })?;
        let threshold = self.resign_threshold;
        require((0.0..=1.0).contains(&threshold), "the resignation threshold", "from 0 to 1")
    }
}
