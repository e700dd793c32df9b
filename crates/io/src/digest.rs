//! A short stand-in for some contents, by which to tell whether they have changed.

use std::fmt;
use std::hash::Hasher;
use std::io::{self, BufRead};

use fnv::FnvHasher;

/// FNV-1a. Digests are stored in reviews, and the standard library's hashes may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Digest(u64);

impl Digest {
    pub fn of(bytes: impl AsRef<[u8]>) -> Self {
        let mut hasher = FnvHasher::default();
        hasher.write(bytes.as_ref());
        Self(hasher.finish())
    }

    /// # Errors
    /// If reading fails.
    pub fn of_stream(mut stream: impl BufRead) -> io::Result<Self> {
        let mut hasher = FnvHasher::default();
        while let part @ [_, ..] = stream.fill_buf()? {
            let length = part.len();
            hasher.write(part);
            stream.consume(length);
        }
        Ok(Self(hasher.finish()))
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
