//! The first pass: a brief search of every position, and the judgements that follow from it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tengen_board::{ByColor, Color};
use tengen_game::{Game, Turn};
use tengen_judge::{Critique, QuickEvaluation, Thresholds, Verdict};

use super::candidates::Candidate;
use super::hindsight::{self, Change};
use super::judgement::{Frame, Grade, Judgement};
use super::replay::Replay;
use super::{Formality, GameUnderReview};

/// A player's agreement with the evaluator is measured only over at least so many moves.
const LEAST_MOVES: usize = 25;
/// How many moves ahead a fall of the lead is still held against a move, if all of them were forced.
const FORCED_MOVES: usize = 4;

/// A position to search: the one before the move at `index`, or the one after it.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Position {
    pub index: usize,
    pub is_after: bool,
}

impl Position {
    /// The game there, and the side to move.
    pub fn reach<'a>(self, replay: &'a mut Replay) -> (&'a Game, Color) {
        let mover = replay.source.turns()[self.index].color;
        if self.is_after {
            (replay.after(self.index), mover.opponent())
        } else {
            (replay.before(self.index), mover)
        }
    }
}

/// The positions to search, and for each move the place of the one before it. The one after it
/// comes next, and serves the following move too unless that is out of turn or follows a set-up.
pub(super) fn positions(source: &GameUnderReview) -> (Vec<Position>, Vec<usize>) {
    let (mut positions, mut befores, turns) = (Vec::new(), Vec::new(), source.turns());
    for (index, turn) in turns.iter().enumerate() {
        if index == 0 || turns[index - 1].color == turn.color || source.follows_a_setup(index) {
            positions.push(Position { index, is_after: false });
        }
        befores.push(positions.len() - 1);
        positions.push(Position { index, is_after: true });
    }
    (positions, befores)
}

/// A position after the first pass.
#[derive(Clone)]
pub(super) struct SearchedPosition {
    frame: Frame,
    quick_evaluation: QuickEvaluation,
}

impl SearchedPosition {
    pub fn new(game: &Game, mut quick_evaluation: QuickEvaluation) -> Self {
        let frame = Frame {
            stones: game.size().points().map(|point| game.board().stone(point)).collect(),
            prisoners: ByColor::from_fn(|color| game.prisoners(color)),
            standing: std::mem::take(&mut quick_evaluation.best.standing),
        };
        Self { frame, quick_evaluation }
    }
}

#[derive(Clone)]
pub(super) struct FirstPass<'a> {
    source: &'a GameUnderReview,
    positions: Vec<SearchedPosition>,
    /// For each move, the place among `positions` of the one before it.
    befores: Vec<usize>,
    /// For each move, why it is not judged, if it is not.
    formalities: Vec<Option<Formality>>,
    /// Whether the last lead is the count of a finished game.
    pub is_counted: bool,
}

impl<'a> FirstPass<'a> {
    pub fn new(
        source: &'a GameUnderReview,
        positions: Vec<SearchedPosition>,
        befores: Vec<usize>,
    ) -> Self {
        let mut formalities = vec![None; befores.len()];
        formalities[..source.handicap_moves()].fill(Some(Formality::Handicap));
        Self { source, positions, befores, formalities, is_counted: false }
    }

    pub fn mark_closing_pass(&mut self, index: usize) {
        self.formalities[index] = Some(Formality::ClosingPass);
    }

    pub fn end_on(&mut self, verdict: &Verdict) {
        let (count, size) = (verdict.count(), self.source.size());
        let standing = &mut self.positions.last_mut().expect("the game has a move").frame.standing;
        standing.black_lead = count.lead(Color::Black);
        standing.black_win_rate =
            verdict.outcome().winner().map_or(0.5, |winner| f32::from(winner == Color::Black));
        standing.black_ownership =
            size.points().map(|point| count.owner(point).map_or(0.0, Color::sign)).collect();
        self.is_counted = true;
    }

