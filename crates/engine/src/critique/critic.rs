//! The searches behind a judgement.

use std::borrow::Cow;
use std::sync::Arc;
use std::time::Duration;

use rayon::ThreadPool;
use tengen_board::{Color, Move};
use tengen_game::{Game, Restriction, Turn};

use super::{Cause, Critique, Line, QuickEvaluation};
use crate::judge::Judge;
use crate::{Analysis, Engine, Settings, Study, Task, Verdict};

/// The efforts, in multiples of a quick evaluation, of the search for rivals, of the first search
/// after each move, and of each further search after the played move and its best rival.
const RIVAL_SEARCH: u32 = 4;
const FIRST_LOOK: u32 = 2;
const FURTHER_LOOK: u32 = 3;
const RIVALS: usize = 3;
/// Moves are compared under the same symmetry of the board, because a network's errors are then
/// much the same after either move, and cancel.
const FIRST_SYMMETRY: u8 = 0;
const FURTHER_SYMMETRIES: [u8; 3] = [5, 3, 6];
/// A difference of fewer points is not looked into further.
const NEGLIGIBLE: f32 = 1.0;
/// A move whose prior is at least this counts as obvious.
const OBVIOUS: f32 = 0.1;
/// The value of a move with fewer visits says little.
const LEAST_VISITS: u64 = 3;
/// Networks have seen few games with a larger komi. On an empty 9x9 board the built-in one is within
/// two points up to this komi, and is off by 14 at a komi of 60.
const LARGEST_KOMI: f32 = 20.0;

/// The limits of a [`QuickEvaluation`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effort {
    pub playouts: Option<u64>,
    pub time: Option<Duration>,
}

impl Effort {
    /// The limits that the settings state, or else `usual`.
    pub fn of(settings: &Settings, usual: Duration) -> Self {
        let Settings { playouts, move_time, .. } = *settings;
        Self { playouts, time: move_time.or(playouts.is_none().then_some(usual)) }
    }
}

/// Judges moves of any game, on an engine's threads.
pub struct Critic {
    study: Study,
    judge: Judge,
    pool: Arc<ThreadPool>,
    effort: Effort,
    /// Whether a search has had to stop deepening for lack of memory.
    pub ran_short: bool,
}

impl Critic {
    /// How many quick evaluations a whole [`examine`](Self::examine) costs.
    pub const EXAMINATION: u32 = RIVAL_SEARCH
        + FIRST_LOOK * (RIVALS as u32 + 1)
        + 2 * FURTHER_LOOK * FURTHER_SYMMETRIES.len() as u32;

    pub fn new(engine: &Engine, effort: Effort, threads: usize) -> Self {
        let mut study = engine.study(engine.game(), &Task::new(Color::Black));
        study.limit_threads(threads);
        let judge = Judge::new(engine.settings.network.clone());
        Self { study, judge, pool: Arc::clone(engine.searcher.pool()), effort, ran_short: false }
    }

    pub fn verdict(&mut self, game: &Game) -> Verdict {
        self.judge.verdict(game, &self.pool)
    }

    /// Searches a position once, with the critic's effort.
    ///
    /// # Errors
    /// Why the search failed.
    pub fn quick_evaluation(
        &mut self,
        game: &Game,
        to_move: Color,
    ) -> Result<QuickEvaluation, String> {
        let analysis = self.search(game, &Task::new(to_move), 1)?;
        let obvious = analysis.candidates.iter().filter(|it| it.prior >= OBVIOUS).map(|it| it.mv);
        Ok(QuickEvaluation { obvious: obvious.collect(), best: line(game, &[], &analysis) })
    }

