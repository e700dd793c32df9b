//! What one thread of a reader keeps from one question to the next.

use rustc_hash::FxHashMap;
use tengen_board::PointMap;

use super::node::{ANY_DEPTH, NOTHING, Numbers};
use super::ordering::Ordering;
use super::table::{Entry, Table};
use crate::Guide;

const MOST_NOISE: u64 = 12;

pub(crate) struct Memory {
    table: Table,
    pub(super) ordering: Ordering,
    pub guide: Option<Box<dyn Guide>>,
    /// By position, how much less likely the guide finds each point than the likeliest.
    pub(super) advice: FxHashMap<u64, Box<[u8]>>,
    /// How much less likely each first move is than the likeliest, as a power of e, if that is known.
    pub doubts_at_the_root: Option<Box<PointMap<f32>>>,
    /// Counts from 1 how often assumptions have been dropped.
    pub(super) epoch: u16,
    pub nodes: u64,
    thread: u64,
}

impl Memory {
    pub fn new(bytes: usize, thread: usize) -> Self {
        Self {
            table: Table::new(bytes),
            ordering: Ordering::default(),
            guide: None,
            advice: FxHashMap::default(),
            doubts_at_the_root: None,
            epoch: 1,
            nodes: 0,
            thread: thread as u64,
        }
    }

    pub(super) fn begin_epoch(&mut self) {
        self.epoch = self.epoch.checked_add(1).unwrap_or_else(|| {
            self.table.clear();
            1
        });
    }

    /// What this thread adds to a move's cost, so that it takes the moves in an order of its own.
    /// The first thread adds nothing.
    #[inline]
    pub(super) fn noise(&self, key: u64, point: u16) -> u16 {
        if self.thread == 0 {
            return 0;
        }
        let hash = (key ^ u64::from(point) ^ self.thread << 16).wrapping_mul(0xD6E8_FEB8_6659_FD93);
        (((hash >> 48) * MOST_NOISE) >> 16) as u16
    }

    #[inline]
    pub(super) fn get<const N: usize>(&self, key: u64, has_zones: bool) -> Option<Numbers<N>> {
        let (Entry { proof, disproof, work, epoch }, points) = self.table.get(key, has_zones)?;
        let rests_on = if epoch == 0 { NOTHING } else { ANY_DEPTH };
        let numbers = Numbers { proof, disproof, work: work.into(), rests_on, points };
        (epoch == 0 || epoch == self.epoch).then_some(numbers)
    }

    #[inline]
    pub(super) fn put<const N: usize>(&mut self, key: u64, numbers: Numbers<N>, has_zones: bool) {
        let Numbers { proof, disproof, work, rests_on, points } = numbers;
        let epoch = if rests_on == NOTHING { 0 } else { self.epoch };
        let entry = Entry { proof, disproof, work: work.try_into().unwrap_or(u16::MAX), epoch };
        self.table.put(key, entry, has_zones.then_some(points));
    }
}
