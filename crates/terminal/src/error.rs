//! Why a game could not be begun, taken up or kept.

use std::io;

use tengen_game::sgf;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Save(#[from] tengen_storage::SaveError),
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
