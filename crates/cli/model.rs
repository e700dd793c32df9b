//! Finding the engine's networks by `--model`, `--human-model` and what is installed.

use std::path::{Path, PathBuf};

use tengen_engine::{Engine, Error, HumanNetwork, Network, Precision, Settings};
use tengen_net::Kernel;
use tengen_storage::networks::{Entry, HUMAN, NetworkFile, Store};

use crate::options::EngineOptions;
use crate::process::remark;

impl EngineOptions {
    pub fn precision(&self) -> Precision {
        self.precision.unwrap_or_default()
    }

    /// The network that the option or the environment names. An empty variable names nothing.
    pub fn stated_model(&self) -> Option<PathBuf> {
        let variable = || std::env::var_os("TENGEN_MODEL").filter(|name| !name.is_empty());
        self.model.clone().or_else(|| variable().map(PathBuf::from))
    }

    /// Loads the stated network, and without one finds those that are installed.
    pub fn set_networks(&self, settings: &mut Settings) -> Result<(), Error> {
        let (store, precision) = (Store::usual().ok(), self.precision());
        let name = self.stated_model();
        if name.is_none() {
            let stronger = store.iter().flat_map(|store| store.stronger_than_builtin(precision));
            settings.installed = stronger.collect();
        }
        // A file that has one of the names wins over it.
        settings.network = match name.map(|name| locate(name, store.as_ref())).transpose()? {
            Some(name) if name == Path::new("none") && !name.is_file() => None,
            Some(path) if path != Path::new("builtin") || path.is_file() => {
                Some(Network::load(NetworkFile::new(path), precision)?)
            }
            _ => {
                // The library cannot refuse its own network, and would ignore the wrong name.
                Kernel::chosen().map_err(Error::Network)?;
                Some(Network::builtin_with(precision))
            }
        };
        settings.human = self.human_network(store.as_ref());
        Ok(())
    }

    /// KaTrain names one whenever it is configured, so a file that fails does not end the engine.
    fn human_network(&self, store: Option<&Store>) -> Option<HumanNetwork> {
        let new = |path| HumanNetwork::new(NetworkFile::new(path), self.precision());
        let Some(name) = self.human_model.clone() else {
            return Some(new(store?.find(HUMAN)?.path));
        };
        let loaded =
            locate(name, store).map(new).and_then(|human| human.get().map(|_| human.clone()));
        loaded
            .inspect_err(|error| {
                remark(format_args!("Warning: --human-model is not used: {error}"))
            })
            .ok()
    }
}

/// Says on stderr which installed network the engine has taken, if it had a choice.
pub fn announce(engine: &mut Engine) {
    for notice in engine.take_notices() {
        remark(notice);
    }
}

/// Clients start an engine in a folder of their own choosing, so a file that is not found there is
/// looked for beside the executable, and then among the installed networks.
fn locate(path: PathBuf, store: Option<&Store>) -> Result<PathBuf, Error> {
    let beside = std::env::current_exe().ok().and_then(|exe| Some(exe.parent()?.join(&path)));
    let name = path.to_str().unwrap_or_default();
    let installed = store.and_then(|store| store.find(name)).map(|network| network.path);
    let found =
        [Some(path.clone()), beside, installed].into_iter().flatten().find(|it| it.is_file());
    match (found, Entry::named(name)) {
        (None, Some(Entry { name, .. })) => Err(Error::Network(format!(
            "the network {name} is not installed; run `tengen networks install {name}`"
        ))),
        (found, _) => Ok(found.unwrap_or(path)),
    }
}
