//! The one way in which Tengen saves a file, and the one in which it reads a line. Knows no Go.
//!
//! This crate is internal: it is published so that the `tengen` binary builds, and promises no
//! stable interface.

mod digest;
mod lines;
mod paths;
mod save;

pub use digest::Digest;
pub use lines::{Line, read_line};
pub use paths::{data_folder, expand_home, is_unused};
pub use save::{Over, check_writable, is_conflict, save};
