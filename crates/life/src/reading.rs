//! Turning the answers to yes-or-no questions into a fate.
//!
//! | The attacker captures though the defender wins the kos | if it wins them | The defender makes two eyes | Fate |
//! |---|---|---|---|
//! | yes | | | dead |
//! | no | yes | | ko |
//! | no | no | no | seki |
//! | | | yes | alive |

use tengen_game::Fate;

use crate::bits::Bits;
use crate::search::{Numbers, Prover, Stopped};
use crate::state::{ENDLESS, FightState, Outlook, Question, Step};

/// Where endless threats would make a game endless, as in a double ko, a side has so many instead.
pub(crate) const MOST_THREATS: u8 = 12;
const THREATS_IN_A_CHASE: u8 = 3;
/// No cycle of forcing moves, such as an eternal life or a triple ko, is longer.
const LONGEST_CYCLE: usize = 12;

impl<const N: usize> Prover<'_, N> {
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
        let answer = self.ask(position, question).await?;
        if question == Question::Live || answer.proof == 0 {
            return Ok((answer.proof == 0) == (question == Question::Live));
        }
        if question == Question::Kill && self.local.confirms {
            return Ok(self.ask(position, Question::KillAfterTheGame).await?.proof != 0);
        }
        let may_be_endless =
            least == Fate::Seki && self.local.has_zones() && answer.points == Bits::ALL;
        Ok(!(may_be_endless && self.must_repeat(position, &mut Vec::new()).await?))
    }

    /// The side that wins the kos has as many threats as it needs, but cannot go on for ever.
    pub(crate) async fn ask(
        &mut self,
        position: FightState<N>,
        question: Question,
    ) -> Result<Numbers<N>, Stopped> {
        let answer = self.prove(self.asking(position, question)).await?;
        let may_be_endless =
            answer.proof != 0 && answer.points == Bits::ALL && self.local.has_zones();
        if may_be_endless && question != Question::KillByKo {
            return self.prove(position.asking(question, MOST_THREATS)).await;
        }
        Ok(answer)
    }

    pub(crate) fn asking(&self, position: FightState<N>, question: Question) -> FightState<N> {
        position.asking(question, if self.local.has_zones() { ENDLESS } else { THREATS_IN_A_CHASE })
    }

    /// A chain in the open lives by getting away, and there is no seki for it.
    pub(crate) fn question(&self, least: Fate) -> Question {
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
        let is_over = !matches!(position.outlook(self.local), Outlook::Open { .. });
        if is_over || path.len() > 2 * LONGEST_CYCLE || path.contains(&key) {
            return Ok(path.contains(&key));
        }
        // A defender who can make two eyes need not go round.
        if path.is_empty() && self.ask(position, Question::Live).await?.proof == 0 {
            return Ok(false);
        }
        path.push(key);
        let mut must = !position.is_attackers_turn;
        for (step, next) in self.successors(&position) {
            let is_decisive = match (position.is_attackers_turn, step) {
                (true, None) => false,
                (true, Some(_)) => Box::pin(self.must_repeat(next, path)).await?,
                (false, _) => {
                    self.ask(next, Question::KillByKo).await?.proof != 0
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
    pub(crate) fn successors(&self, position: &FightState<N>) -> Vec<(Step, FightState<N>)> {
        let mut points = position.moves(self.local);
        if self.local.most_liberties.is_none() {
            points |= position.empty(self.local) - self.local.exits;
        }
        let steps = [None].into_iter().chain(points.indices().map(|index| Some(index as u16)));
        steps.filter_map(|step| Some((step, position.after_useful(self.local, step)?))).collect()
    }
}
