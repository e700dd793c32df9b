//! The groups of a game that are shut in closely enough for the reader to say something of them.

mod reading;
#[cfg(test)]
mod tests;

use std::hash::{Hash, Hasher};

use tengen_board::{Board, Chain, Color, Point, PointSet, Size};
use tengen_game::regions;

pub use self::reading::GroupReader;

/// A group's room is what it gets to in so many moves.
const REACH: usize = 3;
/// With more empty points in its room than this, a group is out in the open or has ample space.
const MOST_EMPTY_POINTS: usize = 24;
/// A chain with so many liberties beyond a group's room is taken to be safe.
const ENOUGH_LIBERTIES: usize = 3;
/// Fewer stones are sacrificed all the time, which is for a search to judge.
const LEAST_STONES: usize = 4;

/// Chains of one colour that share eye space, or connect by miai.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Group {
    pub color: Color,
    pub stones: PointSet,
    /// The stones with their eye space, all of which changes hands if the group dies.
    pub ground: PointSet,
    /// The points that it can get to, and the stones that stop it.
    pub room: PointSet,
}

impl Group {
    /// Those that are shut in, and do not have two eyes beyond all doubt.
    pub fn all_in(board: &Board) -> Vec<Self> {
        let (size, owners) = (board.size(), board.unconditional_life());
        let mut groups = Vec::new();
        for color in Color::BOTH {
            let holds = |point| match board.stone(point) {
                Some(stone) => stone == color,
                None => is_eye_space(board, color, point) || is_a_link(board, color, point),
            };
            for part in regions(size, holds) {
                let stones: PointSet =
                    part.iter().copied().filter(|&it| board.stone(it).is_some()).collect();
                if stones.len() < LEAST_STONES || stones.iter().any(|it| owners[it] == Some(color))
                {
                    continue;
                }
                let room = room_of(board, color, stones);
                let empty_points = room.iter().filter(|&it| board.stone(it).is_none()).count();
                if empty_points <= MOST_EMPTY_POINTS {
                    groups.push(Self { color, stones, ground: part.into_iter().collect(), room });
                }
            }
        }
        groups
    }

    /// The points on which its fight is read: its room, and the chains there that have few liberties
    /// beyond. On a full board a wider frame would take in one weak group after another.
    pub fn region(&self, board: &Board) -> PointSet {
        let is_weak = |chain: &Chain| {
            chain.stones().any(|stone| self.room.contains(stone))
                && chain.liberties().filter(|&it| !self.room.contains(it)).count()
                    < ENOUGH_LIBERTIES
        };
        let weak = board.chains().filter(is_weak);
        weak.flat_map(|chain| chain.stones().chain(chain.liberties()))
            .chain(self.room.iter())
            .collect()
    }

    /// Whether the stones that reading takes to be safe, in and around the [region](Self::region), all
    /// live by an ownership from the view of `color`. If not, a proof says little about the game.
    pub fn has_living_walls(&self, board: &Board, color: Color, ownership: &[f32]) -> bool {
        let (size, region) = (board.size(), self.region(board));
        let around = region.iter().flat_map(|point| size.neighbours(point));
        around.filter(|&point| !region.contains(point)).all(|point| {
            board
                .stone(point)
                .is_none_or(|it| color.sign() * it.sign() * ownership[size.index(point)] > 0.0)
        })
    }

    /// The points by which the score differs between its life and its death, counted by area.
    pub fn swing_value(&self) -> f32 {
        2.0 * self.ground.len() as f32
    }

    /// How surely it stays its owner's, from -1 to 1, by an ownership from the view of `color`.
    pub fn safety(&self, board: &Board, color: Color, ownership: &[f32]) -> f32 {
        let sum: f32 = self.stones.iter().map(|stone| ownership[board.size().index(stone)]).sum();
        color.sign() * self.color.sign() * sum / self.stones.len() as f32
    }

    /// Feeds `state` with all that its fate mostly depends on: its room, and the liberties there.
    pub fn hash_on(&self, board: &Board, state: &mut impl Hasher) {
        self.hash(state);
        for point in self.room.iter() {
            (board.stone(point), board.liberty_count(point).min(4)).hash(state);
        }
    }
}

/// Whether an empty point is next to a stone of `color`, and to none of the opponent's.
fn is_eye_space(board: &Board, color: Color, point: Point) -> bool {
    let around = board.neighbourhood(point);
    around.touches(color.into()) && !around.touches(color.opponent().into())
}

/// Whether an empty point is one of two on which the same two chains of `color` could connect.
fn is_a_link(board: &Board, color: Color, point: Point) -> bool {
    let chains = || board.adjacent_chains(point, color);
    let are_miai = |first: Chain, second: Chain| {
        first != second && first.liberties().any(|other| other != point && second.touches(other))
    };
    chains().any(|first| chains().any(|second| are_miai(first, second)))
}

/// A step onto a chain of the group's own colour takes in all of that chain.
fn room_of(board: &Board, color: Color, stones: PointSet) -> PointSet {
    let (size, mut room) = (board.size(), stones);
    for _ in 0..REACH {
        let open = room;
        for point in open.iter().filter(|&it| board.stone(it) != Some(color.opponent())) {
            room.extend(size.neighbours(point));
            let friends =
                board.adjacent_chains(point, color).filter(|it| !open.contains(it.head()));
            room.extend(friends.flat_map(Chain::stones));
        }
    }
    room
}

/// Words such as `White's group at B2`, for so many `stones`.
pub(crate) fn name_of_group(size: Size, owner: Color, stones: usize, at: Point) -> String {
    let noun = if stones == 1 { "stone" } else { "group" };
    format!("{owner}'s {noun} at {}", size.vertex(at))
}
