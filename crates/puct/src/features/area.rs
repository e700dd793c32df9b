//! Who would get each point if the game were counted now, with every stone alive that might be.

use tengen_board::{Board, ByColor, Cell, Color, Point, PointList, PointMap, PointSet, Size};
use tengen_game::Tax;

pub struct Area {
    pub owners: PointMap<Option<Color>>,
    /// Black's points less White's, after tax and before komi.
    pub black_lead: i32,
}

impl Area {
    /// The count that the networks are shown, in which stones inside pass-alive groups are dead.
    pub fn estimate(board: &Board, tax: Tax) -> Self {
        let mut owners = board.unconditional_life();
        release_roomy_eyes(board, &mut owners);
        fill_in(board, &mut owners);
        let groups = if tax == Tax::None { 0 } else { release_seki(board, &mut owners) };
        let mut area = Self::of(board.size(), owners);
        if tax == Tax::All {
            area.black_lead -= 2 * groups;
        }
        area
    }

    /// The count with no stone dead.
    pub fn as_it_stands(board: &Board) -> Self {
        let mut owners = PointMap::new(None);
        fill_in(board, &mut owners);
        Self::of(board.size(), owners)
    }

    fn of(size: Size, owners: PointMap<Option<Color>>) -> Self {
        let black_lead = size.points().filter_map(|point| owners[point]).map(sign).sum();
        Self { owners, black_lead }
    }
}

fn sign(color: Color) -> i32 {
    if color == Color::Black { 1 } else { -1 }
}

/// Gives the stones that have no owner yet to their colour, and the empty regions to the colour
/// that alone surrounds them.
fn fill_in(board: &Board, owners: &mut PointMap<Option<Color>>) {
    let size = board.size();
    size.points().for_each(|point| owners[point] = owners[point].or(board.stone(point)));
    let empty = |point| Some(board.cell(point)).filter(|&cell| cell == Cell::Empty);
    for_each_region(size, empty, |_, region| {
        let mut borders = ByColor::from_fn(|_| false);
        let around = region.iter().flat_map(|&point| size.adjacent(point));
        around.filter_map(|point| board.stone(point)).for_each(|color| borders[color] = true);
        if borders.black != borders.white {
            let owner = if borders.black { Color::Black } else { Color::White };
            region.iter().for_each(|&point| owners[point] = owners[point].or(Some(owner)));
        }
    });
}

/// KataGo does not claim an eye with two or more points away from its walls, even when the stones
/// inside can never live.
fn release_roomy_eyes(board: &Board, owners: &mut PointMap<Option<Color>>) {
    let (size, life) = (board.size(), owners.clone());
    let eye = |point| life[point].filter(|&owner| board.stone(point) != Some(owner));
    for_each_region(size, eye, |owner, region| {
        let is_wall = |point| board.stone(point) == Some(owner);
        if region.iter().filter(|&&point| !size.neighbours(point).any(is_wall)).count() > 1 {
            region.iter().for_each(|&point| owners[point] = None);
        }
    });
}

/// Leaves only their stones to groups that touch a neutral point or are in atari. Returns how many
/// more of the other groups Black has than White.
fn release_seki(board: &Board, owners: &mut PointMap<Option<Color>>) -> i32 {
    let (size, before) = (board.size(), owners.clone());
    let mut groups = 0;
    let owner_of = |point| before[point];
    for_each_region(size, owner_of, |owner, region| {
        let is_own = |point| board.stone(point) == Some(owner);
        let is_unsettled = |&point: &Point| {
            (is_own(point) && board.liberty_count(point) == 1)
                || size.neighbours(point).any(|next| before[next].is_none())
        };
        if region.iter().any(is_unsettled) {
            region.iter().filter(|&&point| !is_own(point)).for_each(|&point| owners[point] = None);
        } else {
            groups += sign(owner);
        }
    });
    groups
}

/// Visits each connected set of points that have the same kind.
fn for_each_region<K: Copy + PartialEq>(
    size: Size,
    kind_of: impl Fn(Point) -> Option<K>,
    mut visit: impl FnMut(K, &[Point]),
) {
    let mut seen = PointSet::new();
    let mut region: PointList = PointList::new();
    for start in size.points() {
        let Some(kind) = kind_of(start) else { continue };
        if !seen.insert(start) {
            continue;
        }
        region.clear();
        region.push(start);
        let mut done = 0;
        while let Some(&point) = region.get(done) {
            done += 1;
            for next in size.neighbours(point) {
                if kind_of(next) == Some(kind) && seen.insert(next) {
                    region.push(next);
                }
            }
        }
        visit(kind, &region);
    }
}
