#![doc = include_str!("../README.md")]
#![deny(missing_docs)]

mod clock;
mod count;
mod fate;
mod game;
mod komi;
mod outcome;
mod prose;
mod restriction;
mod rules;
pub mod sgf;

pub use clock::{Clock, TimeControl};
pub use count::{ChineseCount, Count, regions};
pub use fate::Fate;
pub use game::{Game, HandicapError, Position, SetupError, Turn, Violation};
pub use komi::{InvalidKomi, unscale_komi};
pub use outcome::{InvalidOutcome, Outcome};
pub use restriction::Restriction;
pub use rules::{Compensation, KoRule, LongCycle, Rules, RulesError, Scoring, Tax};
