//! The job of a review: it searches every position briefly, and the likeliest mistakes at length.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::Sender;

use parking_lot::Mutex;
use tengen_board::{ByColor, Color, Move};
use tengen_game::{Outcome, Tax};
use tengen_judge::{Critic, Judge, Thresholds};
use tengen_runtime::{Control, Effort, Job, SearchSetup, pause, side_by_side};

use super::critiques::Critiques;
use super::describe::{self, JudgedGame};
use super::first_pass::{self, FirstPass, Position, SearchedPosition};
use super::pool::{AssistantPool, Round};
use super::replay::Replay;
use super::seki::Seki;
use super::worker::{Examination, Work, Worker};
use super::{Error, Event, GameUnderReview, Method, Outlook, Review, candidates, mistakes};

/// A pass within so many moves of the end is not judged if the count at that pass is within so many
/// points of the final count, since only dame were left.
const CLOSING_MOVES: usize = 40;
const CLOSING_POINTS: f32 = 2.0;
/// The units of progress for a position of the first pass, and for a move that is examined.
const POSITION_UNITS: u64 = 1000;
const EXAMINATION_UNITS: u64 = POSITION_UNITS * Critic::EXAMINATION as u64;
/// The progress leaves room for one overlooked move among so many that are examined at first.
const EXAMINED_PER_OVERLOOKED: u64 = 4;

/// Whether the search of each item has succeeded, by its place.
type Results = BTreeMap<usize, Result<(), String>>;
/// Is handed the place of an item and what was found, as soon as that is known and on any thread.
type Take<'a, W> = &'a (dyn Fn(usize, <W as Work>::Found, &mut Replay) + Sync);

pub(super) struct Reviewer<'a> {
    /// That of the first pass, and that which examines the suspects.
    first_setup: &'a SearchSetup,
    setup: &'a SearchSetup,
    /// The limits for a position of the first pass.
    effort: Effort,
    game: &'a GameUnderReview,
    pool: AssistantPool,
    control: Control,
    events: Sender<Event>,
    ran_short: AtomicBool,
}

