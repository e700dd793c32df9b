//! Depth-first proof-number search (df-pn), for one yes-or-no [`Question`] about a fight.
//!
//! Each position has two numbers: about how many more positions must be settled to prove that the
//! prover succeeds there, and how many to disprove it. The side to move needs one good move to win,
//! so its number to win is the least of its children's. It loses only if every move does, so its
//! number to lose grows with all of them. The search always goes down to the child that looks
//! easiest to win, and stays there until that child's numbers pass thresholds at which a sibling
//! would look easier. Then it stores them in the table, and goes back up.
//!
//! ```text
//!                 root (to win 2, to lose 9)
//!           a: 2 |      b: 5 |      c: 7 |       `a` is searched until its 2 has grown past 5.
//! ```
//!
//! It uses weak proof numbers (Ueda et al. 2008), since sums count Go's many transpositions over
//! and over, and the 1+ε thresholds of Pawlewicz and Lew (2006). The path is a stack of its own
//! rather than recursion, so that the search can pause anywhere.
//!
//! A prover who can only repeat positions has failed. So a proof never rests on a repetition, and
//! holds on any path. A disproof may rest on the assumption that a position further up is disproved
//! too. Such disproofs are all forgotten if an assumed position is proved after all, and none is
//! reported before every assumed position has been disproved.

use std::ops::ControlFlow;

use futures_lite::future::yield_now;
use rustc_hash::FxHashMap;

use crate::bits::Bits;
use crate::local_board::LocalBoard;
use crate::state::{FightState, Outlook, Question, Step};
use crate::table::{Entry, INFINITE, Table};
use crate::{chain, group};

/// A longer line is given up on. A ladder across the largest board has half as many moves.
const MOST_DEPTH: usize = 240;
const NODES_BETWEEN_WATCHES: u64 = 256;
/// In the smallest fights these take a millisecond or two. Larger ones pause sooner.
const NODES_BETWEEN_PAUSES: u64 = 4096;
const FILTER_SLOTS: usize = 1024;
/// Two special values of `rests_on`: the disproof assumes nothing, or it comes from the table and may
/// assume a position at any depth.
const NOTHING: u16 = u16::MAX;
const ANY_DEPTH: u16 = 0;

/// Is told the reader's [nodes](crate::Reader::nodes) every few hundred of them, and may stop it.
pub type Watch<'a> = &'a mut (dyn FnMut(u64) -> ControlFlow<()> + Send);

/// A watch that stops a reader at so many nodes.
pub fn until(limit: u64) -> impl FnMut(u64) -> ControlFlow<()> {
    move |nodes| if nodes < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
}

/// What a reader keeps from one fight to the next.
pub(crate) struct Lasting {
    table: Table,
    /// Keeps the keys of this fight apart from those of earlier ones.
    salt: u64,
    /// Counts from 1 how often assumptions have been dropped.
    epoch: u16,
    pub nodes: u64,
}

impl Lasting {
    pub fn new(bytes: usize) -> Self {
        Self { table: Table::new(bytes), salt: 0, epoch: 1, nodes: 0 }
    }

    fn begin_fight(&mut self) {
        self.salt = self.salt.wrapping_add(0xA076_1D64_78BD_642F);
    }

    fn begin_epoch(&mut self) {
        self.epoch = self.epoch.checked_add(1).unwrap_or_else(|| {
            self.table.clear();
            1
        });
    }
}

/// The watcher has had enough, or a line was too long.
pub(crate) struct Stopped;

#[derive(Clone, Copy)]
pub(crate) struct Numbers {
    pub proof: u16,
    pub disproof: u16,
    pub work: u16,
    /// The depth of the highest position on the path that a disproof assumes to be disproved.
    rests_on: u16,
}

impl Numbers {
    fn settled(is_proved: bool) -> Self {
        let (proof, disproof) = if is_proved { (0, INFINITE) } else { (INFINITE, 0) };
        Self { proof, disproof, work: 0, rests_on: NOTHING }
    }

    fn is_settled(self) -> bool {
        self.proof == 0 || self.disproof == 0
    }