    /// The moves that are judged, each with its index.
    fn judged(&self) -> impl Iterator<Item = (usize, Turn)> {
        let turns = self.source.turns().iter().copied().enumerate();
        turns.filter(|&(index, _)| self.formalities[index].is_none())
    }

    fn quick_evaluation(&self, index: usize) -> &QuickEvaluation {
        &self.positions[self.befores[index]].quick_evaluation
    }

    fn is_own_choice(&self, index: usize) -> bool {
        self.quick_evaluation(index).best.first() == self.source.turns()[index].mv
    }

    fn is_obvious(&self, index: usize) -> bool {
        self.quick_evaluation(index).obvious.contains(&self.source.turns()[index].mv)
    }

    /// The share of a player's moves that the evaluator would have thought of.
    pub fn agreement(&self, color: Color) -> Option<f32> {
        let own: Vec<_> =
            self.judged().filter(|(_, turn)| turn.color == color).map(|(index, _)| index).collect();
        let agreed =
            own.iter().filter(|&&index| self.is_own_choice(index) || self.is_obvious(index));
        if own.len() < LEAST_MOVES {
            return None;
        }
        Some(agreed.count() as f32 / own.len() as f32)
    }

    pub fn candidates(&self) -> Vec<Candidate> {
        let lead = |place: usize| self.positions[place].frame.standing.black_lead;
        let candidate = |(index, Turn { color, .. }): (usize, Turn)| {
            let fall_by = |last: usize| {
                color.sign() * (lead(self.befores[index]) - lead(self.befores[last] + 1))
            };
            let is_forced = |&next: &usize| {
                self.befores[next] == self.befores[next - 1] + 1 && self.is_own_choice(next)
            };
            let forced = (index + 1..self.befores.len()).take(FORCED_MOVES).take_while(is_forced);
            let at_once = fall_by(index);
            // The search's own choice is seldom the culprit when the lead falls.
            let fall = if self.is_own_choice(index) {
                at_once / 2.0
            } else if let Some(last) = forced.last() {
                at_once.max((at_once + fall_by(last)) / 2.0)
            } else {
                at_once
            };
            let rise = if self.is_obvious(index) { 0.0 } else { -at_once };
            Candidate { index, color, best: self.quick_evaluation(index).best.first(), fall, rise }
        };
        self.judged().map(candidate).collect()
    }

    /// The first position and the judgements, given the critiques by their moves' indices.
    pub fn conclude(
        &self,
        critiques: &BTreeMap<usize, Critique>,
        thresholds: ByColor<Thresholds>,
    ) -> (Frame, Vec<Judgement>) {
        let mut corrected = self.clone();
        for (&index, critique) in critiques {
            let after = self.befores[index] + 1;
            if !(self.is_counted && after + 1 == self.positions.len()) {
                corrected.positions[after].frame.standing = critique.played.standing.clone();
            }
        }
        let mut moves = Vec::new();
        for (index, lost) in corrected.reconcile(critiques).into_iter().enumerate() {
            moves.push(corrected.judge(index, critiques.get(&index).cloned(), lost, thresholds));
        }
        doubt_mutual_misses(&mut moves, thresholds);
        (corrected.positions.swap_remove(0).frame, moves)
    }

    /// Corrects the leads by hindsight, and returns what each move lost.
    fn reconcile(&mut self, critiques: &BTreeMap<usize, Critique>) -> Vec<f32> {
        let change = |(index, turn): (usize, &Turn)| {
            let is_blameless = self.formalities[index].is_some() || self.is_own_choice(index);
            let examined = critiques.get(&index).map(|critique| critique.loss().max(0.0));
            Change {
                sign: turn.color.sign(),
                before: self.befores[index],
                loss: examined.or(is_blameless.then_some(0.0)),
            }
        };
        let changes: Vec<_> = self.source.turns().iter().enumerate().map(change).collect();
        let mut leads: Vec<_> =
            self.positions.iter().map(|it| it.frame.standing.black_lead).collect();
        let losses = hindsight::reconcile(&changes, &mut leads);
        // A count has its own winner.
        let estimated = self.positions.len() - usize::from(self.is_counted);
        for (position, lead) in self.positions[..estimated].iter_mut().zip(leads) {
            position.frame.standing.set_lead(lead);
        }
        losses
    }

