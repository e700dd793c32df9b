//! The catalogue of networks, the folder of those that are installed, and installing them. No other
//! part of Tengen opens a connection to another machine.

mod catalogue;
#[cfg(not(target_family = "wasm"))]
mod download;
mod error;
mod file;
mod identity;
#[cfg(not(target_family = "wasm"))]
mod install;
#[cfg(not(target_family = "wasm"))]
mod part;
mod store;

pub use catalogue::{CATALOGUE, Entry, HUMAN, Licence};
#[cfg(not(target_family = "wasm"))]
pub use download::{Connection, Event};
pub use error::Error;
pub use file::NetworkFile;
pub use identity::name_for;
#[cfg(not(target_family = "wasm"))]
pub use install::{Order, Origin};
pub(crate) use store::is_windows_device;
pub use store::{Installed, Store};
