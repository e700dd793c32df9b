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
//! and over, and the 1+ε thresholds of Pawlewicz and Lew (2006). A move that looks unlikely has a
//! cost added, as in Nagai's df-pn+, and is not even played until its turn comes (`expansion`). Most
//! moves never are, because the zone of one refutation covers them (`settling`). The path is a stack
//! of its own rather than recursion, so that the search can pause anywhere.
//!
//! A prover who can only repeat positions has failed. So a proof never rests on a repetition, and
//! holds on any path. A disproof may rest on the assumption that a position further up is disproved
//! too. Such disproofs are all forgotten if an assumed position is proved after all, and none is
//! reported before every assumed position has been disproved. Their zone is [`Bits::ALL`].
//!
//! [`Question`]: crate::state::Question

mod advice;
mod expansion;
mod memory;
mod node;
mod ordering;
mod patterns;
mod prover;
mod settling;
mod table;

use rustc_hash::FxHashMap;

pub(crate) use self::memory::Memory;
pub(crate) use self::node::Numbers;
use self::node::{Candidate, Child, NOTHING, Node, Thresholds, finite};
use self::patterns::Patterns;
pub(crate) use self::prover::{Prover, Stopped};
pub use self::prover::{Watch, until};
use self::table::INFINITE;
use crate::bits::Bits;
use crate::local_board::LocalBoard;
use crate::state::{FightState, Question, Step};

/// A longer line is given up on. A ladder across the largest board has half as many moves.
const MOST_DEPTH: usize = 240;
const FILTER_SLOTS: usize = 1024;
/// A result is passed on to the other threads if it took so many nodes.
const WORTH_SHARING: u32 = 4;
/// A zone is kept as a pattern if it took so many.
const WORTH_A_PATTERN: u32 = 2;
/// The numbers to win and to lose of a move that has not been played yet. Like the costs of moves,
/// they were tuned for the least time, on problems that are not measured.
const UNTRIED: (u32, u32) = (5, 7);
/// A child is left once it looks harder than its sibling by so many sixteenths.
const EPSILON: u32 = 3;
const UNLIMITED: u32 = INFINITE as u32;

/// Where the search goes from a position.
enum Direction<const N: usize> {
    Up(Numbers<N>),
    Down(usize, Thresholds),
    /// To a move that has not been played yet.
    Try(Candidate),
}

/// One thread's search.
struct Search<'a, const N: usize> {
    local: &'a LocalBoard<N>,
    /// Keeps the keys of this fight apart from those of others.
    salt: u64,
    memory: &'a mut Memory,
    patterns: Patterns<N>,
    root: Option<FightState<N>>,
    path: Vec<Node<N>>,
    /// The root, and then the children of every position on the path, each one's after its parent's.
    children: Vec<Child<N>>,
    /// Likewise all their moves, tried or not.
    candidates: Vec<Candidate>,
    /// How many keys on the path end in each way, which spares nearly every scan of it.
    filter: [u8; FILTER_SLOTS],
    /// The keys of the positions that are assumed to be disproved, each with its position until that
    /// has really been shown.
    assumed: FxHashMap<u64, Option<FightState<N>>>,
    /// What it has settled and the other threads are yet to hear of, if there are any.
    news: Option<Vec<(u64, Numbers<N>)>>,
}

impl<'a, const N: usize> Search<'a, N> {
    fn new(local: &'a LocalBoard<N>, memory: &'a mut Memory) -> Self {
        memory.begin_epoch();
        Self {
            local,
            salt: local.salt(),
            memory,
            patterns: Patterns::default(),
            root: None,
            path: Vec::with_capacity(32),
            children: Vec::with_capacity(128),
            candidates: Vec::new(),
            filter: [0; FILTER_SLOTS],
            assumed: FxHashMap::default(),
            news: None,
        }
    }

    fn begin(&mut self, root: FightState<N>) {
        self.root = Some(root);
        self.path.clear();
        self.children.clear();
        self.candidates.clear();
        self.filter.fill(0);
        self.children.push(Child::new(None, Bits::NONE, 0, self.look_up(&root)));
    }

    /// What is known of a position, or else guessed.
    fn look_up(&self, position: &FightState<N>) -> Numbers<N> {
        self.stored(position.key(self.salt)).unwrap_or_else(|| self.evaluate(position))
    }

    #[inline]
    fn stored(&self, key: u64) -> Option<Numbers<N>> {
        self.memory.get(key, self.local.has_zones())
    }

