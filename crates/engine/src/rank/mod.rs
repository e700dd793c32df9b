//! Ranks, and how much each sees of a position.

mod notice;
#[cfg(test)]
mod tests;

use std::fmt;
use std::str::FromStr;

use tengen_runtime::Error;

pub(crate) use self::notice::pick;

/// The level of full strength.
const FULL_LEVEL: u8 = 10;
/// The kyu that the levels below it stand for.
const LEVELS: [u8; FULL_LEVEL as usize - 1] = [25, 24, 23, 19, 16, 14, 10, 6, 3];

/// A rank with the visits of its search and its [awareness](Skill::awareness). Those between are
/// interpolated. `docs/ranks.md` says how they were found.
const LADDER: [(Rank, f32, f32); 11] = [
    (Rank::kyu(25), 2.0, 0.0022),
    (Rank::kyu(24), 2.0, 0.0034),
    (Rank::kyu(20), 2.0, 0.01),
    (Rank::kyu(16), 2.0, 0.0175),
    (Rank::kyu(12), 2.0, 0.026),
    (Rank::kyu(8), 2.0, 0.036),
    (Rank::kyu(4), 2.0, 0.0485),
    (Rank::dan(1), 2.0, 0.08),
    (Rank::dan(3), 2.0, 0.128),
    (Rank::dan(4), 2.0, 0.23),
    (Rank::dan(5), 3.0, 1.0),
];

/// A rank from 25 kyu to 9 dan, written `25k` to `9d`. One rank is one handicap stone on 19x19.
/// Only the human-style network plays at those above [`STRONGEST`](Self::STRONGEST).
///
/// ```
/// use tengen_engine::{Rank, Settings};
///
/// let mut settings = Settings::default();
/// settings.rank = Some("8k".parse()?);
/// assert!(settings.rank < Some(Rank::STRONGEST));
/// # Ok::<(), tengen_engine::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rank {
    /// 1 kyu is 0.
    dan: i8,
}

/// What a rank does before each move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Skill {
    pub visits: u64,
    /// How often it notices a move at the start of a game, unless that is obvious.
    awareness: f32,
    reads_ladders: bool,
    counts_liberties: bool,
    pub reads_captures: bool,
}

impl Rank {
    /// The lowest.
    pub const WEAKEST: Self = Self::kyu(25);
    /// The highest that the built-in network plays at. A later release may raise it.
    pub const STRONGEST: Self = LADDER[LADDER.len() - 1].0;
    const TOP: Self = Self::dan(9);
    /// The lowest that the human-style network knows.
    pub(crate) const WEAKEST_HUMAN: Self = Self::kyu(20);

    const fn kyu(kyu: u8) -> Self {
        Self { dan: 1 - kyu as i8 }
    }

    const fn dan(dan: u8) -> Self {
        Self { dan: dan as i8 }
    }

    /// The rank that a level from 1 to 9 stands for. Level 10 is full strength, and has none.
    ///
    /// # Errors
    /// For any other level.
    pub fn of_level(level: u8) -> Result<Option<Self>, Error> {
        match level {
            1..FULL_LEVEL => Ok(Some(Self::kyu(LEVELS[usize::from(level) - 1]))),
            FULL_LEVEL => Ok(None),
            _ => Err(Error::Setting { name: "the level", range: "from 1 to 10" }),
        }
    }

    /// The highest level that is no stronger than `rank`.
    pub fn level_of(rank: Option<Self>) -> u8 {
        let Some(rank) = rank else { return FULL_LEVEL };
        LEVELS.iter().filter(|&&kyu| Self::kyu(kyu) <= rank).count() as u8
    }

    /// How many ranks it lies above another.
    pub fn above(self, other: Self) -> i32 {
        i32::from(self.dan - other.dan)
    }

    /// The rank that is so many higher, as far as 25 kyu or 9 dan.
    #[must_use]
    pub fn raised(self, ranks: i32) -> Self {
        let dan = ranks.saturating_add(self.dan.into());
        Self { dan: dan.clamp(Self::WEAKEST.dan.into(), Self::TOP.dan.into()) as i8 }
    }

    pub(crate) fn skill(self) -> Skill {
        let rank = self.min(Self::STRONGEST);
        let above = LADDER.partition_point(|rung| rung.0 < rank).max(1);
        let (low, high) = (LADDER[above - 1], LADDER[above]);
        let share = rank.above(low.0) as f32 / high.0.above(low.0) as f32;
        let between = |low: f32, high: f32| low * (high / low).powf(share);
        Skill {
            visits: between(low.1, high.1).round() as u64,
            awareness: between(low.2, high.2),
            reads_ladders: self > Self::kyu(16),
            counts_liberties: self > Self::kyu(10),
            reads_captures: self > Self::dan(4),
        }
    }
}

impl FromStr for Rank {
    type Err = Error;

    /// It also takes `8 kyu` and `3D`.
    fn from_str(text: &str) -> Result<Self, Error> {
        let (digits, unit) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(0));
        match (digits.parse(), unit.trim().to_ascii_lowercase().as_str()) {
            (Ok(kyu @ 1..=25), "k" | "kyu") => Ok(Self::kyu(kyu)),
            (Ok(dan @ 1..=9), "d" | "dan") => Ok(Self::dan(dan)),
            _ => Err(Error::Setting {
                name: "the rank",
                range: "from 25k to 5d, or from 20k to 9d with the human-style network",
            }),
        }
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.dan {
            dan @ 1.. => write!(f, "{dan}d"),
            dan => write!(f, "{}k", 1 - dan),
        }
    }
}
