//! Why a conversation in the terminal has failed.

use std::io;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Save(#[from] tengen_storage::SaveError),
    #[error("cannot read the keyboard: {0}")]
    Input(io::Error),
    #[error("cannot write to stdout: {0}")]
    Output(io::Error),
}
