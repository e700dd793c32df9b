//! A view of one chain of connected stones.

use core::fmt;

use crate::{Board, Cell, Color, Point};

/// Stones of one colour joined along the lines, from [`Board::chain`].
#[derive(Clone, Copy)]
pub struct Chain<'a> {
    pub(crate) board: &'a Board,
    pub(crate) head: Point,
}

impl<'a> Chain<'a> {
    /// One of the stones, the same from whichever stone the chain was reached.
    #[inline]
    pub fn head(self) -> Point {
        self.head
    }

    /// Whose chain it is.
    #[inline]
    pub fn color(self) -> Color {
        if self.board.cell(self.head) == Cell::Black { Color::Black } else { Color::White }
    }

    /// The number of stones.
    #[inline]
    pub fn size(self) -> usize {
        usize::from(self.board.chain_sizes[self.head])
    }

    /// The number of liberties.
    #[inline]
    pub fn liberty_count(self) -> usize {
        self.board.liberties[self.head].count()
    }

    /// The only liberty, if the chain is in atari.
    #[inline]
    pub fn last_liberty(self) -> Option<Point> {
        self.board.liberties[self.head].only()
    }

    /// Both liberties, if there are exactly two.
    #[inline]
    pub fn two_liberties(self) -> Option<[Point; 2]> {
        self.board.liberties[self.head].pair()
    }

    /// Whether a stone of this chain is on `point`.
    #[inline]
    pub fn contains(self, point: Point) -> bool {
        self.board.heads[point] == self.head
    }

    /// Whether a stone of this chain is adjacent to `point`.
    #[inline]
    pub fn touches(self, point: Point) -> bool {
        self.board.size().adjacent(point).iter().fold(false, |any, &next| any | self.contains(next))
    }

    /// The stones, in no particular order.
    #[inline]
    pub fn stones(self) -> impl Iterator<Item = Point> + Clone + use<'a> {
        core::iter::successors(Some(self.head), move |&stone| {
            Some(self.board.next_stones[stone]).filter(|&next| next != self.head)
        })
    }

    /// Each liberty once, in no particular order.
    #[inline]
    pub fn liberties(self) -> impl Iterator<Item = Point> + Clone + use<'a> {
        let size = self.board.size();
        // Of the stones that share a liberty, the first one around it reports it.
        let reporter =
            move |liberty| size.adjacent(liberty).into_iter().find(|&p| self.contains(p));
        self.stones().flat_map(move |stone| {
            size.adjacent(stone).into_iter().filter(move |&next| {
                self.board.cell(next) == Cell::Empty && reporter(next) == Some(stone)
            })
        })
    }

    /// The opposing chains that touch this one, once for every contact.
    #[inline]
    pub fn opponents(self) -> impl Iterator<Item = Chain<'a>> + Clone + use<'a> {
        let (board, opponent) = (self.board, self.color().opponent());
        self.stones().flat_map(move |stone| board.adjacent_chains(stone, opponent))
    }
}

impl PartialEq for Chain<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.head == other.head && core::ptr::eq(self.board, other.board)
    }
}

impl Eq for Chain<'_> {}

impl fmt::Debug for Chain<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} chain at {}", self.color(), self.board.size().vertex(self.head))
    }
}
