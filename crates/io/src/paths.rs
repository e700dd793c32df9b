//! Paths as people type them.

use std::path::{Path, PathBuf};

/// Takes a leading `~` for the home folder. No shell has done so for a path that was typed at our
/// prompt or into a client's settings.
pub fn expand_home(path: impl AsRef<Path>) -> PathBuf {
    let path = path.as_ref();
    let below = path.strip_prefix("~").ok();
    below.zip(std::env::home_dir()).map_or_else(|| path.into(), |(below, home)| home.join(below))
}

/// Whether nothing has this name, not even a link that leads nowhere.
pub fn is_unused(path: &Path) -> bool {
    path.symlink_metadata().is_err()
}

/// `TENGEN_DATA`, or else Tengen's place in the platform's folder for a user's data.
pub fn data_folder() -> Option<PathBuf> {
    let named = std::env::var_os("TENGEN_DATA").filter(|folder| !folder.is_empty());
    named.map(expand_home).or_else(|| Some(dirs::data_local_dir()?.join("tengen")))
}
