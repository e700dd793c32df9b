//! Turning the answers to yes-or-no questions into a fate, the moves that bring it about, and a line.
//!
//! | The attacker captures though the defender wins the kos | if it wins them | The defender makes two eyes | Fate |
//! |---|---|---|---|
//! | yes | | | dead |
//! | no | yes | | ko |
//! | no | no | no | seki |
//! | | | yes | alive |

use std::cmp::Reverse;

use tengen_board::{Move, Point};
use tengen_game::Fate;

use crate::bits::Bits;
use crate::search::{Search, Stopped};
use crate::state::{FightState, Outlook, Question, Step};

const LONGEST_LINE: usize = 31;
/// No cycle of forcing moves, such as an eternal life or a triple ko, is longer.
const LONGEST_CYCLE: usize = 12;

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
    /// In a ko, whether the opponent has to find the first threat.
    pub takes_ko_first: bool,
}

impl<const N: usize> Search<'_, N> {
    /// Whether the defender gets at least this much.
    pub(crate) async fn reaches(
        &mut self,
        position: FightState<N>,
        least: Fate,
    ) -> Result<bool, Stopped> {
        if least == Fate::Dead {
            return Ok(true);
        }
        let question = self.question(least);
        let holds = self.prove(position.asking(question)).await? == (question == Question::Live);
        let may_be_endless = holds && least == Fate::Seki && self.local.most_liberties.is_none();
        Ok(holds && !(may_be_endless && self.must_repeat(position, &mut Vec::new()).await?))
    }

    /// A chain in the open lives by getting away, and there is no seki for it.
    fn question(&self, least: Fate) -> Question {
        match least {
            Fate::Alive if self.local.most_liberties.is_none() => Question::Live,
            Fate::Alive | Fate::Seki => Question::KillByKo,
            _ => Question::Kill,
        }
    }

    /// The side to move is expected to succeed, since that takes only one question.
    pub(crate) async fn fate(&mut self, position: FightState<N>) -> Result<Fate, Stopped> {
        if position.is_attackers_turn && !self.reaches(position, Fate::Ko).await? {
            return Ok(Fate::Dead);
        }
        Ok(if self.reaches(position, Fate::Alive).await? {
            Fate::Alive
        } else if !self.reaches(position, Fate::Ko).await? {
            Fate::Dead
        } else if self.reaches(position, Fate::Seki).await? {
            Fate::Seki
        } else {
            Fate::Ko
        })
    }

    /// Whether a defender who cannot be captured owes that to a cycle in which it may never pass.
    /// The rules on repetition then decide, as they do a ko.
    async fn must_repeat(
        &mut self,
        position: FightState<N>,
        path: &mut Vec<u64>,
    ) -> Result<bool, Stopped> {
        let key = position.key(0);
        let is_over = !matches!(self.outlook(&position), Outlook::Open { .. });
        if is_over || path.len() > 2 * LONGEST_CYCLE || path.contains(&key) {
            return Ok(path.contains(&key));
        }
        // A defender who can make two eyes need not go round.
        if path.is_empty() && self.prove(position.asking(Question::Live)).await? {
            return Ok(false);
        }
        path.push(key);
        let mut must = !position.is_attackers_turn;
        for (step, next) in self.successors(&position) {
            let is_decisive = match (position.is_attackers_turn, step) {
                (true, None) => false,
                (true, Some(_)) => Box::pin(self.must_repeat(next, path)).await?,
                (false, _) => {
                    !self.prove(next.asking(Question::KillByKo)).await?
                        && (step.is_none() || !Box::pin(self.must_repeat(next, path)).await?)
                }
            };
            if is_decisive {
                must = !must;
                break;
            }
        }
        path.pop();
        Ok(must)
    }

    /// The pass and then every legal move, not only those that the search needs.
    fn successors(&self, position: &FightState<N>) -> Vec<(Step, FightState<N>)> {
        let mut points = self.moves(position);
        if self.local.most_liberties.is_none() {
            points |= position.empty(self.local) - self.local.exits;
        }
        let steps = [None].into_iter().chain(points.indices().map(|index| Some(index as u16)));
        steps.filter_map(|step| Some((step, self.after(position, step)?))).collect()
    }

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

    pub(crate) async fn solve(&mut self, root: FightState<N>) -> Result<Reading, Stopped> {
        let fate = self.fate(root).await?;
        Ok(self.explain(root, fate).await)
    }

    pub(crate) async fn solve_if(
        &mut self,
        root: FightState<N>,
        expected: Fate,
    ) -> Result<Result<Reading, Fate>, Stopped> {
        let fate = self.fate(root).await?;
        Ok(if fate == expected { Ok(self.explain(root, fate).await) } else { Err(fate) })
    }

    /// Finds the moves and the line for a fate that is known.
    async fn explain(&mut self, root: FightState<N>, fate: Fate) -> Reading {
        let mut reading = Reading {
            fate,
            moves: Vec::new(),
            has_all_moves: false,
            line: Vec::new(),
            takes_ko_first: false,
        };
        let (mut working, mut line) = (Vec::new(), Vec::new());
        // What is found before the reading is stopped stands.
        reading.has_all_moves = self.find_moves(root, fate, &mut working, &mut line).await.is_ok();
        let window = self.local.window;
        let as_move =
            |step: Step| step.map_or(Move::Pass, |index| window.point(index.into()).into());
        reading.takes_ko_first = working.first().is_some_and(|&(takes_first, _)| takes_first);
        reading.moves = working.into_iter().map(|(_, step)| as_move(step)).collect();
        reading.line = line.into_iter().map(as_move).collect();
        reading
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
        for (step, next) in self.by_promise(&root, bar) {
            if self.reaches(next, bar).await? == root.is_attackers_turn {
                continue;
            }
            working.push((false, step));
            if fate == Fate::Ko {
                let is_captured = self.prove(next.asking(Question::KillWithoutThreats)).await?;
                *working.last_mut().expect("it was just added") =
                    (is_captured == root.is_attackers_turn, step);
            }
            working.sort_by_key(|&(takes_first, step)| Reverse((takes_first, step.is_none())));
            if working[0].1 == step {
                *line = vec![step];
                self.follow(next, fate, line).await?;
            }
        }
        Ok(())
    }

    /// The successors, with those first that seem the least work to show good for the mover.
    fn by_promise(&self, position: &FightState<N>, bar: Fate) -> Vec<(Step, FightState<N>)> {
        let question = self.question(bar);
        let mut successors = self.successors(position);
        successors.sort_by_cached_key(|(_, next)| {
            let next = next.asking(question);
            let numbers = self.look_up(&next);
            (if next.is_provers_turn() { numbers.disproof } else { numbers.proof }, numbers.work)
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
            if !is_answer_due && !matches!(self.outlook(&position), Outlook::Open { .. }) {
                break;
            }
            let choice = match bar(&position, fate) {
                Some(bar) => self.quickest(&position, fate, bar).await?,
                None => self.toughest(&position, fate),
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

    /// The stone that was the most work to answer, if any was.
    fn toughest(&self, position: &FightState<N>, fate: Fate) -> Option<(Step, FightState<N>)> {
        let question = self.question(fate.max(Fate::Ko));
        let work = |(_, next): &(Step, FightState<N>)| self.look_up(&next.asking(question)).work;
        // A stone on the rim owes its strength to an assumption, and would teach nothing.
        let is_inside = |index: u16| !self.local.rim.meets(Bits::single(index.into()));
        let successors = self.successors(position).into_iter();
        successors.filter(|it| it.0.is_some_and(is_inside) && work(it) > 0).max_by_key(work)
    }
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
