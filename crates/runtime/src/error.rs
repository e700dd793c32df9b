/// Why the engine refused something. It is then as it was before.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A setting is out of its range.
    #[error("{name} must be {range}")]
    Setting {
        /// Which setting.
        name: &'static str,
        /// The values that it may have.
        range: &'static str,
    },
    /// The system would not start the search threads.
    #[error("cannot start the search threads: {0}")]
    Threads(String),
    /// A network file cannot be used. The text names the file and the cause.
    #[error("{0}")]
    Network(String),
}
