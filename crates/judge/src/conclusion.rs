//! How surely a group's fate is known.

use std::fmt;

use serde::{Deserialize, Serialize};
use tengen_game::Fate;

/// What is known of a group's fate with best play. It displays with its certainty, as in
/// `dead (proved)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "certainty", content = "fate", rename_all = "snake_case")]
pub enum Conclusion {
    /// Every line was read out.
    Proof(Fate),
    /// A search, or a reading that had to assume something, finds this likely.
    Estimate(Fate),
    /// Not even an estimate can tell.
    Unknown,
}

impl Conclusion {
    /// The fate, if it is a fact.
    pub fn proved(self) -> Option<Fate> {
        match self {
            Self::Proof(fate) => Some(fate),
            Self::Estimate(_) | Self::Unknown => None,
        }
    }

    /// The fate that it points to, whether proved or not.
    pub fn likely(self) -> Option<Fate> {
        match self {
            Self::Proof(fate) | Self::Estimate(fate) => Some(fate),
            Self::Unknown => None,
        }
    }

    /// Whether it is a [`Proof`](Self::Proof).
    pub fn is_proof(self) -> bool {
        self.proved().is_some()
    }
}

impl fmt::Display for Conclusion {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Proof(fate) => write!(f, "{fate} (proved)"),
            Self::Estimate(fate) => write!(f, "probably {fate} (an estimate)"),
            Self::Unknown => f.write_str("unknown"),
        }
    }
}
