//! A Go engine as a library: one game, with the search, the clocks and the judgement to play it.
//! It does no input or output; Tengen's front ends are all built on it.
//!
//! ```
//! use tengen_board::{Color, Size};
//! use tengen_engine::{Decision, Engine, Settings};
//! use tengen_game::Game;
//!
//! let mut settings = Settings::default();
//! settings.playouts = Some(200);
//! let size = Size::square(9)?;
//! let mut engine = Engine::new(Game::new(size), settings)?;
//!
//! engine.game_mut().play(Color::Black, size.parse_vertex("E5")?)?;
//! if let Decision::Move(reply) = engine.play(Color::White) {
//!     println!("White answers at {}", size.vertex(reply));
//! }
//! assert_eq!(engine.game().turns().len(), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Settings`] hold the rank and the limits. [`Engine::think`] and [`Engine::analyze`] let you
//! watch a search, [`Engine::verdict`] counts a game, [`Engine::solve`] reads life and death, and a [`Study`] searches beside the engine.
//! The package's `bot` example is a small player of its own that takes on the engine.

#![deny(missing_docs)]

mod analysis;
mod budget;
#[doc(hidden)]
pub mod critique;
mod decide;
mod ending;
mod engine;
mod error;
mod evaluation;
mod handicap;
mod human;
mod network;
mod problem;
mod progress;
mod rank;
mod record;
mod searcher;
mod settings;
mod shelf;
mod slant;
mod study;
mod task;
mod think;
mod tuning;
mod variety;
mod verdict;

pub use analysis::{Analysis, Candidate};
pub use engine::Engine;
pub use error::Error;
pub use evaluation::Evaluation;
#[doc(hidden)]
pub use human::HumanNetwork;
pub use network::{Network, Precision};
pub use problem::{Problem, ProblemError, Solution};
pub use progress::Progress;
pub use rank::Rank;
pub use settings::Settings;
#[doc(hidden)]
pub use shelf::{Shelf, Shelved};
#[doc(hidden)]
pub use slant::Slant;
pub use study::Study;
pub use task::{Choice, Decision, Task};
pub use tengen_game::{Fate, Restriction};
#[doc(hidden)]
pub use tuning::Tuning;
pub use verdict::{Status, Verdict};