    #[inline]
    fn evaluate(&self, position: &FightState<N>) -> Numbers<N> {
        Numbers::of(position.outlook(self.local), position.question)
    }

    /// Goes on until the memory has counted `nodes`, or the root is settled.
    fn advance(&mut self, nodes: u64) -> Result<Option<Numbers<N>>, Stopped> {
        while self.memory.nodes < nodes {
            let Some(node) = self.path.last() else {
                match (self.root, self.children[0].numbers) {
                    (Some(root), numbers) if !numbers.is_settled() => {
                        self.enter(root, 0, Thresholds::NONE)?;
                    }
                    (_, numbers) => return Ok(Some(numbers)),
                }
                continue;
            };
            if node.result.is_none() && self.memory.nodes >= node.advice_due {
                self.take_advice();
                continue;
            }
            match self.direction(node) {
                Direction::Up(numbers) => self.leave(numbers),
                Direction::Try(candidate) => {
                    self.try_out(candidate);
                    self.take_stock();
                }
                Direction::Down(index, thresholds) => {
                    let next = node.position.after(self.local, self.children[index].step);
                    self.enter(next.expect("an illegal move is settled"), index, thresholds)?;
                }
            }
        }
        Ok(None)
    }

    #[inline]
    fn enter(
        &mut self,
        position: FightState<N>,
        index: usize,
        thresholds: Thresholds,
    ) -> Result<(), Stopped> {
        if self.path.len() == MOST_DEPTH {
            return Err(Stopped);
        }
        let Child { step, numbers, .. } = self.children[index];
        let parent = self.path.last().filter(|_| step.is_none());
        let is_the_same = |before: &FightState<N>| {
            before.ko.is_none()
                && before.threats == position.threats
                && !position.awaits_confirmation()
        };
        let key = position.key(self.salt);
        let mut node = Node::new(position, key, index, thresholds);
        node.last = step.or(parent.and_then(|it| it.last));
        node.follows_a_pass = parent.is_some_and(|it| is_the_same(&it.position));
        (node.first_child, node.first_candidate) = (self.children.len(), self.candidates.len());
        (node.began, node.epoch) = (self.memory.nodes, self.memory.epoch);
        node.advice_due = self.advice_due(numbers.work);
        node.result = self.match_pattern(&position, node.last);
        self.memory.nodes += 1;
        self.filter[key as usize % FILTER_SLOTS] += 1;
        let is_open = node.result.is_none();
        self.path.push(node);
        if is_open {
            self.expand();
        }
        Ok(())
    }

    #[inline]
    fn match_pattern(&mut self, position: &FightState<N>, last: Step) -> Option<Numbers<N>> {
        let (attacker_wins, zone) = self.patterns.find(self.local, position, last)?;
        Some(Numbers::settled(attacker_wins != (position.question == Question::Live), zone))
    }

    /// Works out the numbers of the last position on the path from those of its children.
    #[inline]
    fn direction(&self, node: &Node<N>) -> Direction<N> {
        if let Some(result) = node.result {
            return Direction::Up(result);
        }
        let (is_prover, thresholds) = (node.position.is_provers_turn(), node.thresholds);
        let (mut best, mut to_win, mut second, mut hardest) = (None, UNLIMITED, UNLIMITED, 0);
        if let Some(next) = node.next {
            (to_win, hardest) = (finite(UNTRIED.0 + u32::from(next.cost)).into(), UNTRIED.1);
        }
        let (mut open, mut tried) = (node.untried, Bits::NONE);
        for (index, child) in (node.first_child..).zip(&self.children[node.first_child..]) {
            let (win, lose) = child.numbers.for_side(is_prover);
            tried |= child.moves;
            if lose == 0 || !node.needs(child) {
                continue;
            }
            let win = u32::from(finite(win + u32::from(child.cost)));
            if win < to_win || (win == to_win && best.is_none()) {
                (best, second, to_win) = (Some(index), to_win, win);
            } else {
                second = second.min(win);
            }
            hardest = hardest.max(lose);
            open |= child.moves;
        }
        // A weak proof number is that of the hardest child, and a little for each of the others.
        let others = node.breadth(open) * if self.local.has_zones() { 1 } else { 2 };
        let to_lose = u32::from(finite((hardest + others).max(1)));
        let is_due = self.memory.nodes >= thresholds.nodes;
        if to_win >= thresholds.to_win || to_lose >= thresholds.to_lose || is_due {
            return Direction::Up(Numbers::open(is_prover, to_win, to_lose, tried));
        }
        let Some(index) = best else {
            return Direction::Try(node.next.expect("a position without a move is settled"));
        };
        let child = &self.children[index];
        let less = |limit: u32, part| if limit == UNLIMITED { limit } else { limit - part };
        let past_sibling = thresholds.to_win.min(second + 1 + second * EPSILON / 16);
        // The other side moves there, so winning and losing change places.
        let thresholds = Thresholds {
            to_win: less(thresholds.to_lose, others),
            to_lose: less(past_sibling, child.cost.into()),
            nodes: thresholds.nodes.min(node.advice_due),
        };
        Direction::Down(index, thresholds)
    }

