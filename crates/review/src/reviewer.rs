//! Searching a game: every position briefly, and then its likeliest mistakes at length.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use tengen_board::{ByColor, Color, Move};
use tengen_engine::{Analysis, Engine, Study, Task};
use tengen_game::{Game, Turn};

use crate::review::{Estimate, Judgement, LEAST_MISTAKE};
use crate::{Error, Review, Subject};

/// For each position on one thread, which makes a minute for 250 moves on two cores.
const DEFAULT_TIME: Duration = Duration::from_millis(320);
/// One move in this many gets a second look.
const MOVES_PER_SUSPECT: usize = 16;
/// A second look searches the position, the move and the better move, each this much longer.
const SECOND_LOOK: u32 = 2;
const SEARCHES_PER_SUSPECT: usize = 3;
/// The end of a longer line rests on a handful of visits.
const LONGEST_LINE: usize = 10;

/// Reviews games with an engine's threads, network and limits.
pub struct Reviewer<'a> {
    engine: &'a Engine,
    playouts: u64,
    time: Duration,
    ran_short: AtomicBool,
}

/// What a search makes of a position.
#[derive(Clone)]
struct Finding {
    estimate: Estimate,
    best_line: Vec<Move>,
}

/// A position to search: the one before the move at `index`, or the one after it.
#[derive(Clone, Copy)]
struct Spot {
    index: usize,
    is_after: bool,
}

impl<'a> Reviewer<'a> {
    /// The engine's `playouts` and `move_time` are the effort for one position.
    pub fn new(engine: &'a Engine) -> Self {
        let settings = engine.settings();
        let usual = if settings.playouts.is_some() { Duration::MAX } else { DEFAULT_TIME };
        let time = settings.move_time.unwrap_or(usual);
        let playouts = settings.playouts.unwrap_or(u64::MAX);
        Self { engine, playouts, time, ran_short: AtomicBool::new(false) }
    }

    /// `progress` is told, from any thread, the share of the work that has just been done.
    ///
    /// # Errors
    /// If a search fails.
    pub fn review(&self, subject: Subject, progress: impl Fn(f64) + Sync) -> Result<Review, Error> {
        let (spots, starts) = spots(&subject);
        let suspects = subject.turns().len().div_ceil(MOVES_PER_SUSPECT);
        let cost = SEARCHES_PER_SUSPECT * SECOND_LOOK as usize;
        let unit = 1.0 / (spots.len() + suspects * cost) as f64;

        let findings = self.each(&spots, |study, spot| {
            let game = subject.before(spot.index);
            let played = subject.turns()[spot.index];
            let finding =
                self.search(study, &if spot.is_after { after(game, played) } else { game }, 1);
            progress(unit);
            finding
        })?;
        let judge = |(index, &start): (usize, &usize)| {
            let (before, after) = (&findings[start], &findings[start + 1]);
            judgement(
                index,
                subject.turns()[index],
                &before.best_line,
                &before.estimate,
                &after.estimate,
            )
        };
        let mut moves: Vec<_> = starts.iter().enumerate().map(judge).collect();
        for stone in &mut moves[..subject.handicap_moves()] {
            (stone.points_lost, stone.best_line) = (0.0, vec![stone.turn.mv]);
        }

        let second_looks = self.each(&likeliest_mistakes(&moves, suspects), |study, &index| {
            let judgement = self.look_again(study, &subject, index);
            progress(unit * cost as f64);
            judgement
        })?;
        for judgement in second_looks {
            let index = judgement.number - 1;
            moves[index] = judgement;
        }

        let network = self.engine.settings().network.as_ref();
        let network = network.filter(|network| network.supports(subject.record.game.size()));
        let network = network.map(|network| network.name().into());
        let (start, ran_short) =
            (findings[0].estimate.clone(), self.ran_short.swap(false, Relaxed));
        Ok(Review { subject, network, start, moves, ran_short })
    }

    /// Compares the positions after the move and after the better one. The same side is to move in
    /// both, so a search's optimism about whoever moves cancels out.
    fn look_again(
        &self,
        study: &mut Study,
        subject: &Subject,
        index: usize,
    ) -> Result<Judgement, Error> {
        let (game, played) = (subject.before(index), subject.turns()[index]);
        let Finding { mut best_line, estimate: mut best } =
            self.search(study, &game, SECOND_LOOK)?;
        if let Some(&mv) = best_line.first().filter(|&&mv| mv != played.mv) {
            let reply =
                self.search(study, &after(game.clone(), Turn { mv, ..played }), SECOND_LOOK)?;
            best_line = [mv].into_iter().chain(reply.best_line).take(LONGEST_LINE).collect();
            best = reply.estimate;
        }
        let actual = self.search(study, &after(game, played), SECOND_LOOK)?.estimate;
        Ok(judgement(index, played, &best_line, &best, &actual))
    }

