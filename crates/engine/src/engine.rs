//! The engine: one game with its clocks, and a player for it.

use std::ops::ControlFlow;
use std::time::Duration;

use tengen_board::{Color, Move, Point, Size};
use tengen_game::sgf::Record;
use tengen_game::{Clock, Game, HandicapError, Outcome, TimeControl};
use tengen_judge::{Problem, Solution, Verdict};
use tengen_runtime::{
    Analysis, Effort, Error, Job, Network, Progress, Runtime, SearchOptions, SearchSetup, Study,
    Task, complete,
};
use web_time::Instant;

use crate::clocks::Clocks;
use crate::decision::{Choice, Decision};
use crate::player::{Player, Request};
use crate::rank::Rank;
use crate::record::{GameInfo, Moment};
use crate::settings::Settings;
use crate::{budget, handicap};

/// A player and referee of one game at a time.
///
/// Its methods work to their end before they return. Those that take long have a twin whose name
/// ends in `_in_steps`, for a [`Job`] that the caller steps beside other work.
pub struct Engine {
    game: Game,
    info: GameInfo,
    clocks: Clocks,
    settings: Settings,
    player: Player,
    /// Where and when our last move left the opponent to think.
    waiting: Option<(Moment, Instant)>,
}

/// The game and the settings.
impl Engine {
    /// An engine for `game`, without a clock, on a runtime of its own.
    ///
    /// # Errors
    /// If a setting is out of range, or the threads cannot be started.
    pub fn new(game: Game, settings: Settings) -> Result<Self, Error> {
        settings.check()?;
        if let Some(network) = &settings.network {
            network.prepare();
        }
        Self::on(&Runtime::new(settings.threads, settings.memory_mb)?, game, settings)
    }

    /// An engine that shares `runtime` with other work. The runtime's threads and memory take the
    /// place of those in the settings.
    ///
    /// # Errors
    /// If a setting is out of range.
    pub fn on(runtime: &Runtime, game: Game, mut settings: Settings) -> Result<Self, Error> {
        (settings.threads, settings.memory_mb) = (runtime.threads(), runtime.memory_mb());
        settings.check()?;
        let player = Player::new(runtime.clone(), &settings);
        let (info, clocks) = Default::default();
        Ok(Self { game, info, clocks, settings, player, waiting: None })
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The game, to play in, undo or change in any way. The next search keeps what still holds.
    pub fn game_mut(&mut self) -> &mut Game {
        &mut self.game
    }

    /// Empties the board and restarts the clocks. Rules, komi and time control stay.
    pub fn new_game(&mut self, size: Size) {
        self.game.restart(size);
        self.restart();
    }

    /// Places `stones` handicap stones: on the star points, and any more in the widest gaps.
    ///
    /// # Errors
    /// If the board is not empty, or there are fewer than two stones or too many to leave a point.
    pub fn place_free_handicap(&mut self, stones: usize) -> Result<Vec<Point>, HandicapError> {
        let points = handicap::free_points(&self.game, stones);
        self.game.place_free_handicap(&points)?;
        Ok(points)
    }

    /// Takes up a recorded game. Without clocks of its own it runs under the present time control.
    pub fn resume(&mut self, record: Record) {
        self.game = record.game;
        self.restart();
        self.clocks.of = record.clocks.unwrap_or(self.clocks.of);
        self.info.set_result(&self.game, record.result);
        self.info.properties = record.info;
    }

    /// The game with its clocks, and with its result if it is over.
    pub fn record(&mut self) -> Record {
        let mut record = self.record_without_result();
        record.result = match self.info.result(&self.game) {
            // A count is always ours, so that it agrees with the dead stones that we name.
            None | Some(Outcome::Points(..) | Outcome::Draw) if self.game.passes() >= 2 => {
                Some(self.verdict().outcome())
            }
            result => result.or(self.game.long_cycle().map(Outcome::from)),
        };
        record
    }

    /// The game with its clocks, which takes no verdict.
    pub fn record_without_result(&self) -> Record {
        let mut record = Record::new(self.game.clone());
        let is_timed = self.clocks.of.black.control() != TimeControl::Unlimited;
        record.clocks = is_timed.then_some(self.clocks.of);
        record.info.clone_from(&self.info.properties);
        record
    }

    /// The settings in force.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Changes the settings, from the next search on. With other threads or memory, the engine no
    /// longer shares those with other work.
    ///
    /// # Errors
    /// If a setting is out of range, or the threads cannot be started.
    pub fn configure(&mut self, settings: Settings) -> Result<(), Error> {
        settings.check()?;
        let runtime = if settings.memory_mb == self.settings.memory_mb {
            self.runtime().with_threads(settings.threads)?
        } else {
            Runtime::new(settings.threads, settings.memory_mb)?
        };
        self.player.configure(runtime, &self.settings, &settings);
        self.settings = settings;
        Ok(())
    }

    /// Restarts both clocks under `control`. The engine charges them for its own moves.
    pub fn set_time_control(&mut self, control: TimeControl) {
        self.clocks.set_control(control);
        self.player.networks().reconsider();
    }

    /// A player's clock, as far as the engine knows it.
    pub fn clock(&self, color: Color) -> Clock {
        self.clocks.of[color]
    }

    /// Corrects a clock as [`Clock::set_time_left`] does. If no time control was ever stated,
    /// the simplest one that fits is assumed.
    pub fn set_time_left(&mut self, color: Color, time: Duration, count: u32) {
        self.clocks.set_time_left(color, time, count);
    }

    fn restart(&mut self) {
        self.clocks.restart();
        (self.info, self.waiting) = Default::default();
        self.player.begin_game();
    }
}

/// What it searches with.
impl Engine {
    /// Its threads, memory and caches, for other engines to share.
    pub fn runtime(&self) -> &Runtime {
        &self.search_setup().runtime
    }

