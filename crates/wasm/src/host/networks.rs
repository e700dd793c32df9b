//! The networks that the person has opened from files. The site downloads none.

use std::cell::Cell;
use std::path::Path;
use std::rc::Rc;

use tengen_library::list_networks;
use tengen_runtime::{InstalledNetwork, Precision};
use tengen_session::app::{NetworkEntry, NetworkState, Networks};
use tengen_storage::networks::{Error, Store};

/// Clones tell each other of a change.
#[derive(Clone, Default)]
pub(super) struct KeptNetworks {
    has_changed: Rc<Cell<bool>>,
}

impl KeptNetworks {
    pub fn store(&self) -> Store {
        Store::in_data_folder(Path::new(super::DATA))
    }

    pub fn adopt(&self, file: &Path, file_name: &str) -> Result<String, Error> {
        self.store().adopt(file, file_name).inspect(|_| self.has_changed.set(true))
    }
}

impl Networks for KeptNetworks {
    fn list(&self) -> Vec<NetworkEntry> {
        list_networks(&self.store(), |entry| NetworkState::Elsewhere { address: entry.url.into() })
    }

    fn has_changed(&mut self) -> bool {
        self.has_changed.take()
    }

    fn install(&mut self, _: &str) -> Result<(), String> {
        Err("download its file, and open that in Settings".into())
    }

    fn remove(&mut self, name: &str) -> Result<(), String> {
        self.has_changed.set(true);
        self.store().remove(name, || {}).map_err(|error| error.to_string())
    }

    fn stronger(&self) -> Vec<InstalledNetwork> {
        self.store().stronger_than_builtin(Precision::default())
    }
}
