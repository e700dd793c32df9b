//! The part of the engine that thinks: about a move, on the opponent's time, or for analysis.
//!
//! A move is made in four steps. The clock gives a `budget`, and the budget a network. The study
//! searches until the `stopping` rule is met. The reading of `groups`, a rank or the opening's
//! `variety` may then prefer another move than the search's best. Last, the `ending` holds that move
//! against the verdict.

use std::ops::ControlFlow;
use std::panic::AssertUnwindSafe;
use std::time::Duration;

use futures_lite::FutureExt;
use tengen_board::{Color, Move, Point};
use tengen_game::{Clock, Game, Restriction};
use tengen_judge::{GroupReader, Judge, NETWORK_EVALUATIONS, Verdict};
use tengen_runtime::{
    Analysis, Demand, Effort, Network, NetworkChoice, Progress, Run, Runtime, SearchSetup, Study,
    Task,
};
use web_time::Instant;

use crate::advantage::DynamicAdvantage;
use crate::budget::{Budget, Stage};
use crate::decision::{Choice, Decision};
use crate::ending::{Ending, Situation, TimeLeft};
use crate::groups::{Critical, Groups, hold_to_the_proofs, reader_for};
use crate::imitation::imitate;
use crate::mirror::breaking_moves;
use crate::rank::pick;
use crate::settings::Settings;
use crate::stopping::{StoppingRule, VISITS_BETWEEN_CHECKS};
use crate::variety::vary_opening;

/// This is ample for judging whether a game is over.
const ENDING_TIME: Duration = Duration::from_secs(1);

/// What the player is asked, and on what terms.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub game: &'a Game,
    pub settings: &'a Settings,
    pub task: &'a Task,
    /// That of the side to move.
    pub clock: Clock,
}

/// It keeps its tree and what it has learnt of the game from one move to the next.
pub(crate) struct Player {
    /// Its network is the current one of `networks`.
    setup: SearchSetup,
    networks: NetworkChoice,
    study: Study,
    judge: Judge,
    groups: Groups,
    ending: Ending,
    advantage: DynamicAdvantage,
    /// How long recent moves took beyond their searches' time, by judging or on a busy machine.
    overrun: Duration,
}

impl Request<'_> {
    pub fn budget(&self) -> Option<Budget> {
        Budget::new(&self.clock, Stage::of(self.game), self.settings)
    }

    /// What a network must keep up with in analysis, and in the usual move.
    pub fn demand(&self) -> Demand {
        let time = self.budget().map(|budget| budget.normal);
        let effort = Effort { time, visits: self.settings.playouts };
        let is_on_the_clock = self.clock.time_to_flag().is_some();
        Demand { is_on_the_clock, ..self.settings.demand(self.game.size(), effort) }
    }

    /// The task, kept to the moves that stop mirror Go, if that is called for.
    fn task_against_a_copier(&self) -> Option<Task> {
        let (task, color) = (self.task, self.task.color);
        if task.advice
            || !task.restrictions.is_empty()
            || self.settings.options.anti_mirror == Some(false)
        {
            return None;
        }
        let mut moves = breaking_moves(self.game, color);
        moves.retain(|&mv| self.game.is_legal_everywhere(color, mv));
        if moves.is_empty() {
            return None;
        }
        Some(task.clone().restricted(vec![Restriction::allow(color, moves, 1)]))
    }

    /// Whether it is for a move in a game, at full strength.
    fn wants_the_best(&self) -> bool {
        self.settings.rank.is_none() && !self.task.advice && !self.task.afresh
    }
}

impl Player {
    pub fn new(runtime: Runtime, settings: &Settings) -> Self {
        let Settings { tuning, seed, .. } = *settings;
        let (network, human) = (settings.network.clone(), settings.human.clone());
        let setup = SearchSetup { runtime, network, human, tuning, seed };
        Self {
            networks: NetworkChoice::new(settings.network.clone(), &settings.installed),
            study: setup.main_study(),
            setup,
            judge: Judge::default(),
            groups: Groups::default(),
            ending: Ending::default(),
            advantage: DynamicAdvantage::default(),
            overrun: Duration::ZERO,
        }
    }

