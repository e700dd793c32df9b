//! Analysis as clients ask for it and read it.

pub(crate) mod gfx;
mod info;
mod query;

pub(crate) use info::info_line;
pub(crate) use query::{Dialect, Query};
