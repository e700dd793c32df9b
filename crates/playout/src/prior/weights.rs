//! The weights' file, which is a hash table used where it lies: there is nothing to load.
//!
//! | Bytes, little-endian | Content |
//! |---|---|
//! | 8 | `TENGENPW` |
//! | 4, 4 and 48 | The format's version, 1; the number of buckets; zero |
//! | 64 for each bucket | Two rows: 30 signed bytes that are the weights times 64, and a tag of 2 |
//!
//! A feature's bucket is `key * buckets >> 32`, and its tag is the low 15 bits of the key with bit 15
//! set. A free row has the tag 0. How keys are made is part of the format.

use std::hint::select_unpredictable;

use super::Key;
use super::features::MAX_FEATURES;

/// The number of hidden units. The first half raise a move's logit, and the rest lower it.
pub const UNITS: usize = 30;
/// A stored weight is the real one times this.
pub const SCALE: f32 = 64.0;
/// The most buckets that keep a file within 8 MB.
pub const MAX_BUCKETS: usize = 8_000_000 / BUCKET - 1;
/// The rows in a bucket.
pub const WAYS: usize = 2;

const MAGIC: &[u8; 8] = b"TENGENPW";
const VERSION: u32 = 1;
const ROW: usize = UNITS + 2;
const BUCKET: usize = WAYS * ROW;

type Row = [u8; ROW];

/// Why a file holds no weights that this version can use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WeightsError {
    #[error("not a file of Tengen's prior weights")]
    Magic,
    #[error("the weights are of format version {0}, and only version {VERSION} is supported")]
    Version(u32),
    #[error("the file is not as long as its header says")]
    Length,
}

/// A set of weights.
#[derive(Clone, Copy)]
pub struct Weights<'a> {
    buckets: &'a [[Row; WAYS]],
}

impl Weights<'static> {
    /// The weights that Tengen carries, learned from Tygem games in the public collection at
    /// github.com/yenw/computer-go-dataset. `None` in a WebAssembly build that lacks the feature
    /// `learned-prior`.
    pub fn embedded() -> Option<Weights<'static>> {
        if cfg!(all(target_family = "wasm", not(feature = "learned-prior"))) {
            return None;
        }
        #[repr(align(64))]
        struct Aligned<Bytes: ?Sized>(Bytes);
        static FILE: &Aligned<[u8]> = &Aligned(*include_bytes!("../../prior.bin"));
        Some(Weights::parse(&FILE.0).expect("the embedded weights are of the present format"))
    }
}

impl<'a> Weights<'a> {
    pub fn parse(file: &'a [u8]) -> Result<Weights<'a>, WeightsError> {
        let rest = file.strip_prefix(MAGIC).ok_or(WeightsError::Magic)?;
        let &[version, count, ..] = rest.as_chunks().0 else { return Err(WeightsError::Length) };
        let (version, count) = (u32::from_le_bytes(version), u32::from_le_bytes(count));
        if version != VERSION {
            return Err(WeightsError::Version(version));
        } else if count == 0 || file.len() as u64 != (u64::from(count) + 1) * BUCKET as u64 {
            return Err(WeightsError::Length);
        }
        Ok(Weights { buckets: file[BUCKET..].as_chunks().0.as_chunks().0 })
    }

    /// The number of the row that holds a feature, if one does.
    #[inline]
    pub fn row_of(&self, key: Key) -> Option<usize> {
        let bucket = bucket_of(key, self.buckets.len());
        let [first, second] =
            self.buckets[bucket].each_ref().map(|row| row[UNITS..] == tag_of(key));
        (first | second).then_some(bucket * WAYS + usize::from(!first))
    }

    /// The logit of the move whose features `visit` hands over.
    #[inline]
    pub(super) fn logit(&self, visit: impl FnOnce(&mut Sum)) -> f32 {
        let mut sum = Sum { weights: *self, rows: [&[0; ROW]; MAX_FEATURES], count: 0 };
        visit(&mut sum);
        // Whole rows are added, since that is what fills vector registers. The tags are left over.
        let mut units = [0i16; ROW];
        for row in &sum.rows[..sum.count] {
            units.iter_mut().zip(*row).for_each(|(unit, &weight)| *unit += i16::from(weight as i8));
        }
        let active = |units: &[i16]| units.iter().map(|&unit| i32::from(unit.max(0))).sum::<i32>();
        (active(&units[..UNITS / 2]) - active(&units[UNITS / 2..UNITS])) as f32 / SCALE
    }
}

/// The rows of one move's features.
pub(super) struct Sum<'a> {
    weights: Weights<'a>,
    rows: [&'a Row; MAX_FEATURES],
    count: usize,
}

impl Sum<'_> {
    /// Adds a feature, and says whether it has a row.
    #[inline(always)]
    pub(super) fn add(&mut self, key: Key) -> bool {
        let buckets = self.weights.buckets;
        let [first, second] = &buckets[bucket_of(key, buckets.len())];
        let (is_first, is_second) = (first[UNITS..] == tag_of(key), second[UNITS..] == tag_of(key));
        // Nothing here waits for the bucket, so the cache misses of many features overlap.
        let row = select_unpredictable(is_second, second, &[0; ROW]);
        self.rows[self.count] = select_unpredictable(is_first, first, row);
        self.count += 1;
        is_first | is_second
    }
}

