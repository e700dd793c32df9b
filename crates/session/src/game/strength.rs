//! How well the engine plays, in the words that the person chose it by.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_with::{As, DisplayFromStr};
use tengen_engine::{Engine, Error, Rank};

/// It is spelt `level 4` or `rank 8k`, in commands, events and records alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strength {
    Level(u8),
    Rank(Rank),
}

impl Strength {
    /// At the default strength, somebody who has played a few games stands a chance.
    pub const DEFAULT: Self = Self::Level(4);

    /// The rank that it stands for. Full strength has none.
    pub(crate) fn rank(self) -> Result<Option<Rank>, Error> {
        match self {
            Self::Level(level) => Rank::of_level(level),
            Self::Rank(rank) => Ok(Some(rank)),
        }
    }

    /// Sets the engine to this strength, and returns its rank.
    pub(super) fn apply(self, engine: &mut Engine) -> Result<Option<Rank>, Error> {
        let mut settings = engine.settings().clone();
        settings.rank = self.rank()?;
        engine.configure(settings)?;
        Ok(engine.settings().rank)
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
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let strength = match text.split_once(' ') {
            Some(("level", level)) => level.parse().ok().map(Self::Level),
            Some(("rank", rank)) => rank.parse().ok().map(Self::Rank),
            _ => None,
        };
        strength.ok_or("not a strength such as \"level 4\" or \"rank 8k\"")
    }
}

impl Serialize for Strength {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        As::<DisplayFromStr>::serialize(self, to)
    }
}

impl<'de> Deserialize<'de> for Strength {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        As::<DisplayFromStr>::deserialize(from)
    }
}
