//! Recognising by shape alone a move that may throw a seki away.

use tengen_board::{Board, Color, Point, PointList, PointSet};
use tengen_judge::is_shut_in;

use super::params::SHAPES;

/// Whether a stone is a large self-atari, fills a liberty that two chains in a capturing race share,
/// or lies in a big eye with the other colour's stones in it, as `a` does for either side:
///
/// ```text
/// O X a O O O a X O
/// O X X X X X X X O
/// O O O O O O O O O
/// ```
///
/// Many such moves are good, so this only says that the move is worth reading out.
pub(super) fn may_spoil_a_seki(board: &Board, color: Color, point: Point) -> bool {
    if board.captures(color, point) > 0 {
        return false;
    }
    let is_large_self_atari = board.liberties_after::<2>(color, point).len() < 2
        && board.chain_size_after(color, point) >= SHAPES.least_stones_in_seki;
    let is_in_a_race =
        |side| board.adjacent_chains(point, side).any(|chain| is_shut_in(board, chain));
    is_large_self_atari
        || Color::BOTH.into_iter().all(is_in_a_race)
        || Color::BOTH.into_iter().any(|owner| is_in_a_big_eye(board, owner, point))
}

fn is_in_a_big_eye(board: &Board, owner: Color, point: Point) -> bool {
    let size = board.size();
    let is_inside = |point| size.contains(point) && board.stone(point) != Some(owner);
    let mut eye: PointList = PointList::new();
    size.flood(point, is_inside, &mut PointSet::new(), &mut eye);
    let stones = eye.iter().filter(|&&point| board.stone(point).is_some()).count();
    eye.len() <= SHAPES.largest_eye && stones >= SHAPES.least_stones_in_seki
}
