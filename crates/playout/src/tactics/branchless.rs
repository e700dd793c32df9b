//! Quick looks at a chain and its surroundings, shared by the tactics.
//!
//! A playout's time goes on branches that cannot be predicted. So these test all sides of a point at
//! once, and branch only on what they found.

use tengen_board::{Board, Cell, Chain, Point, PointList};

/// Those of `points` that pass `test`.
#[inline(always)]
pub(crate) fn matching<const N: usize>(
    points: [Point; N],
    test: impl Fn(Point) -> bool,
) -> impl Iterator<Item = Point> {
    let mut mask = (0..N).fold(0u32, |mask, i| mask | u32::from(test(points[i])) << i);
    std::iter::from_fn(move || {
        if mask == 0 {
            return None;
        }
        let point = points[mask.trailing_zeros() as usize % N];
        mask &= mask - 1;
        Some(point)
    })
}

/// About how many new liberties a chain gains by extending to `liberty`. Those of the chains that
/// it joins are taken to be all new.
#[inline]
pub(crate) fn gain(board: &Board, chain: Chain, liberty: Point) -> usize {
    let own = Cell::from(chain.color());
    let gain_at = |next: Point| {
        let (cell, liberties) = (board.cell(next), board.liberty_count(next));
        let is_new = (cell == Cell::Empty) & !chain.touches(next);
        let is_friend = (cell == own) & !chain.contains(next);
        let is_captured = (cell != own) & (liberties == 1);
        usize::from(is_new | is_captured) + usize::from(is_friend) * liberties.saturating_sub(1)
    };
    board.size().adjacent(liberty).into_iter().map(gain_at).sum()
}

/// The heads of the opposing chains beside `chain` that have at most `liberties`.
#[inline]
pub(crate) fn weak_rivals(board: &Board, chain: Chain, liberties: usize, heads: &mut PointList<6>) {
    let opponent = Cell::from(chain.color().opponent());
    let is_weak = |next| (board.cell(next) == opponent) & (board.liberty_count(next) <= liberties);
    for stone in chain.stones() {
        for rival in
            matching(board.size().adjacent(stone), is_weak).filter_map(|next| board.chain(next))
        {
            heads.push_new(rival.head());
        }
    }
}
