//! A search that is a value of its own, so that several can run beside each other.

use std::time::Duration;

use tengen_board::{Color, Move};
use tengen_game::Game;

use crate::searcher::Occasion;
use crate::searcher::Searcher;
use crate::{Analysis, Engine, Task};

/// A search of any position, at full strength, that advances when it is asked to.
///
/// It runs on the threads of the engine that made it, and shares that engine's memory and network.
/// Each study leaves as much memory free as it takes, so endless ones leave room for the others.
///
/// ```
/// use std::time::Duration;
/// use tengen_board::{Color, Size};
/// use tengen_engine::{Engine, Settings, Task};
/// use tengen_game::Game;
///
/// let game = Game::new(Size::square(9)?);
/// let engine = Engine::new(game.clone(), Settings::default())?;
/// let mut study = engine.study(&game, &Task::new(Color::Black));
/// study.advance(100, Duration::MAX);
/// assert_eq!(study.analysis().visits, 100);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Study {
    searcher: Searcher,
    threads: usize,
}

impl Engine {
    /// Begins a study of `game`, which need not be the engine's own.
    pub fn study(&self, game: &Game, task: &Task) -> Study {
        Study::new(self.searcher.sibling(), game, task)
    }

    /// How likely each legal move of `color` seems before any search, best first.
    pub fn prior(&mut self, color: Color) -> Vec<(Move, f32)> {
        // Asking must not change what a search finds afterwards, as a shared cache would.
        self.choose_network(color);
        let task = Task::new(color).slanted(self.settings.slant.for_policy());
        Study::new(self.searcher.apart(), &self.game, &task).prior()
    }
}

impl Study {
    fn new(searcher: Searcher, game: &Game, task: &Task) -> Self {
        let mut study = Self { searcher, threads: usize::MAX };
        study.move_to(game, task);
        study
    }

    /// How likely each move that the task allows seems before any search, best first. The shares
    /// add up to one.
    pub fn prior(&mut self) -> Vec<(Move, f32)> {
        // After a failure, which has been reported on stderr, there are simply no moves.
        self.advance(0, Duration::ZERO);
        let candidates = self.analysis().candidates;
        let total = candidates.iter().map(|found| found.prior).sum::<f32>().max(f32::MIN_POSITIVE);
        let mut moves: Vec<_> =
            candidates.iter().map(|found| (found.mv, found.prior / total)).collect();
        moves.sort_by(|a, b| b.1.total_cmp(&a.1));
        moves
    }

    /// Turns to another position, and keeps what was found if that follows from the present one.
    pub fn move_to(&mut self, game: &Game, task: &Task) {
        self.searcher.aim(game, task, Occasion::Analysis);
    }

    /// Uses at most this many of the engine's threads from now on, to leave the others free.
    pub fn limit_threads(&mut self, threads: usize) {
        self.threads = threads;
    }

    /// Searches until `playouts` more are done or `time` is up, and returns how many were done.
    /// `None` once it can go no further, which takes hours or a [failure](Analysis::failure).
    pub fn advance(&mut self, playouts: u64, time: Duration) -> Option<u64> {
        self.searcher.most_threads = self.threads;
        self.searcher.advance(playouts, time)
    }

    /// The bytes that its tree has of the engine's memory.
    #[doc(hidden)]
    pub fn memory_held(&self) -> usize {
        self.searcher.search.memory_held()
    }

    /// Whether its tree has just been refused more.
    #[doc(hidden)]
    pub fn is_memory_full(&self) -> bool {
        self.searcher.search.is_memory_full()
    }

    /// Gives those bytes back. The candidates keep their values, but lose their variations.
    #[doc(hidden)]
    pub fn prune(&mut self) {
        self.searcher.search.prune();
    }

    /// What has been found so far. It has candidates once the study has advanced, however little.
    pub fn analysis(&self) -> Analysis {
        self.searcher.analysis()
    }
}