    /// The numbers to show that a side wins, and that it loses.
    #[inline]
    fn for_side(self, is_prover: bool) -> (u32, u32) {
        let (proof, disproof) = (self.proof.into(), self.disproof.into());
        if is_prover { (proof, disproof) } else { (disproof, proof) }
    }
}

#[derive(Clone, Copy)]
struct Child<const N: usize> {
    position: FightState<N>,
    key: u64,
    numbers: Numbers,
}

/// A position on the path from the root.
#[derive(Clone, Copy)]
struct Frame {
    /// Its place among the children, and that of the first of its own.
    index: usize,
    first: usize,
    /// It is left once its mover's number to win or to lose reaches these thresholds.
    most_to_win: u32,
    most_to_lose: u32,
    /// The reader's nodes when it was entered, and its epoch when the children were listed.
    began: u64,
    epoch: u16,
}

/// Where the search goes from a position.
enum Direction {
    Down { index: usize, most_to_win: u32, most_to_lose: u32 },
    Up(Numbers),
}

pub(crate) struct Search<'a, const N: usize> {
    pub local: &'a LocalBoard<N>,
    lasting: &'a mut Lasting,
    watch: Watch<'a>,
    /// The children of every position on the path, each one's after its parent's.
    children: Vec<Child<N>>,
    path: Vec<Frame>,
    /// How many keys on the path end in each way, which spares nearly every scan of it.
    filter: [u8; FILTER_SLOTS],
    /// The keys of the positions that are assumed to be disproved, each with its position until that
    /// has really been shown.
    assumed: FxHashMap<u64, Option<FightState<N>>>,
}

impl<'a, const N: usize> Search<'a, N> {
    pub fn new(local: &'a LocalBoard<N>, lasting: &'a mut Lasting, watch: Watch<'a>) -> Self {
        lasting.begin_fight();
        let (children, path) = (Vec::with_capacity(256), Vec::with_capacity(MOST_DEPTH));
        Self {
            local,
            lasting,
            watch,
            children,
            path,
            filter: [0; FILTER_SLOTS],
            assumed: FxHashMap::default(),
        }
    }

