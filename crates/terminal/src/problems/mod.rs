//! Life-and-death problems in the terminal: their solutions, and drills.

mod diagram;
mod drill;
mod report;

pub use drill::drill;
pub use report::{Report, Summary};
