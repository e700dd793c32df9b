//! Forced captures that a network may be blind to, found by reading.
//!
//! Networks do not count liberties exactly. They take a ring of stones to be safe although it loses
//! the race with the group inside, and give next to no prior to a move that exploits a shortage of
//! liberties. So the reader looks for chains at the root that could be captured, and reads those
//! again at every leaf. A move that captures or saves one gets a share of the prior, and a chain
//! that is lost is taken out of the evaluation.
//!
//! The reader tries only moves near the chain, so these findings guide a search, and prove nothing.

use std::cmp::Reverse;
use std::hash::BuildHasher;
use std::time::Duration;

use futures_lite::future::block_on;
use rustc_hash::{FxBuildHasher, FxHashMap};
use tengen_board::{Board, Chain, Color, Point, PointList, PointMap, PointSet};
use tengen_life::{Fight, Reader, until};
use tengen_mcts::Value;

/// Smaller chains are sacrificed all the time. In a double threat, each may have one stone fewer.
const LEAST_STONES: usize = 3;
/// So many captured stones leave room for two eyes, and so decide the fate of their captors.
const LARGE: usize = 7;
/// The most liberties and nodes with which a small chain is read, and a large one.
const MOST_LIBERTIES: [usize; 2] = [3, 8];
const MOST_NODES: [u64; 2] = [1024, 8192];
/// A search that has less time than this reads less in proportion, or it would get no visits at all.
const AMPLE_TIME: Duration = Duration::from_millis(1500);
/// The nodes with which a search of that length may look for targets, about a tenth of its time.
const NODES_FOR_TARGETS: u64 = 60_000;
/// A search of so many visits can tell whether a few stones are worth a move.
const AMPLE_VISITS: f32 = 200.0;
/// The most moves that are sought for one side.
const MOST_MOVES: usize = 3;
/// What a move is worth elsewhere, in points. A capture that takes one gains only the rest.
const TEMPO: f32 = 13.0;
/// The logistic curve with a scale of one is like a normal distribution with this deviation.
const LOGISTIC_DEVIATION: f32 = 1.7;
const LEAST_DEVIATION: f32 = 3.0;
/// No more findings than these are kept for the next search.
const MOST_KEPT: usize = 1024;
const READER_BYTES: usize = 1 << 18;

type Moves = PointList<MOST_MOVES>;

/// A chain that may be captured, by one of its stones. With a `partner`, the threat is to capture
/// either of the two.
#[derive(Clone, Copy, Debug)]
pub(super) struct Target {
    pub stone: Point,
    owner: Color,
    partner: Option<Point>,
}

/// What the attacker can play to capture a target, and its owner to save it.
#[derive(Clone, Default)]
struct Finding {
    captures: Moves,
    /// These are sought only if there are captures.
    rescues: Moves,
}

/// One worker's reader, and what it has found of races.
pub(super) struct CaptureReader {
    reader: Reader,
    known: FxHashMap<u64, Finding>,
    /// The share of the usual nodes that this search can afford.
    share: f32,
    /// The least with which anything that is known was read.
    least_share: f32,
    /// For each target of the last position that is at stake, the moves that the side to move has.
    pub urgent: Vec<Urgent>,
}

/// The moves that capture or save one target.
pub(super) struct Urgent {
    pub moves: Moves,
    is_large: bool,
}

impl Urgent {
    /// How much of the usual prior they get in a search of so many visits. A small search would spend
    /// itself on a few stones and then take them, although the network rightly sees something bigger.
    pub fn weight(&self, planned_visits: Option<u64>) -> f32 {
        let visits = planned_visits.filter(|_| !self.is_large);
        visits.map_or(1.0, |visits| (visits as f32 / AMPLE_VISITS).min(1.0))
    }
}

impl Default for CaptureReader {
    fn default() -> Self {
        let reader = Reader::new(READER_BYTES);
        Self {
            reader,
            known: FxHashMap::default(),
            share: 1.0,
            least_share: 1.0,
            urgent: Vec::new(),
        }
    }
}

impl Target {
    fn chain(self, board: &Board) -> Option<Chain<'_>> {
        board.chain(self.stone).filter(|chain| chain.color() == self.owner)
    }

    pub fn is_large(self, board: &Board) -> bool {
        self.chain(board).is_some_and(|chain| chain.size() >= LARGE)
    }
}