/// Builds a file of weights.
pub struct WeightsFile(Vec<u8>);

impl WeightsFile {
    /// A table of `buckets` buckets with no feature in it.
    pub fn new(buckets: usize) -> WeightsFile {
        let mut bytes =
            [&MAGIC[..], &VERSION.to_le_bytes(), &(buckets as u32).to_le_bytes()].concat();
        bytes.resize((buckets + 1) * BUCKET, 0);
        WeightsFile(bytes)
    }

    /// Gives a feature a row and returns its number, unless the feature's bucket is full.
    pub fn insert(&mut self, key: Key) -> Option<usize> {
        let rows = self.rows();
        let first = bucket_of(key, rows.len() / WAYS) * WAYS;
        let is_usable =
            |&row: &usize| [[0; 2], tag_of(key)].iter().any(|tag| rows[row][UNITS..] == *tag);
        let row = (first..first + WAYS).find(is_usable)?;
        rows[row][UNITS..].copy_from_slice(&tag_of(key));
        Some(row)
    }

    /// Stores the weights of a row, rounded and held to the range of a byte.
    pub fn set(&mut self, row: usize, weights: &[f32]) {
        for (stored, weight) in self.rows()[row][..UNITS].iter_mut().zip(weights) {
            *stored = (weight * SCALE).round() as i8 as u8;
        }
    }

    pub fn weights(&self) -> Weights<'_> {
        Weights::parse(&self.0).expect("the header was written with the table")
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    fn rows(&mut self) -> &mut [Row] {
        self.0[BUCKET..].as_chunks_mut().0
    }
}

#[inline]
fn bucket_of(key: Key, buckets: usize) -> usize {
    ((u64::from(key.0) * buckets as u64) >> 32) as usize
}

/// Never zero, which marks a free row.
#[inline]
fn tag_of(key: Key) -> [u8; 2] {
    (key.0 as u16 | 0x8000).to_le_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stored_rows_are_found_and_added_up() {
        let mut file = WeightsFile::new(1);
        let rows = [1, 2, 3].map(|key| file.insert(Key(key)));
        assert_eq!(rows, [Some(0), Some(1), None]);
        file.set(0, &[0.5, -1.0, 9.0]);
        file.set(1, &[0.25; UNITS]);
        let weights = file.weights();
        assert_eq!([2, 3].map(|key| weights.row_of(Key(key))), [Some(1), None]);
        let logit = weights
            .logit(|sum| assert_eq!([1, 2, 3].map(|key| sum.add(Key(key))), [true, true, false]));
        assert_eq!(logit, 0.5 - 0.25 + 127.0 / SCALE);
    }

    #[test]
    fn a_bad_file_is_refused_with_the_cause() {
        let mut bytes = WeightsFile::new(3).bytes().to_vec();
        for length in 0..bytes.len() {
            let cause =
                if length < MAGIC.len() { WeightsError::Magic } else { WeightsError::Length };
            assert_eq!(Weights::parse(&bytes[..length]).err(), Some(cause));
        }
        bytes[8] = 9;
        assert_eq!(Weights::parse(&bytes).err(), Some(WeightsError::Version(9)));
    }
}
