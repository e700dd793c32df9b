#![doc = include_str!("../README.md")]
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
mod judge;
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
