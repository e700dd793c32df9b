//! What a move would do, found without playing it.

use super::Board;
use crate::{Cell, Chain, Color, Point, PointList, zobrist};

/// Why a stone may not be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// There is a stone there already.
    #[error("the point is occupied")]
    Occupied,
    /// It retakes a ko at once.
    #[error("the ko may not be retaken at once")]
    Ko,
    /// It leaves its own chain without a liberty.
    #[error("the move is suicide")]
    Suicide,
    /// The point is not on this board.
    #[error("the point is off the board")]
    OffBoard,
}

impl Board {
    /// Checks that `color` may play at `point`.
    ///
    /// # Errors
    /// If the point is not empty, or the move breaks the simple ko rule or is a forbidden suicide.
    #[inline]
    pub fn check(&self, color: Color, point: Point) -> Result<(), IllegalMove> {
        match self.cells[point] {
            Cell::Empty => {}
            Cell::Edge => return Err(IllegalMove::OffBoard),
            Cell::Black | Cell::White => return Err(IllegalMove::Occupied),
        }
        if self.ko == Some((color, point)) {
            return Err(IllegalMove::Ko);
        }
        if self.is_suicide(color, point)
            && !(self.suicide_allowed && self.neighbourhoods[point].touches(color.into()))
        {
            return Err(IllegalMove::Suicide);
        }
        Ok(())
    }

    /// Whether [`check`](Board::check) passes.
    #[inline]
    pub fn is_legal(&self, color: Color, point: Point) -> bool {
        self.check(color, point).is_ok()
    }

    /// Whether a stone on the empty `point` would capture nothing and have no liberty.
    #[inline]
    pub fn is_suicide(&self, color: Color, point: Point) -> bool {
        let breathes = |next: Point| {
            let liberties = self.liberty_count(next);
            let is_own = self.cells[next] == color.into();
            (is_own & (liberties > 1)) | (!is_own & (liberties == 1))
        };
        !self.neighbourhoods[point].touches(Cell::Empty)
            && !self.size.adjacent(point).iter().fold(false, |any, &next| any | breathes(next))
    }

    /// How many opposing stones a stone on the empty `point` would capture.
    #[inline]
    pub fn captures(&self, color: Color, point: Point) -> usize {
        self.chains_in_atari(color.opponent(), point).map(Chain::size).sum()
    }

    /// The size of the chain that a stone on the empty `point` would belong to.
    #[inline]
    pub fn chain_size_after(&self, color: Color, point: Point) -> usize {
        1 + self.distinct_chains(color, point).map(Chain::size).sum::<usize>()
    }

    /// Up to `N` of the liberties that a stone on the empty `point` would have, after captures.
    #[inline]
    pub fn liberties_after<const N: usize>(&self, color: Color, point: Point) -> PointList<N> {
        let mut found = PointList::new();
        for next in self.size.adjacent(point) {
            if self.cells[next] == Cell::Empty {
                found.push(next);
            }
        }
        for friend in self.adjacent_chains(point, color) {
            if found.is_full() {
                return found;
            } else if friend.liberty_count() == 2 {
                found.push_new(self.liberties[friend.head].beside(point));
            } else if friend.liberty_count() > 2 {
                let others = friend.liberties().filter(|&liberty| liberty != point);
                others.take(N.min(friend.liberty_count() - 1)).for_each(|p| found.push_new(p));
            }
        }
        for taken in self.adjacent_chains(point, color.opponent()) {
            if taken.liberty_count() == 1 && !found.is_full() {
                for stone in taken.stones() {
                    if self.size.adjacent(stone).contains(&point)
                        || self.adjacent_chains(stone, color).any(|friend| friend.touches(point))
                    {
                        found.push_new(stone);
                    }
                }
            }
        }
        found
    }

    /// The [`hash`](Board::hash) after a stone on the empty `point`, with its captures or suicide.
    pub fn hash_after(&self, color: Color, point: Point) -> u64 {
        let (placed, loser) = if self.is_suicide(color, point) {
            (0, color)
        } else {
            (zobrist::key(color, point), color.opponent())
        };
        let removed = self.chains_in_atari(loser, point).flat_map(Chain::stones);
        removed.fold(self.hash ^ placed, |hash, stone| hash ^ zobrist::key(loser, stone))
    }

    #[inline]
    fn chains_in_atari(&self, color: Color, point: Point) -> impl Iterator<Item = Chain<'_>> {
        self.distinct_chains(color, point).filter(|chain| chain.liberty_count() == 1)
    }

    #[inline]
    fn distinct_chains(&self, color: Color, point: Point) -> impl Iterator<Item = Chain<'_>> {
        let [a, b, c, d] = self.adjacent_heads(point);
        [(a, true), (b, b != a), (c, (c != a) & (c != b)), (d, (d != a) & (d != b) & (d != c))]
            .into_iter()
            .filter(move |&(head, is_new)| is_new & (self.cells[head] == color.into()))
            .map(|(head, _)| Chain { board: self, head })
    }
}
