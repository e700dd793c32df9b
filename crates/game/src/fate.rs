//! What becomes of a group.

use std::fmt;

use serde::{Deserialize, Serialize};

/// What becomes of a group with best play, from the worst for its owner to the best. It displays in
/// small letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Fate {
    /// It is captured even if its owner wins the kos.
    Dead,
    /// It depends on who wins the kos, or on the rule for a long cycle.
    Ko,
    /// It cannot be captured, but cannot make two eyes either.
    Seki,
    /// It makes two eyes, or connects to a group that has them.
    Alive,
}

impl fmt::Display for Fate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Dead => "dead",
            Self::Ko => "ko",
            Self::Seki => "seki",
            Self::Alive => "alive",
        })
    }
}
