//! The catalogue of networks, the folder of those that are installed, and installing them. No other
//! part of Tengen opens a connection.
//!
//! This crate is internal to Tengen: it is published so that the binary builds, and its interface
//! may change in any release.

mod catalogue;
mod download;
mod error;
mod install;
mod network_file;
mod part;
mod store;

pub use catalogue::{CATALOGUE, Entry, HUMAN, Licence};
pub use download::{Connection, Event};
pub use error::Error;
pub use install::{Order, Origin};
pub use network_file::NetworkFile;
pub use store::{Installed, Store, data_folder};
