//! The list of networks that the app shows.

use tengen_session::app::{NetworkEntry, NetworkState};
use tengen_storage::networks::{CATALOGUE, Entry, Store};

/// The catalogue, and then the person's own. `absent` says how one stands that is not installed.
pub fn list_networks(store: &Store, absent: impl Fn(&Entry) -> NetworkState) -> Vec<NetworkEntry> {
    let known = CATALOGUE.map(|entry| NetworkEntry {
        name: entry.name.into(),
        megabytes: entry.bytes as f64 / 1e6,
        suits: Some(entry.suits.into()),
        licence: Some(entry.licence.url.into()),
        state: store.find(entry.name).map_or_else(|| absent(&entry), |_| NetworkState::Installed),
    });
    let own = store.installed().into_iter().filter(|it| Entry::named(&it.name).is_none());
    let own = own.map(|it| NetworkEntry {
        name: it.name,
        megabytes: it.bytes as f64 / 1e6,
        suits: None,
        licence: None,
        state: NetworkState::Installed,
    });
    known.into_iter().chain(own).collect()
}
