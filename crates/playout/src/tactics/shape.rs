//! Local shape: the hanes, cuts and edge plays of MoGo (Gelly, Wang, Munos and Teytaud, 2006).

use std::sync::LazyLock;

use tengen_board::{Board, Cell, Color, Point};

use super::branchless::matching;
use super::{Moves, self_atari};

/// The move is in the middle, for either colour and in any orientation. `x` is anything but `X`,
/// `o` anything but `O`, `?` anything at all, and `#` is off the board.
#[rustfmt::skip]
const SHAPES: [[&str; 3]; 13] = [
    // Hanes.
    ["XOX",
     "...",
     "???"],
    ["XO.",
     "...",
     "?.?"],
    ["XO?",
     "X..",
     "x.?"],
    ["XOO",
     "...",
     "?.?"],
    // Cuts.
    ["XO?",
     "O.o",
     "?o?"],
    ["XO?",
     "O.X",
     "???"],
    ["?X?",
     "O.O",
     "ooo"],
    ["OX?",
     "o.O",
     "?.X"],
    // On the edge: chasing, blocking, connecting, descending and cutting.
    ["X.?",
     "O.?",
     "###"],
    ["OX?",
     "X.O",
     "###"],
    ["?X?",
     "x.O",
     "###"],
    ["?XO",
     "x.x",
     "###"],
    ["?OX",
     "X.O",
     "###"],
];

/// One bit for every [`Neighbourhood`](tengen_board::Neighbourhood).
struct Table([u64; 1 << 10]);

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    // Clockwise from the north, as column and row.
    const RING: [(usize, usize); 8] =
        [(1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (0, 2), (0, 1), (0, 0)];
    let mut table = Table([0; 1 << 10]);
    for shape in SHAPES {
        let ring = RING.map(|(column, row)| shape[row].as_bytes()[column]);
        for (turn, step) in [0, 2, 4, 6].into_iter().flat_map(|turn| [(turn, 1), (turn, 7)]) {
            let ring: [u8; 8] = std::array::from_fn(|i| ring[(turn + step * i) % 8]);
            Color::BOTH.into_iter().for_each(|x| table.insert(&ring, x, 0));
        }
    }
    table
});

impl Table {
    /// Adds every way to fill in the symbols of `ring`, which are still to be put into `bits`.
    fn insert(&mut self, ring: &[u8], x: Color, bits: usize) {
        let Some((&symbol, rest)) = ring.split_last() else {
            self.0[bits / 64] |= 1 << (bits % 64);
            return;
        };
        let shift = rest.len() / 2 * 2 + rest.len() % 2 * 8;
        let cells = [
            (Cell::Empty, ".xo?"),
            (x.into(), "Xo?"),
            (x.opponent().into(), "Ox?"),
            (Cell::Edge, "#"),
        ];
        for (cell, symbols) in cells {
            if symbols.as_bytes().contains(&symbol) {
                self.insert(rest, x, bits | (cell as usize) << shift);
            }
        }
    }

    #[inline]
    fn contains(&self, bits: u16) -> bool {
        self.0[usize::from(bits / 64)] >> (bits % 64) & 1 == 1
    }
}

/// The points around the last move that make one of the shapes.
#[inline]
pub(crate) fn around(board: &Board, color: Color, last: Point, moves: &mut Moves) {
    let table = &*TABLE;
    let ([a, b, c, d], [e, f, g, h]) = (board.size().adjacent(last), board.size().diagonals(last));
    let fits = |point| {
        (board.cell(point) == Cell::Empty) & table.contains(board.neighbourhood(point).bits())
    };
    for point in matching([a, b, c, d, e, f, g, h], fits) {
        if self_atari::is_safe(board, color, point) {
            moves.push(point);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tactics::diagram::replies;

    #[test]
    fn hanes_against_an_attachment() {
        let diagram = "
            5 . . . . . .
            4 . . . . . .
            3 . . X O . .
            2 . . . . . .
            1 . . . . . .
              A B C D E F";
        assert_eq!(replies(around, diagram, "D3"), "C2 C4 D2 D4");
    }

    #[test]
    fn cuts_after_a_hane() {
        let diagram = "
            6 . . . . . .
            5 . . . . . .
            4 . . O . . .
            3 . . X O . .
            2 . . . . . .
            1 . . . . . .
              A B C D E F";
        assert!(replies(around, diagram, "C4").contains("D4"));
    }

    #[test]
    fn a_lone_stone_needs_no_answer() {
        assert_eq!(replies(around, ".....\n.....\n..O..\n.....\n.....", "C3"), "");
    }
}
