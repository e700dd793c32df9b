//! Where a network comes from. It can be read again in another precision, so that only the one in
//! use takes memory.

use std::fmt::Debug;
use std::io::BufRead;

use crate::infer::{Kernel, Network, Precision};
use crate::model::{Cause, LoadError};

/// The bytes of a network's file, wherever they are kept.
pub trait Source: Debug + Send + Sync {
    /// What to call it in a message, such as a path.
    fn origin(&self) -> String;

    /// Reads it from its start.
    ///
    /// # Errors
    /// If it cannot be read, or has changed since it first was.
    fn open(&self) -> Result<Box<dyn BufRead + '_>, Cause>;

    /// Whether it can be opened more than once, as a pipe cannot.
    fn is_repeatable(&self) -> bool {
        true
    }
}

impl Source for Vec<u8> {
    fn origin(&self) -> String {
        "in memory".into()
    }

    fn open(&self) -> Result<Box<dyn BufRead + '_>, Cause> {
        Ok(Box::new(&self[..]))
    }
}

impl Network {
    /// Reads it for the fastest kernel, or for the one that `TENGEN_KERNEL` names. A source that
    /// cannot be read again is read exactly, since that serves every purpose.
    pub fn load(source: &dyn Source, wanted: Precision) -> Result<Self, LoadError> {
        let precision = if source.is_repeatable() { wanted } else { Precision::Exact };
        let read =
            || Self::read(source.open()?, Kernel::chosen().map_err(Cause::Kernel)?, precision);
        read().map_err(|cause| LoadError { origin: source.origin(), cause })
    }
}
