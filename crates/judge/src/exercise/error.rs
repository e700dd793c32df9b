//! Why a file holds no problem.

use tengen_game::sgf;

use crate::ProblemError;

/// Why a game tree gives no problem. Each text says what to change.
#[derive(Debug, thiserror::Error)]
pub enum ExerciseError {
    #[error(transparent)]
    Sgf(#[from] sgf::Error),
    #[error("{0}, with MA, TR, SQ or CR in the file or with --target")]
    Problem(#[from] ProblemError),
    /// An override does not fit the file.
    #[error("{0}")]
    Override(String),
}
