//! The board's state, and what can be read from it directly.

mod lookahead;
mod play;

pub use lookahead::IllegalMove;

use crate::liberties::Liberties;
use crate::{ByColor, Cell, Chain, Color, Neighbourhood, Point, PointMap, Size};

/// The stones on a board, with their chains, the simple ko and the prisoners taken.
///
/// It has room for 25x25 whatever its size. [`clone_from`](Clone::clone_from) copies only the
/// part in use, and is the way to reset a board in a loop.
pub struct Board {
    size: Size,
    suicide_allowed: bool,
    /// Who may not retake a ko, and where.
    ko: Option<(Color, Point)>,
    hash: u64,
    prisoners: ByColor<u32>,
    empty_count: usize,
    pub(crate) cells: PointMap<Cell>,
    neighbourhoods: PointMap<Neighbourhood>,
    /// The stone that stands for each stone's chain, or `Point::NONE` where there is no stone.
    pub(crate) heads: PointMap<Point>,
    /// Links each chain into a ring.
    pub(crate) next_stones: PointMap<Point>,
    /// Valid at heads, and zero at `Point::NONE`.
    pub(crate) liberties: PointMap<Liberties>,
    /// Valid at heads, and zero at `Point::NONE`.
    pub(crate) chain_sizes: PointMap<u16>,
    empties: [Point; Point::LIMIT],
    /// Where each empty point is in `empties`.
    empty_slots: PointMap<u16>,
}

impl Board {
    /// An empty board, on which suicide is illegal.
    pub fn new(size: Size) -> Board {
        let mut board = Board {
            size,
            suicide_allowed: false,
            ko: None,
            hash: 0,
            prisoners: ByColor::default(),
            empty_count: 0,
            cells: PointMap::new(Cell::Edge),
            neighbourhoods: PointMap::new(Neighbourhood(u16::MAX)),
            heads: PointMap::new(Point::NONE),
            next_stones: PointMap::new(Point::NONE),
            liberties: PointMap::default(),
            chain_sizes: PointMap::default(),
            empties: [Point::NONE; Point::LIMIT],
            empty_slots: PointMap::default(),
        };
        size.points().for_each(|point| board.vacate(point, Cell::Edge));
        board
    }

    /// The board's dimensions.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// Sets whether a move may remove a chain of its own. A lone stone never may.
    pub fn allow_suicide(&mut self, allowed: bool) {
        self.suicide_allowed = allowed;
    }

    /// Whether a move may remove a chain of its own.
    pub fn is_suicide_allowed(&self) -> bool {
        self.suicide_allowed
    }

    /// What is at a point.
    #[inline]
    pub fn cell(&self, point: Point) -> Cell {
        self.cells[point]
    }

    /// What is at every point.
    #[inline]
    pub fn cells(&self) -> &PointMap<Cell> {
        &self.cells
    }

    /// The colour of the stone at a point, if there is one.
    #[inline]
    pub fn stone(&self, point: Point) -> Option<Color> {
        self.cells[point].stone()
    }

    /// What surrounds a point on the board.
    #[inline]
    pub fn neighbourhood(&self, point: Point) -> Neighbourhood {
        self.neighbourhoods[point]
    }

    /// The chain of the stone at a point, if there is one.
    #[inline]
    pub fn chain(&self, point: Point) -> Option<Chain<'_>> {
        let head = self.heads[point];
        (head != Point::NONE).then_some(Chain { board: self, head })
    }

    /// The liberties of the chain at a point, or zero where there is no stone.
    #[inline]
    pub fn liberty_count(&self, point: Point) -> usize {
        self.liberties[self.heads[point]].count()
    }

    /// Every chain once.
    pub fn chains(&self) -> impl Iterator<Item = Chain<'_>> + Clone {
        let heads = self.size.points().filter(|&point| self.heads[point] == point);
        heads.map(|head| Chain { board: self, head })
    }

    /// The chain of each stone of `color` adjacent to `point`. One that touches twice comes twice.
    #[inline]
    pub fn adjacent_chains(
        &self,
        point: Point,
        color: Color,
    ) -> impl Iterator<Item = Chain<'_>> + Clone {
        let adjacent = self.size.adjacent(point);
        let mut sides = self.neighbourhoods[point].matches(color.into()) & 0xFF;
        core::iter::from_fn(move || {
            if sides == 0 {
                return None;
            }
            let side = sides.trailing_zeros() as usize / 2 % 4;
            sides &= sides - 1;
            Some(Chain { board: self, head: self.heads[adjacent[side]] })
        })
    }

    /// The empty points, in no particular order.
    #[inline]
    pub fn empty_points(&self) -> &[Point] {
        &self.empties[..self.empty_count]
    }

    /// Draws one of the empty points that `accept` takes, each as likely as another.
    ///
    /// `random(n)` must give a number below `n`. Refused points move to the back of
    /// [`empty_points`](Board::empty_points), so that none is tried twice.
    #[inline]
    pub fn draw_empty_point(
        &mut self,
        mut random: impl FnMut(usize) -> usize,
        mut accept: impl FnMut(&Board, Point) -> bool,
    ) -> Option<Point> {
        for last in (0..self.empty_count).rev() {
            let slot = random(last + 1).min(last);
            let point = self.empties[slot % Point::LIMIT];
            if accept(self, point) {
                return Some(point);
            }
            self.list_empty(self.empties[last % Point::LIMIT], slot);
            self.list_empty(point, last);
        }
        None
    }

    /// The point where the player who just lost a ko may not retake it.
    #[inline]
    pub fn ko(&self) -> Option<Point> {
        self.ko.map(|(_, point)| point)
    }

    /// A Zobrist hash of the stones alone. An empty board has zero.
    #[inline]
    pub fn hash(&self) -> u64 {
        self.hash
    }

    /// How many opposing stones `color` has taken, those lost by suicide included.
    #[inline]
    pub fn prisoners(&self, color: Color) -> u32 {
        self.prisoners[color]
    }

    #[inline]
    fn list_empty(&mut self, point: Point, slot: usize) {
        self.empties[slot % Point::LIMIT] = point;
        self.empty_slots[point] = slot as u16;
    }
}

impl Clone for Board {
    fn clone(&self) -> Board {
        Board {
            cells: self.cells.clone(),
            neighbourhoods: self.neighbourhoods.clone(),
            heads: self.heads.clone(),
            next_stones: self.next_stones.clone(),
            liberties: self.liberties.clone(),
            chain_sizes: self.chain_sizes.clone(),
            empty_slots: self.empty_slots.clone(),
            ..*self
        }
    }

    fn clone_from(&mut self, source: &Board) {
        let size = source.size;
        if self.size != size {
            *self = source.clone();
            return;
        }
        self.suicide_allowed = source.suicide_allowed;
        self.ko = source.ko;
        self.hash = source.hash;
        self.prisoners = source.prisoners;
        self.empty_count = source.empty_count;
        self.cells.copy_from(&source.cells, size);
        self.neighbourhoods.copy_from(&source.neighbourhoods, size);
        self.heads.copy_from(&source.heads, size);
        self.next_stones.copy_from(&source.next_stones, size);
        self.liberties.copy_from(&source.liberties, size);
        self.chain_sizes.copy_from(&source.chain_sizes, size);
        self.empties[..source.empty_count].copy_from_slice(source.empty_points());
        self.empty_slots.copy_from(&source.empty_slots, size);
    }
}
