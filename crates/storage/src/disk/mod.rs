//! The few things that the app asks of a file system and a clock.
//!
//! WebAssembly has neither, so there they come from a script of the site's worker. All that the
//! app reaches goes through this module, and so keeps the same files in a browser as in a folder.
//! What only the command line does may use `std::fs`, which in WebAssembly fails.

#[cfg(not(target_family = "wasm"))]
mod lock;
#[cfg(target_family = "wasm")]
mod mounted;
#[cfg(not(target_family = "wasm"))]
mod native;

use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::SystemTime;

#[cfg(not(target_family = "wasm"))]
pub(crate) use self::lock::Lock;
#[cfg(target_family = "wasm")]
pub use self::mounted::*;
#[cfg(not(target_family = "wasm"))]
pub use self::native::*;

/// What is known of a file or a folder without reading it.
#[derive(Clone, Copy, Debug)]
pub struct Facts {
    pub is_file: bool,
    pub is_read_only: bool,
    pub bytes: u64,
    /// A folder changes when a file in it is saved or removed.
    pub modified: SystemTime,
}

pub fn is_file(path: &Path) -> bool {
    facts(path).is_ok_and(|it| it.is_file)
}

pub(crate) fn remove_if_there(path: &Path) -> io::Result<()> {
    remove_file(path).or_else(|it| if it.kind() == ErrorKind::NotFound { Ok(()) } else { Err(it) })
}
