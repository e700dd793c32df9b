#![doc = include_str!("../README.md")]
#![deny(missing_docs)]

mod advantage;
mod budget;
mod clocks;
mod decision;
mod ending;
mod engine;
mod groups;
mod handicap;
mod imitation;
mod mirror;
mod player;
mod rank;
mod record;
mod settings;
mod stopping;
#[cfg(test)]
mod trick_tests;
mod variety;

pub use decision::{Choice, Decision};
pub use engine::Engine;
pub use rank::Rank;
pub use settings::Settings;
pub use tengen_game::{Fate, Restriction};
pub use tengen_judge::{Conclusion, Problem, ProblemError, Solution, Status, Verdict};
pub use tengen_runtime::{
    Analysis, Candidate, Capabilities, Control, Effort, Error, Evaluation, HumanNetwork,
    InstalledNetwork, Job, Network, Precision, Progress, Runtime, SearchOptions, SearchSetup,
    Source, Study, Task, Tuning,
};
