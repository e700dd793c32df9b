//! How Tengen opens and saves files, reads lines and makes text safe to print. Knows no Go.
//!
//! This crate is internal: it is published so that the `tengen` binary builds, and promises no
//! stable interface.

mod digest;
mod lines;
mod lock;
mod paths;
mod printable;
mod save;

pub use digest::Digest;
pub use lines::{Line, read_line};
pub use lock::Lock;
pub use paths::{expand_home, is_unused, open, real_path};
pub use printable::printable;
pub use save::{Over, check_writable, is_conflict, save, save_as_new};
