//! Why a command failed.

use std::fmt::Display;

/// What a command answers.
pub(crate) type Reply = Result<String, Failure>;

/// The text of a `?` reply. Clients compare those that the protocol fixes, so they stay bare.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Failure {
    #[error("unknown command")]
    UnknownCommand,
    #[error("unacceptable size")]
    UnacceptableSize,
    #[error("illegal move")]
    IllegalMove,
    #[error("cannot undo")]
    CannotUndo,
    #[error("syntax error: {0}")]
    Syntax(String),
    #[error("{0}")]
    Refused(String),
}

impl Failure {
    pub fn refused(cause: impl Display) -> Self {
        Self::Refused(cause.to_string())
    }

    /// `word` stands where `what` should.
    pub fn expected(what: &str, word: &str) -> Self {
        let shown: String = word.chars().take(40).collect();
        Self::Syntax(format!("expected {what}, not \"{shown}\""))
    }
}
