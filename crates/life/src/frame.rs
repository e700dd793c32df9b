//! The frame: the one assumption that lets a fight in the open be read.
//!
//! ```text
//!  + + + + + + + + +      A margin is left around the stones, and more of it where the target could
//!  . . . . . . + + +      get out. The board beyond, `+`, is the frame. A chain that stands in it is
//!  X X X X X . . + +      safe, and so is one that has two ways to the part which is nearest to its
//!  O O O O X . . . +      own side. Any other stone can be captured.
//!  . . . O . . . . +
//! ```
//!
//! The frame never helps a proof by standing in the way. Whoever is to be proved the loser is safe on
//! every part of it, and the winner's new stones on none. Behind a wide margin, the target has escaped
//! once it touches the part that is nearest to itself with liberties to spare.

use std::collections::VecDeque;

use tengen_board::{Board, ByColor, Chain, Color, Point, PointMap, PointSet, Size};
use tengen_game::regions;

use crate::Stakes;

/// Fewer empty points than this beyond the margin are a pocket and no open space.
const LEAST_OPEN_SPACE: usize = 6;
/// So many empty points that one side alone borders on are enough to live in. The smallest such space
/// is three by four in the corner.
const LIVING_SPACE: usize = 12;
/// A chain with so many liberties cannot be caught in a ladder or a net.
const ENOUGH_LIBERTIES: usize = 4;

#[derive(Clone, Debug)]
pub(crate) struct Frame {
    pub points: PointSet,
    /// The part that is each side's.
    pub parts: ByColor<PointSet>,
    /// The empty part that is nearest to the target, into which it may escape.
    pub before_the_target: PointSet,
    /// How many moves the target needs to get to each point.
    pub distances: PointMap<u8>,
}

impl Frame {
    /// The target has `margin` moves of room in every direction, and through the `weak` stones,
    /// unless the stakes name a region.
    pub fn new(board: &Board, stakes: &Stakes, margin: u8, weak: &PointSet) -> Self {
        let (size, chains) = (board.size(), stakes.target.iter().filter_map(|it| board.chain(it)));
        let target: PointSet = chains.flat_map(Chain::stones).collect();
        let is_open_to_it =
            |point| board.stone(point) != Some(stakes.defender.opponent()) || weak.contains(point);
        let distances = distances_from(size, target.iter(), is_open_to_it);
        let inside = stakes.region.unwrap_or_else(|| {
            let reach = size.points().filter(|&point| distances[point] <= margin).collect();
            with_the_pockets(board, with_the_stones_around(board, reach, margin))
        });
        let points: PointSet = size.points().filter(|&point| !inside.contains(point)).collect();

        // A stone of the frame is its owner's, and an empty point is the side's that is nearest.
        let is_empty = |point| board.stone(point).is_none();
        let to_target = distances_from(size, target.iter(), is_empty);
        let to_others = ByColor::from_fn(|color| {
            let is_theirs = |&it: &Point| board.stone(it) == Some(color) && !target.contains(it);
            distances_from(size, size.points().filter(is_theirs), is_empty)
        });
        // A defender who crawls along the second line has got nowhere.
        let is_high = |point| {
            let is_inner = |line: usize, lines: usize| 2 <= line && line + 2 < lines;
            is_inner(size.column(point), size.width()) && is_inner(size.row(point), size.height())
        };
        let parts = ByColor::from_fn(|color: Color| {
            let rival = |point| to_target[point].min(to_others[color.opponent()][point]);
            let counts = |point| color != stakes.defender || is_high(point) || !is_empty(point);
            points.iter().filter(|&it| to_others[color][it] < rival(it) && counts(it)).collect()
        });
        let attackers = &to_others[stakes.defender.opponent()];
        let before_the_target =
            points.iter().filter(|&it| to_target[it] < attackers[it] && is_high(it)).collect();
        Self { points, parts, before_the_target, distances }
    }