    /// Stores the numbers of the last position on the path, and returns to its parent.
    #[inline]
    fn leave(&mut self, mut numbers: Numbers<N>) {
        let node = self.pop();
        let is_searched = self.children.len() > node.first_child;
        self.children.truncate(node.first_child);
        self.candidates.truncate(node.first_candidate);
        let work = u64::from(self.children[node.index].numbers.work) + self.memory.nodes;
        numbers.work = (work - node.began).min(u32::MAX.into()) as u32;
        self.store(node.key, numbers);
        let has_a_zone = numbers.is_settled() && numbers.points != Bits::ALL;
        if has_a_zone && is_searched && numbers.work >= WORTH_A_PATTERN {
            let attacker_wins = (numbers.proof == 0) != (node.position.question == Question::Live);
            self.patterns.add(&node.position, node.last, attacker_wins, numbers.points);
        }
        match self.path.last_mut() {
            None => self.children[node.index].numbers = numbers,
            // In a new epoch, the siblings' disproofs may rest on an assumption that has fallen.
            Some(parent) if parent.epoch != self.memory.epoch => {
                (parent.epoch, parent.must_play) = (self.memory.epoch, None);
                let tried = self.children.drain(parent.first_child..).map(|child| child.moves);
                let tried = tried.fold(Bits::NONE, |all, moves| all | moves);
                self.children[parent.index].numbers.points = tried;
                self.candidates.truncate(parent.first_candidate);
                self.expand();
            }
            Some(_) if numbers.is_settled() => {
                self.receive(node.index, numbers);
                self.take_stock();
            }
            Some(_) => self.children[node.index].numbers = numbers,
        }
    }

    /// Stores the whole path, so that the same question can be taken up where it was stopped.
    fn retreat(&mut self) {
        while let Some(node) = self.path.last() {
            let spent = Node { thresholds: Thresholds { nodes: 0, ..node.thresholds }, ..*node };
            let Direction::Up(numbers) = self.direction(&spent) else { return };
            self.leave(numbers);
        }
    }

    #[inline]
    fn pop(&mut self) -> Node<N> {
        let node = self.path.pop().expect("a position was entered");
        self.filter[node.key as usize % FILTER_SLOTS] -= 1;
        node
    }

    #[inline]
    fn repetition(&mut self, key: u64) -> Option<Numbers<N>> {
        if self.filter[key as usize % FILTER_SLOTS] == 0 {
            return None;
        }
        let (depth, node) = (1..).zip(&self.path).find(|(_, node)| node.key == key)?;
        self.assumed.entry(key).or_insert(Some(node.position));
        Some(Numbers { rests_on: depth, ..Numbers::settled(false, Bits::ALL) })
    }

    fn store(&mut self, key: u64, numbers: Numbers<N>) {
        if numbers.is_settled()
            && let Some(assumption) = self.assumed.get_mut(&key)
        {
            *assumption = None;
            if numbers.proof == 0 {
                self.assumed.clear();
                self.memory.begin_epoch();
            }
        }
        if let Some(news) = &mut self.news
            && numbers.is_settled()
            && numbers.rests_on == NOTHING
            && numbers.work >= WORTH_SHARING
        {
            news.push((key, numbers));
        }
        self.memory.put(key, numbers, self.local.has_zones());
    }

    /// Takes in what another thread has settled, and gives up a line that this has made needless.
    fn hear(&mut self, news: &[(u64, Numbers<N>)]) {
        for &(key, numbers) in news {
            self.memory.put(key, numbers, self.local.has_zones());
            if self.filter[key as usize % FILTER_SLOTS] > 0
                && let Some(place) = self.path.iter().position(|node| node.key == key)
            {
                while self.path.len() > place + 1 {
                    self.pop();
                }
                self.path[place].result = Some(numbers);
            }
        }
    }
}
