//! Who owns each point, once the dead stones are known.

use tengen_board::{Board, Color, Point, PointMap, PointSet, Size};
use tengen_game::regions;

use super::life::Life;
use super::ownership::Ownership;
use super::params::BORDERS;

/// Territories and what lies between them.
#[derive(Clone, Debug)]
pub struct Borders {
    pub owners: PointMap<Option<Color>>,
    /// Points that are neither safe territory nor mere dame: there is still something to play for.
    pub open: PointSet,
}

impl Borders {
    pub fn of(board: &Board, ownership: &Ownership, life: &Life) -> Borders {
        let size = board.size();
        let living = |point| board.stone(point).filter(|_| !life.dead.contains(point));
        let touches = |point, color| size.neighbours(point).any(|next| living(next) == Some(color));
        let captor = |point| board.stone(point).map(Color::opponent);
        // The evidence may have taken a group in seki for dead, and the dame around it for territory.
        let by_a_seki = widened(size, &widened(size, &life.seki));
        let likely_owner = |point: Point| {
            if by_a_seki.contains(point) {
                return captor(point);
            }
            captor(point).or(Color::BOTH.into_iter().find(|&color| {
                ownership.of_color(color, point) > BORDERS.likely
                    && !touches(point, color.opponent())
            }))
        };
        let is_remote = |point| !Color::BOTH.into_iter().any(|color| touches(point, color));

        let (mut owners, mut open) = (PointMap::new(None), PointSet::new());
        for point in size.points() {
            owners[point] = living(point);
        }
        for region in regions(size, |point| living(point).is_none()) {
            let points = || region.iter().copied();
            let borders_on = |color| points().any(|point| touches(point, color));
            let mut colors = Color::BOTH.into_iter();
            if let Some(owner) = colors.find(|&c| borders_on(c) && !borders_on(c.opponent())) {
                for point in points() {
                    owners[point] = Some(owner);
                }
                // A few stones on an empty board surround everything, and hold little of it.
                let held: f32 = points().map(|point| ownership.of_color(owner, point)).sum();
                if region.len() > BORDERS.too_small_to_invade
                    && held < BORDERS.likely * region.len() as f32
                {
                    open.extend(points());
                }
            } else {
                let is_unfinished =
                    points().filter_map(likely_owner).count() >= BORDERS.least_unfinished;
                for point in points() {
                    owners[point] = if is_unfinished { likely_owner(point) } else { captor(point) };
                }
                open.extend(points().filter(|&p| owners[p].is_some() || is_remote(p)));
            }
        }
        Borders { owners, open }
    }
}

/// `points` and those around them, diagonal ones included.
fn widened(size: Size, points: &PointSet) -> PointSet {
    let around = points.iter().flat_map(|it| size.surrounding(it));
    around.filter(|&point| size.contains(point)).chain(points.iter()).collect()
}