impl<'a> Reviewer<'a> {
    pub fn new(
        [first_setup, setup]: &'a [SearchSetup; 2],
        effort: Effort,
        game: &'a GameUnderReview,
        pool: AssistantPool,
        control: Control,
        events: Sender<Event>,
    ) -> Self {
        Self {
            first_setup,
            setup,
            effort,
            game,
            pool,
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

        let searched = self.survey(&positions, first_units).await?;
        let mut first_pass = FirstPass::new(game, searched, befores);
        let sekis = self.count_the_end(&mut first_pass).await;
        let [first_thresholds, thresholds] = [self.first_setup, self.setup].map(|setup| {
            let network = setup.network_for(game.size());
            ByColor::from_fn(|color| Thresholds::of(network, first_pass.agreement(color)))
        });

        let chosen = candidates::choose(&first_pass.candidates(), game.size());
        let mut critiques =
            Critiques::new(&first_pass, thresholds, game.size(), self.events.clone());
        self.examine(&chosen, &mut critiques, deep_units).await?;
        let (start, mut moves) = loop {
            let (start, moves) = critiques.conclude();
            let overlooked = candidates::overlooked(&moves, first_thresholds, game.size());
            if overlooked.is_empty() {
                break (start, moves);
            }
            // The number of rounds is not known, so each takes a part of the progress that is left.
            let units = (total - self.control.done()) / 4;
            self.examine(&overlooked, &mut critiques, units).await?;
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

    /// The searches of the first pass, each of which is told as it ends.
    async fn survey(
        &self,
        positions: &[Position],
        units: u64,
    ) -> Result<Vec<SearchedPosition>, Error> {
        let searched = Mutex::new(BTreeMap::new());
        let take: Take<Position> = &|place, evaluation, replay| {
            let position = positions[place];
            let (game, to_move) = position.reach(replay);
            // The session keeps the receiver for as long as it keeps the job.
            let _ = self.events.send(Event::Position {
                number: position.index + 1,
                is_before: !position.is_after,
                to_move: to_move.into(),
                outlook: Outlook::from(&evaluation.best.standing),
                best_line: describe::vertices(game.size(), &evaluation.best.moves),
            });
            searched.lock().insert(place, SearchedPosition::new(game, evaluation));
        };
        self.search_all(self.first_setup, positions, units, take).await?;
        Ok(searched.into_inner().into_values().collect())
    }

    /// Adds the critiques of the moves at these indices.
    async fn examine(
        &self,
        indices: &[usize],
        critiques: &mut Critiques<'_>,
        units: u64,
    ) -> Result<(), Error> {
        let (indices, thresholds) = (critiques.expect(indices), critiques.thresholds);
        let agreement = |index: usize| thresholds[self.game.turns()[index].color].agreement;
        let examination = |&index| Examination { index, agreement: agreement(index) };
        let examinations: Vec<_> = indices.iter().map(examination).collect();
        let critiques = Mutex::new(critiques);
        let take: Take<Examination> =
            &|place, critique, _| critiques.lock().add(indices[place], critique);
        self.search_all(self.setup, &examinations, units, take).await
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

    /// Searches every item. They are begun in their order, and count as so many `units` of progress.
    async fn search_all<W: Work>(
        &self,
        setup: &SearchSetup,
        items: &[W],
        units: u64,
        take: Take<'_, W>,
    ) -> Result<(), Error> {
        let each = units / items.len().max(1) as u64;
        let results =
            match self.pool.begin(self.game, setup.network_for(self.game.size()), self.effort) {
                Some(round) => self.search_with_assistants(setup, items, each, take, round).await,
                None => self.search_on_threads(setup, items, each, take).await,
            };
        results.into_values().try_for_each(|result| result.map_err(Error::Search))
    }

    /// There is one search for each thread, which suits the cores better than one search for all.
    async fn search_on_threads<W: Work>(
        &self,
        setup: &SearchSetup,
        items: &[W],
        units_each: u64,
        take: Take<'_, W>,
    ) -> Results {
        let threads = self.setup.runtime.threads();
        let workers = threads.min(items.len());
        let next = &AtomicUsize::new(0);
        let work = |_| async move {
            let mut worker = self.worker(setup, threads / workers);
            let (mut replay, mut results) = (Replay::new(self.game), Vec::new());
            loop {
                let place = next.fetch_add(1, Relaxed);
                let Some(item) = items.get(place) else { break };
                let found = item.search(&mut worker, &mut replay).await;
                results.push((place, found.map(|it| take(place, it, &mut replay))));
                self.control.add_done(units_each);
            }
            self.ran_short.fetch_or(worker.critic.ran_short, Relaxed);
            results
        };
        let jobs = (0..workers).map(|_| Job::new(work)).collect();
        side_by_side(&self.setup.runtime, jobs).await.into_iter().flatten().collect()
    }

    async fn search_with_assistants<W: Work>(
        &self,
        setup: &SearchSetup,
        items: &[W],
        units_each: u64,
        take: Take<'_, W>,
        mut round: Round<'_>,
    ) -> Results {
        let mut worker = self.worker(setup, self.setup.runtime.threads());
        let [mut searched, mut reported] = [(); 2].map(|()| Replay::new(self.game));
        let (mut results, mut untaken) = (Results::new(), 0..items.len());
        let unfinished = |done: &Results| (0..items.len()).rfind(|it| !done.contains_key(it));
        while let Some(own) = untaken.next().or_else(|| unfinished(&results)) {
            let mut job = Job::new(|_| items[own].search(&mut worker, &mut searched));
            while !results.contains_key(&own) {
                let answers = round.collect().into_iter().map(|(place, answer)| {
                    self.ran_short.fetch_or(answer.ran_short, Relaxed);
                    (place, Ok(answer.found))
                });
                let mut found: Vec<_> = answers.collect();
                round.hand_out(untaken.by_ref().map(|place| (place, items[place].into())));
                // An assistant that has answered gets its next order without waiting for a step.
                if found.is_empty() {
                    found.extend(job.step().map(|found| (own, found)));
                }
                for (place, found) in found {
                    results.entry(place).or_insert_with(|| {
                        self.control.add_done(units_each);
                        found.map(|it| take(place, it, &mut reported))
                    });
                }
                pause().await;
            }
        }
        self.ran_short.fetch_or(worker.critic.ran_short, Relaxed);
        results
    }

    fn worker(&self, setup: &SearchSetup, threads: usize) -> Worker {
        Worker::new(setup, self.game, self.effort, threads, self.control.clone())
    }
}
