//! The names of the folders in a data folder.

pub const GAMES: &str = "games";
/// This one lies in a folder of games.
pub const REVIEWS: &str = "review";
pub const DRAFTS: &str = "drafts";
pub const NETWORKS: &str = "networks";