    pub fn setup(&self) -> &SearchSetup {
        &self.setup
    }

    pub fn networks(&mut self) -> &mut NetworkChoice {
        &mut self.networks
    }

    /// Keeps the tree unless its memory, its seed, its constants or the network changes.
    pub fn configure(&mut self, runtime: Runtime, old: &Settings, new: &Settings) {
        let (tuning, seed, human) = (new.tuning, new.seed, new.human.clone());
        self.setup = SearchSetup { runtime, human, tuning, seed, ..self.setup.clone() };
        if (&new.network, &new.installed) != (&old.network, &old.installed) {
            self.networks = NetworkChoice::new(new.network.clone(), &new.installed);
            self.follow_the_choice();
        }
        if (new.memory_mb, seed, tuning) == (old.memory_mb, old.seed, old.tuning) {
            self.study.set_threads_and_human(&self.setup.runtime, new.human.clone());
        } else {
            self.study = self.setup.main_study();
            self.forget();
        }
    }

    /// Drops the tree. With a seed the cache goes too, since what is in it would change the search.
    pub fn forget(&mut self) {
        self.study.forget();
        self.groups = Groups::default();
        if self.setup.seed.is_some() {
            self.setup.runtime.clear_cache();
        }
    }

    pub fn begin_game(&mut self) {
        (self.ending, self.advantage) = Default::default();
        self.networks.reconsider();
        self.forget();
    }

    pub fn choose_network(&mut self, demand: &Demand) -> Option<Network> {
        let network = self.networks.choose(demand);
        self.follow_the_choice();
        network
    }

    pub async fn verdict(&mut self, game: &Game) -> Verdict {
        self.judge.verdict(&self.setup, game).await
    }

