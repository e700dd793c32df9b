//! From the searches of a game's positions to a judgement of each move.

use tengen_board::{ByColor, Color};
use tengen_engine::Verdict;
use tengen_engine::critique::{Critique, Glance, Sight};
use tengen_game::{Game, Turn};

use crate::Subject;
use crate::hindsight::{self, Change};
use crate::judgement::{Formality, Frame, Grade, Judgement};
use crate::subject::Replay;
use crate::suspects::Clue;

/// Fewer moves say nothing of a player's strength.
const LEAST_MOVES: usize = 25;
/// How many moves ahead a fall of the lead is still held against a move, if all of them were forced.
const FORCED_MOVES: usize = 4;

/// A position to search: the one before the move at `index`, or the one after it.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    index: usize,
    is_after: bool,
}

impl Spot {
    /// The game there, and the side to move.
    pub fn reach<'a>(self, replay: &'a mut Replay) -> (&'a Game, Color) {
        let mover = replay.subject.turns()[self.index].color;
        match self.is_after {
            true => (replay.after(self.index), mover.opponent()),
            false => (replay.before(self.index), mover),
        }
    }
}

/// The positions to search, and for each move the place of the one before it. The one after it
/// comes next, and serves the following move too unless that is out of turn or follows a set-up.
pub(crate) fn spots(subject: &Subject) -> (Vec<Spot>, Vec<usize>) {
    let (mut spots, mut befores, turns) = (Vec::new(), Vec::new(), subject.turns());
    for (index, turn) in turns.iter().enumerate() {
        if index == 0 || turns[index - 1].color == turn.color || subject.follows_a_setup(index) {
            spots.push(Spot { index, is_after: false });
        }
        befores.push(spots.len() - 1);
        spots.push(Spot { index, is_after: true });
    }
    (spots, befores)
}

/// A position after the quick pass.
pub(crate) struct Finding {
    position: Frame,
    glance: Glance,
}

impl Finding {
    pub fn new(game: &Game, mut glance: Glance) -> Self {
        let position = Frame {
            stones: game.size().points().map(|point| game.board().stone(point)).collect(),
            prisoners: ByColor::from_fn(|color| game.prisoners(color)),
            standing: std::mem::take(&mut glance.best.standing),
        };
        Self { position, glance }
    }
}

pub(crate) struct Findings<'a> {
    subject: &'a Subject,
    positions: Vec<Finding>,
    befores: Vec<usize>,
    /// For each move, why it is not judged, if it is not.
    formalities: Vec<Option<Formality>>,
    pub is_counted: bool,
}

impl<'a> Findings<'a> {
    pub fn new(subject: &'a Subject, positions: Vec<Finding>, befores: Vec<usize>) -> Self {
        let mut formalities = vec![None; befores.len()];
        formalities[..subject.handicap_moves()].fill(Some(Formality::Handicap));
        Self { subject, positions, befores, formalities, is_counted: false }
    }

    pub fn mark_closing_pass(&mut self, index: usize) {
        self.formalities[index] = Some(Formality::ClosingPass);
    }

    pub fn end_on(&mut self, verdict: &Verdict) {
        let (count, size) = (verdict.count(), self.subject.record.game.size());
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
        let turns = self.subject.turns().iter().copied().enumerate();
        turns.filter(|&(index, _)| self.formalities[index].is_none())
    }

    fn glance(&self, index: usize) -> &Glance {
        &self.positions[self.befores[index]].glance
    }

    fn is_own_choice(&self, index: usize) -> bool {
        self.glance(index).best.first() == self.subject.turns()[index].mv
    }

    fn is_obvious(&self, index: usize) -> bool {
        self.glance(index).obvious.contains(&self.subject.turns()[index].mv)
    }

    /// The share of a player's moves that the evaluator would have thought of.
    pub fn agreement(&self, color: Color) -> Option<f32> {
        let own: Vec<_> =
            self.judged().filter(|(_, turn)| turn.color == color).map(|(index, _)| index).collect();
        let agreed =
            own.iter().filter(|&&index| self.is_own_choice(index) || self.is_obvious(index));
        (own.len() >= LEAST_MOVES).then(|| agreed.count() as f32 / own.len() as f32)
    }

    pub fn clues(&self) -> Vec<Clue> {
        let lead = |place: usize| self.positions[place].position.standing.black_lead;
        let clue = |(index, Turn { color, .. }): (usize, Turn)| {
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
            Clue { index, color, best: self.glance(index).best.first(), fall, rise }
        };
        self.judged().map(clue).collect()
    }

    /// The first position and the judgements, given the deep looks with their moves' indices.
    pub fn conclude(
        mut self,
        deep_looks: impl Iterator<Item = (usize, Critique)>,
        sight: ByColor<Sight>,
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
            |(index, (critique, points_lost))| self.judge(index, critique, points_lost, sight);
        let mut moves: Vec<_> = critiques.into_iter().zip(losses).enumerate().map(judge).collect();
        doubt_mutual_misses(&mut moves, sight);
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
        let steps: Vec<_> = self.subject.turns().iter().enumerate().map(step).collect();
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
        sight: ByColor<Sight>,
    ) -> Judgement {
        let (turn, after) =
            (self.subject.turns()[index], self.positions[self.befores[index] + 1].position.clone());
        let grade = match &critique {
            Some(critique) if sight[turn.color].finds_fault(critique) => Grade::Mistake,
            Some(critique) if sight[turn.color].suspects_fault(critique) => Grade::Unclear,
            Some(critique)
                if sight[turn.color].finds_merit(critique) && !self.is_obvious(index) =>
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
            None => self.glance(index).best.moves.clone(),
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
fn doubt_mutual_misses(moves: &mut [Judgement], sight: ByColor<Sight>) {
    const LEAST_SHARE: f32 = 1.0 / 3.0;
    if Color::BOTH.iter().any(|&color| sight[color].better_network.is_none()) {
        return;
    }
    for index in 1..moves.len() {
        let (earlier, lost) = (&moves[index - 1], moves[index].points_lost);
        if moves[index].grade == Grade::Mistake
            && earlier.points_lost >= sight[earlier.turn.color].margin.max(LEAST_SHARE * lost)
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
                ByColor::from_fn(|_| Sight::of(Some(&Network::builtin()), Some(agreement))),
            );
            moves.iter().map(|mv| mv.grade).collect::<Vec<_>>()
        };
        assert_eq!([0.4, 0.8].map(grades), [[Mistake; 4], [Mistake, Unclear, Unclear, Mistake]]);
    }
}
