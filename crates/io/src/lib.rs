//! How Tengen opens and saves files, and reads lines. Knows no Go.
//!
//! This crate is internal: it is published so that the `tengen` binary builds, and promises no
//! stable interface.

mod digest;
mod lines;
mod paths;
mod save;

pub use digest::Digest;
pub use lines::{Line, read_line};
pub use paths::{expand_home, is_unused, open, real_path};
pub use save::{Over, check_writable, is_conflict, save};
