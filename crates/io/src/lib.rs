//! Bounded lines, digests, the order of names, and text that is safe to print. Knows no Go, and opens no file.
//!
//! This crate is internal: it is published so that the `tengen` binary builds, and promises no
//! stable interface.

mod digest;
mod lines;
mod order;
mod printable;

pub use digest::Digest;
pub use lines::{Line, read_line};
pub use order::natural_order;
pub use printable::printable;
