//! Changing the board: placing, joining and capturing stones.
//!
//! Playouts spend most of their time here, and most of that on mispredicted branches. So liberties
//! are updated on all four sides with conditions as data, where an `if` would read more easily.

use core::hint::select_unpredictable;

use super::{Board, IllegalMove};
use crate::liberties::Liberties;
use crate::{Cell, Color, Move, Point, PointList, zobrist};

impl Board {
    /// Plays a move. A pass only lifts the ko ban.
    ///
    /// # Errors
    /// As [`check`](Board::check). The board is then unchanged.
    #[inline]
    pub fn play(&mut self, color: Color, mv: Move) -> Result<(), IllegalMove> {
        if let Move::Play(point) = mv {
            self.check(color, point)?;
        }
        self.force(color, mv);
        Ok(())
    }

    /// Plays a move even if it retakes a ko or is suicide. A stone on a point that is not empty
    /// is ignored.
    #[inline]
    pub fn force(&mut self, color: Color, mv: impl Into<Move>) {
        match mv.into() {
            Move::Pass => self.ko = None,
            Move::Play(point) if self.cells[point] == Cell::Empty => self.play_stone(color, point),
            Move::Play(_) => {}
        }
    }

    /// Sets up or erases a stone, as an editor does: nothing is captured, and the ko ban is lifted.
    pub fn set_stone(&mut self, point: Point, stone: Option<Color>) {
        if self.cells[point] == Cell::Edge {
            return;
        }
        self.ko = None;
        if let Some(chain) = self.chain(point) {
            // The chain may fall apart, so it is built anew.
            let (color, head) = (chain.color(), chain.head());
            let others: PointList = chain.stones().filter(|&other| other != point).collect();
            self.remove_chain(color, head);
            for &other in others.iter() {
                self.place(color, other);
            }
        }
        if let Some(color) = stone {
            self.place(color, point);
        }
    }

    fn play_stone(&mut self, color: Color, point: Point) {
        self.ko = None;
        if self.place(color, point) {
            self.capture_around(color, point);
        }
    }

    /// Takes the chains that the stone at `point` has left without a liberty, or else its own.
    fn capture_around(&mut self, color: Color, point: Point) {
        let opponent = color.opponent();
        let mut taken = 0;
        for next in self.size.adjacent(point) {
            if (self.cells[next] == opponent.into()) & (self.liberty_count(next) == 0) {
                taken += self.remove_chain(opponent, self.heads[next]);
            }
        }
        self.prisoners[color] += taken;
        let head = self.heads[point];
        if (taken == 1) & (self.chain_sizes[head] == 1) {
            self.ko = self.liberties[head].only().map(|ko| (opponent, ko));
        } else if self.liberties[head].count() == 0 {
            self.prisoners[opponent] += self.remove_chain(color, head);
        }
    }

    /// Puts a stone on an empty point and joins it to its neighbours, capturing nothing. Returns
    /// whether a chain may have run out of liberties.
    #[inline(always)]
    fn place(&mut self, color: Color, point: Point) -> bool {
        let adjacent = self.size.adjacent(point);
        let heads = self.adjacent_heads(point);
        // The stone joins the largest friend, or else starts a chain that has nothing in it yet.
        let (mut head, mut size, mut own) = (point, 0, Liberties::default());
        let mut liberties = [own; 4];
        let mut is_friend = [false; 4];
        let mut is_any_taken = false;
        for side in 0..4 {
            let other = heads[side];
            is_friend[side] = self.cells[adjacent[side]] == color.into();
            liberties[side] = self.liberties[other].without_if(other != Point::NONE, point);
            is_any_taken |=
                (other != Point::NONE) & !is_friend[side] & (liberties[side].count() == 0);
            let is_largest = is_friend[side] & (self.chain_sizes[other] > size);
            head = select_unpredictable(is_largest, other, head);
            own = select_unpredictable(is_largest, liberties[side], own);
            size = select_unpredictable(is_largest, self.chain_sizes[other], size);
        }
        let own = self.with_liberties_of(point, head, own);
        let next = select_unpredictable(head == point, point, self.next_stones[head]);

        self.empty_count -= 1;
        let last = self.empties[self.empty_count % Point::LIMIT];
        self.list_empty(last, usize::from(self.empty_slots[point]));
        self.hash ^= zobrist::key(color, point);
        self.change_cell(point, Cell::Empty, color.into());
        // A chain that touches twice is given the same value twice.
        (0..4).for_each(|side| self.liberties[heads[side]] = liberties[side]);
        self.liberties[head] = own;
        self.chain_sizes[head] = size + 1;
        self.heads[point] = head;
        self.next_stones[head] = point;
        self.next_stones[point] = next;

        if (0..4).fold(false, |any, side| any | (is_friend[side] & (heads[side] != head))) {
            self.join_friends(color, point, head);
        }
        is_any_taken | (self.liberties[head].count() == 0)
    }

