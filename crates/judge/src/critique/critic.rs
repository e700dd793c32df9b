//! The searches behind a judgement.

use std::borrow::Cow;

use tengen_board::{Color, Move, Size};
use tengen_game::{Game, Restriction, Turn};
use tengen_runtime::{Analysis, Control, Effort, Run, SearchSetup, Study, Task};

use super::cause::{MOST_TRIALS, TRIAL_LOOK};
use super::{Critique, Line, QuickEvaluation};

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

/// Judges moves of any game. Once its job is cancelled, every search ends after one slice.
pub struct Critic {
    study: Study,
    /// The limits of a [`QuickEvaluation`].
    effort: Effort,
    control: Control,
    /// Whether a search has had to stop deepening for lack of memory.
    pub ran_short: bool,
}

impl Critic {
    /// How many quick evaluations a whole [`examine`](Self::examine) costs.
    pub const EXAMINATION: u32 = RIVAL_SEARCH
        + FIRST_LOOK * (RIVALS as u32 + 1)
        + 2 * FURTHER_LOOK * FURTHER_SYMMETRIES.len() as u32;
    /// The most that [`explain`](Self::explain) costs.
    pub const EXPLANATION: u32 = MOST_TRIALS * TRIAL_LOOK;

    /// A critic that gives a quick evaluation this `effort`, on at most so many threads.
    pub fn new(setup: &SearchSetup, effort: Effort, threads: usize, control: Control) -> Self {
        let mut study = setup.study(&Game::new(Size::STANDARD), &Task::new(Color::Black));
        study.limit_threads(threads);
        Self { study, effort, control, ran_short: false }
    }

    /// Searches a position once, with the critic's effort.
    ///
    /// # Errors
    /// Why the search failed.
    pub async fn quick_evaluation(
        &mut self,
        game: &Game,
        to_move: Color,
    ) -> Result<QuickEvaluation, String> {
        let analysis = self.search(game, &Task::new(to_move), 1).await?;
        let obvious = analysis.candidates.iter().filter(|it| it.prior >= OBVIOUS).map(|it| it.mv);
        Ok(QuickEvaluation { obvious: obvious.collect(), best: line(game, &[], &analysis) })
    }

    /// Compares the positions after the move and after its rivals. The same side is to move in all
    /// of them, so a search's optimism about whoever moves cancels out.
    ///
    /// # Errors
    /// Why a search failed, or the move cannot be put on the board.
    pub async fn examine(&mut self, game: &Game, turn: Turn) -> Result<Critique, String> {
        let (color, sign) = (turn.color, turn.color.sign());
        let others = Task::new(color).restricted(vec![Restriction::avoid(color, vec![turn.mv], 1)]);
        let broad = self.search(game, &others, RIVAL_SEARCH).await?;
        let candidates: Vec<_> = broad.candidates.iter().filter(|it| it.mv != turn.mv).collect();
        let (best, rest) = candidates.split_at(RIVALS.min(candidates.len()));
        let played = self.look(game, turn, FIRST_SYMMETRY, FIRST_LOOK).await?;
        let mut rivals = Vec::new();
        for rival in best {
            let turn = Turn { color, mv: rival.mv };
            rivals.push(self.look(game, turn, FIRST_SYMMETRY, FIRST_LOOK).await?);
        }
        rivals.sort_by(|a, b| {
            (sign * b.standing.black_lead).total_cmp(&(sign * a.standing.black_lead))
        });

        let most = best.iter().map(|it| it.score_lead).fold(f32::MIN, f32::max);
        let also_tried = rest
            .iter()
            .filter(|it| it.visits >= LEAST_VISITS)
            .map(|it| (it.mv, (most - it.score_lead).max(0.0)))
            .collect();
        let mut critique = Critique { color, played, rivals, also_tried, noise: 0.0, cause: None };
        if critique.loss().abs() >= NEGLIGIBLE {
            self.look_further(game, &mut critique).await?;
        }
        Ok(critique)
    }

    /// Compares a move with one `rival` alone, as [`examine`](Self::examine) does with the best.
    ///
    /// # Errors
    /// Why a search failed, or a move cannot be put on the board.
    pub async fn compare(
        &mut self,
        game: &Game,
        turn: Turn,
        rival: Move,
    ) -> Result<Critique, String> {
        let color = turn.color;
        let played = self.look(game, turn, FIRST_SYMMETRY, FIRST_LOOK).await?;
        let rival = self.look(game, Turn { color, mv: rival }, FIRST_SYMMETRY, FIRST_LOOK).await?;
        let (rivals, also_tried) = (vec![rival], Vec::new());
        let mut critique = Critique { color, played, rivals, also_tried, noise: 0.0, cause: None };
        self.look_further(game, &mut critique).await?;
        Ok(critique)
    }

    async fn look_further(&mut self, game: &Game, critique: &mut Critique) -> Result<(), String> {
        let (color, first_lead) = (critique.color, critique.rivals[0].standing.black_lead);
        let mut losses = vec![critique.loss()];
        for symmetry in FURTHER_SYMMETRIES {
            let mut loss = 0.0;
            for (line, sign) in [(&mut critique.rivals[0], 1.0), (&mut critique.played, -1.0)] {
                let turn = Turn { color, mv: line.first() };
                let next = self.look(game, turn, symmetry, FURTHER_LOOK).await?;
                line.standing.average_with(&next.standing, losses.len() + 1);
                if next.moves.len() > line.moves.len() {
                    line.moves = next.moves;
                }
                loss += sign * color.sign() * next.standing.black_lead;
            }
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

    async fn look(
        &mut self,
        game: &Game,
        turn: Turn,
        symmetry: u8,
        multiple: u32,
    ) -> Result<Line, String> {
        let mut task = Task::new(turn.color.opponent());
        task.symmetry = Some(symmetry);
        self.line_after(game, turn, &task, multiple).await
    }

    /// The line after a move if play keeps to a `restriction`.
    pub(super) async fn look_under(
        &mut self,
        game: &Game,
        turn: Turn,
        restriction: Option<Restriction>,
    ) -> Result<Line, String> {
        let mut task = Task::new(turn.color.opponent()).restricted(Vec::from_iter(restriction));
        task.symmetry = Some(FIRST_SYMMETRY);
        self.line_after(game, turn, &task, TRIAL_LOOK).await
    }

    async fn line_after(
        &mut self,
        game: &Game,
        Turn { color, mv }: Turn,
        task: &Task,
        multiple: u32,
    ) -> Result<Line, String> {
        let mut after = game.clone();
        after.force(color, mv).map_err(|violation| violation.to_string())?;
        Ok(line(game, &[mv], &self.search(&after, task, multiple).await?))
    }

    /// Searches without the game's [`excess_komi`].
    async fn search(
        &mut self,
        game: &Game,
        task: &Task,
        multiple: u32,
    ) -> Result<Analysis, String> {
        let (mut game, excess) = (Cow::Borrowed(game), excess_komi(game));
        if excess != 0.0 {
            let komi = game.komi() - excess;
            game.to_mut().set_komi(komi).map_err(|error| error.to_string())?;
        }
        self.study.move_to(&game, task);
        let (run, control) = (Run::new(self.effort.times(multiple)), &self.control);
        run.finish(&mut self.study, |_| control.flow()).await;
        let mut analysis = self.study.analysis();
        self.ran_short |= analysis.memory_full;
        // A search that has recovered from a fault has visits, and serves.
        match analysis.failure.take() {
            Some(failure) if analysis.visits == 0 => Err(failure),
            _ => Ok(analysis),
        }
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
