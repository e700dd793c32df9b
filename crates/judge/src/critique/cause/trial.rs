//! A claim about a mistake, and the searches that it must pass.

use tengen_board::{Move, Point};
use tengen_game::{Restriction, Turn};

use super::comparison::{Comparison, LIKELY, MAIN_SHARE};
use super::{Cause, CauseKind};
use crate::critique::LONGEST_LINE;
use crate::{Critic, Line};

/// The effort of a trial's search, in multiples of a quick evaluation.
pub(in crate::critique) const TRIAL_LOOK: u32 = 2;
/// A player who can do without a move stays away for so many moves of both sides, or else the best
/// move may be a forcing one that only puts the answer off.
const MOVES_AWAY: u32 = 6;
/// A forcing move gains so many points if it is not answered.
const LEAST_THREAT: f32 = 2.0;
/// A wasted move differs from a pass by no more than so many points, or this share of its loss.
const WASTE: (f32, f32) = (1.5, 0.25);

pub(super) struct Claim {
    /// In its sentence, `{}` stands for the opponent's answer.
    cause: Cause,
    /// The answers that would show it. One of them must cost the player half of the loss.
    answers: Option<Vec<Point>>,
    /// Stones that must then be the opponent's.
    lost: Vec<Point>,
    /// What reading has found to follow the move.
    reading: Vec<Move>,
    premise: Option<Premise>,
}

/// What a claim takes to be true besides.
pub(super) enum Premise {
    /// The best move keeps its lead even if the player then stays away from these points.
    CanStayAway(Vec<Point>),
    /// The opponent loses by answering the best move anywhere but on these points.
    Forces(Vec<Point>),
    IsLikeAPass,
}

impl Claim {
    pub fn new(kind: CauseKind, sentence: String) -> Self {
        let cause = Cause { kind, sentence, point: None, stones: Vec::new(), is_proved: false };
        Self { cause, answers: None, lost: Vec::new(), reading: Vec::new(), premise: None }
    }

    pub fn kind(&self) -> CauseKind {
        self.cause.kind
    }

    pub fn at(mut self, point: Point) -> Self {
        self.cause.point = Some(point);
        self
    }

    pub fn marking(mut self, stones: impl IntoIterator<Item = Point>) -> Self {
        self.cause.stones.extend(stones);
        self.cause.stones.sort_unstable();
        self
    }

    pub fn proved(mut self, is_proved: bool) -> Self {
        self.cause.is_proved = is_proved;
        self
    }

    pub fn shown_by(self, answers: impl IntoIterator<Item = Point>) -> Self {
        Self { answers: Some(answers.into_iter().collect()), ..self }
    }

    /// The line that the search has found already shows it, wherever that goes.
    pub fn shown_anyway(self) -> Self {
        Self { answers: None, ..self }
    }

    pub fn losing(self, stones: impl IntoIterator<Item = Point>) -> Self {
        Self { lost: stones.into_iter().collect(), ..self }
    }

    pub fn read_as(self, line: &[Move]) -> Self {
        Self { reading: line.iter().copied().take_while(|&mv| mv != Move::Pass).collect(), ..self }
    }

    pub fn provided(self, premise: Premise) -> Self {
        Self { premise: Some(premise), ..self }
    }

    /// The cause with the line that shows it, if the claim holds. Each search uses up a trial.
    pub async fn try_out(
        mut self,
        critic: &mut Critic,
        comparison: &Comparison<'_>,
        trials: &mut u32,
    ) -> Result<Option<(Cause, Vec<Move>)>, String> {
        let mut trial = Trial { critic, comparison, left: trials };
        if let Some(premise) = &self.premise
            && !trial.bears_out(premise).await?
        {
            return Ok(None);
        }
        let mut line = comparison.played.moves.clone();
        if let Some(answers) = &self.answers {
            let Some(punished) = trial.punishment(answers).await? else { return Ok(None) };
            let lost = self.lost.iter().copied();
            if !self.lost.is_empty() && comparison.mean_share(&punished, lost) > -LIKELY {
                return Ok(None);
            }
            line = punished.moves;
        }
        if !self.reading.is_empty() && self.reading.first() == line.get(1) {
            line = [&line[..1], &self.reading].concat();
            line.truncate(2 * LONGEST_LINE);
        }
        let answer = comparison.vertex(line.get(1).copied().unwrap_or(Move::Pass));
        self.cause.sentence = self.cause.sentence.replace("{}", &answer);
        Ok(Some((self.cause, line)))
    }
}

struct Trial<'a> {
    critic: &'a mut Critic,
    comparison: &'a Comparison<'a>,
    left: &'a mut u32,
}

impl Trial<'_> {
    /// The line in which the opponent answers on one of these points, if that costs enough.
    async fn punishment(&mut self, answers: &[Point]) -> Result<Option<Line>, String> {
        let Comparison { played, opponent, after_played, .. } = self.comparison;
        let is_an_answer = |mv: &Move| mv.point().is_some_and(|it| answers.contains(&it));
        if played.moves.get(1).is_some_and(is_an_answer) {
            return Ok(Some(Line::clone(played)));
        }
        let mut moves = moves_on(answers);
        moves.retain(|&mv| after_played.is_legal(*opponent, mv));
        if moves.is_empty() {
            return Ok(None);
        }
        let line = self.look(played.first(), Some(Restriction::allow(*opponent, moves, 1))).await?;
        let costs_enough = |line: &Line| self.gain(line) <= (1.0 - MAIN_SHARE) * self.loss();
        Ok(line.filter(|line| costs_enough(line) && line.moves.get(1).is_some_and(is_an_answer)))
    }

    async fn bears_out(&mut self, premise: &Premise) -> Result<bool, String> {
        let &Comparison { player, opponent, best, .. } = self.comparison;
        let loss = self.loss();
        let (mv, restriction, gains) = match premise {
            Premise::CanStayAway(points) => {
                let away = Restriction::avoid(player, moves_on(points), MOVES_AWAY);
                (best.first(), Some(away), MAIN_SHARE * loss..f32::INFINITY)
            }
            Premise::Forces(points) => {
                let away = Restriction::avoid(opponent, moves_on(points), 1);
                (best.first(), Some(away), loss + LEAST_THREAT..f32::INFINITY)
            }
            Premise::IsLikeAPass => {
                let most = WASTE.0.max(WASTE.1 * loss);
                (Move::Pass, None, -most..most)
            }
        };
        Ok(self.look(mv, restriction).await?.is_some_and(|line| gains.contains(&self.gain(&line))))
    }

    async fn look(
        &mut self,
        mv: Move,
        restriction: Option<Restriction>,
    ) -> Result<Option<Line>, String> {
        let Some(left) = self.left.checked_sub(1) else { return Ok(None) };
        *self.left = left;
        let &Comparison { game, player, .. } = self.comparison;
        self.critic.look_under(game, Turn { color: player, mv }, restriction).await.map(Some)
    }

    fn loss(&self) -> f32 {
        self.comparison.critique.loss()
    }

    /// By how much a line is better for the player than what follows their move.
    fn gain(&self, line: &Line) -> f32 {
        self.comparison.critique.gain(line)
    }
}

fn moves_on(points: &[Point]) -> Vec<Move> {
    points.iter().copied().map(Move::Play).collect()
}
