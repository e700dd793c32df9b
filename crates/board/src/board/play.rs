//! Changing the board: placing, joining and capturing stones.
//!
//! Playouts spend most of their time here, and most of that on mispredicted branches. So liberties
//! are updated on all four sides with conditions as data, where an `if` would read more easily.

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
            others.iter().for_each(|&other| self.place(color, other));
        }
        if let Some(color) = stone {
            self.place(color, point);
        }
    }

    fn play_stone(&mut self, color: Color, point: Point) {
        let opponent = color.opponent();
        self.ko = None;
        self.place(color, point);

        let adjacent = self.size.adjacent(point);
        let is_taken = |board: &Board, next: Point| {
            (board.cells[next] == opponent.into()) & (board.liberty_count(next) == 0)
        };
        if adjacent.iter().fold(false, |any, &next| any | is_taken(self, next)) {
            let mut taken = 0;
            for next in adjacent {
                if is_taken(self, next) {
                    taken += self.remove_chain(opponent, self.heads[next]);
                }
            }
            self.prisoners[color] += taken;
            let head = self.heads[point];
            if taken == 1 && self.chain_sizes[head] == 1 {
                self.ko = self.liberties[head].only().map(|ko| (opponent, ko));
            }
        } else if self.liberty_count(point) == 0 {
            self.prisoners[opponent] += self.remove_chain(color, self.heads[point]);
        }
    }

    /// Puts a stone on an empty point and joins it to its neighbours, capturing nothing.
    #[inline(always)]
    fn place(&mut self, color: Color, point: Point) {
        self.empty_count -= 1;
        let last = self.empties[self.empty_count % Point::LIMIT];
        self.list_empty(last, usize::from(self.empty_slots[point]));
        self.hash ^= zobrist::key(color, point);
        self.change_cell(point, Cell::Empty, color.into());

        // The stone starts as a chain with nothing in it, and joins the largest friend if any.
        self.liberties[point] = Liberties::default();
        self.chain_sizes[point] = 0;
        self.next_stones[point] = point;
        let (mut head, mut largest, mut friends) = (point, 0, 0);
        let neighbours = self.distinct_heads(point);
        for (other, is_new) in neighbours {
            self.liberties[other].remove_if(is_new, point);
            let is_friend = is_new & (self.cells[other] == color.into());
            let size = self.chain_sizes[other] * u16::from(is_friend);
            head = core::hint::select_unpredictable(size > largest, other, head);
            largest = largest.max(size);
            friends += u8::from(is_friend);
        }
        self.absorb(point, head);
        self.splice(point, head);

        if friends > 1 {
            for (other, is_new) in neighbours {
                if is_new && other != head && self.cells[other] == color.into() {
                    self.merge(other, head);
                }
            }
        }
    }

    fn merge(&mut self, from: Point, into: Point) {
        let mut stone = from;
        loop {
            self.absorb(stone, into);
            stone = self.next_stones[stone];
            if stone == from {
                break;
            }
        }
        self.splice(from, into);
    }

    /// Makes two rings of stones into one.
    #[inline(always)]
    fn splice(&mut self, a: Point, b: Point) {
        (self.next_stones[a], self.next_stones[b]) = (self.next_stones[b], self.next_stones[a]);
    }

    /// Gives a stone to the chain of `head`, with the liberties that the chain lacks so far.
    #[inline(always)]
    fn absorb(&mut self, stone: Point, head: Point) {
        let mut liberties = self.liberties[head];
        let corners = self.size.diagonals(stone).map(|corner| self.heads[corner] == head);
        for (side, next) in self.size.adjacent(stone).into_iter().enumerate() {
            let beyond = self.heads[self.size.adjacent(next)[side]] == head;
            let is_known = beyond | corners[side] | corners[(side + 3) % 4];
            liberties.add_if((self.cells[next] == Cell::Empty) & !is_known, next);
        }
        self.liberties[head] = liberties;
        self.chain_sizes[head] += 1;
        self.heads[stone] = head;
    }

    /// Takes a chain off the board, and returns how many stones it had.
    fn remove_chain(&mut self, color: Color, head: Point) -> u32 {
        let mut stone = head;
        loop {
            self.hash ^= zobrist::key(color, stone);
            self.heads[stone] = Point::NONE;
            self.vacate(stone, color.into());
            for (other, is_new) in self.distinct_heads(stone) {
                self.liberties[other].add_if(is_new, stone);
            }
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

    /// The head on each side of a point, and whether it is a chain not seen on an earlier side.
    #[inline(always)]
    pub(super) fn distinct_heads(&self, point: Point) -> [(Point, bool); 4] {
        let [north, east, south, west] = self.size.adjacent(point);
        let (a, b, c, d) =
            (self.heads[north], self.heads[east], self.heads[south], self.heads[west]);
        let none = Point::NONE;
        [
            (a, a != none),
            (b, (b != none) & (b != a)),
            (c, (c != none) & (c != a) & (c != b)),
            (d, (d != none) & (d != a) & (d != b) & (d != c)),
        ]
    }
}
