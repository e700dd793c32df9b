//! The stones around a move, hashed alike in all eight orientations.

use super::grid::{Coordinates, Grid, MARGIN, STATES};
use super::key::{Key, Kind};

type Step = (isize, isize);

/// How many of the nearest points each of the nested patterns covers.
pub(super) const SIZES: [usize; 8] = [8, 12, 20, 28, 36, 48, 68, 108];
const POINTS: usize = SIZES[SIZES.len() - 1];
/// So many of the nearest points also tell how short of liberties their stones are.
const DETAILED_POINTS: usize = 8;

/// A measure of distance whose circles are nearly round on a grid: 2 is adjacent, 3 is diagonal,
/// 4 is a one-point jump and 5 is a knight's move.
#[inline]
pub(super) const fn distance((dx, dy): Step) -> usize {
    let (x, y) = (dx.unsigned_abs(), dy.unsigned_abs());
    x + y + if x > y { x } else { y }
}

/// The steps from the centre, nearest first.
static STEPS: [Step; POINTS] = {
    const SIDE: usize = 2 * MARGIN + 1;
    let mut steps = [(0, 0); POINTS];
    let (mut count, mut scan) = (0, SIDE * SIDE);
    while count < POINTS {
        let step = (
            (scan % SIDE) as isize - MARGIN as isize,
            (scan / SIDE % SIDE) as isize - MARGIN as isize,
        );
        if distance(step) == scan / (SIDE * SIDE) {
            steps[count] = step;
            count += 1;
        }
        scan += 1;
    }
    steps
};

/// What each state adds to the hash at each step.
static TERMS: [[Hashes; STATES]; POINTS] = {
    let mut terms = [[Hashes([0; 8]); STATES]; POINTS];
    let mut i = 0;
    while i < POINTS * STATES {
        let (point, state) = (i / STATES, i % STATES);
        terms[point][state] =
            Hashes::term(STEPS[point], if point < DETAILED_POINTS { state } else { state % 4 });
        i += 1;
    }
    terms
};

/// One hash of a pattern for each way to turn and mirror it.
#[derive(Clone, Copy, Default)]
pub(super) struct Hashes([u32; 8]);

impl Hashes {
    #[inline]
    const fn term((dx, dy): Step, symbol: usize) -> Hashes {
        let steps = [
            (dx, dy),
            (-dx, dy),
            (dx, -dy),
            (-dx, -dy),
            (dy, dx),
            (-dy, dx),
            (dy, -dx),
            (-dy, -dx),
        ];
        let mut hashes = [0; 8];
        let mut i = 0;
        while i < 8 {
            let name =
                ((steps[i].0 + 32) as u32) << 16 | ((steps[i].1 + 32) as u32) << 8 | symbol as u32;
            let mixed = name.wrapping_mul(0x9E37_79B1);
            let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x85EB_CA6B);
            let mixed = (mixed ^ mixed >> 13).wrapping_mul(0xC2B2_AE35);
            hashes[i] = mixed ^ mixed >> 16;
            i += 1;
        }
        Hashes(hashes)
    }

    #[inline]
    fn plus(self, other: &Hashes) -> Hashes {
        Hashes(std::array::from_fn(|i| self.0[i].wrapping_add(other.0[i])))
    }

    /// The pattern of `level` around `centre`, from the pattern one level smaller.
    #[inline]
    pub(super) fn grown(self, grid: &Grid, centre: Coordinates, level: usize) -> Hashes {
        let ring = level.checked_sub(1).map_or(0, |inner| SIZES[inner])..SIZES[level];
        let terms = STEPS[ring.clone()].iter().zip(&TERMS[ring]);
        terms.fold(self, |hashes, (&step, terms)| {
            hashes.plus(&terms[usize::from(grid.state(centre, step))])
        })
    }

    /// The same pattern with one point singled out. Each `mark` means something else.
    #[inline]
    pub(super) fn marked(self, step: Step, mark: usize) -> Hashes {
        self.plus(&Hashes::term(step, STATES + mark))
    }

    #[inline]
    pub(super) fn key(self, kind: Kind) -> Key {
        Key::new(kind, self.0.into_iter().fold(u32::MAX, u32::min))
    }
}

/// Small blocks of stones on each side and at each corner of a move.
///
/// In the middle game most large patterns have never been seen, but their parts have.
#[inline]
pub(super) fn blocks(grid: &Grid, centre: Coordinates) -> [[Key; 2]; 4] {
    [
        blocks_towards(grid, centre, (1, 0)),
        blocks_towards(grid, centre, (0, 1)),
        blocks_towards(grid, centre, (-1, 0)),
        blocks_towards(grid, centre, (0, -1)),
    ]
}

#[inline(always)]
fn blocks_towards(grid: &Grid, centre: Coordinates, (dx, dy): Step) -> [Key; 2] {
    let state = |ahead: isize, aside: isize| {
        u32::from(grid.state(centre, (ahead * dx - aside * dy, ahead * dy + aside * dx)))
    };
    let stone = |ahead, aside| state(ahead, aside) % 4;
    // A block and its mirror image differ only in the order of their two flanks.
    let key =
        |kind, spine: u32, a: u32, b: u32| Key::new(kind, spine << 16 | a.min(b) << 8 | a.max(b));
    let line = |aside| stone(1, aside) << 4 | stone(2, aside) << 2 | stone(3, aside);
    [
        key(Kind::Side, line(0), line(-1), line(1)),
        key(
            Kind::Corner,
            stone(1, 1) << 2 | stone(2, 2),
            state(1, 0) << 4 | stone(2, 0) << 2 | stone(2, 1),
            state(0, 1) << 4 | stone(0, 2) << 2 | stone(1, 2),
        ),
    ]
}