    /// Gives the chain of `head` the stones of the other friendly chains around `point`.
    fn join_friends(&mut self, color: Color, point: Point, head: Point) {
        for next in self.size.adjacent(point) {
            let first = self.heads[next];
            if (self.cells[next] != color.into()) | (first == head) {
                continue;
            }
            let (mut stone, mut liberties) = (first, self.liberties[head]);
            loop {
                liberties = self.with_liberties_of(stone, head, liberties);
                self.heads[stone] = head;
                stone = self.next_stones[stone];
                if stone == first {
                    break;
                }
            }
            self.liberties[head] = liberties;
            self.chain_sizes[head] += self.chain_sizes[first];
            // Swapping one link of each makes two rings into one.
            (self.next_stones[first], self.next_stones[head]) =
                (self.next_stones[head], self.next_stones[first]);
        }
    }

    /// Adds the liberties of a stone that the chain of `head` does not touch yet.
    #[inline(always)]
    fn with_liberties_of(&self, stone: Point, head: Point, mut liberties: Liberties) -> Liberties {
        let (adjacent, corners) = (self.size.adjacent(stone), self.size.diagonals(stone));
        for (side, next) in adjacent.into_iter().enumerate() {
            let is_known = (self.heads[self.size.adjacent(next)[side]] == head)
                | (self.heads[corners[side]] == head)
                | (self.heads[corners[(side + 3) % 4]] == head);
            liberties = liberties.with_if((self.cells[next] == Cell::Empty) & !is_known, next);
        }
        liberties
    }

    /// Takes a chain off the board, and returns how many stones it had.
    fn remove_chain(&mut self, color: Color, head: Point) -> u32 {
        let mut stone = head;
        loop {
            let heads = self.adjacent_heads(stone);
            let freed = |side: usize| {
                self.liberties[heads[side]].with_if(heads[side] != Point::NONE, stone)
            };
            let liberties = [freed(0), freed(1), freed(2), freed(3)];
            self.hash ^= zobrist::key(color, stone);
            self.heads[stone] = Point::NONE;
            self.vacate(stone, color.into());
            (0..4).for_each(|side| self.liberties[heads[side]] = liberties[side]);
            stone = self.next_stones[stone];
            if stone == head {
                return u32::from(self.chain_sizes[head]);
            }
        }
    }

    #[inline(always)]
    pub(super) fn vacate(&mut self, point: Point, old: Cell) {
        self.change_cell(point, old, Cell::Empty);
        self.list_empty(point, self.empty_count);
        self.empty_count += 1;
    }

    #[inline(always)]
    fn change_cell(&mut self, point: Point, old: Cell, new: Cell) {
        self.cells[point] = new;
        let change = old as u16 ^ new as u16;
        let (adjacent, diagonals) = (self.size.adjacent(point), self.size.diagonals(point));
        for side in 0..4 {
            let opposite = 2 * ((side + 2) % 4);
            self.neighbourhoods[adjacent[side]].0 ^= change << opposite;
            self.neighbourhoods[diagonals[side]].0 ^= change << (8 + opposite);
        }
    }

    #[inline(always)]
    pub(super) fn adjacent_heads(&self, point: Point) -> [Point; 4] {
        let [north, east, south, west] = self.size.adjacent(point);
        [self.heads[north], self.heads[east], self.heads[south], self.heads[west]]
    }
}
