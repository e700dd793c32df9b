//! A position of a fight. It is a few words, so a move is played on a copy and never taken back.

use tengen_board::{Board, Color, IllegalMove, PointSet};

use crate::bits::Bits;
use crate::local_board::{LocalBoard, bits};

/// How many ko threats the side has that wins the kos. That is enough for a ko of several steps, and
/// since they run out, a side that needs threats for ever has lost.
const THREATS: u8 = 3;

/// What one side, the prover, has to bring about. Going round in circles for ever does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Question {
    /// Can the attacker capture, if the defender wins the kos?
    Kill,
    /// Can it, if neither side has a ko threat?
    KillWithoutThreats,
    /// Can it, if it wins the kos itself?
    KillByKo,
    /// Can the defender make two eyes, if the attacker wins the kos?
    Live,
}

/// A point's bit, or `None` for a pass.
pub(crate) type Step = Option<u16>;

/// What is known of a position without searching it.
pub(crate) enum Outlook {
    Dead,
    Alive,
    /// Guesses at how much work it would be to show either.
    Open {
        to_kill: u32,
        to_live: u32,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct FightState<const N: usize> {
    pub attackers: Bits<N>,
    pub defenders: Bits<N>,
    /// The chains that hold what is left of the target.
    pub target: Bits<N>,
    /// The attackers that are connected to the wall. The points that they cut off from the target
    /// no longer matter, and count among them, so that more positions are the same.
    pub safe: Bits<N>,
    /// Where the side to move needs a threat to play.
    pub ko: Step,
    pub is_attackers_turn: bool,
    pub question: Question,
    threats: u8,
}

impl<const N: usize> FightState<N> {
    pub fn new(
        local: &LocalBoard<N>,
        board: &Board,
        area: &PointSet,
        target: &PointSet,
        to_move: Color,
    ) -> Self {
        let stones =
            |color| bits(local.window, area.iter().filter(|&p| board.stone(p) == Some(color)));
        let is_banned = |&point: &_| {
            area.contains(point) && board.check(to_move, point) == Err(IllegalMove::Ko)
        };
        let mut position = Self {
            attackers: stones(local.defender.opponent()),
            defenders: stones(local.defender),
            target: bits(local.window, target.iter().filter(|&point| area.contains(point))),
            safe: Bits::NONE,
            ko: board.ko().filter(is_banned).map(|point| local.window.index(point) as u16),
            is_attackers_turn: to_move != local.defender,
            question: Question::KillWithoutThreats,
            threats: 0,
        };
        position.target = local.flood(position.target, position.defenders);
        position.cut_off(local);
        position
    }

    pub fn asking(self, question: Question) -> Self {
        Self {
            question,
            threats: if question == Question::KillWithoutThreats { 0 } else { THREATS },
            ..self
        }
    }

    /// Whether the side to move is the one that wins the kos, and has threats left.
    #[inline]
    fn has_a_threat(&self) -> bool {
        self.threats > 0 && self.is_attackers_turn != (self.question == Question::Kill)
    }

    /// Whether the attacker may let the game end, to have the defender judged without its threats.
    #[inline]
    fn awaits_confirmation(&self, local: &LocalBoard<N>) -> bool {
        local.confirms && self.question == Question::Kill && self.threats > 0
    }

    #[inline]
    pub fn is_provers_turn(&self) -> bool {
        self.is_attackers_turn != (self.question == Question::Live)
    }

    #[inline]
    pub fn key(&self, salt: u64) -> u64 {
        let rest = u64::from(self.ko.map_or(0, |ko| ko + 1))
            | u64::from(self.threats) << 16
            | (self.question as u64) << 24
            | u64::from(self.is_attackers_turn) << 32;
        let start = salt ^ rest.wrapping_mul(0xD6E8_FEB8_6659_FD93);
        self.attackers.mix_into(self.defenders.mix_into(self.target.mix_into(start)))
    }

    #[inline]
    pub fn empty(&self, local: &LocalBoard<N>) -> Bits<N> {
        local.area - self.attackers - self.defenders
    }

    /// The prover gains nothing by passing, unless it lifts a ko ban or can end the game.
    #[inline]
    pub fn may_pass(&self, local: &LocalBoard<N>) -> bool {
        !self.is_provers_turn() || self.ko.is_some() || self.awaits_confirmation(local)
    }

    /// The position after a move on an empty point or a pass. `None` if that is illegal.
    #[inline]
    pub fn after(&self, local: &LocalBoard<N>, step: Step) -> Option<Self> {
        let mut next = Self { ko: None, is_attackers_turn: !self.is_attackers_turn, ..*self };
        let Some(index) = step else {
            if self.awaits_confirmation(local) && !self.is_attackers_turn {
                next.threats = 0;
            }
            return Some(next);
        };
        if step == self.ko {
            next.threats = self.has_a_threat().then(|| self.threats - 1)?;
        }
        let stone = Bits::single(index.into());
        let (own, other, own_ground, other_ground) = match self.is_attackers_turn {
            true => (&mut next.attackers, &mut next.defenders, local.anchored, local.sheltered),
            false => (&mut next.defenders, &mut next.attackers, local.sheltered, local.anchored),
        };
        *own |= stone;
        let (near, breathing) = (local.around(stone), local.around(local.area - *own - *other));
        let without_air = |seeds: Bits<N>, stones, ground| {
            let seeds = (seeds & stones) - breathing - ground;
            if seeds.is_empty() {
                return seeds;
            }
            let chains = local.flood(seeds, stones);
            chains - local.flood(breathing | ground, chains)
        };
        let captured = without_air(near, *other, other_ground);
        *other -= captured;
        let mut lost = Bits::NONE;
        if captured.is_empty() {
            lost = without_air(stone, *own, own_ground);
            if !lost.is_empty() && (!local.suicide || lost == stone) {
                return None;
            }
            *own -= lost;
        } else if !captured.has_several()
            && !near.meets(*own)
            && !stone.meets(breathing | own_ground)
        {
            next.ko = captured.indices().next().map(|index| index as u16);
        }

        next.target = next.target & next.defenders;
        if !self.is_attackers_turn && near.meets(next.target) {
            next.target = local.flood(next.target, next.defenders);
        }
        let is_safe =
            self.is_attackers_turn && (stone.meets(local.anchored) || near.meets(self.safe));
        if is_safe || (captured | lost).meets(self.target) {
            next.cut_off(local);
        }
        Some(next)
    }

    #[inline]
    fn cut_off(&mut self, local: &LocalBoard<N>) {
        if local.most_liberties.is_none() {
            let safe = local.flood(self.safe | local.anchored, self.attackers);
            self.safe = local.area - local.flood(self.target, local.area - safe);
            self.attackers |= self.safe;
            self.defenders -= self.safe;
            self.ko = self.ko.filter(|&ko| !self.safe.meets(Bits::single(ko.into())));
        }
    }

    /// Whether the attacker is to move, and may take `chain` off the board.
    #[inline]
    pub fn can_capture(&self, local: &LocalBoard<N>, chain: Bits<N>) -> bool {
        let liberties = local.around(chain) & self.empty(local);
        self.is_attackers_turn
            && !liberties.has_several()
            && self.ko.is_none_or(|ko| liberties != Bits::single(ko.into()))
    }
}
