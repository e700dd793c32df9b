//! The board as the player to move sees it, with a margin wide enough for the largest pattern.

use tengen_board::{Board, Color, Size};

/// How far the largest pattern reaches.
pub(super) const MARGIN: usize = 6;
pub(super) const STRIDE: usize = Size::MAX + 2 * MARGIN;
/// A power of two, so that a mask replaces the bounds check.
const CELLS: usize = (STRIDE * STRIDE).next_power_of_two();

/// What a cell can hold. The low two bits are empty, own, opposing or off the board. Above them a
/// stone has 1 for two liberties and 2 for atari.
pub(super) const STATES: usize = 12;
const OFF_BOARD: u8 = 3;

pub(super) struct Grid {
    size: Size,
    states: [u8; CELLS],
    /// The stones above and to the left of each corner between points: own ones in the low half.
    stones_before: [[u32; Size::MAX + 1]; Size::MAX + 1],
}

impl Default for Grid {
    fn default() -> Grid {
        Grid { size: Size::STANDARD, states: [OFF_BOARD; CELLS], stones_before: Default::default() }
    }
}

/// A point by column and row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Coordinates {
    pub x: usize,
    pub y: usize,
}

impl Coordinates {
    #[inline]
    fn index(self) -> usize {
        (self.y + MARGIN) * STRIDE + self.x + MARGIN
    }

    /// The step from here to `other`.
    #[inline]
    pub(super) fn to(self, other: Coordinates) -> (isize, isize) {
        (other.x as isize - self.x as isize, other.y as isize - self.y as isize)
    }
}

impl Grid {
    pub(super) fn fill(&mut self, board: &Board, color: Color) {
        self.size = board.size();
        self.states.fill(OFF_BOARD);
        for y in 0..self.size.height() {
            let mut in_row = 0;
            for x in 0..self.size.width() {
                let Some(point) = self.size.point(x, y) else { continue };
                // Each colour is one bit of a cell.
                let is_own = board.cell(point) as u8 & color as u8 != 0;
                let is_opposing = board.cell(point) as u8 & color.opponent() as u8 != 0;
                let danger = [0, 2, 1, 0][board.liberty_count(point).min(3)];
                self.states[Coordinates { x, y }.index()] =
                    u8::from(is_own) | u8::from(is_opposing) << 1 | danger << 2;
                in_row += u32::from(is_own) | u32::from(is_opposing) << 16;
                self.stones_before[y + 1][x + 1] = self.stones_before[y][x + 1] + in_row;
            }
        }
    }

    /// The state of the cell a step away from `coordinates`.
    #[inline]
    pub(super) fn state(&self, coordinates: Coordinates, (dx, dy): (isize, isize)) -> u8 {
        self.states[coordinates.index().wrapping_add_signed(dy * STRIDE as isize + dx) % CELLS]
    }

    /// The own and the opposing stones in the square that reaches `radius` points from `coordinates`.
    #[inline]
    pub(super) fn stones_within(
        &self,
        Coordinates { x, y }: Coordinates,
        radius: usize,
    ) -> [usize; 2] {
        let (left, right) = (x.saturating_sub(radius), (x + radius + 1).min(self.size.width()));
        let (top, bottom) = (y.saturating_sub(radius), (y + radius + 1).min(self.size.height()));
        let sums = &self.stones_before;
        let both = (sums[bottom][right] + sums[top][left] - sums[bottom][left] - sums[top][right])
            as usize;
        [both & 0xFFFF, both >> 16]
    }
}
