//! The names of features.

/// A hash of a feature's kind and value. Stored weights are found by it, so a change in how any
/// key is made needs a new version of the weights' format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(pub(super) u32);

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Pattern,
    Response,
    Corner,
    Side,
    Place,
    Distances,
    EarlierDistances,
    Chain,
    OwnStone,
    OpposingStone,
    Near,
    Far,
    Group,
}

impl Key {
    #[inline]
    pub(super) fn new(kind: Kind, value: u32) -> Key {
        let word = (u64::from(value) << 8 | kind as u64)
            .wrapping_add(1)
            .wrapping_mul(0x9E37_79B9_7F4A_7C15);
        Key(((word ^ word >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 32) as u32)
    }

    /// A key from up to six numbers, each below 32.
    #[inline]
    pub(super) fn of<const N: usize>(kind: Kind, fields: [usize; N]) -> Key {
        Key::new(kind, fields.iter().fold(0, |value, &field| value << 5 | field as u32))
    }
}

/// Rounds a count to steps that grow with it: 0, 1, 2, 3, 4-5, 6-7, 8-11, 12-15 and so on.
#[inline]
pub(super) fn magnitude(count: usize) -> usize {
    if count < 4 {
        return count;
    }
    let bits = count.ilog2() as usize;
    2 * bits + (count >> (bits - 1) & 1)
}