    /// A legal move that the task permits, or a resignation. The clock has run since `began`.
    pub async fn choose_move(
        &mut self,
        request: Request<'_>,
        began: Instant,
        watch: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Choice {
        let against_a_copier = request.task_against_a_copier();
        let request =
            Request { task: against_a_copier.as_ref().unwrap_or(request.task), ..request };
        let (game, budget) = (request.game, request.budget());
        // After a pass the ending is sure to need time; otherwise recent moves are the guide.
        let slack = if game.passes() > 0 { ENDING_TIME } else { 2 * self.overrun };
        let for_search = budget.map(|budget| budget.leaving(slack));
        let critical = self.search(request, began, for_search, watch).await;

        let mut analysis = self.study.analysis();
        if request.wants_the_best() && self.study.uses_network() {
            self.advantage.follow(game, request.task.color, analysis.win_rate);
            if request.settings.seed.is_none() {
                vary_opening(game, &mut analysis, self.setup.fresh_seed());
            }
        }
        let searched = began.elapsed();
        let spent =
            Effort { time: for_search.map(|_| searched), visits: request.settings.playouts };
        if let Some(mut reader) = self.reader(request, spent) {
            hold_to_the_proofs(game, &critical, &mut analysis, &mut reader).await;
        }
        let time_left = budget.and_then(|budget| TimeLeft::of(budget, began));
        // Such a race may look lost to a search, which is no reason to pass or resign.
        let decision = match analysis.best().filter(|_| against_a_copier.is_some()) {
            Some(best) => Decision::Move(best.mv),
            None => self.decide(request, &mut analysis, time_left.as_ref()).await,
        };
        let planned = for_search.map_or(searched, |budget| budget.most.min(searched));
        self.overrun = (began.elapsed() - planned).max(self.overrun / 10 * 9);
        Choice { decision, analysis }
    }

    pub async fn analyze(
        &mut self,
        request: Request<'_>,
        watch: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Analysis {
        let Request { game, settings, task, .. } = request;
        let run = Run::new(Effort { visits: settings.analysis_playouts, time: None });
        let network = self.choose_network(&request.demand());
        self.study.set_network(network);
        self.study.limit_threads(usize::MAX);
        self.study.move_to(game, &task.clone().with_options(settings.options));
        run.finish(&mut self.study, watch).await;
        self.study.analysis()
    }

    /// Grows the tree that the last move came from, with the same network, for at most `time`.
    pub async fn ponder(
        &mut self,
        game: &Game,
        settings: &Settings,
        time: Duration,
        watch: impl FnMut(&Progress) -> ControlFlow<()>,
    ) {
        let opponent = game.to_move();
        let own = self.advantage.doublings(game, opponent.opponent());
        let own = settings.options.playout_doubling_advantage.unwrap_or(own);
        let mut task = Task::new(opponent).with_options(settings.options.for_move(-own));
        task.asks_human_network = false;
        self.study.limit_threads(usize::MAX);
        self.study.move_to(game, &task);
        Run::new(Effort { visits: None, time: Some(time) }).finish(&mut self.study, watch).await;
    }

    /// Holds the search's choice against the state of the game. A fault on the way is noted in
    /// `analysis`. Without `time_left` there is no hurry.
    pub async fn decide(
        &mut self,
        request: Request<'_>,
        analysis: &mut Analysis,
        time_left: Option<&TimeLeft>,
    ) -> Decision {
        let Request { game, settings, task, .. } = request;
        // An evaluation cannot be interrupted, so a verdict's must fit well into the time left.
        let time_for_a_batch = time_left.map(|time| time.duration / 2 / NETWORK_EVALUATIONS);
        let network = self.choose_network(&Demand { time_for_a_batch, ..request.demand() });
        let situation = Situation {
            game,
            color: task.color,
            analysis,
            noticed: self.move_of_a_rank(request, analysis),
            by_network: self.study.uses_network(),
            settings,
            clean_up: task.clean_up || settings.capture_dead,
            time_left,
            setup: &SearchSetup { network, ..self.setup.clone() },
        };
        let mut ending = self.ending.clone();
        let decided = AssertUnwindSafe(ending.decide(&situation, &mut self.judge));
        let decided = decided.catch_unwind().await;
        if !task.advice {
            self.ending = ending;
        }
        let wanted = match decided {
            Ok(Decision::Resign) => return Decision::Resign,
            Ok(Decision::Move(mv)) => Some(mv),
            Err(_) => {
                analysis.failure = Some("judging the end of the game failed".into());
                None
            }
        };
        let is_playable = |&mv: &Move| game.is_legal(task.color, mv) && task.permits(mv);
        let searched = analysis.candidates.iter().map(|candidate| candidate.mv);
        Decision::Move(wanted.into_iter().chain(searched).find(is_playable).unwrap_or(Move::Pass))
    }

    /// Always runs one slice, so that even an empty clock gets the prior's best move. Returns the
    /// groups that were found critical beforehand.
    async fn search(
        &mut self,
        request: Request<'_>,
        began: Instant,
        budget: Option<Budget>,
        mut watch: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Vec<Critical> {
        let Request { game, settings, .. } = request;
        let (rank, wants_the_best) = (settings.rank, request.wants_the_best());
        let network = self.choose_network(&Demand {
            time_for_a_batch: budget.filter(|it| it.limit.is_some()).map(|it| it.most),
            is_for_a_rank: rank.is_some(),
            ..request.demand()
        });
        let visits = settings.playouts.into_iter().chain(rank.map(|it| it.skill().visits)).min();

        let mut task = request.task.clone();
        task.options = settings.playing_options().for_move(self.doublings(request, task.color));
        task.merges_mirrors = wants_the_best;
        task.overlooks_captures = rank.is_some_and(|it| !it.skill().reads_captures);
        task.last_visit = visits.filter(|_| wants_the_best || rank.is_some());
        // Neither other searches nor the number of cores may change a rank's strength.
        task.is_isolated |= rank.is_some();
        self.study.limit_threads(if rank.is_some() { 1 } else { usize::MAX });
        let effort = Effort { time: budget.map(|it| it.normal), visits };
        task.planned_effort = rank.is_none().then_some(effort);
        self.study.set_network(network);
        self.study.move_to(game, &task);
        let critical = self.find_critical_groups(request, effort).await;
        if !critical.is_empty() {
            task.vital_points = critical.iter().flat_map(|it| it.vital_points.clone()).collect();
            self.study.move_to(game, &task.moves_ownership());
        }

        let time_to_stop = self.study.time_to_stop();
        let budget = budget.map(|budget| budget.less(time_to_stop));
        let rule = StoppingRule {
            budget,
            visits: visits.filter(|_| rank.is_none()),
            is_fixed: visits.is_some(),
            follows_a_pass: game.passes() > 0,
        };
        let mut run = Run::new(Effort { visits, time: None });
        run = run.on_the_clock(began, budget.map(|budget| budget.most));
        if visits.is_some() {
            run = run.stopping_every(VISITS_BETWEEN_CHECKS);
        }
        let watch = |progress: &Progress| match rule.is_met(progress) {
            true => ControlFlow::Break(()),
            false => watch(progress),
        };
        run.finish(&mut self.study, watch).await;
        critical
    }

    /// The reader of groups, if this move is to have one. A rank's oversights are part of its strength.
    fn reader(&self, request: Request<'_>, effort: Effort) -> Option<GroupReader> {
        let is_wanted = request.settings.rank.is_none()
            && request.task.color == request.game.to_move()
            && self.study.uses_network()
            && self.setup.tuning.reads_groups();
        is_wanted.then(|| reader_for(effort)).flatten()
    }

    async fn find_critical_groups(
        &mut self,
        request: Request<'_>,
        effort: Effort,
    ) -> Vec<Critical> {
        if self.reader(request, effort).is_none() {
            return Vec::new();
        }
        self.study.advance(0, Duration::ZERO);
        let ownership = self.study.analysis().ownership;
        // A reader's time runs from when it is made, and must not go on that evaluation.
        let Some(mut reader) = self.reader(request, effort) else { return Vec::new() };
        // No earlier move may have any influence on one that is made afresh.
        let groups = if request.task.afresh { &mut Groups::default() } else { &mut self.groups };
        groups.find_critical(request.game, &ownership, &mut reader).await
    }

    /// What a rank, or the share of human-style moves, plays in place of the search's choice.
    fn move_of_a_rank(&self, request: Request<'_>, analysis: &Analysis) -> Option<Point> {
        let Request { game, settings, task, .. } = request;
        let seed = match task.afresh {
            true => settings.seed.unwrap_or_default(),
            false => self.setup.fresh_seed(),
        };
        let (share, turn) = (settings.playing_options().human_share, game.turns().len());
        imitate(analysis, task, share, seed.wrapping_add(turn as u64))
            .or_else(|| pick(settings.rank?.skill(), game, analysis, seed))
    }

    /// The playout doubling advantage of `color`: the one that was set, or else the dynamic one.
    fn doublings(&self, request: Request<'_>, color: Color) -> f32 {
        match request.settings.options.playout_doubling_advantage {
            Some(doublings) => doublings,
            None if request.wants_the_best() => self.advantage.doublings(request.game, color),
            None => 0.0,
        }
    }

    /// Another network would judge the game otherwise, so its last verdict is dropped.
    fn follow_the_choice(&mut self) {
        if self.setup.network.as_ref() != self.networks.current() {
            self.setup.network = self.networks.current().cloned();
            self.judge = Judge::default();
        }
    }
}