    pub fn leave_out(&mut self, points: &PointSet) {
        let ByColor { black, white } = &mut self.parts;
        for set in [&mut self.points, &mut self.before_the_target, black, white] {
            *set = set.iter().filter(|&point| !points.contains(point)).collect();
        }
    }
}

fn with_the_pockets(board: &Board, mut inside: PointSet) -> PointSet {
    let size = board.size();
    let mut pockets =
        regions(size, |point| !inside.contains(point) && board.stone(point).is_none());
    let is_near = |&point: &Point| size.neighbours(point).any(|next| inside.contains(next));
    pockets.retain(|pocket| pocket.len() < LEAST_OPEN_SPACE && pocket.iter().any(is_near));
    inside.extend(pockets.into_iter().flatten());
    inside
}

/// `reach`, with the chains that bear on it and the points next to those. In a diagram that is all.
fn with_the_stones_around(board: &Board, reach: PointSet, margin: u8) -> PointSet {
    let (size, owners) = (board.size(), board.unconditional_life());
    let square = |point| size.surrounding(point).chain([point]).filter(|&near| size.contains(near));
    let (is_a_diagram, spaces) = (is_a_diagram(board), living_spaces(board, &reach));
    let needs_no_margin = |chain: Chain| {
        owners[chain.head()] == Some(chain.color())
            || chain.liberties().filter(|&it| spaces.contains(it)).count() >= ENOUGH_LIBERTIES
    };
    let (mut inside, mut taken) = (reach, PointSet::new());
    for layer in 1_u8.. {
        let near: PointSet = inside.iter().flat_map(square).collect();
        let takes_part = |chain: &Chain| {
            let is_wanted = layer < margin || chain.liberty_count() < ENOUGH_LIBERTIES;
            !taken.contains(chain.head())
                && (is_a_diagram || (is_wanted && chain.stones().any(|stone| near.contains(stone))))
        };
        let chains: Vec<_> = board.chains().filter(takes_part).collect();
        if chains.is_empty() {
            break;
        }
        for chain in chains {
            taken.insert(chain.head());
            if !needs_no_margin(chain) {
                let around = chain.stones().flat_map(square);
                inside.extend(around.filter(|&point| board.stone(point).is_none()));
            }
            inside.extend(chain.stones());
        }
    }
    inside
}

/// The large empty regions out of the target's `reach` that only one side borders on.
fn living_spaces(board: &Board, reach: &PointSet) -> PointSet {
    let borders_on = |region: &[Point], color: Color| {
        region.iter().any(|&point| board.neighbourhood(point).touches(color.into()))
    };
    let mut spaces = regions(board.size(), |point| board.stone(point).is_none());
    spaces.retain(|space| {
        space.len() >= LIVING_SPACE
            && !space.iter().any(|&point| reach.contains(point))
            && !Color::BOTH.into_iter().all(|color| borders_on(space, color))
    });
    spaces.into_iter().flatten().collect()
}

/// Whether all stones lie within half of the board, as in a book.
pub fn is_a_diagram(board: &Board) -> bool {
    let size = board.size();
    let span = |place: fn(Size, Point) -> usize| {
        let places = || board.chains().flat_map(Chain::stones).map(|stone| place(size, stone));
        places().max().map_or(0, |last| last + 1 - places().min().unwrap_or(0))
    };
    2 * span(Size::column) * span(Size::row) <= size.area()
}

/// The number of steps from any of `stones` to each point that `is_open`, over those alone.
fn distances_from(
    size: Size,
    stones: impl Iterator<Item = Point>,
    is_open: impl Fn(Point) -> bool,
) -> PointMap<u8> {
    let mut distances = PointMap::new(u8::MAX);
    let mut queue: VecDeque<_> = stones.inspect(|&stone| distances[stone] = 0).collect();
    while let Some(point) = queue.pop_front() {
        let further = distances[point].saturating_add(1);
        for next in size.neighbours(point) {
            if is_open(next) && further < distances[next] {
                distances[next] = further;
                queue.push_back(next);
            }
        }
    }
    distances
}
