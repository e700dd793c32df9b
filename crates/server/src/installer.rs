//! The networks in the data folder, with a thread for each download.

use std::collections::HashMap;
use std::sync::Arc;
use std::thread;

use parking_lot::Mutex;
use tengen_library::list_networks;
use tengen_runtime::{InstalledNetwork, Precision};
use tengen_session::app::{NetworkEntry, NetworkState, Networks};
use tengen_storage::networks::{Connection, Entry, Error, Event, Order, Origin, Store};

#[derive(Clone)]
pub struct Installer {
    store: Store,
    /// How an installed network would be run, unless the person has stated which one is to be.
    precision: Option<Precision>,
    downloads: Arc<Mutex<Downloads>>,
}

#[derive(Default)]
struct Downloads {
    /// Those that are running or have failed.
    states: HashMap<&'static str, NetworkState>,
    has_changed: bool,
}

impl Installer {
    /// Without a `precision`, no installed network takes the place of the engine's.
    pub fn new(store: Store, precision: Option<Precision>) -> Self {
        Self { store, precision, downloads: Arc::default() }
    }

    fn download(&self, entry: Entry<'static>) {
        let Entry { name, url, bytes, .. } = entry;
        let (origin, connection) = (Origin::Url(url.into()), Connection::default());
        let order = Order { name, origin, entry: Some(entry), connection };
        let outcome = self.store.install(&order, &mut |event| {
            if let Event::Progress { done, .. } = event {
                let share = (100 * done / bytes) as f64 / 100.0;
                self.downloads.lock().set(name, Some(NetworkState::Installing { share }));
            }
        });
        let failure = outcome.err().map(|error| match error {
            Error::Download { .. } => format!(
                "{error}. With the file from {url}, run `tengen networks install {name} --from FILE`."
            ),
            _ => format!("{error}."),
        });
        self.downloads.lock().set(name, failure.map(|reason| NetworkState::Failed { reason }));
    }

    fn is_installing(&self, name: &str) -> bool {
        matches!(self.downloads.lock().states.get(name), Some(NetworkState::Installing { .. }))
    }
}

impl Downloads {
    fn set(&mut self, name: &'static str, state: Option<NetworkState>) {
        let before = match state.clone() {
            Some(state) => self.states.insert(name, state),
            None => self.states.remove(name),
        };
        self.has_changed |= before != state;
    }
}

impl Networks for Installer {
    fn list(&self) -> Vec<NetworkEntry> {
        let states = &self.downloads.lock().states;
        list_networks(&self.store, |it| {
            states.get(it.name).cloned().unwrap_or(NetworkState::Absent)
        })
    }

    fn has_changed(&mut self) -> bool {
        std::mem::take(&mut self.downloads.lock().has_changed)
    }

    fn install(&mut self, name: &str) -> Result<(), String> {
        let entry = Entry::named(name).ok_or("the catalogue has no such network")?;
        if !self.is_installing(entry.name) {
            self.downloads.lock().set(entry.name, Some(NetworkState::Installing { share: 0.0 }));
            let installer = self.clone();
            if let Err(error) = thread::Builder::new().spawn(move || installer.download(entry)) {
                self.downloads.lock().set(entry.name, None);
                return Err(error.to_string());
            }
        }
        Ok(())
    }

    fn remove(&mut self, name: &str) -> Result<(), String> {
        // Removing what is being downloaded would wait for the end of that.
        if self.store.find(name).is_none() {
            return Err(Error::NotInstalled(name.into()).to_string());
        }
        self.store.remove(name, || {}).map_err(|error| error.to_string())?;
        self.downloads.lock().has_changed = true;
        Ok(())
    }

    fn stronger(&self) -> Vec<InstalledNetwork> {
        self.precision.map(|it| self.store.stronger_than_builtin(it)).unwrap_or_default()
    }
}
