//! The names of the folders in a data folder.

use std::path::PathBuf;

pub const GAMES: &str = "games";
/// This one lies in a folder of games.
pub const REVIEWS: &str = "review";
pub const DRAFTS: &str = "drafts";
pub const NETWORKS: &str = "networks";

/// `TENGEN_DATA`, or else Tengen's place in the platform's folder for a user's data.
pub fn data_folder() -> Option<PathBuf> {
    let named = std::env::var_os("TENGEN_DATA").filter(|folder| !folder.is_empty());
    named.map(crate::expand_home).or_else(|| Some(dirs::data_local_dir()?.join("tengen")))
}
