//! Life-and-death problems: reading them from files, reporting their solutions, and setting them.

mod diagram;
mod drill;
mod exercise;
mod report;

pub use drill::drill;
pub use exercise::{Exercise, Overrides, exercises_in};
pub use report::Report;