impl CaptureReader {
    /// Begins a search that will take about so long, if time is its limit. One that is short of time
    /// keeps the findings of those before it, since most races stay as they are from move to move.
    pub fn begin(&mut self, time: Option<Duration>) {
        self.share = time.map_or(1.0, |time| time.div_duration_f32(AMPLE_TIME).min(1.0));
        let is_far_longer = self.share > 2.0 * self.least_share;
        if self.share >= 1.0 || is_far_longer || self.known.len() > MOST_KEPT {
            self.known.clear();
            self.least_share = self.share;
        }
        self.least_share = self.least_share.min(self.share);
    }

    /// The count of the reader's nodes at which this search's share of so many `more` is used up.
    fn limit(&self, more: u64) -> u64 {
        self.reader.nodes() + (self.share * more as f32) as u64
    }

    /// The chains that could be captured, without those that the network has given up already.
    pub fn targets(&mut self, board: &Board, black_ownership: &PointMap<f32>) -> Vec<Target> {
        let (mut targets, mut short) = (Vec::new(), Vec::<Chain>::new());
        let mut chains: Vec<_> =
            board.chains().filter(|it| it.size() + 1 >= LEAST_STONES).collect();
        // The nodes may run out, so the quick readings come first, and of those the large chains'.
        chains.sort_by_key(|chain| (chain.liberty_count(), Reverse(chain.size())));
        let limit = if self.share < 1.0 { self.limit(NODES_FOR_TARGETS) } else { u64::MAX };
        for chain in chains {
            let target = Target { stone: chain.head(), owner: chain.color(), partner: None };
            let (is_held, is_large) = (is_held(chain, black_ownership), chain.size() >= LARGE);
            if (!is_held && !is_large) || self.reader.nodes() > limit {
                continue;
            }
            let finding = self.read(board, target);
            if finding.captures.is_empty() {
                if is_held && chain.liberty_count() == 2 {
                    short.push(chain);
                }
            } else if chain.size() >= LEAST_STONES && (is_held || !finding.rescues.is_empty()) {
                targets.push(target);
            }
        }
        for (index, &chain) in short.iter().enumerate() {
            for other in short[..index].iter().filter(|&&other| are_near(board, chain, other)) {
                let partner = Some(other.head());
                let target = Target { stone: chain.head(), owner: chain.color(), partner };
                if self.reader.nodes() <= limit && !self.read(board, target).captures.is_empty() {
                    targets.push(target);
                }
            }
        }
        targets
    }

    /// Corrects the network's opinion of a position by what becomes of the `targets`, and finds the
    /// [`urgent`](Self::urgent) moves.
    pub fn correct(
        &mut self,
        targets: &[Target],
        (board, to_move): (&Board, Color),
        value: &mut Value,
        black_ownership: &mut PointMap<f32>,
    ) {
        self.urgent.clear();
        for &target in targets {
            let Finding { captures, rescues } = self.read(board, target);
            if captures.is_empty() {
                continue;
            }
            let (is_lost, is_large) = (rescues.is_empty(), target.is_large(board));
            if to_move == target.owner && !is_lost {
                self.urgent.push(Urgent { moves: rescues, is_large });
                continue;
            }
            let gained = gained_by_capture(board, target, black_ownership);
            if to_move != target.owner && (!is_lost || gained.is_empty()) {
                self.urgent.push(Urgent { moves: captures, is_large });
            }
            let sign = target.owner.opponent().sign();
            let overlooked: f32 = gained.iter().map(|it| 1.0 - sign * black_ownership[it]).sum();
            let gain = if is_lost { overlooked } else { overlooked - TEMPO };
            if gain > 0.0 {
                shift(value, sign * gain);
                gained.iter().for_each(|point| black_ownership[point] = sign);
            }
        }
    }

