//! What can be said of a position, and how surely.
//!
//! This crate is internal: it is published so that the `tengen` binary builds. What `tengen-engine`
//! re-exports of it is stable, and the rest may change in any release.
//!
//! - A [`Judge`] gives the [`Verdict`] on a whole board: the dead stones, the sekis and the score.
//! - A [`Problem`] asks what becomes of one group, and gets a [`Solution`]. An [`Exercise`] is one
//!   as a file has it.
//! - A [`GroupReader`] spends a few nodes on a [`Group`] in the course of a game.
//! - A [`Critic`] compares a move with its rivals, and names the [`Cause`] of a loss.
//!
//! Whatever is said of a group's fate is a [`Conclusion`], whose variants keep a proof, an estimate
//! and "unknown" apart. All long work here is `async`, to be stepped as a job of the runtime.

mod conclusion;
mod critique;
mod deadline;
mod exercise;
mod group;
mod judge;
pub mod positions;
mod problem;
mod verdict;

pub use conclusion::Conclusion;
pub use critique::{
    Cause, CauseKind, Critic, Critique, Line, QuickEvaluation, Standing, Thresholds, zone,
};
pub use deadline::Deadline;
pub use exercise::{
    Answer, Book, BookMove, Comparison, Exercise, ExerciseError, Overrides, exercises_in,
    problems_set_in, solution_tree,
};
pub use group::{Group, GroupReader};
pub use judge::Judge;
pub use problem::{Problem, ProblemError, Proofs, Solution, chase};
pub use verdict::{Assessment, NETWORK_EVALUATIONS, Status, Verdict, is_shut_in};
