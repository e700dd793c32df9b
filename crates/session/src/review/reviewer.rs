//! The job of a review: it searches every position briefly, and the likeliest mistakes at length.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::Sender;

use tengen_board::{ByColor, Color, Move};
use tengen_game::{Outcome, Tax};
use tengen_judge::{Critic, Critique, Judge, Thresholds};
use tengen_runtime::{Control, Effort, Job, SearchSetup, side_by_side};

use super::describe::JudgedGame;
use super::first_pass::{self, FirstPass};
use super::replay::Replay;
use super::seki::Seki;
use super::worker::{Examination, Work, Worker};
use super::{Error, Event, GameUnderReview, Method, Review, candidates, mistakes};

/// A pass within so many moves of the end is not judged if the count at that pass is within so many
/// points of the final count, since only dame were left.
const CLOSING_MOVES: usize = 40;
const CLOSING_POINTS: f32 = 2.0;
/// The units of progress for a position of the first pass, and for a move that is examined.
const POSITION_UNITS: u64 = 1000;
const EXAMINATION_UNITS: u64 = POSITION_UNITS * Critic::EXAMINATION as u64;
/// The progress leaves room for one overlooked move among so many that are examined at first.
const EXAMINED_PER_OVERLOOKED: u64 = 4;

pub(super) struct Reviewer<'a> {
    /// That of the first pass, and that which examines the suspects.
    first_setup: &'a SearchSetup,
    setup: &'a SearchSetup,
    /// The limits for a position of the first pass.
    effort: Effort,
    game: &'a GameUnderReview,
    control: Control,
    events: Sender<Event>,
    ran_short: AtomicBool,
}

impl<'a> Reviewer<'a> {
    pub fn new(
        [first_setup, setup]: &'a [SearchSetup; 2],
        effort: Effort,
        game: &'a GameUnderReview,
        control: Control,
        events: Sender<Event>,
    ) -> Self {
        Self {
            first_setup,
            setup,
            effort,
            game,
            control,
            events,
            ran_short: AtomicBool::new(false),
        }
    }

    pub async fn review(self) -> Result<Review, Error> {
        let (game, network) = (self.game, self.setup.network_for(self.game.size()));
        let (positions, befores) = first_pass::positions(game);
        let first_units = positions.len() as u64 * POSITION_UNITS;
        let deep_units = candidates::expected(game.turns().len()) as u64 * EXAMINATION_UNITS;
        let total = first_units + deep_units + deep_units / EXAMINED_PER_OVERLOOKED;
        self.control.set_total(total);

        let searched = self.search_all(self.first_setup, &positions, first_units).await?;
        let mut first_pass = FirstPass::new(game, searched, befores);
        let sekis = self.count_the_end(&mut first_pass).await;
        let [first_thresholds, thresholds] = [self.first_setup, self.setup].map(|setup| {
            let network = setup.network_for(game.size());
            ByColor::from_fn(|color| Thresholds::of(network, first_pass.agreement(color)))
        });

        let chosen = candidates::choose(&first_pass.candidates(), game.size());
        let mut critiques = self.examine(chosen, thresholds, deep_units).await?;
        let (start, mut moves) = loop {
            let (start, moves) = first_pass.conclude(&critiques, thresholds);
            let overlooked = candidates::overlooked(&moves, first_thresholds, game.size());
            if overlooked.is_empty() {
                break (start, moves);
            }
            // The number of rounds is not known, so each takes a part of the progress that is left.
            let units = (total - self.control.done()) / 4;
            critiques.extend(self.examine(overlooked, thresholds, units).await?);
        };
        self.control.add_done(total - self.control.done());
        mistakes::share_reasons(&mut moves, game.size());

        let judged = JudgedGame {
            game,
            method: Method::new(network, self.effort),
            thresholds,
            start,
            moves,
            sekis,
            is_counted: first_pass.is_counted,
            ran_short: self.ran_short.into_inner(),
        };
        Ok(judged.describe())
    }

    /// The critique of each of these moves, by its index.
    async fn examine(
        &self,
        indices: Vec<usize>,
        thresholds: ByColor<Thresholds>,
        units: u64,
    ) -> Result<BTreeMap<usize, Critique>, Error> {
        let examinations: Vec<_> =
            indices.into_iter().map(|index| Examination { index, thresholds }).collect();
        Ok(self.search_all(self.setup, &examinations, units).await?.into_iter().collect())
    }

    /// Ends a finished game on its count, and returns the sekis of the last position. Servers leave
    /// the closing passes out of their records, so a score in the record may stand in for them.
    async fn count_the_end(&self, first_pass: &mut FirstPass<'_>) -> Vec<Seki> {
        let (turns, mut replay) = (self.game.turns(), Replay::new(self.game));
        // A set-up after the last move is not shown, so it is not counted either.
        let end = &replay.after(turns.len() - 1).clone();
        let has_passes = end.passes() >= 2;
        let result = self.game.record().result;
        let has_score = matches!(result, Some(Outcome::Points(..) | Outcome::Draw));
        if !has_passes && !has_score && end.rules().tax == Tax::None {
            return Vec::new();
        }
        let mut judge = Judge::default();
        let verdict = judge.verdict(self.setup, end).await;
        let sekis = Seki::all_in(end, &verdict);
        if !(has_passes || has_score && verdict.is_finished()) {
            return sekis;
        }
        first_pass.end_on(&verdict);
        let last_lead = verdict.count().lead(Color::Black);
        let first_of_last_passes = turns.len() - end.passes();
        let first = turns.len().saturating_sub(CLOSING_MOVES).min(first_of_last_passes);
        for (index, turn) in turns.iter().enumerate().skip(first) {
            if turn.mv != Move::Pass {
                continue;
            }
            if index < first_of_last_passes {
                let verdict = judge.verdict(self.setup, replay.before(index)).await;
                if (verdict.count().lead(Color::Black) - last_lead).abs() > CLOSING_POINTS {
                    continue;
                }
            }
            first_pass.mark_closing_pass(index);
        }
        sekis
    }

    /// Searches every item, with one search for each thread, which suits the cores better than one
    /// search for all. The results keep the items' order, and count as so many `units` of progress.
    async fn search_all<W: Work>(
        &self,
        setup: &SearchSetup,
        items: &[W],
        units: u64,
    ) -> Result<Vec<W::Output>, Error> {
        let threads = self.setup.runtime.threads();
        let workers = threads.min(items.len());
        let next = &AtomicUsize::new(0);
        let work = |_| async move {
            let mut worker = Worker {
                critic: Critic::new(setup, self.effort, threads / workers, self.control.clone()),
                replay: Replay::new(self.game),
                events: &self.events,
            };
            let mut results = Vec::new();
            loop {
                let place = next.fetch_add(1, Relaxed);
                let Some(item) = items.get(place) else { break };
                results.push((place, item.search(&mut worker).await));
                self.control.add_done(units / items.len() as u64);
            }
            self.ran_short.fetch_or(worker.critic.ran_short, Relaxed);
            results
        };
        let jobs = (0..workers).map(|_| Job::new(work)).collect();
        let parts = side_by_side(&self.setup.runtime, jobs).await;
        let results: BTreeMap<_, _> = parts.into_iter().flatten().collect();
        results.into_values().map(|result| result.map_err(Error::Search)).collect()
    }
}
