//! Life-and-death problems: reading them from files, reporting their solutions, and setting them.

mod answer;
mod comments;
mod diagram;
mod drill;
mod exercise;
mod marks;
mod question;
mod report;

pub use drill::drill;
pub use exercise::{Exercise, Overrides, exercises_in};
pub use report::{Report, Summary};
