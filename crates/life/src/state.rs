//! A position of a fight. It is a few words, so a move is played on a copy and never taken back.

use tengen_board::{Board, ByColor, Color, IllegalMove, PointSet};

use crate::bits::Bits;
use crate::local_board::{LocalBoard, bits};
use crate::{chain, group};

/// A supply of ko threats that never runs out.
pub(crate) const ENDLESS: u8 = u8::MAX;

/// What one side, the prover, has to bring about. Going round in circles for ever does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Question {
    /// Can the attacker capture, if the defender wins the kos?
    Kill,
    /// Can it, if the defender wins them only until it passes? Territory rules judge so after the game.
    KillAfterTheGame,
    /// Can it, if it wins the kos itself?
    KillByKo,
    /// Can the defender make two eyes, if the attacker wins the kos?
    Live,
}

/// A point's bit, or `None` for a pass.
pub(crate) type Step = Option<u16>;

/// What is known of a position without searching it.
pub(crate) enum Outlook<const N: usize> {
    /// These two hold the zone that they depend on.
    Dead(Bits<N>),
    Alive(Bits<N>),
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
    /// How many the side has left that wins the kos.
    pub threats: u8,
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
            question: Question::Kill,
            threats: 0,
        };
        position.target = local.flood(position.target, position.defenders);
        position.cut_off(local);
        position
    }

    pub fn asking(self, question: Question, threats: u8) -> Self {
        Self { question, threats, ..self }
    }

    /// Whether the side to move is the one that wins the kos, and has threats left.
    #[inline]
    fn has_a_threat(&self) -> bool {
        let is_defenders = matches!(self.question, Question::Kill | Question::KillAfterTheGame);
        self.threats > 0 && self.is_attackers_turn != is_defenders
    }

    /// Whether the attacker may let the game end, to have the defender judged without its threats.
    #[inline]
    pub fn awaits_confirmation(&self) -> bool {
        self.question == Question::KillAfterTheGame && self.threats > 0
    }

    /// The stones of the side to move.
    #[inline]
    pub fn own(&self) -> Bits<N> {
        if self.is_attackers_turn { self.attackers } else { self.defenders }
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

    pub fn mover(&self, local: &LocalBoard<N>) -> Color {
        if self.is_attackers_turn { local.defender.opponent() } else { local.defender }
    }

    /// Each side's stones on the whole board.
    pub fn stones(&self, local: &LocalBoard<N>) -> ByColor<PointSet> {
        ByColor::from_fn(|color| {
            let inside = if color == local.defender { self.defenders } else { self.attackers };
            local.points(inside).iter().chain(local.surroundings[color].iter()).collect()
        })
    }

    #[inline]
    pub fn outlook(&self, local: &LocalBoard<N>) -> Outlook<N> {
        match local.most_liberties {
            None => group::outlook(local, self),
            Some(most) => chain::outlook(local, self, most),
        }
    }

    /// The points that are tried.
    #[inline]
    pub fn moves(&self, local: &LocalBoard<N>) -> Bits<N> {
        match local.most_liberties {
            Some(most) => chain::moves(local, self, most),
            None if self.is_attackers_turn => self.empty(local),
            // A defender's stone beyond a gap is safe only because it has come through.
            None => self.empty(local) - (local.exits - local.around(self.defenders)),
        }
    }

    /// Like [`Self::after`], but a chaser does not play into a snapback.
    #[inline]
    pub fn after_useful(&self, local: &LocalBoard<N>, step: Step) -> Option<Self> {
        let next = self.after(local, step)?;
        let is_in_vain = |at: u16| chain::is_snapback(local, self, &next, Bits::single(at.into()));
        (local.has_zones() || !step.is_some_and(is_in_vain)).then_some(next)
    }

    /// The prover gains nothing by passing, unless it lifts a ko ban or can end the game.
    #[inline]
    pub fn may_pass(&self) -> bool {
        !self.is_provers_turn() || self.ko.is_some() || self.awaits_confirmation()
    }

    /// The opponent's stones that a move captures, or else its own that it leaves without a liberty.
    #[inline]
    pub fn removed_by(&self, local: &LocalBoard<N>, stone: Bits<N>) -> Bits<N> {
        let (other, own_ground, other_ground) = match self.is_attackers_turn {
            true => (self.defenders, local.anchored, local.sheltered),
            false => (self.attackers, local.sheltered, local.anchored),
        };
        let breathing = local.around(self.empty(local) - stone) | self.safe;
        let without_air = |seeds: Bits<N>, stones, ground| {
            let seeds = (seeds & stones) - ground;
            if seeds.is_empty() {
                return seeds;
            }
            let chains = local.flood(seeds, stones);
            chains - local.flood(ground, chains)
        };
        let captured = without_air(local.around(stone), other, breathing | other_ground);
        if !captured.is_empty() {
            return captured;
        }
        without_air(stone, self.own() | stone, breathing | own_ground)
    }

    /// The position after a move on an empty point or a pass. `None` if that is illegal.
    #[inline]
    pub fn after(&self, local: &LocalBoard<N>, step: Step) -> Option<Self> {
        let mut next = Self { ko: None, is_attackers_turn: !self.is_attackers_turn, ..*self };
        let Some(index) = step else {
            if self.awaits_confirmation() && !self.is_attackers_turn {
                next.threats = 0;
            }
            return Some(next);
        };
        if step == self.ko {
            let spent = u8::from(self.threats != ENDLESS);
            next.threats = self.has_a_threat().then(|| self.threats - spent)?;
        }
        let stone = Bits::single(index.into());
        let (near, removed) = (local.around(stone), self.removed_by(local, stone));
        if removed.meets(stone) && (!local.suicide || removed == stone) {
            return None;
        }
        let (own, ground) = match self.is_attackers_turn {
            true => (&mut next.attackers, local.anchored),
            false => (&mut next.defenders, local.sheltered),
        };
        *own |= stone;
        if !removed.is_empty() {
            next.attackers -= removed;
            next.defenders -= removed;
            let is_lone = !near.meets(self.own() | self.empty(local)) && !stone.meets(ground);
            if is_lone && !removed.has_several() {
                next.ko = removed.indices().next().map(|index| index as u16);
            }
        }

        next.target = next.target & next.defenders;
        if !self.is_attackers_turn && near.meets(next.target) {
            next.target = local.flood(next.target, next.defenders);
        }
        let is_safe =
            self.is_attackers_turn && (stone.meets(local.anchored) || near.meets(self.safe));
        if is_safe || removed.meets(self.target) {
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
