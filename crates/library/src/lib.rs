//! What the app keeps, for both of its hosts: `tengen app` and the site.
//!
//! This crate is internal: it is published so that the `tengen` binary builds, and promises no
//! stable interface.
//!
//! The site's database is a data folder too, by way of [`tengen_storage::disk`], so the two keep the
//! very same files.

mod files;
mod networks;

pub use self::files::Files;
pub use self::networks::list_networks;
