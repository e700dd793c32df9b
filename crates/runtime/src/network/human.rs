//! The human-style network beside the main one.

use std::sync::{Arc, OnceLock};

use super::Network;
use crate::{Error, Precision, Source};

/// A network that predicts the moves of people. It is loaded on first use, since most runs never set
/// a profile. Clones share it, and are equal.
#[derive(Clone, Debug)]
pub struct HumanNetwork {
    source: Arc<dyn Source>,
    precision: Precision,
    loaded: Arc<OnceLock<Result<Network, Error>>>,
}

impl PartialEq for HumanNetwork {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.loaded, &other.loaded)
    }
}

impl HumanNetwork {
    /// Nothing is read yet.
    pub fn new(source: impl Source + 'static, precision: Precision) -> Self {
        Self { source: Arc::new(source), precision, loaded: Arc::default() }
    }

    /// The network itself.
    ///
    /// # Errors
    /// If it cannot be loaded.
    pub fn get(&self) -> Result<&Network, Error> {
        let load = || Network::of(self.source.clone(), self.precision);
        self.loaded.get_or_init(load).as_ref().map_err(Clone::clone)
    }
}
