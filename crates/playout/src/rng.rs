//! Random choices, as cheap as playouts need them.

use rand::rngs::SmallRng;
use rand::{RngCore, SeedableRng};
use tengen_board::Point;

pub(crate) struct FastRng(SmallRng);

impl FastRng {
    pub(crate) fn new(seed: u64) -> FastRng {
        FastRng(SmallRng::seed_from_u64(seed))
    }

    /// A number below `n`. The bias, under one part in a million, is not worth a second draw.
    #[inline]
    pub(crate) fn below(&mut self, n: usize) -> usize {
        ((u64::from(self.0.next_u32()) * n as u64) >> 32) as usize
    }

    /// Eight random bytes from one draw, each to be compared with a [`percent`] chance.
    #[inline]
    pub(crate) fn rolls(&mut self) -> [u8; 8] {
        self.0.next_u64().to_le_bytes()
    }

    #[inline]
    pub(crate) fn pick(&mut self, points: &[Point]) -> Option<Point> {
        (!points.is_empty()).then(|| points[self.below(points.len())])
    }
}

/// The number that a random byte stays below with about this chance in percent.
pub(crate) fn percent(chance: f32) -> u8 {
    (chance * 255.0 / 100.0) as u8
}
