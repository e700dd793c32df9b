//! The random number of each stone, from which positions are hashed.

use crate::{Color, Point};

static KEYS: [[u64; 2]; Point::LIMIT] = {
    let mut keys = [[0; 2]; Point::LIMIT];
    let mut i = 0;
    while i < 2 * Point::LIMIT {
        // SplitMix64, since `rand` cannot run at compile time.
        let mut key = (i as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        key = (key ^ (key >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        key = (key ^ (key >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        keys[i / 2][i % 2] = key ^ (key >> 31);
        i += 1;
    }
    keys
};

#[inline]
pub(crate) fn key(color: Color, point: Point) -> u64 {
    KEYS[point.index()][color as usize - 1]
}
