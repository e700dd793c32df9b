//! The transposition table. It starts small, which keeps easy fights in the cache, and grows.

/// The proof or disproof number of what has been shown to be impossible.
pub(crate) const INFINITE: u16 = u16::MAX;

const FIRST_BUCKETS: usize = 1 << 8;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Entry {
    pub key: u64,
    pub proof: u16,
    pub disproof: u16,
    /// How many positions were expanded for it, as far as this counts. Zero in an unused entry.
    pub work: u16,
    /// Zero, unless this is a disproof that rests on the assumptions of that epoch.
    pub epoch: u16,
}

/// One cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Bucket([Entry; 4]);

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
        (key >> 32) as usize & (self.buckets.len() - 1)
    }

    #[inline]
    pub fn get(&self, key: u64) -> Option<Entry> {
        self.buckets[self.place(key)]
            .0
            .iter()
            .find(|entry| entry.key == key && entry.work > 0)
            .copied()
    }

    /// Brings the buckets of `keys` into the cache. Loads in a row wait for memory all at once.
    #[inline]
    pub fn fetch(&self, keys: impl Iterator<Item = u64>) {
        std::hint::black_box(keys.fold(0, |sum, key| sum ^ self.buckets[self.place(key)].0[0].key));
    }

    /// In a full bucket it replaces the entry that was the least work.
    #[inline]
    pub fn put(&mut self, new: Entry) {
        if self.used > self.buckets.len() && 4 * self.buckets.len() <= self.most_buckets {
            self.grow();
        }
        let place = self.place(new.key);
        let worth = |entry: &&mut Entry| (entry.key != new.key, entry.work);
        let old = self.buckets[place].0.iter_mut().min_by_key(worth).expect("a bucket has entries");
        self.used += usize::from(old.work == 0);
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
        let entries = old.iter().flat_map(|bucket| bucket.0).filter(|entry| entry.work > 0);
        entries.for_each(|entry| self.put(entry));
    }
}
