//! Why a folder got no index.

use tengen_storage::reviews;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("no reviewed game has a player {wanted:?}{}", if known.is_empty() { String::new() } else { format!("; those who played most are {known}") })]
    NoSuchPlayer { wanted: String, known: String },
    #[error(transparent)]
    Storage(#[from] reviews::Error),
}
