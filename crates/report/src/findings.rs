//! From the searches of a game's positions to a judgement of each move.

use tengen_board::{ByColor, Color};
use tengen_engine::Verdict;
use tengen_game::{Game, Turn};
use tengen_judge::{Critique, QuickEvaluation, Thresholds};

use crate::SourceGame;
use crate::candidates::Candidate;
use crate::hindsight::{self, Change};
use crate::judgement::{Formality, Frame, Grade, Judgement};
use crate::source::Replay;

/// A player's agreement with the evaluator is measured only over at least so many moves.
const LEAST_MOVES: usize = 25;
/// How many moves ahead a fall of the lead is still held against a move, if all of them were forced.
const FORCED_MOVES: usize = 4;

/// A position to search: the one before the move at `index`, or the one after it.
#[derive(Clone, Copy)]
pub(crate) struct Position {
    index: usize,
    is_after: bool,
}

impl Position {
    /// The game there, and the side to move.
    pub fn reach<'a>(self, replay: &'a mut Replay) -> (&'a Game, Color) {
        let mover = replay.source.turns()[self.index].color;
        match self.is_after {
            true => (replay.after(self.index), mover.opponent()),
            false => (replay.before(self.index), mover),
        }
    }
}

/// The positions to search, and for each move the place of the one before it. The one after it
/// comes next, and serves the following move too unless that is out of turn or follows a set-up.
pub(crate) fn positions(source: &SourceGame) -> (Vec<Position>, Vec<usize>) {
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

/// A position after the quick pass.
pub(crate) struct Finding {
    position: Frame,
    quick_evaluation: QuickEvaluation,
}

impl Finding {
    pub fn new(game: &Game, mut quick_evaluation: QuickEvaluation) -> Self {
        let position = Frame {
            stones: game.size().points().map(|point| game.board().stone(point)).collect(),
            prisoners: ByColor::from_fn(|color| game.prisoners(color)),
            standing: std::mem::take(&mut quick_evaluation.best.standing),
        };
        Self { position, quick_evaluation }
    }
}

pub(crate) struct Findings<'a> {
    source: &'a SourceGame,
    positions: Vec<Finding>,
    befores: Vec<usize>,
    /// For each move, why it is not judged, if it is not.
    formalities: Vec<Option<Formality>>,
    pub is_counted: bool,
}

impl<'a> Findings<'a> {
    pub fn new(source: &'a SourceGame, positions: Vec<Finding>, befores: Vec<usize>) -> Self {
        let mut formalities = vec![None; befores.len()];
        formalities[..source.handicap_moves()].fill(Some(Formality::Handicap));
        Self { source, positions, befores, formalities, is_counted: false }
    }

    pub fn mark_closing_pass(&mut self, index: usize) {
        self.formalities[index] = Some(Formality::ClosingPass);
    }

    pub fn end_on(&mut self, verdict: &Verdict) {
        let (count, size) = (verdict.count(), self.source.record.game.size());
        let standing =
            &mut self.positions.last_mut().expect("the game has a move").position.standing;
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
        (own.len() >= LEAST_MOVES).then(|| agreed.count() as f32 / own.len() as f32)
    }

    pub fn candidates(&self) -> Vec<Candidate> {
        let lead = |place: usize| self.positions[place].position.standing.black_lead;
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
            let fall = match self.is_own_choice(index) {
                true => at_once / 2.0,
                false => forced
                    .last()
                    .map_or(at_once, |last| at_once.max((at_once + fall_by(last)) / 2.0)),
            };
            let rise = if self.is_obvious(index) { 0.0 } else { -at_once };
            Candidate { index, color, best: self.quick_evaluation(index).best.first(), fall, rise }
        };
        self.judged().map(candidate).collect()
    }

    /// The first position and the judgements, given the deep looks with their moves' indices.
    pub fn conclude(
        mut self,
        deep_looks: impl Iterator<Item = (usize, Critique)>,
        thresholds: ByColor<Thresholds>,
    ) -> (Frame, Vec<Judgement>) {
        let mut critiques = vec![None; self.befores.len()];
        for (index, critique) in deep_looks {
            let after = self.befores[index] + 1;
            if !(self.is_counted && after + 1 == self.positions.len()) {
                self.positions[after].position.standing = critique.played.standing.clone();
            }
            critiques[index] = Some(critique);
        }
        let losses = self.reconcile(&critiques);
        let judge =
            |(index, (critique, points_lost))| self.judge(index, critique, points_lost, thresholds);
        let mut moves: Vec<_> = critiques.into_iter().zip(losses).enumerate().map(judge).collect();
        doubt_mutual_misses(&mut moves, thresholds);
        (self.positions.swap_remove(0).position, moves)
    }

    fn reconcile(&mut self, critiques: &[Option<Critique>]) -> Vec<f32> {
        let step = |(index, turn): (usize, &Turn)| {
            let is_blameless = self.formalities[index].is_some() || self.is_own_choice(index);
            let examined = critiques[index].as_ref().map(|critique| critique.loss().max(0.0));
            Change {
                sign: turn.color.sign(),
                before: self.befores[index],
                loss: examined.or(is_blameless.then_some(0.0)),
            }
        };
        let steps: Vec<_> = self.source.turns().iter().enumerate().map(step).collect();
        let mut leads: Vec<_> =
            self.positions.iter().map(|it| it.position.standing.black_lead).collect();
        let losses = hindsight::reconcile(&steps, &mut leads);
        // A count has its own winner.
        let estimated = self.positions.len() - usize::from(self.is_counted);
        for (finding, lead) in self.positions[..estimated].iter_mut().zip(leads) {
            finding.position.standing.set_lead(lead);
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
            (self.source.turns()[index], self.positions[self.befores[index] + 1].position.clone());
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
        let before = (!follows_on).then(|| self.positions[self.befores[index]].position.clone());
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

/// When two strong players seem to overlook the same thing in turn, it is mostly the evaluator that
/// has. The first of such a run stays, since it may be a real blunder that the record ignores.
fn doubt_mutual_misses(moves: &mut [Judgement], thresholds: ByColor<Thresholds>) {
    const LEAST_SHARE: f32 = 1.0 / 3.0;
    if Color::BOTH.iter().any(|&color| thresholds[color].better_network.is_none()) {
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
    use tengen_engine::Network;

    use super::*;
    use crate::judgement::Grade::{Mistake, Unclear};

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