    /// Its runtime with its present network, for work beside the game.
    pub fn search_setup(&self) -> &SearchSetup {
        self.player.setup()
    }

    /// The network in use: that of the settings, or an installed one that has taken its place.
    pub fn network(&self) -> Option<&Network> {
        self.search_setup().network.as_ref()
    }

    /// Settles the network for the game, as the first search for `color` would.
    pub fn choose_network(&mut self, color: Color) {
        let (game, settings, clock) = (&self.game, &self.settings, self.clock(color));
        let request = Request { game, settings, task: &Task::new(color), clock };
        self.player.choose_network(&request.demand());
    }

    /// Settles it for studies that each get this effort.
    pub fn choose_network_for(&mut self, effort: Effort) {
        self.player.choose_network(&self.settings.demand(self.game.size(), effort));
    }

    /// What to tell a user of the parts of `options` that no network here would heed.
    pub fn warnings_about(&self, options: SearchOptions) -> Vec<&'static str> {
        options.warnings(self.network().map(Network::capabilities), self.settings.human.is_some())
    }

    /// What there is to tell the user of the choice of a network, since this was last asked.
    pub fn take_notices(&mut self) -> Vec<String> {
        self.player.networks().take_notices()
    }

    /// Empties the cache of a network's evaluations, which all the work of its runtime shares.
    pub fn clear_cache(&self) {
        self.runtime().clear_cache();
    }

    /// Drops the search tree and that cache.
    pub fn forget(&mut self) {
        self.player.forget();
        self.clear_cache();
    }
}

/// Thinking.
impl Engine {
    /// Chooses a move for `color` within the limits and the clock, and plays it.
    pub fn play(&mut self, color: Color) -> Decision {
        self.think(&Task::new(color), |_| ControlFlow::Continue(())).decision
    }

