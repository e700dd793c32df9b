//! Why a network would not load.

use std::io;

/// A network file that cannot be used. The message is one line, so that it fits a GTP reply.
#[derive(Debug, thiserror::Error)]
#[error(
    "cannot load the network {origin}: {cause}. Tengen reads KataGo's networks of \
     versions 8 to 17, as .bin.gz, .txt.gz, .bin or .txt"
)]
pub struct LoadError {
    /// Which network, such as its path.
    pub origin: String,
    pub cause: Cause,
}

#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error("{0}")]
    Io(io::Error),
    #[error("the file has changed since it was first read")]
    Changed,
    #[error("it is not a KataGo network")]
    NotANetwork,
    #[error("the file ends early, in {0}; download it again")]
    Truncated(String),
    #[error("{0} holds a value that is not finite")]
    NotFinite(String),
    #[error("its version is {0}")]
    Version(i64),
    #[error("it needs more memory than the system grants")]
    Memory,
    #[error("in {layer}, {problem}")]
    Layer { layer: String, problem: String },
    #[error("{0}")]
    Kernel(String),
}
