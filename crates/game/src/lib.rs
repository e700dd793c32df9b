//! The game of Go around a board: rule sets, history, handicap, counting, clocks and SGF.
//!
//! ```
//! use tengen_board::{Color, Size};
//! use tengen_game::Game;
//!
//! let size = Size::square(19)?;
//! let mut game = Game::new(size);
//! game.set_rules("AGA".parse()?);
//! game.place_fixed_handicap(4)?;
//! game.play(Color::White, size.parse_vertex("R14")?)?;
//!
//! // Half a point of komi, and three points for the four handicap stones.
//! assert_eq!(game.white_bonus(), 3.5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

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