    /// Whether the prover succeeds.
    pub async fn prove(&mut self, root: FightState<N>) -> Result<bool, Stopped> {
        'again: loop {
            let numbers = self.settle(root).await?;
            let epoch = self.lasting.epoch;
            while numbers.rests_on != NOTHING
                && let Some(open) = self.assumed.values().find_map(|position| *position)
            {
                self.settle(open).await?;
                if self.lasting.epoch != epoch {
                    continue 'again;
                }
                self.assumed.insert(open.key(self.lasting.salt), None);
            }
            return Ok(numbers.proof == 0);
        }
    }

    /// Searches a position until it is proved or disproved.
    async fn settle(&mut self, position: FightState<N>) -> Result<Numbers, Stopped> {
        self.children.clear();
        self.path.clear();
        self.filter.fill(0);
        let numbers = self.look_up(&position);
        self.children.push(Child { position, key: position.key(self.lasting.salt), numbers });
        while !self.search()? {
            yield_now().await;
        }
        Ok(self.children[0].numbers)
    }

    /// What is known of a position, or else guessed.
    pub fn look_up(&self, position: &FightState<N>) -> Numbers {
        self.numbers(position, position.key(self.lasting.salt))
    }

    #[inline]
    fn numbers(&self, position: &FightState<N>, key: u64) -> Numbers {
        let is_valid = |entry: &Entry| entry.epoch == 0 || entry.epoch == self.lasting.epoch;
        if let Some(Entry { proof, disproof, work, epoch, .. }) =
            self.lasting.table.get(key).filter(is_valid)
        {
            return Numbers {
                proof,
                disproof,
                work,
                rests_on: if epoch == 0 { NOTHING } else { ANY_DEPTH },
            };
        }
        let wants_life = position.question == Question::Live;
        match self.outlook(position) {
            Outlook::Dead => Numbers::settled(!wants_life),
            Outlook::Alive => Numbers::settled(wants_life),
            Outlook::Open { to_kill, to_live } => {
                let (proof, disproof) =
                    if wants_life { (to_live, to_kill) } else { (to_kill, to_live) };
                Numbers {
                    proof: finite(proof + 1),
                    disproof: finite(disproof + 1),
                    work: 0,
                    rests_on: NOTHING,
                }
            }
        }
    }

    #[inline]
    pub fn outlook(&self, position: &FightState<N>) -> Outlook {
        match self.local.most_liberties {
            None => group::outlook(self.local, position),
            Some(most) => chain::outlook(self.local, position, most),
        }
    }

    /// The points that are tried.
    #[inline]
    pub fn moves(&self, position: &FightState<N>) -> Bits<N> {
        match self.local.most_liberties {
            None => group::moves(self.local, position),
            Some(most) => chain::moves(self.local, position, most),
        }
    }

    #[inline]
    pub fn after(&self, position: &FightState<N>, step: Step) -> Option<FightState<N>> {
        let next = position.after(self.local, step)?;
        let is_in_vain = |index: u16| {
            chain::is_snapback(self.local, position, &next, Bits::single(index.into()))
        };
        (self.local.most_liberties.is_none() || !step.is_some_and(is_in_vain)).then_some(next)
    }

    /// Goes on until the root is settled, and returns false if it is time to pause before that.
    fn search(&mut self) -> Result<bool, Stopped> {
        loop {
            let direction = match self.path.last() {
                Some(&frame) => self.direction(frame),
                None if self.children[0].numbers.is_settled() => return Ok(true),
                None => {
                    let unlimited = INFINITE.into();
                    Direction::Down { index: 0, most_to_win: unlimited, most_to_lose: unlimited }
                }
            };
            match direction {
                Direction::Up(numbers) => self.leave(numbers),
                Direction::Down { index, most_to_win, most_to_lose } => {
                    self.enter(index, most_to_win, most_to_lose)?;
                    if self.lasting.nodes.is_multiple_of(NODES_BETWEEN_PAUSES / N as u64) {
                        return Ok(false);
                    }
                }
            }
        }
    }

    #[inline]
    fn enter(&mut self, index: usize, most_to_win: u32, most_to_lose: u32) -> Result<(), Stopped> {
        let Child { position, key, .. } = self.children[index];
        let (began, first, epoch) = (self.lasting.nodes, self.children.len(), self.lasting.epoch);
        self.lasting.nodes += 1;
        let is_due = self.lasting.nodes.is_multiple_of(NODES_BETWEEN_WATCHES);
        if self.path.len() == MOST_DEPTH || (is_due && (self.watch)(self.lasting.nodes).is_break())
        {
            return Err(Stopped);
        }
        self.path.push(Frame { index, first, most_to_win, most_to_lose, began, epoch });
        self.filter[key as usize % FILTER_SLOTS] += 1;
        self.expand(&position);
        Ok(())
    }

    /// Works out the numbers of the last position on the path from those of its children.
    #[inline]
    fn direction(&self, Frame { index, first, most_to_win, most_to_lose, .. }: Frame) -> Direction {
        let is_prover = self.children[index].position.is_provers_turn();
        let (mut best, mut to_win, mut second) = (first, u32::from(INFINITE), u32::from(INFINITE));
        let (mut hardest, mut open) = (0, 0_u32);
        for (index, child) in (first..).zip(&self.children[first..]) {
            let (win, lose) = child.numbers.for_side(is_prover);
            if win < to_win {
                (best, second, to_win) = (index, to_win, win);
            } else {
                second = second.min(win);
            }
            (hardest, open) = (hardest.max(lose), open + u32::from(lose > 0));
        }
        if to_win == 0 || open == 0 {
            return Direction::Up(self.conclude(first, is_prover, to_win == 0));
        }
        // A weak proof number is that of the hardest child, and a little for each of the others.
        let others = 2 * (open - 1);
        let to_lose = u32::from(finite(hardest + others));
        if to_win >= most_to_win || to_lose >= most_to_lose {
            let (proof, disproof) = if is_prover { (to_win, to_lose) } else { (to_lose, to_win) };
            let (proof, disproof) = (proof as u16, disproof as u16);
            return Direction::Up(Numbers { proof, disproof, work: 0, rests_on: NOTHING });
        }
        let lose = self.children[best].numbers.for_side(is_prover).1;
        let slack = if most_to_lose == u32::from(INFINITE) {
            most_to_lose
        } else {
            most_to_lose.saturating_sub(others).max(lose + 1)
        };
        // The other side moves there, so winning and losing change places.
        let past_sibling = most_to_win.min(second + 1 + second / 8);
        Direction::Down { index: best, most_to_win: slack, most_to_lose: past_sibling }
    }

    /// Stores the numbers of the last position on the path, and returns to its parent.
    #[inline]
    fn leave(&mut self, mut numbers: Numbers) {
        let Frame { index, first, began, .. } = self.path.pop().expect("a position was entered");
        let Child { key, numbers: before, .. } = self.children[index];
        self.children.truncate(first);
        self.filter[key as usize % FILTER_SLOTS] -= 1;
        let work = u64::from(before.work) + self.lasting.nodes - began;
        numbers.work = work.min(u16::MAX.into()) as u16;
        self.store(key, numbers);
        self.children[index].numbers = numbers;

        // In a new epoch, the siblings' disproofs may rest on an assumption that has fallen.
        if let Some(parent) = self.path.last_mut()
            && parent.epoch != self.lasting.epoch
        {
            parent.epoch = self.lasting.epoch;
            let position = self.children[parent.index].position;
            self.children.truncate(parent.first);
            self.expand(&position);
        }
    }

    /// Lists the children of the last position on the path, up to one that is known to win.
    #[inline]
    fn expand(&mut self, position: &FightState<N>) {
        let pass = position.may_pass(self.local).then_some(None);
        let first = self.children.len();
        for step in self.moves(position).indices().map(|index| Some(index as u16)).chain(pass) {
            if let Some(position) = self.after(position, step) {
                let key = position.key(self.lasting.salt);
                self.children.push(Child { position, key, numbers: Numbers::settled(false) });
            }
        }
        self.lasting.table.fetch(self.children[first..].iter().map(|child| child.key));
        for index in first..self.children.len() {
            let key = self.children[index].key;
            let numbers = self
                .repetition(key)
                .unwrap_or_else(|| self.numbers(&self.children[index].position, key));
            let is_won =
                numbers.for_side(position.is_provers_turn()).0 == 0 && numbers.rests_on == NOTHING;
            self.children[index].numbers = numbers;
            if is_won {
                return self.children.truncate(index + 1);
            }
        }
    }

    #[inline]
    fn repetition(&mut self, key: u64) -> Option<Numbers> {
        if self.filter[key as usize % FILTER_SLOTS] == 0 {
            return None;
        }
        let (depth, &Frame { index, .. }) =
            (1..).zip(&self.path).find(|(_, frame)| self.children[frame.index].key == key)?;
        self.assumed.entry(key).or_insert(Some(self.children[index].position));
        Some(Numbers { rests_on: depth, ..Numbers::settled(false) })
    }

    /// The result of the last position on the path, whose children begin at `first`.
    fn conclude(&self, first: usize, is_prover: bool, mover_wins: bool) -> Numbers {
        let (children, depth) = (self.children[first..].iter(), self.path.len());
        let rests_on = if mover_wins {
            let winners = children.filter(|child| child.numbers.for_side(is_prover).0 == 0);
            winners.map(|child| child.numbers.rests_on).max()
        } else {
            children.map(|child| child.numbers.rests_on).min()
        };
        let rests_on = rests_on.filter(|&above| usize::from(above) < depth).unwrap_or(NOTHING);
        Numbers { rests_on, ..Numbers::settled(mover_wins == is_prover) }
    }

    fn store(&mut self, key: u64, Numbers { proof, disproof, work, rests_on }: Numbers) {
        if (proof == 0 || disproof == 0)
            && let Some(assumption) = self.assumed.get_mut(&key)
        {
            *assumption = None;
            if proof == 0 {
                self.assumed.clear();
                self.lasting.begin_epoch();
            }
        }
        let epoch = if rests_on == NOTHING { 0 } else { self.lasting.epoch };
        self.lasting.table.put(Entry { key, proof, disproof, work, epoch });
    }
}

#[inline]
fn finite(number: u32) -> u16 {
    number.min(u32::from(INFINITE) - 1) as u16
}
