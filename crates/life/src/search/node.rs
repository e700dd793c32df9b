//! What the search keeps of the positions on its path, and of their moves.

use super::ordering::Features;
use super::table::INFINITE;
use crate::bits::Bits;
use crate::state::{FightState, Outlook, Question, Step};

/// Two special values of `rests_on`: the disproof assumes nothing, or it comes from the table and may
/// assume a position at any depth.
pub(super) const NOTHING: u16 = u16::MAX;
pub(super) const ANY_DEPTH: u16 = 0;

#[derive(Clone, Copy)]
pub(crate) struct Numbers<const N: usize> {
    pub proof: u16,
    pub disproof: u16,
    /// How many nodes they took.
    pub work: u32,
    /// The depth of the highest position on the path that a disproof assumes to be disproved.
    pub(super) rests_on: u16,
    /// Once the position is settled, its zone. Until then, the moves that have been tried.
    pub points: Bits<N>,
}

impl<const N: usize> Numbers<N> {
    #[inline]
    pub(super) fn settled(is_proved: bool, zone: Bits<N>) -> Self {
        let (proof, disproof) = if is_proved { (0, INFINITE) } else { (INFINITE, 0) };
        Self { proof, disproof, work: 0, rests_on: NOTHING, points: zone }
    }

    #[inline]
    pub(super) fn open(is_prover: bool, to_win: u32, to_lose: u32, tried: Bits<N>) -> Self {
        let (proof, disproof) = if is_prover { (to_win, to_lose) } else { (to_lose, to_win) };
        let (proof, disproof) = (finite(proof), finite(disproof));
        Self { proof, disproof, work: 0, rests_on: NOTHING, points: tried }
    }

    #[inline]
    pub(super) fn of(outlook: Outlook<N>, question: Question) -> Self {
        let wants_life = question == Question::Live;
        match outlook {
            Outlook::Dead(zone) => Self::settled(!wants_life, zone),
            Outlook::Alive(zone) => Self::settled(wants_life, zone),
            Outlook::Open { to_kill, to_live } => {
                Self::open(wants_life, to_live + 1, to_kill + 1, Bits::NONE)
            }
        }
    }

    #[inline]
    pub(super) fn is_settled(self) -> bool {
        self.proof == 0 || self.disproof == 0
    }

    /// The numbers to show that a side wins, and that it loses.
    #[inline]
    pub fn for_side(&self, is_prover: bool) -> (u32, u32) {
        let (proof, disproof) = (self.proof.into(), self.disproof.into());
        if is_prover { (proof, disproof) } else { (disproof, proof) }
    }
}

#[inline]
pub(super) fn finite(number: u32) -> u16 {
    number.min(u32::from(INFINITE) - 1) as u16
}

/// A move, as it looks before it is played.
#[derive(Clone, Copy, Default)]
pub(super) struct Candidate {
    pub point: u16,
    /// What it adds to the number to win, for looking worse than the best.
    pub cost: u16,
    pub score: f32,
    pub features: Features,
}

/// A move that has been played.
#[derive(Clone, Copy)]
pub(super) struct Child<const N: usize> {
    pub step: Step,
    /// The moves that it stands for.
    pub moves: Bits<N>,
    pub cost: u16,
    /// Once it is settled, its zone is that of the position before the move.
    pub numbers: Numbers<N>,
    /// Whether it is refuted without a change to its zone, and has narrowed the moves by that.
    pub is_null: bool,
}

impl<const N: usize> Child<N> {
    #[inline]
    pub fn new(step: Step, moves: Bits<N>, cost: u16, numbers: Numbers<N>) -> Self {
        Self { step, moves, cost, numbers, is_null: false }
    }
}

/// A position is left once its mover's number to win or to lose, or the count of nodes, reach these.
#[derive(Clone, Copy)]
pub(super) struct Thresholds {
    pub to_win: u32,
    pub to_lose: u32,
    pub nodes: u64,
}

impl Thresholds {
    pub const NONE: Self =
        Self { to_win: INFINITE as u32, to_lose: INFINITE as u32, nodes: u64::MAX };
}

/// A position on the path from the root.
#[derive(Clone, Copy)]
pub(super) struct Node<const N: usize> {
    pub position: FightState<N>,
    pub key: u64,
    /// The last stone that was played.
    pub last: Step,
    /// Whether the position before it was the same but for the turn.
    pub follows_a_pass: bool,
    /// Its place among the children, and where its own children and candidates begin.
    pub index: usize,
    pub first_child: usize,
    pub first_candidate: usize,
    pub thresholds: Thresholds,
    /// The moves that have no child yet, and the likeliest of them that is needed.
    pub untried: Bits<N>,
    pub next: Option<Candidate>,
    /// The points inside the wall, where a move is more work to answer.
    pub near: Bits<N>,
    /// The outside liberties, of which one stands for all.
    pub alike: Bits<N>,
    /// The moves that no refuted one has shown to be useless. `None` until one has.
    pub must_play: Option<Bits<N>>,
    pub result: Option<Numbers<N>>,
    /// The count of nodes when it was entered, and the one at which the guide is asked about it.
    pub began: u64,
    pub advice_due: u64,
    /// The memory's epoch when the children were listed.
    pub epoch: u16,
}

impl<const N: usize> Node<N> {
    #[inline]
    pub fn new(position: FightState<N>, key: u64, index: usize, thresholds: Thresholds) -> Self {
        Self {
            position,
            key,
            last: None,
            follows_a_pass: false,
            index,
            first_child: 0,
            first_candidate: 0,
            thresholds,
            untried: Bits::NONE,
            next: None,
            near: Bits::NONE,
            alike: Bits::NONE,
            must_play: None,
            result: None,
            began: 0,
            advice_due: u64::MAX,
            epoch: 0,
        }
    }

    /// Whether the position cannot be lost before `child` is refuted.
    #[inline]
    pub fn needs(&self, child: &Child<N>) -> bool {
        match child.step {
            None => self.position.may_pass() && self.must_play.is_none(),
            Some(_) => self.must_play.is_none_or(|moves| moves.meets(child.moves)),
        }
    }

    /// The moves that have no child yet and need one.
    #[inline]
    pub fn wanted(&self) -> Bits<N> {
        let wanted = self.must_play.map_or(self.untried, |moves| moves & self.untried);
        if wanted.meets(self.alike) { wanted | self.alike } else { wanted }
    }

    /// What the `open` moves add to the number to lose, beyond the hardest of them.
    #[inline]
    pub fn breadth(&self, open: Bits<N>) -> u32 {
        let count = match self.must_play {
            Some(moves) => (open & moves).count(),
            None => (open & self.near).count() + (open - self.near).count() / 2,
        };
        count.saturating_sub(1)
    }
}
