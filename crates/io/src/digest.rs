//! A short stand-in for some contents, by which to tell whether they have changed.

use std::fmt;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

/// FNV-1a. Digests are stored in reviews, and the standard library's hashes may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Digest(u64);

impl Digest {
    const EMPTY: Self = Self(0xcbf2_9ce4_8422_2325);

    pub fn of(bytes: impl AsRef<[u8]>) -> Self {
        Self::EMPTY.followed_by(bytes.as_ref())
    }

    /// # Errors
    /// If it is no regular file, or cannot be read.
    pub fn of_file(path: &Path) -> io::Result<Self> {
        let (mut file, mut digest) = (BufReader::new(crate::open(path)?), Self::EMPTY);
        while let part @ [_, ..] = file.fill_buf()? {
            let length = part.len();
            digest = digest.followed_by(part);
            file.consume(length);
        }
        Ok(digest)
    }

    fn followed_by(self, bytes: &[u8]) -> Self {
        let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        Self(bytes.iter().fold(self.0, step))
    }
}

/// Sixteen hexadecimal digits, the best mixed ones first.
impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:016x}", self.0.swap_bytes())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_fnv_1a_with_the_bytes_reversed() {
        assert_eq!(Digest::of("foobar").to_string(), "e86739f771419485");
    }
}
