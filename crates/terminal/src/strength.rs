//! How well the engine plays, in the words that the player chose it by.

use std::fmt;
use std::str::FromStr;

use tengen_engine::{Error, Rank};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strength {
    Level(u8),
    Rank(Rank),
}

impl Strength {
    /// Somebody who has played a few games stands a chance.
    pub const USUAL: Self = Self::Level(4);

    /// `None` for full strength.
    pub(crate) fn rank(self) -> Result<Option<Rank>, Error> {
        match self {
            Self::Level(level) => Rank::of_level(level),
            Self::Rank(rank) => Ok(Some(rank)),
        }
    }
}

impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Level(level) => write!(f, "level {level}"),
            Self::Rank(rank) => write!(f, "rank {rank}"),
        }
    }
}

impl FromStr for Strength {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        match text.split_once(' ') {
            Some(("level", level)) => level.parse().map(Self::Level).map_err(drop),
            Some(("rank", rank)) => rank.parse().map(Self::Rank).map_err(drop),
            _ => Err(()),
        }
    }
}
