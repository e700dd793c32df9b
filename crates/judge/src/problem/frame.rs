//! Settling the rest of the board, so that a search has nothing to play for but the problem.

use tengen_board::{Board, Color, Point, PointMap, PointSet};

/// The board with a wall of the attacker's around `region`. Behind it lie a living group of the
/// attacker's and, to keep the score near even, one of the defender's. `None` without room for that.
pub(super) fn framed(board: &Board, region: &PointSet, defender: Color) -> Option<Board> {
    let size = board.size();
    let mut distances = PointMap::new(0);
    for point in size.points() {
        distances[point] = region.iter().map(|inner| size.distance(point, inner)).min()?;
    }
    let beyond = |band: usize| size.points().filter(|&point| distances[point] > band).count();
    let imbalance = |&band: &usize| (2 * beyond(band) + region.len() / 2).abs_diff(size.area());
    let mut bands: Vec<usize> = (3..=size.width().max(size.height())).collect();
    bands.sort_by_key(imbalance);

    bands.into_iter().find_map(|band| {
        let owner = |point: Point| match distances[point] {
            0 => None,
            distance => Some(if distance <= band { defender.opponent() } else { defender }),
        };
        let is_eye = |point: Point| {
            let mut around = size.surrounding(point);
            size.column(point).is_multiple_of(2)
                && size.row(point).is_multiple_of(2)
                && around.all(|near| !size.contains(near) || owner(near) == owner(point))
        };
        let mut framed = board.clone();
        let outside = || size.points().filter(|&point| !region.contains(point));
        outside()
            .for_each(|point| framed.set_stone(point, owner(point).filter(|_| !is_eye(point))));
        let owners = framed.unconditional_life();
        let is_sound = framed.chains().all(|chain| chain.liberty_count() > 0);
        (is_sound && outside().all(|point| owners[point] == owner(point))).then_some(framed)
    })
}