    /// What is too long to read counts as safe.
    fn read(&mut self, board: &Board, target: Target) -> Finding {
        let Some(chain) = target.chain(board) else { return Finding::default() };
        let (class, liberties) = (usize::from(chain.size() >= LARGE), chain.liberty_count());
        let fight = match target.partner {
            Some(partner) => Fight::either_chain(board, target.stone, partner),
            None if liberties > MOST_LIBERTIES[class] || can_run(board, chain) => None,
            None => {
                Fight::chain(board, target.stone, liberties.max(2) as u32 + 1, &PointSet::new())
            }
        };
        let Some(fight) = fight else { return Finding::default() };
        // A ladder depends on stones far away, but a race hardly does, and takes longer to read.
        let key = (liberties > 2 && target.partner.is_none()).then(|| race_key(board, chain));
        if let Some(known) = key.and_then(|key| self.known.get(&key)) {
            return known.clone();
        }
        let mut moves_of = |color| -> Option<Moves> {
            let watch = &mut until(self.limit(MOST_NODES[class]));
            let moves = self.reader.deciding_moves(&fight, board, color, MOST_MOVES, watch);
            Some(block_on(moves)?.into_iter().collect())
        };
        let captures = moves_of(target.owner.opponent()).filter(|moves| !moves.is_empty());
        let finding = captures
            .and_then(|captures| Some(Finding { captures, rescues: moves_of(target.owner)? }))
            .unwrap_or_default();
        self.known.extend(key.map(|key| (key, finding.clone())));
        finding
    }
}

/// Whether the network expects a chain to stay its owner's.
fn is_held(chain: Chain, black_ownership: &PointMap<f32>) -> bool {
    chain.stones().map(|stone| chain.color().sign() * black_ownership[stone]).sum::<f32>() > 0.0
}

/// Whether a chain has two ways to gain liberties, and too many for ataris to take both away.
fn can_run(board: &Board, chain: Chain) -> bool {
    let count = chain.liberty_count();
    let gains =
        |&point: &Point| board.liberties_after::<12>(chain.color(), point).len() > count + 1;
    count > 2 && chain.liberties().filter(gains).count() >= 2
}

/// Whether one move could threaten two chains of a colour: it is on or beside a liberty of each.
fn are_near(board: &Board, first: Chain, second: Chain) -> bool {
    let size = board.size();
    let distance =
        |a, b| size.column(a).abs_diff(size.column(b)) + size.row(a).abs_diff(size.row(b));
    first.color() == second.color()
        && first.liberties().any(|a| second.liberties().any(|b| distance(a, b) <= 2))
}

/// A hash of a chain and its weak opponents, with the surroundings of their liberties.
fn race_key(board: &Board, chain: Chain) -> u64 {
    let weak = chain.opponents().filter(|other| other.liberty_count() <= chain.liberty_count() + 2);
    let of_chain = |chain: Chain| {
        let of_liberty = |point: Point| {
            let beside = board.size().adjacent(point).map(|next| board.liberty_count(next).min(9));
            FxBuildHasher.hash_one((point.index(), board.neighbourhood(point).bits(), beside))
        };
        let liberties = chain.liberties().map(of_liberty).fold(0, u64::wrapping_add);
        FxBuildHasher.hash_one((liberties, chain.size(), chain.color() == Color::Black))
    };
    let opponents = weak.map(of_chain).fold(0, u64::wrapping_add);
    FxBuildHasher.hash_one((of_chain(chain), opponents, board.ko().map(Point::index)))
}

/// The points that a capture is sure to win. Of two chains, that is the smaller. There are none if a
/// few stones may be a sacrifice that kills their captors.
fn gained_by_capture(board: &Board, target: Target, black_ownership: &PointMap<f32>) -> PointSet {
    let chains = [target.stone].into_iter().chain(target.partner).filter_map(|it| board.chain(it));
    let Some(chain) = chains.min_by_key(|chain| chain.size()) else { return PointSet::new() };
    // A stone or two of the attacker's may be given up in the course of the capture.
    let is_doomed =
        |captor: &Chain| captor.size() >= LEAST_STONES && !is_held(*captor, black_ownership);
    let mut points: PointSet = chain.stones().collect();
    for captor in chain.opponents().filter(is_doomed) {
        if chain.size() < LARGE {
            return PointSet::new();
        }
        points.extend(captor.stones().chain(captor.liberties()));
    }
    points
}

/// Adds points to Black's lead, and moves the win rate along with it.
fn shift(value: &mut Value, points: f32) {
    let rate = value.black_win_rate.clamp(0.001, 0.999);
    let deviation = value.lead_variance.sqrt().max(LEAST_DEVIATION);
    let logit = (rate / (1.0 - rate)).ln() + LOGISTIC_DEVIATION * points / deviation;
    value.black_win_rate = 1.0 / (1.0 + (-logit).exp());
    value.black_lead += points;
}

#[cfg(test)]
mod tests;
