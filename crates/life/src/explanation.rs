//! The moves that bring a fate about, and a line of best play.

use std::cmp::Reverse;

use tengen_board::{Color, Move, Point, PointMap, PointSet};
use tengen_game::Fate;

use crate::bits::Bits;
use crate::reading::MOST_THREATS;
use crate::search::{Prover, Stopped};
use crate::state::{FightState, Outlook, Question, Step};

const LONGEST_LINE: usize = 31;
/// So many of a loser's moves are looked at for one that threatens something.
const MOST_TRIES: usize = 5;

/// The solution of a fight.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    pub fate: Fate,
    /// The moves that get the side to move this fate, best first, and none if it is the worst for
    /// that side. If a pass does, it is the first.
    pub moves: Vec<Move>,
    /// Whether there was time to try every move.
    pub has_all_moves: bool,
    /// Best play. A side that has nothing to gain resists as long as it can.
    pub line: Vec<Move>,
    /// In a ko, the side that wins it if neither has a threat. `None` if there was no time to see.
    pub ko_favours: Option<Color>,
}

impl<const N: usize> Prover<'_, N> {
    pub(crate) async fn deciding_moves(
        &mut self,
        root: FightState<N>,
        most: usize,
    ) -> Result<Vec<Point>, Stopped> {
        let mut points = Vec::new();
        if self.reaches(root, Fate::Ko).await? == root.is_attackers_turn {
            return Ok(points);
        }
        // A defender who can do without a ko should.
        let is_outright = !root.is_attackers_turn
            && self.reaches(root, Fate::Alive).await.is_ok_and(|lives| lives);
        let bar = if is_outright { Fate::Alive } else { Fate::Ko };
        for (step, next) in self.by_promise(&root, bar) {
            let Some(index) = step.filter(|_| points.len() < most) else { continue };
            match self.reaches(next, bar).await {
                Ok(holds) if holds == root.is_attackers_turn => {}
                Ok(_) => points.push(self.local.window.point(index.into())),
                Err(Stopped) => break,
            }
        }
        // The side to move succeeds, so an empty list would say the wrong thing.
        if points.is_empty() { Err(Stopped) } else { Ok(points) }
    }

    pub(crate) async fn disproof_numbers(
        &mut self,
        root: FightState<N>,
        least: Fate,
    ) -> Result<PointMap<u16>, Stopped> {
        let (root, mut numbers) = (self.asking(root, self.question(least)), PointMap::new(0));
        for (step, next) in self.successors(&root) {
            let Some(index) = step else { continue };
            let (_, to_lose) = self.look_up(&next).for_side(root.is_provers_turn());
            numbers[self.local.window.point(index.into())] = to_lose as u16;
        }
        Ok(numbers)
    }

    pub(crate) async fn rim_in_the_zone(
        &mut self,
        root: FightState<N>,
        least: Fate,
    ) -> Result<PointSet, Stopped> {
        let zone = self.ask(root, self.question(least)).await?.points;
        Ok(self.local.points(zone & self.local.rim))
    }

    pub(crate) async fn solve(&mut self, root: FightState<N>) -> Result<Reading, Stopped> {
        let fate = self.fate(root).await?;
        self.explain(root, fate).await
    }

    /// Finds the moves and the line for a fate that is known.
    pub(crate) async fn explain(
        &mut self,
        root: FightState<N>,
        fate: Fate,
    ) -> Result<Reading, Stopped> {
        let mut reading = Reading {
            fate,
            moves: Vec::new(),
            has_all_moves: false,
            line: Vec::new(),
            ko_favours: None,
        };
        let (mut working, mut line) = (Vec::new(), Vec::new());
        if fate == Fate::Ko
            && let Ok(without_threats) = self.prove(root.asking(Question::Kill, 0)).await
        {
            let (defender, is_captured) = (self.local.defender, without_threats.proof == 0);
            reading.ko_favours = Some(if is_captured { defender.opponent() } else { defender });
        }
        // What is found before the reading is stopped stands.
        reading.has_all_moves = self.find_moves(root, fate, &mut working, &mut line).await.is_ok();
        reading.moves = working.into_iter().map(|(_, step)| self.as_move(step)).collect();
        reading.line = line.into_iter().map(|step| self.as_move(step)).collect();
        Ok(reading)
    }

    /// `working` gets each move, after whether it takes a ko first.
    async fn find_moves(
        &mut self,
        root: FightState<N>,
        fate: Fate,
        working: &mut Vec<(bool, Step)>,
        line: &mut Vec<Step>,
    ) -> Result<(), Stopped> {
        let Some(bar) = bar(&root, fate) else { return self.follow(root, fate, line).await };
        // The first move and its line are found before any time goes to the pass.
        let (mut must_play, mut priors) = (None, None);
        for (step, next) in self.by_promise(&root, bar) {
            if must_play.is_none() && !working.is_empty() {
                must_play = Some(self.must_play_region(root, bar).await?);
            }
            if is_outside(step, must_play)
                || self.reaches(next, bar).await? == root.is_attackers_turn
            {
                continue;
            }
            working.push((false, step));
            if fate == Fate::Ko {
                let is_captured = self.prove(next.asking(Question::Kill, 0)).await?.proof == 0;
                *working.last_mut().expect("it was just added") =
                    (is_captured == root.is_attackers_turn, step);
            }
            if working.len() == 2 && self.local.has_zones() {
                priors = self.priors(&root);
            }
            let prior = |step: Step| {
                let point = step.map(|index| self.local.window.point(index.into()));
                point.zip(priors.as_ref()).map(|(point, priors)| priors[point].to_bits())
            };
            working
                .sort_by_key(|&(is_first, step)| Reverse((is_first, step.is_none(), prior(step))));
            if working[0].1 == step {
                *line = vec![step];
                self.follow(next, fate, line).await?;
            }
        }
        Ok(())
    }

    pub(crate) async fn working_moves(
        &mut self,
        root: FightState<N>,
        fate: Fate,
    ) -> Result<Vec<Move>, Stopped> {
        let Some(bar) = bar(&root, fate) else { return Ok(Vec::new()) };
        let (must_play, mut moves) = (Some(self.must_play_region(root, bar).await?), Vec::new());
        for (step, next) in self.successors(&root) {
            if !is_outside(step, must_play)
                && self.reaches(next, bar).await? != root.is_attackers_turn
            {
                moves.push(self.as_move(step));
            }
        }
        Ok(moves)
    }

    fn as_move(&self, step: Step) -> Move {
        step.map_or(Move::Pass, |index| self.local.window.point(index.into()).into())
    }

    /// The points outside which no move does better than a pass that fails.
    async fn must_play_region(
        &mut self,
        root: FightState<N>,
        bar: Fate,
    ) -> Result<Bits<N>, Stopped> {
        let passed = root.after(self.local, None).filter(|_| self.local.has_zones());
        let Some(passed) = passed else { return Ok(Bits::ALL) };
        let question = self.question(bar);
        let answer = self.ask(passed, question).await?;
        let attacker_wins = (answer.proof == 0) != (question == Question::Live);
        if attacker_wins == root.is_attackers_turn || root.ko.is_some() {
            return Ok(Bits::ALL);
        } else if attacker_wins || question != Question::Kill || !self.local.confirms {
            return Ok(answer.points);
        }
        let after_the_game = self.ask(passed, Question::KillAfterTheGame).await?;
        Ok(if after_the_game.proof == 0 {
            Bits::ALL
        } else {
            answer.points | after_the_game.points
        })
    }

    /// The successors, with those first that seem the least work to show good for the mover.
    fn by_promise(&self, position: &FightState<N>, bar: Fate) -> Vec<(Step, FightState<N>)> {
        let question = self.question(bar);
        let mut successors = self.successors(position);
        successors.sort_by_cached_key(|(_, next)| {
            let promise = |next: FightState<N>| {
                let numbers = self.look_up(&next);
                (numbers.for_side(next.is_provers_turn()).1, numbers.work)
            };
            let as_asked = promise(self.asking(*next, question));
            let with_fewer_threats = promise(next.asking(question, MOST_THREATS));
            if with_fewer_threats.0 == 0 { as_asked.min(with_fewer_threats) } else { as_asked }
        });
        successors
    }

    /// Adds best play to `line`, until the fate is plain to see.
    async fn follow(
        &mut self,
        mut position: FightState<N>,
        fate: Fate,
        line: &mut Vec<Step>,
    ) -> Result<(), Stopped> {
        let mut is_answer_due = false;
        while line.len() < LONGEST_LINE
            && !(fate == Fate::Ko && position.ko.is_some() && !line.is_empty())
        {
            if !is_answer_due && !matches!(position.outlook(self.local), Outlook::Open { .. }) {
                break;
            }
            let choice = match bar(&position, fate) {
                Some(bar) => self.quickest(&position, fate, bar).await?,
                None => self.toughest(&position, fate).await?,
            };
            let Some((step @ Some(_), next)) = choice else { break };
            is_answer_due = bar(&position, fate).is_none() && !next.target.is_empty();
            line.push(step);
            position = next;
        }
        Ok(())
    }

    async fn quickest(
        &mut self,
        position: &FightState<N>,
        fate: Fate,
        bar: Fate,
    ) -> Result<Option<(Step, FightState<N>)>, Stopped> {
        let mut successors = self.by_promise(position, bar);
        // A seki is shown by leaving it alone, and anything else by playing it out.
        successors.sort_by_key(|(step, _)| step.is_none() != (fate == Fate::Seki));
        for (step, next) in successors {
            if self.reaches(next, bar).await? != position.is_attackers_turn {
                return Ok(Some((step, next)));
            }
        }
        Ok(None)
    }

    /// The stone that was the most work to answer, if any was. One that must be answered comes first.
    async fn toughest(
        &mut self,
        position: &FightState<N>,
        fate: Fate,
    ) -> Result<Option<(Step, FightState<N>)>, Stopped> {
        let tries = self.by_work(position, fate);
        // In the open, a move that is no threat takes long to be shown none.
        for &(step, next) in tries.iter().take(if self.local.has_zones() { MOST_TRIES } else { 0 })
        {
            if let (Some(bar), Some(ignored)) = (bar(&next, fate), next.after(self.local, None))
                && self.reaches(ignored, bar).await? == next.is_attackers_turn
            {
                return Ok(Some((step, next)));
            }
        }
        Ok(tries.first().copied())
    }

    fn by_work(&self, position: &FightState<N>, fate: Fate) -> Vec<(Step, FightState<N>)> {
        let question = self.question(fate.max(Fate::Ko));
        let work =
            |(_, next): &(Step, FightState<N>)| self.look_up(&self.asking(*next, question)).work;
        // A stone on the rim owes its strength to an assumption, and would teach nothing.
        let is_inside = |index: u16| !self.local.rim.meets(Bits::single(index.into()));
        let mut tries = self.successors(position);
        tries.retain(|it| it.0.is_some_and(is_inside) && work(it) > 0);
        tries.sort_by_cached_key(|it| Reverse(work(it)));
        tries
    }
}

fn is_outside<const N: usize>(step: Step, points: Option<Bits<N>>) -> bool {
    step.zip(points).is_some_and(|(index, points)| !points.contains(index.into()))
}

/// The fate that the defender must reach, or the attacker deny, so that it stays `fate`. `None` for
/// a side to move that has nothing to lose.
fn bar<const N: usize>(position: &FightState<N>, fate: Fate) -> Option<Fate> {
    match (position.is_attackers_turn, fate) {
        (true, Fate::Dead) => Some(Fate::Ko),
        (true, Fate::Ko) => Some(Fate::Seki),
        (true, Fate::Seki) => Some(Fate::Alive),
        (true, _) | (false, Fate::Dead) => None,
        (false, _) => Some(fate),
    }
}