    /// Compares the positions after the move and after its rivals. The same side is to move in all
    /// of them, so a search's optimism about whoever moves cancels out.
    ///
    /// # Errors
    /// Why a search failed, or the move cannot be put on the board.
    pub fn examine(&mut self, game: &Game, turn: Turn) -> Result<Critique, String> {
        let (color, sign) = (turn.color, turn.color.sign());
        let others = Task::new(color).restricted(vec![Restriction::avoid(color, vec![turn.mv], 1)]);
        let broad = self.search(game, &others, RIVAL_SEARCH)?;
        let candidates = broad.candidates.iter().filter(|it| it.mv != turn.mv);
        let played = self.look(game, turn, FIRST_SYMMETRY, FIRST_LOOK)?;
        let rivals = candidates.clone().take(RIVALS);
        let rivals =
            rivals.map(|it| self.look(game, Turn { color, mv: it.mv }, FIRST_SYMMETRY, FIRST_LOOK));
        let mut rivals = rivals.collect::<Result<Vec<_>, _>>()?;
        rivals.sort_by(|a, b| {
            (sign * b.standing.black_lead).total_cmp(&(sign * a.standing.black_lead))
        });

        let most = candidates.clone().take(RIVALS).map(|it| it.score_lead).fold(f32::MIN, f32::max);
        let rest = candidates.skip(RIVALS).filter(|it| it.visits >= LEAST_VISITS);
        let also_tried = rest.map(|it| (it.mv, (most - it.score_lead).max(0.0))).collect();
        let mut critique = Critique { color, played, rivals, also_tried, noise: 0.0, cause: None };
        if critique.loss().abs() >= NEGLIGIBLE {
            self.look_further(game, &mut critique)?;
            critique.cause = Cause::of(game, &critique);
        }
        Ok(critique)
    }

    fn look_further(&mut self, game: &Game, critique: &mut Critique) -> Result<(), String> {
        let (color, first_lead) = (critique.color, critique.rivals[0].standing.black_lead);
        let mut losses = vec![critique.loss()];
        for symmetry in FURTHER_SYMMETRIES {
            let mut look_at = |line: &mut Line| {
                let next =
                    self.look(game, Turn { color, mv: line.first() }, symmetry, FURTHER_LOOK)?;
                line.standing.average_with(&next.standing, losses.len() + 1);
                if next.moves.len() > line.moves.len() {
                    line.moves = next.moves;
                }
                Ok::<_, String>(color.sign() * next.standing.black_lead)
            };
            let loss = look_at(&mut critique.rivals[0])? - look_at(&mut critique.played)?;
            losses.push(loss);
        }
        let (mean, count) = (critique.loss(), losses.len() as f32);
        let squares: f32 = losses.iter().map(|loss| (loss - mean).powi(2)).sum();
        critique.noise = (squares / (count - 1.0) / count).sqrt();

        // The other rivals keep their distance from the first.
        let correction = critique.rivals[0].standing.black_lead - first_lead;
        for Line { standing, .. } in &mut critique.rivals[1..] {
            standing.set_lead(standing.black_lead + correction);
        }
        Ok(())
    }

    fn look(
        &mut self,
        game: &Game,
        Turn { color, mv }: Turn,
        symmetry: u8,
        multiple: u32,
    ) -> Result<Line, String> {
        let mut after = game.clone();
        after.force(color, mv).map_err(|violation| violation.to_string())?;
        let task = Task { symmetry: Some(symmetry), ..Task::new(color.opponent()) };
        Ok(line(game, &[mv], &self.search(&after, &task, multiple)?))
    }

    /// Searches without the game's [`excess_komi`].
    fn search(&mut self, game: &Game, task: &Task, multiple: u32) -> Result<Analysis, String> {
        let Effort { playouts, time } = self.effort;
        let (mut game, excess) = (Cow::Borrowed(game), excess_komi(game));
        if excess != 0.0 {
            let komi = game.komi() - excess;
            game.to_mut().set_komi(komi).map_err(|error| error.to_string())?;
        }
        self.study.move_to(&game, task);
        let made = self.study.advance(
            playouts.unwrap_or(u64::MAX).saturating_mul(multiple.into()),
            time.unwrap_or(Duration::MAX).saturating_mul(multiple),
        );
        let mut analysis = self.study.analysis();
        self.ran_short |= analysis.memory_full;
        analysis.failure.take().filter(|_| made.is_none()).map_or(Ok(analysis), Err)
    }
}

/// The part of the komi that is kept from the search and taken off Black's lead afterwards. It is
/// an even number, because area scores move in steps of two.
fn excess_komi(game: &Game) -> f32 {
    let komi = game.komi();
    let beyond = (komi.abs() - LARGEST_KOMI).max(0.0);
    (2.0 * (beyond / 2.0).ceil()).copysign(komi)
}

/// The best line of a search of `game`, with its lead under the whole komi.
fn line(game: &Game, before: &[Move], analysis: &Analysis) -> Line {
    let mut line = Line::of(before, analysis);
    line.standing.set_lead(line.standing.black_lead - excess_komi(game));
    line
}