    /// Like [`play`](Self::play), with `watch` called every few milliseconds. When it breaks, the
    /// engine decides on what it has found so far.
    pub fn think(
        &mut self,
        task: &Task,
        watch: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Choice {
        complete(self.think_in_steps(task, watch))
    }

    /// [`think`](Self::think) for a job. If that is dropped, no move is played.
    ///
    /// ```
    /// use tengen_board::{Color, Size};
    /// use tengen_engine::{Engine, Job, Settings, Task};
    /// use tengen_game::Game;
    ///
    /// let mut engine = Engine::new(Game::new(Size::square(9)?), Settings::default())?;
    /// let task = Task::new(Color::Black);
    /// let mut job = Job::new(|control| engine.think_in_steps(&task, move |_| control.flow()));
    /// assert!(job.step().is_none());
    /// job.cancel();
    /// assert_eq!(engine.game().turns().len(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub async fn think_in_steps(
        &mut self,
        task: &Task,
        watch: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Choice {
        let (began, color, clock) = (Instant::now(), task.color, self.clock(task.color));
        let request = Request { game: &self.game, settings: &self.settings, task, clock };
        let choice = self.player.choose_move(request, began, watch).await;
        if !task.advice {
            self.carry_out(color, choice.decision);
            let lag = budget::lag(clock.control(), self.game.size().area(), &self.settings);
            self.clocks.of[color].charge(began.elapsed().saturating_add(lag));
        }
        choice
    }

    /// Searches until `watch` breaks, or [`Settings::analysis_playouts`] are done.
    pub fn analyze(
        &mut self,
        task: &Task,
        watch: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Analysis {
        complete(self.analyze_in_steps(task, watch))
    }

    /// [`analyze`](Self::analyze) for a job.
    pub async fn analyze_in_steps(
        &mut self,
        task: &Task,
        watch: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Analysis {
        let (game, settings, clock) = (&self.game, &self.settings, self.clock(task.color));
        self.player.analyze(Request { game, settings, task, clock }, watch).await
    }

    /// Thinks on the opponent's time until `watch` breaks or [`Settings::ponder_time`] has passed
    /// since our move. Returns at once unless pondering is on, at full strength, and the game has not
    /// changed since that move.
    pub fn ponder(&mut self, watch: impl FnMut(&Progress) -> ControlFlow<()>) {
        let Some((moment, since)) = self.waiting else { return };
        let (game, settings) = (&self.game, &self.settings);
        let time = settings.ponder_time.saturating_sub(since.elapsed());
        let is_wanted = settings.ponder && settings.rank.is_none() && !time.is_zero();
        if is_wanted && moment == Moment::of(game) && game.passes() < 2 {
            complete(self.player.ponder(game, settings, time, watch));
        }
    }

    /// Makes [`ponder`](Self::ponder) do nothing until the engine has moved again.
    pub fn stop_pondering(&mut self) {
        self.waiting = None;
    }

    /// The dead stones and the score. Asking again about the same position gives the same answer.
    pub fn verdict(&mut self) -> Verdict {
        complete(self.verdict_in_steps())
    }

    /// [`verdict`](Self::verdict) for a job.
    pub async fn verdict_in_steps(&mut self) -> Verdict {
        self.player.verdict(&self.game).await
    }

    /// How likely each legal move of `color` seems before any search, best first.
    pub fn prior(&mut self, color: Color) -> Vec<(Move, f32)> {
        self.choose_network(color);
        // Asking must not change what a search finds afterwards, as a shared cache would.
        let task = Task::new(color).afresh().with_options(self.settings.options.for_policy());
        let setup = SearchSetup { human: None, seed: None, ..self.search_setup().clone() };
        setup.study(&self.game, &task).prior()
    }

    fn carry_out(&mut self, color: Color, decision: Decision) {
        let mut result = None;
        self.waiting = None;
        match decision {
            Decision::Move(mv) => {
                self.game.play(color, mv).expect("only legal moves are decided on");
                self.waiting = Some((Moment::of(&self.game), Instant::now()));
            }
            Decision::Resign => result = Some(Outcome::Resignation(color.opponent())),
        }
        self.info.set_result(&self.game, result);
    }
}

/// Questions about other positions than the game's.
impl Engine {
    /// Begins a study of `game`, at full strength.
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
    pub fn study(&self, game: &Game, task: &Task) -> Study {
        self.search_setup().study(game, task)
    }

    /// What a player of `rank` would play in `game`.
    ///
    /// # Errors
    /// If the settings do not allow that rank.
    pub fn move_of_rank(&self, rank: Rank, game: &Game, task: &Task) -> Result<Move, Error> {
        let Settings { seed, imitates, .. } = self.settings;
        let (rank, human) = (Some(rank), self.settings.human.clone());
        let settings =
            &Settings { rank, imitates, human, seed, resign: false, ..Settings::default() };
        settings.check()?;
        let request = Request { game, settings, task, clock: Clock::default() };
        let mut player = Player::new(self.runtime().clone(), settings);
        let choice = player.choose_move(request, Instant::now(), |_| ControlFlow::Continue(()));
        match complete(choice).decision {
            Decision::Move(mv) => Ok(mv),
            Decision::Resign => Ok(Move::Pass),
        }
    }

    /// Solves a problem in at most about `time`. A proof takes one thread, and no longer than it needs.
    ///
    /// ```
    /// use std::time::Duration;
    /// use tengen_engine::{Conclusion, Engine, Fate, Problem, Settings};
    /// use tengen_game::Game;
    ///
    /// let game = Game::from_board(&". . . . . . .
    ///                               . . . . . . .
    ///                               X X X X X . .
    ///                               O O O O X . .
    ///                               . . . O X . .".parse()?)?;
    /// let engine = Engine::new(game.clone(), Settings::default())?;
    /// let solution = engine.solve(&Problem::new(&game, &[], &[])?, Duration::from_secs(10));
    /// assert_eq!(solution.conclusion, Conclusion::Proof(Fate::Dead));
    /// assert_eq!(solution.moves, [game.size().parse_vertex("B1")?]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve(&self, problem: &Problem, time: Duration) -> Solution {
        self.solve_watched(problem, time, |_| ControlFlow::Continue(()))
    }

    /// Like [`solve`](Self::solve), with `watch` told the reader's nodes every few milliseconds.
    /// When it breaks, the answer is what has been found.
    pub fn solve_watched(
        &self,
        problem: &Problem,
        time: Duration,
        mut watch: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Solution {
        let effort = Effort { visits: self.settings.playouts, time: Some(time) };
        let job = Job::new(|control| problem.solve(self.search_setup(), effort, control));
        job.run(|control| watch(control.done()))
    }
}

#[cfg(test)]
impl Engine {
    pub(crate) fn settings_mut(&mut self) -> &mut Settings {
        &mut self.settings
    }

    /// Decides on the result of a search, with as much time as a test gives it.
    pub(crate) fn decide(
        &mut self,
        task: &Task,
        analysis: &mut Analysis,
        time_left: Option<&crate::ending::TimeLeft>,
    ) -> Decision {
        let (game, settings, clock) = (&self.game, &self.settings, self.clock(task.color));
        complete(self.player.decide(Request { game, settings, task, clock }, analysis, time_left))
    }
}