    fn search(&self, study: &mut Study, game: &Game, effort: u32) -> Result<Finding, Error> {
        study.move_to(game, &Task::new(game.to_move()));
        let playouts = self.playouts.saturating_mul(effort.into());
        let made = study.advance(playouts, self.time.saturating_mul(effort));
        let mut analysis = study.analysis();
        self.ran_short.fetch_or(analysis.memory_full, Relaxed);
        match analysis.failure.take() {
            Some(failure) if made.is_none() => Err(Error::Search(failure)),
            _ => Ok(finding(game, &analysis)),
        }
    }

    /// Does `work` for every item, with one search for each thread, which suits the cores better
    /// than one search for all. The results keep the items' order.
    fn each<T: Sync, R: Send>(
        &self,
        items: &[T],
        work: impl Fn(&mut Study, &T) -> Result<R, Error> + Sync,
    ) -> Result<Vec<R>, Error> {
        let threads = self.engine.settings().threads;
        let workers = threads.min(items.len());
        let next = AtomicUsize::new(0);
        let run = || {
            let mut study = self.engine.study(self.engine.game(), &Task::new(Color::Black));
            study.limit_threads(threads / workers);
            let indices = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            let indices = indices.take_while(|&index| index < items.len());
            indices.map(|index| (index, work(&mut study, &items[index]))).collect::<Vec<_>>()
        };
        let mut results = thread::scope(|scope| {
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, run);
            let handles: Result<Vec<_>, _> = (0..workers).map(spawn).collect();
            let handles = handles.map_err(|cause| Error::Search(cause.to_string()))?;
            let parts: Result<Vec<_>, _> =
                handles.into_iter().map(|handle| handle.join()).collect();
            let parts = parts.map_err(|_| Error::Search("a search failed".into()))?;
            Ok::<Vec<_>, Error>(parts.into_iter().flatten().collect())
        })?;
        results.sort_by_key(|&(index, _)| index);
        results.into_iter().map(|(_, result)| result).collect()
    }
}

/// The positions to search, and for each move the place of the one before it. The one after it
/// comes next, and serves the following move too unless that is out of turn or follows a set-up.
fn spots(subject: &Subject) -> (Vec<Spot>, Vec<usize>) {
    let (mut spots, mut starts, mut previous) = (Vec::new(), Vec::new(), None);
    for (index, &turn) in subject.turns().iter().enumerate() {
        let game = subject.before(index);
        if game.positions().last() != previous.as_ref() {
            spots.push(Spot { index, is_after: false });
        }
        starts.push(spots.len() - 1);
        spots.push(Spot { index, is_after: true });
        previous = after(game, turn).positions().last().copied();
    }
    (spots, starts)
}

fn after(mut game: Game, Turn { color, mv }: Turn) -> Game {
    game.force(color, mv).expect("the move is from the record or from a search of this position");
    game
}

fn likeliest_mistakes(moves: &[Judgement], most: usize) -> Vec<usize> {
    let mut indices: Vec<_> =
        (0..moves.len()).filter(|&index| moves[index].points_lost >= LEAST_MISTAKE).collect();
    indices.sort_by(|&a, &b| moves[b].points_lost.total_cmp(&moves[a].points_lost));
    indices.truncate(most);
    indices
}

fn judgement(
    index: usize,
    turn: Turn,
    best_line: &[Move],
    best: &Estimate,
    actual: &Estimate,
) -> Judgement {
    let loss = turn.color.sign() * (best.black_lead - actual.black_lead);
    // A surprise after the engine's own choice is not the player's fault.
    let points_lost = if best_line.first() == Some(&turn.mv) { 0.0 } else { loss.max(0.0) };
    Judgement {
        number: index + 1,
        turn,
        best_line: best_line.to_vec(),
        points_lost,
        after: actual.clone(),
    }
}

/// The values are the best move's, since the position's own include the moves tried in vain.
fn finding(game: &Game, analysis: &Analysis) -> Finding {
    let best = analysis.best();
    let (win_rate, lead) = best
        .map_or((analysis.win_rate, analysis.score_lead), |best| (best.win_rate, best.score_lead));
    let is_black = analysis.to_move == Color::Black;
    let estimate = Estimate {
        stones: game.size().points().map(|point| game.board().stone(point)).collect(),
        prisoners: ByColor::from_fn(|color| game.prisoners(color)),
        black_win_rate: if is_black { win_rate } else { 1.0 - win_rate },
        black_lead: analysis.to_move.sign() * lead,
        black_ownership: analysis.ownership_for(Color::Black).map(|(_, owner)| owner).collect(),
    };
    let line = best.into_iter().flat_map(|best| best.variation.iter().copied());
    Finding { estimate, best_line: line.take(LONGEST_LINE).collect() }
}
