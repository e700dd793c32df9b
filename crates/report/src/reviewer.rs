//! Searching a game: every position briefly, and then its likeliest mistakes at length.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use tengen_board::{ByColor, Color, Move};
use tengen_engine::{Engine, Network};
use tengen_game::{Game, Outcome, Tax};
use tengen_judge::{Critic, Critique, Judge, Thresholds};
use tengen_runtime::{Control, Effort, Job, complete, side_by_side};

use crate::findings::{self, Finding, Findings};
use crate::method::Method;
use crate::seki::Seki;
use crate::source::Replay;
use crate::{Error, Review, SourceGame, candidates};

/// The default time for one position on one thread. A game of 250 moves then takes a minute on two
/// cores.
const USUAL_TIME: Duration = Duration::from_millis(100);
/// A pass within so many moves of the end is not judged if the count at that pass is within so many
/// points of the final count, since only dame were left.
const CLOSING_MOVES: usize = 40;
const CLOSING_POINTS: f32 = 2.0;

/// Reviews games with an engine's threads, network and limits.
pub struct Reviewer<'a> {
    engine: &'a Engine,
    effort: Effort,
    ran_short: AtomicBool,
}

impl<'a> Reviewer<'a> {
    /// The engine's `playouts` and `move_time` are the effort for one position.
    pub fn new(engine: &'a Engine) -> Self {
        Self { engine, effort: effort(engine), ran_short: AtomicBool::new(false) }
    }

    /// Has the engine take an installed network, if one is fast enough for that effort.
    pub fn choose_network(engine: &mut Engine) {
        engine.choose_network_for(effort(engine));
    }

    /// `progress` is told, from any thread, the share of the work that has just been done.
    ///
    /// # Errors
    /// If a search fails.
    pub fn review(
        &self,
        source: SourceGame,
        progress: impl Fn(f64) + Sync,
    ) -> Result<Review, Error> {
        let (positions, befores) = findings::positions(&source);
        let deep = candidates::expected(source.turns().len()) * Critic::EXAMINATION as usize;
        let unit = 1.0 / (positions.len() + deep) as f64;
        let evaluated = self.each(&source, &positions, |critic, replay, position| {
            let (game, to_move) = position.reach(replay);
            let finding = Finding::new(game, complete(critic.quick_evaluation(game, to_move))?);
            progress(unit);
            Ok(finding)
        })?;
        let mut findings = Findings::new(&source, evaluated, befores);
        let sekis = self.close(&source, &mut findings);

        let examined = candidates::choose(&findings.candidates(), source.record.game.size());
        let critiques: Vec<Critique> =
            self.each(&source, &examined, |critic, replay, &index| {
                let critique =
                    complete(critic.examine(replay.before(index), source.turns()[index]));
                progress(unit * deep as f64 / examined.len() as f64);
                critique
            })?;

        let thresholds = ByColor::from_fn(|color| {
            Thresholds::of(self.network(&source), findings.agreement(color))
        });
        let is_counted = findings.is_counted;
        let (start, moves) = findings.conclude(examined.into_iter().zip(critiques), thresholds);
        let (method, ran_short) = (self.method(&source), self.ran_short.swap(false, Relaxed));
        Ok(Review { source, method, thresholds, start, moves, sekis, is_counted, ran_short })
    }

    pub(crate) fn method(&self, source: &SourceGame) -> Method {
        Method::new(self.network(source), self.effort)
    }

    fn network(&self, source: &SourceGame) -> Option<&Network> {
        let network = self.engine.network();
        network.filter(|network| network.supports(source.record.game.size()))
    }

    /// Ends a finished game on its count, and returns the sekis of the last position. Servers leave
    /// the closing passes out of their records.
    fn close(&self, source: &SourceGame, findings: &mut Findings) -> Vec<Seki> {
        let (turns, mut replay) = (source.turns(), Replay::new(source));
        // A set-up after the last move is not shown, so it is not counted either.
        let game = &replay.after(turns.len() - 1).clone();
        let has_passes = game.passes() >= 2;
        let has_score = matches!(source.record.result, Some(Outcome::Points(..) | Outcome::Draw));
        if !has_passes && !has_score && game.rules().tax == Tax::None {
            return Vec::new();
        }
        let mut judge = Judge::default();
        let mut verdict_on =
            |game: &Game| complete(judge.verdict(self.engine.search_setup(), game));
        let verdict = verdict_on(game);
        let sekis = Seki::all_in(game, &verdict);
        if !(has_passes || has_score && verdict.is_finished()) {
            return sekis;
        }
        findings.end_on(&verdict);
        let last_lead = verdict.count().lead(Color::Black);
        let in_a_row = turns.len() - game.passes();
        let first = turns.len().saturating_sub(CLOSING_MOVES).min(in_a_row);
        for (index, turn) in turns.iter().enumerate().skip(first) {
            let mut lead = || verdict_on(replay.before(index)).count().lead(Color::Black);
            if turn.mv == Move::Pass
                && (index >= in_a_row || (lead() - last_lead).abs() <= CLOSING_POINTS)
            {
                findings.mark_closing_pass(index);
            }
        }
        sekis
    }

    /// Does `work` for every item, with one search for each thread, which suits the cores better
    /// than one search for all. The results keep the items' order.
    fn each<T: Sync, R: Send>(
        &self,
        source: &SourceGame,
        items: &[T],
        work: impl Fn(&mut Critic, &mut Replay, &T) -> Result<R, String> + Sync,
    ) -> Result<Vec<R>, Error> {
        let threads = self.engine.settings().threads;
        let setup = self.engine.search_setup();
        let workers = threads.min(items.len());
        let next = AtomicUsize::new(0);
        let run = || {
            let (mut critic, mut replay) = (
                Critic::new(setup, self.effort, threads / workers, Control::default()),
                Replay::new(source),
            );
            let indices = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            let indices = indices.take_while(|&index| index < items.len());
            let results: Vec<_> = indices
                .map(|index| (index, work(&mut critic, &mut replay, &items[index])))
                .collect();
            self.ran_short.fetch_or(critic.ran_short, Relaxed);
            results
        };
        let jobs = (0..workers).map(|_| Job::new(|_| async { run() })).collect();
        let parts = complete(side_by_side(&setup.runtime, jobs));
        let mut results: Vec<_> = parts.into_iter().flatten().collect();
        results.sort_by_key(|&(index, _)| index);
        results.into_iter().map(|(_, result)| result.map_err(Error::Search)).collect()
    }
}

/// The limits that the settings state for one position, or else the usual time.
fn effort(engine: &Engine) -> Effort {
    let (visits, time) = (engine.settings().playouts, engine.settings().move_time);
    Effort { visits, time: time.or(visits.is_none().then_some(USUAL_TIME)) }
}
