//! Lines in and replies out. Nothing here knows Go.

mod input;
mod log;
mod output;
mod request;
mod stderr;

pub(crate) use input::{Input, LONGEST_LINE, Line};
pub use log::Log;
pub(crate) use output::Output;
pub(crate) use request::Request;
pub(crate) use stderr::Stderr;
