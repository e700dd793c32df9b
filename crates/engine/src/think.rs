//! Thinking: about a move, on the opponent's time, or for analysis.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use tengen_board::{Color, Move};
use tengen_game::{Game, Outcome};

use crate::budget::{self, Budget, Stage};
use crate::ending::TimeLeft;
use crate::record::Moment;
use crate::searcher::{Effort, Occasion};
use crate::variety::vary_opening;
use crate::{Analysis, Choice, Decision, Engine, Error, Progress, Rank, Settings, Task};

/// How long the workers run before the limits and the watcher are consulted.
const SLICE: Duration = Duration::from_millis(8);
/// A playout limit is checked at fixed counts, so that where it stops does not depend on speed.
const PLAYOUTS_BETWEEN_CHECKS: u64 = 128;
/// This much time is ample for judging whether a game is over.
const ENDING_TIME: Duration = Duration::from_secs(1);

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
        let began = Instant::now();
        self.choose_network(task.color);
        let (color, clock, stage) = (task.color, self.clocks[task.color], self.stage());
        let budget = Budget::new(&clock, stage, &self.settings);
        // After a pass the ending is sure to need time; otherwise recent moves are the guide.
        let slack = if self.game.passes() > 0 { ENDING_TIME } else { 2 * self.overrun };
        let for_search = budget.map(|budget| budget.leaving(slack));
        self.search_for_move(task, began, for_search, watch);

        let mut analysis = self.searcher.analysis();
        if self.plays_its_best(task) && self.searcher.uses_network() {
            self.assumption.follow(&self.game, color, analysis.win_rate);
            if self.settings.seed.is_none() {
                vary_opening(&self.game, &mut analysis, self.searcher.fresh_seed());
            }
        }
        let searched = Instant::now();
        let time_left = budget.and_then(|budget| TimeLeft::of(budget, began));
        let decision = self.decide(task, &mut analysis, time_left.as_ref());
        let planned = for_search.map_or(Duration::MAX, |budget| budget.most).min(searched - began);
        self.overrun = (began.elapsed() - planned).max(self.overrun / 10 * 9);

        if !task.advice {
            self.carry_out(color, decision);
            let lag = budget::lag(clock.control(), stage.area, &self.settings);
            self.clocks[color].charge(began.elapsed().saturating_add(lag));
        }
        Choice { decision, analysis }
    }

    /// What a player of `rank` would play in `game`, which need not be the engine's own.
    ///
    /// # Errors
    /// If the settings do not allow that rank, or a thread cannot be started.
    #[doc(hidden)]
    pub fn move_of_rank(&self, rank: Rank, game: &Game, task: &Task) -> Result<Move, Error> {
        let Settings { seed, imitates, ref human, .. } = self.settings;
        let (rank, human) = (Some(rank), human.clone());
        let settings = Settings {
            rank,
            imitates,
            human,
            seed,
            threads: 1,
            memory_mb: 16,
            resign: false,
            ..Settings::default()
        };
        let choice = Self::new(game.clone(), settings)?.think(task, |_| ControlFlow::Continue(()));
        Ok(if let Decision::Move(mv) = choice.decision { mv } else { Move::Pass })
    }

    /// Searches until `watch` breaks, or [`Settings::analysis_playouts`] are done.
    ///
    /// [`Settings::analysis_playouts`]: crate::Settings::analysis_playouts
    pub fn analyze(
        &mut self,
        task: &Task,
        mut watch: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Analysis {
        let began = Instant::now();
        self.choose_network(task.color);
        self.searcher.aim(
            &self.game,
            &task.clone().slanted(self.settings.slant),
            Occasion::Analysis,
        );
        let limit = self.settings.analysis_playouts.unwrap_or(u64::MAX);
        let mut playouts = 0;
        while let Some(made) = self.searcher.advance(limit - playouts, SLICE) {
            playouts += made;
            if playouts >= limit || watch(&self.progress(began, playouts)).is_break() {
                break;
            }
        }
        self.searcher.analysis()
    }

    /// Thinks on the opponent's time until `watch` breaks or
    /// [`ponder_time`](crate::Settings::ponder_time) has passed since our move. Returns at once
    /// unless pondering is on, at full strength, and the game has not changed since that move.
    pub fn ponder(&mut self, mut watch: impl FnMut(&Progress) -> ControlFlow<()>) {
        let Some((moment, since)) = self.wait else { return };
        let is_wanted = self.settings.ponder && self.is_at_full_strength();
        if !is_wanted || moment != Moment::of(&self.game) || self.game.passes() >= 2 {
            return;
        }
        let began = Instant::now();
        let opponent = self.game.to_move();
        let slant = self.settings.slant.for_move(-self.advantage(&Task::new(opponent.opponent())));
        self.searcher.aim(&self.game, &Task::new(opponent).slanted(slant), Occasion::Pondering);
        let mut playouts = 0;
        while since.elapsed() < self.settings.ponder_time
            && let Some(made) = self.searcher.advance(u64::MAX, SLICE)
        {
            playouts += made;
            if watch(&self.progress(began, playouts)).is_break() {
                break;
            }
        }
    }

    /// Makes [`ponder`](Self::ponder) do nothing until the engine has moved again.
    pub fn stop_pondering(&mut self) {
        self.wait = None;
    }

    /// Always runs one slice, so that even an empty clock gets the prior's best move.
    fn search_for_move(
        &mut self,
        task: &Task,
        began: Instant,
        budget: Option<Budget>,
        mut watch: impl FnMut(&Progress) -> ControlFlow<()>,
    ) {
        let rank = self.settings.playing_rank();
        // Neither earlier searches nor the number of cores may change a rank's strength.
        if rank.is_some() {
            self.forget();
        }
        let clock = budget.and_then(|budget| budget.limit.map(|_| budget.most));
        let effort = Effort { time: budget.map(|it| it.normal), visits: self.settings.playouts };
        let occasion = Occasion::Move { is_full_strength: rank.is_none(), clock, effort };
        let slant = self.settings.playing_slant().for_move(self.advantage(task));
        let is_best = self.plays_its_best(task);
        let limit =
            self.settings.playouts.into_iter().chain(rank.map(|it| it.skill().visits)).min();
        let visits = limit.filter(|_| is_best || rank.is_some());
        let task = Task { slant, merges_mirrors: is_best, visits, ..task.clone() };
        let margin = self.searcher.aim(&self.game, &task, occasion);
        let budget = budget.map(|budget| budget.less(margin));
        if rank.is_some() {
            self.searcher.most_threads = 1;
        }
        let stops_early = rank.is_none();
        let mut playouts = 0;
        loop {
            let time = budget.map_or(SLICE, |b| b.most.saturating_sub(began.elapsed()).min(SLICE));
            let next_check = (playouts + 1u64).next_multiple_of(PLAYOUTS_BETWEEN_CHECKS);
            let goal = limit.map_or(u64::MAX, |limit| limit.min(next_check));
            let Some(made) = self.searcher.advance(goal - playouts, time) else { return };
            playouts += made;

            let progress = self.progress(began, playouts);
            let enough_playouts = limit.is_some_and(|limit| {
                playouts >= limit
                    || (stops_early
                        && playouts >= goal
                        && self.searcher.search.is_settled(limit - playouts))
            });
            let enough_time = budget.is_some_and(|budget| self.has_thought(budget, &progress));
            if enough_playouts || enough_time || watch(&progress).is_break() {
                return;
            }
        }
    }

    fn has_thought(&self, budget: Budget, progress: &Progress) -> bool {
        let elapsed = progress.elapsed;
        if elapsed >= budget.most {
            return true;
        }
        // An opponent who has passed wants to know whether the game is over.
        if elapsed < budget.least && self.game.passes() == 0 {
            return false;
        }
        let settled_by = |end: Duration| {
            let rate = progress.playouts as f64 / elapsed.as_secs_f64().max(1e-6);
            // The machine may yet get faster than it has been.
            let left = (1.1 * rate * (end - elapsed).as_secs_f64()) as u64;
            self.searcher.is_nearly_settled(left)
        };
        if elapsed >= budget.normal {
            settled_by(budget.most) || !progress.analysis().is_unclear()
        } else if self.settings.counts_playouts() {
            // Guessing at the speed would make a fixed amount of search irreproducible.
            false
        } else {
            // A rate measured over the first moments says little.
            elapsed >= (budget.normal / 10).min(10 * SLICE) && settled_by(budget.normal)
        }
    }

    /// Whether the search is for a move in a game, at full strength.
    fn plays_its_best(&self, task: &Task) -> bool {
        self.is_at_full_strength() && !task.advice && !task.afresh
    }

    fn advantage(&self, task: &Task) -> f32 {
        let assumed =
            self.plays_its_best(task).then(|| self.assumption.doublings(&self.game, task.color));
        self.settings.slant.playout_doubling_advantage.or(assumed).unwrap_or(0.0)
    }

    pub(crate) fn is_at_full_strength(&self) -> bool {
        self.settings.playing_rank().is_none()
    }

    fn carry_out(&mut self, color: Color, decision: Decision) {
        (self.wait, self.result) = match decision {
            Decision::Move(mv) => {
                self.game.play(color, mv).expect("only legal moves are decided on");
                (Some((Moment::of(&self.game), Instant::now())), None)
            }
            Decision::Resign => {
                (None, Some((Moment::of(&self.game), Outcome::Resignation(color.opponent()))))
            }
        };
    }

    fn progress(&self, began: Instant, playouts: u64) -> Progress<'_> {
        Progress { searcher: &self.searcher, elapsed: began.elapsed(), playouts }
    }

    pub(crate) fn stage(&self) -> Stage {
        let (size, board) = (self.game.size(), self.game.board());
        let empty = size.points().filter(|&point| board.stone(point).is_none()).count();
        Stage { area: size.area(), empty }
    }
}
