//! Which chains around a fight are safe, whatever happens in it.
//!
//! A chain is safe if it lives unconditionally, if it can make two eyes in its own territory, or if
//! its group faces open space of its own. Only points outside the fight count, since any liberty or
//! connection inside it may be lost.
//!
//! ```text
//!  . . . . . . . .      Black's wall has three liberties left outside White's corner, and no room.
//!  O O O O O O . .      It is not safe, so the fight is a capturing race. White's outer chain
//!  X X X X X O . .      faces the open board, and is.
//!  O O O X . O . .
//!  O O . X . O . .
//!  . O . X . O . .
//! ```

use std::collections::VecDeque;

use futures_lite::future::block_on;
use tengen_board::{Board, ByColor, Chain, Color, Point, PointMap, PointSet};
use tengen_game::{Fate, regions};

use crate::{Fight, Reader, until};

/// A group with so many points of open space to itself can make two eyes there, even if the opponent
/// plays first. The smallest such space is three by four in the corner.
const LIVING_SPACE: usize = 12;
/// With so many liberties in that space, it cannot be caught in a ladder or a net on the way.
const OPEN_LIBERTIES: usize = 4;
/// A territory of up to so many points is read for two eyes, for at most so many nodes.
const LARGEST_TERRITORY: usize = 16;
const TERRITORY_NODES: u64 = 4_000;
const TERRITORY_BYTES: usize = 1 << 18;

/// The stones of all the safe chains around a fight.
pub(crate) struct Safety {
    pub stones: PointSet,
    /// Those among them that stay safe only if their owner answers a peep or a placement.
    pub must_answer: PointSet,
}

/// Finds the safe chains, if `fight` takes place in `area`.
pub(crate) fn safety(board: &Board, fight: &Fight, area: &PointSet) -> Safety {
    let outside = Outside::new(board, area);
    let owners = board.unconditional_life();
    let (mut safe, mut must_answer, mut weak) = (PointSet::new(), PointSet::new(), Vec::new());
    // A territory serves one group only, and not while it holds a connection together.
    let mut taken = *area;
    for color in Color::BOTH {
        for group in outside.groups(color) {
            taken.extend(group.connections.iter());
            let lives = group.stones.iter().any(|stone| owners[stone] == Some(color));
            if lives || outside.has_open_space(color, &group) {
                safe.extend(group.stones.iter());
                if !group.connections.is_empty() {
                    must_answer.extend(group.stones.iter().filter(|&it| owners[it].is_none()));
                }
            } else {
                weak.push(group);
            }
        }
    }
    for group in &weak {
        let mut around = group.stones.iter().flat_map(|stone| board.size().neighbours(stone));
        let chains = group.stones.iter().filter_map(|stone| board.chain(stone));
        if around.any(|point| area.contains(point))
            && let Some(largest) = chains.max_by_key(|chain| chain.size())
            && let Some(territory) = living_territory(board, fight, largest, &taken)
        {
            safe.extend(group.stones.iter());
            must_answer.extend(group.stones.iter());
            taken.extend(territory.iter());
        }
    }
    Safety { stones: safe, must_answer }
}

/// The small regions beside `chain` that have none of the `taken` points, if it makes two eyes in
/// them although the opponent plays first and has all the rest of the board.
fn living_territory(
    board: &Board,
    like: &Fight,
    chain: Chain,
    taken: &PointSet,
) -> Option<PointSet> {
    let (size, color) = (board.size(), chain.color());
    let is_territory = |region: &Vec<Point>| {
        region.len() <= LARGEST_TERRITORY
            && !region.iter().any(|&point| taken.contains(point))
            && region.iter().any(|&point| chain.touches(point))
    };
    let others = regions(size, |point| board.stone(point) != Some(color));
    let territory: PointSet = others.into_iter().filter(is_territory).flatten().collect();
    if territory.len() < 2 {
        return None;
    }
    let walls = territory.iter().flat_map(|point| board.adjacent_chains(point, color));
    let area = walls.flat_map(Chain::stones).chain(territory.iter()).collect();
    let fight = Fight { defender: color, target: chain.stones().collect(), ..like.clone() };
    let fight = fight.granting(area, color.opponent(), PointSet::new());
    let watch = &mut until(TERRITORY_NODES);
    let mut reader = Reader::new(TERRITORY_BYTES);
    let lives = block_on(reader.reaches(&fight, board, color.opponent(), Fate::Alive, watch))?;
    lives.then_some(territory)
}

/// Chains that cannot be cut apart.
struct Group {
    stones: PointSet,
    /// The empty points that it needs in order to stay connected.
    connections: PointSet,
}

/// The board outside a fight.
struct Outside<'a> {
    board: &'a Board,
    empty: PointSet,
    /// How many steps over those empty points lead to a stone of each colour.
    distances: ByColor<PointMap<u8>>,
}

