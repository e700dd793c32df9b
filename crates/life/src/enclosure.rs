//! Where a fight takes place, and how that is found on a board.

use tengen_board::{Board, Chain, Color, Point, PointSet};
use tengen_game::regions;

/// Beyond the wall, a region of this many points is open space, and so is the largest from `ROOM` on.
const OPEN_SPACE: usize = 10;
const ROOM: usize = 4;
/// The same for squares of 3x3 empty points, by the number of their centres.
const OPEN_SQUARES: usize = 6;

/// The points on which moves are read. The stones around it cannot be captured: the attacker's are
/// the wall, and a group that connects to the defender's lives.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Enclosure {
    pub area: PointSet,
    /// The points of the area just beyond a gap in the wall. Whoever plays there is safe.
    pub exits: PointSet,
}

impl Enclosure {
    /// All that can be reached from `target` without crossing `beyond`.
    pub fn up_to(board: &Board, target: &PointSet, beyond: &PointSet) -> Self {
        let size = board.size();
        let inside = regions(size, |point| target.contains(point) || !beyond.contains(point));
        let reached =
            inside.into_iter().filter(|region| region.iter().any(|&p| target.contains(p)));
        let mut area: PointSet = reached.flatten().collect();
        let around = area.iter().flat_map(|point| size.neighbours(point));
        let exits: PointSet =
            around.filter(|&p| !area.contains(p) && board.stone(p).is_none()).collect();
        area.extend(exits.iter());
        Self { area, exits }
    }

    /// All that can be reached without entering `outside` or a chain that touches it.
    pub fn short_of(board: &Board, target: &PointSet, outside: &PointSet) -> Self {
        let touches = |chain: &Chain| {
            chain.stones().chain(chain.liberties()).any(|point| outside.contains(point))
                && !target.contains(chain.head())
        };
        let mut beyond = *outside;
        beyond.extend(board.chains().filter(touches).flat_map(Chain::stones));
        Self::up_to(board, target, &beyond)
    }

    /// What the attacker's stones close off around `target`, which may be the whole board. The wall
    /// is those of them that face open space, or cannot be captured anyway.
    pub fn closed(board: &Board, defender: Color, target: &PointSet) -> Self {
        let (size, attacker) = (board.size(), defender.opponent());
        let mut others = regions(size, |point| board.stone(point) != Some(attacker));
        others.retain(|region| !region.iter().any(|&point| target.contains(point)));
        let least = others.iter().map(Vec::len).max().unwrap_or(0).clamp(ROOM, OPEN_SPACE);
        let outside = others.into_iter().filter(|region| region.len() >= least).flatten();
        let facing = outside.flat_map(|point| board.adjacent_chains(point, attacker));
        let heads: PointSet = facing.map(Chain::head).collect();
        let owners = board.unconditional_life();
        let is_wall = |chain: &Chain| {
            chain.color() == attacker
                && (heads.contains(chain.head()) || owners[chain.head()] == Some(attacker))
        };
        Self::up_to(
            board,
            target,
            &board.chains().filter(is_wall).flat_map(Chain::stones).collect(),
        )
    }

    /// The empty part of a board, as far as a square of 3x3 can be pushed into it. So it does not
    /// reach through a jump, or along the edge below a stone on the third line.
    pub fn open_space(board: &Board) -> PointSet {
        let size = board.size();
        let square = |point| size.surrounding(point).chain([point]);
        let is_empty = |point: Point| size.contains(point) && board.stone(point).is_none();
        let centres = regions(size, |point| square(point).all(is_empty));
        let least = centres.iter().map(Vec::len).max().unwrap_or(0).min(OPEN_SQUARES);
        centres
            .into_iter()
            .filter(|region| region.len() >= least)
            .flatten()
            .flat_map(square)
            .collect()
    }

    pub fn empty_points(&self, board: &Board) -> usize {
        self.area.iter().filter(|&point| board.stone(point).is_none()).count()
    }
}
