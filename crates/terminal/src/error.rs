//! Why a game could not be begun, taken up or kept.

use std::io;
use std::path::PathBuf;

use tengen_game::sgf;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot load {}: {cause}", path.display())]
    Load { path: PathBuf, cause: sgf::Error },
    #[error("cannot save {}: {cause}", path.display())]
    Save { path: PathBuf, cause: io::Error },
    #[error(transparent)]
    Engine(#[from] tengen_engine::Error),
    #[error(transparent)]
    Sgf(#[from] sgf::Error),
    /// An option that does not fit the game or the problem.
    #[error("{0}")]
    Override(String),
    #[error("cannot read the keyboard: {0}")]
    Input(io::Error),
    #[error("cannot write to stdout: {0}")]
    Output(io::Error),
}
