//! The transposition table. It starts small, which keeps easy fights in the cache, and grows.

use crate::bits::Bits;

/// The proof or disproof number of what has been shown to be impossible.
pub(crate) const INFINITE: u16 = u16::MAX;

const FIRST_BUCKETS: usize = 1 << 7;
/// Added to a key for each further slot that the points of a large fight take.
const NEXT_SLOT: u64 = 0x9E37_79B9_7F4A_7C15;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Entry {
    pub proof: u16,
    pub disproof: u16,
    /// Zero, unless this is a disproof that rests on the assumptions of that epoch.
    pub epoch: u16,
    /// How many positions were visited for it, as far as that can be counted here.
    pub work: u16,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    /// Zero in an unused slot.
    key: u64,
    entry: Entry,
    points: [u64; 2],
}

/// Two cache lines, which a processor fetches together.
#[derive(Clone, Copy, Default)]
#[repr(align(128))]
struct Bucket([Slot; 4]);

pub(crate) struct Table {
    buckets: Vec<Bucket>,
    used: usize,
    most_buckets: usize,
}

impl Table {
    /// While it grows, the old buckets and the new ones together stay within `bytes`.
    pub fn new(bytes: usize) -> Self {
        let most_buckets = bytes / size_of::<Bucket>() * 4 / 5;
        Self { buckets: vec![Bucket::default(); FIRST_BUCKETS], used: 0, most_buckets }
    }

    #[inline]
    fn place(&self, key: u64) -> usize {
        (((key >> 32) * self.buckets.len() as u64) >> 32) as usize
    }

    #[inline]
    fn slot(&self, key: u64) -> Option<&Slot> {
        self.buckets[self.place(key)].0.iter().find(|slot| slot.key == key)
    }

    /// The entry with its points. Without `has_points`, those are all.
    #[inline]
    pub fn get<const N: usize>(&self, key: u64, has_points: bool) -> Option<(Entry, Bits<N>)> {
        let (first, mut points) = (self.slot(key)?, Bits::ALL);
        if has_points {
            points.set_pair(0, first.points);
            for number in 1..N.div_ceil(2) {
                let slot = self.slot(key.wrapping_add(NEXT_SLOT.wrapping_mul(number as u64)))?;
                points.set_pair(number, slot.points);
            }
        }
        Some((first.entry, points))
    }

    #[inline]
    pub fn put<const N: usize>(&mut self, key: u64, entry: Entry, points: Option<Bits<N>>) {
        let Some(points) = points else { return self.insert(Slot { key, entry, points: [0; 2] }) };
        for number in 0..N.div_ceil(2) {
            let key = key.wrapping_add(NEXT_SLOT.wrapping_mul(number as u64));
            self.insert(Slot { key, entry, points: points.pair(number) });
        }
    }

    /// In a full bucket it replaces the entry that was the least work.
    #[inline]
    fn insert(&mut self, new: Slot) {
        if self.used > 2 * self.buckets.len() && 4 * self.buckets.len() <= self.most_buckets {
            self.grow();
        }
        let place = self.place(new.key);
        let worth = |slot: &&mut Slot| (slot.key != new.key, slot.key != 0, slot.entry.work);
        let old = self.buckets[place].0.iter_mut().min_by_key(worth).expect("a bucket has slots");
        self.used += usize::from(old.key == 0);
        *old = new;
    }

    pub fn clear(&mut self) {
        self.buckets.fill(Bucket::default());
        self.used = 0;
    }

    #[cold]
    fn grow(&mut self) {
        let larger = vec![Bucket::default(); 4 * self.buckets.len()];
        let old = std::mem::replace(&mut self.buckets, larger);
        self.used = 0;
        let slots = old.iter().flat_map(|bucket| bucket.0).filter(|slot| slot.key != 0);
        slots.for_each(|slot| self.insert(slot));
    }
}