    fn judge(
        &self,
        index: usize,
        mut critique: Option<Critique>,
        points_lost: f32,
        thresholds: ByColor<Thresholds>,
    ) -> Judgement {
        let (turn, after) =
            (self.source.turns()[index], self.positions[self.befores[index] + 1].frame.clone());
        let grade = match &critique {
            Some(critique) if thresholds[turn.color].finds_fault(critique) => Grade::Mistake,
            Some(critique) if thresholds[turn.color].suspects_fault(critique) => Grade::Unclear,
            Some(critique)
                if thresholds[turn.color].finds_merit(critique) && !self.is_obvious(index) =>
            {
                Grade::Good
            }
            _ => self.formalities[index].map_or(Grade::Plain, Grade::Unjudged),
        };
        if let Some(Critique { played, rivals, .. }) = &mut critique {
            let correction = after.standing.black_lead - played.standing.black_lead;
            for line in rivals.iter_mut().chain([played]) {
                line.standing.set_lead(line.standing.black_lead + correction);
            }
        }
        let best_line = match &critique {
            Some(critique) if critique.loss() > 0.0 => critique.rivals[0].moves.clone(),
            Some(critique) => critique.played.moves.clone(),
            None if self.formalities[index].is_some() => vec![turn.mv],
            None => self.quick_evaluation(index).best.moves.clone(),
        };
        let follows_on = index == 0 || self.befores[index] == self.befores[index - 1] + 1;
        let before = (!follows_on).then(|| self.positions[self.befores[index]].frame.clone());
        Judgement {
            number: index + 1,
            turn,
            grade,
            best_line,
            points_lost,
            critique,
            before,
            after,
        }
    }
}

pub(super) fn doubts_mutual_misses(thresholds: ByColor<Thresholds>) -> bool {
    Color::BOTH.iter().all(|&color| thresholds[color].better_network.is_some())
}

/// When two strong players seem to overlook the same thing in turn, it is mostly the evaluator that
/// has. The first of such a run stays, since it may be a real blunder that the record ignores.
fn doubt_mutual_misses(moves: &mut [Judgement], thresholds: ByColor<Thresholds>) {
    const LEAST_SHARE: f32 = 1.0 / 3.0;
    if !doubts_mutual_misses(thresholds) {
        return;
    }
    for index in 1..moves.len() {
        let (earlier, lost) = (&moves[index - 1], moves[index].points_lost);
        if moves[index].grade == Grade::Mistake
            && earlier.points_lost >= thresholds[earlier.turn.color].margin.max(LEAST_SHARE * lost)
        {
            moves[index].grade = Grade::Unclear;
        }
    }
}

#[cfg(test)]
mod tests {
    use tengen_board::Move;
    use tengen_runtime::Network;

    use super::*;
    use crate::review::judgement::Grade::{Mistake, Unclear};

    #[test]
    fn only_between_strong_players_is_a_miss_after_a_miss_doubted() {
        let grades = |agreement| {
            let judgement = |(points_lost, number): (f32, usize)| Judgement {
                number,
                turn: Turn { color: Color::BOTH[number % 2], mv: Move::Pass },
                grade: Grade::Mistake,
                best_line: Vec::new(),
                points_lost,
                critique: None,
                before: None,
                after: Frame::default(),
            };
            let mut moves: Vec<_> =
                [20.0, 18.0, 8.0, 30.0].into_iter().zip(1..).map(judgement).collect();
            doubt_mutual_misses(
                &mut moves,
                ByColor::from_fn(|_| Thresholds::of(Some(&Network::builtin()), Some(agreement))),
            );
            moves.iter().map(|mv| mv.grade).collect::<Vec<_>>()
        };
        assert_eq!([0.4, 0.8].map(grades), [[Mistake; 4], [Mistake, Unclear, Unclear, Mistake]]);
    }
}