impl<'a> Outside<'a> {
    fn new(board: &'a Board, fight: &PointSet) -> Self {
        let empty = board.empty_points().iter().copied().filter(|&p| !fight.contains(p)).collect();
        let distances = ByColor::from_fn(|color| {
            let stones = board.size().points().filter(|&point| board.stone(point) == Some(color));
            distances_from(board, stones, &empty)
        });
        Self { board, empty, distances }
    }

    fn liberties(&self, chain: Chain) -> impl Iterator<Item = Point> {
        chain.liberties().filter(|&point| self.empty.contains(point))
    }

    fn groups(&self, color: Color) -> Vec<Group> {
        let chains: Vec<_> = self.board.chains().filter(|chain| chain.color() == color).collect();
        let alone = |chain: &Chain| Group {
            stones: chain.stones().collect(),
            connections: PointSet::new(),
        };
        let mut groups: Vec<_> = chains.iter().map(alone).collect();
        // A point serves one connection only, or a single move could threaten two.
        let mut taken = PointSet::new();
        for (index, &first) in chains.iter().enumerate() {
            for &second in &chains[..index] {
                let Some(points) = self.connection(first, second, &taken) else { continue };
                let place = |chain: Chain| {
                    let found = groups.iter().position(|it| it.stones.contains(chain.head()));
                    found.expect("every chain is in a group")
                };
                let (kept, joined) = (place(first), place(second));
                if kept != joined {
                    let Group { stones, connections } = groups[joined];
                    groups[kept].stones.extend(stones.iter());
                    groups[kept].connections.extend(connections.iter().chain(points.iter()));
                    groups.swap_remove(joined);
                    taken.extend(points.iter());
                }
            }
        }
        groups
    }

    /// The two points that connect two chains for certain: miai, as in a bamboo joint or a diagonal
    /// move, or a tiger's mouth `a` with the point `b` that captures a stone put into it.
    ///
    /// ```text
    ///  X a X      X a      . b .
    ///  X b X      b X      X a X
    ///                      . X .
    /// ```
    fn connection(&self, first: Chain, second: Chain, taken: &PointSet) -> Option<PointSet> {
        let is_free = |point: &Point| !taken.contains(*point);
        let shared: Vec<_> =
            self.liberties(first).filter(|&point| second.touches(point)).filter(is_free).collect();
        let mouth = match shared[..] {
            [] => return None,
            [mouth] => mouth,
            [a, b, ..] => return Some([a, b].into_iter().collect()),
        };
        let (color, size) = (first.color(), self.board.size());
        let mut open = size.neighbours(mouth).filter(|&p| self.board.stone(p) != Some(color));
        let (capture, another) = (open.next(), open.next());
        let is_quiet = |point: Point| {
            self.empty.contains(point)
                && is_free(&point)
                && !self.board.neighbourhood(point).touches(color.opponent().into())
        };
        // A stone put into the mouth must not capture anything itself.
        let can_spare_a_liberty = |chain| self.liberties(chain).count() >= 2;
        let is_protected = another.is_none()
            && capture.is_none_or(is_quiet)
            && self.board.adjacent_chains(mouth, color).all(can_spare_a_liberty);
        is_protected.then(|| [mouth].into_iter().chain(capture).collect())
    }

    /// A group's own space is the points that no other stone is nearer to, and that are at least
    /// three steps from the opponent's.
    fn has_open_space(&self, color: Color, group: &Group) -> bool {
        let (ours, theirs) = (&self.distances[color], &self.distances[color.opponent()]);
        let from_group = distances_from(self.board, group.stones.iter(), &self.empty);
        let is_nearest = |&point: &Point| {
            from_group[point] == ours[point]
                && ours[point] < theirs[point]
                && !group.connections.contains(point)
        };
        let nearest = || self.empty.iter().filter(is_nearest);
        nearest().filter(|&point| from_group[point] == 1).count() >= OPEN_LIBERTIES
            && nearest().filter(|&point| theirs[point] >= 3).count() >= LIVING_SPACE
    }
}

/// The number of steps from any of `stones` to each of the `empty` points, over those alone.
fn distances_from(
    board: &Board,
    stones: impl Iterator<Item = Point>,
    empty: &PointSet,
) -> PointMap<u8> {
    let mut distances = PointMap::new(u8::MAX);
    let mut queue: VecDeque<_> = stones.map(|stone| (stone, 0_u8)).collect();
    while let Some((point, distance)) = queue.pop_front() {
        let further = distance.saturating_add(1);
        for next in board.size().neighbours(point) {
            if empty.contains(next) && further < distances[next] {
                distances[next] = further;
                queue.push_back((next, further));
            }
        }
    }
    distances
}
