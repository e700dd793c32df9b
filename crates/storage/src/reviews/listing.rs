//! The reviews in a folder, one for each game that still exists.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use super::duplicates::without_duplicates;
use super::{Entry, Scan};

pub struct Listing {
    pub entries: Vec<Entry>,
    /// The keys of the reviews whose games have been deleted, to be handed to the next listing.
    pub deleted_keys: BTreeSet<String>,
    /// How many games are left out because they have been deleted.
    pub deleted_games: usize,
}

impl Listing {
    /// Leaves out the games that `scan` misses, and those that an earlier listing knew to be
    /// deleted unless `scan` has found them again.
    pub fn of(folder: &Path, scan: &Scan, deleted_keys: &BTreeSet<String>) -> Self {
        let is_deleted = |entry: &Entry| {
            scan.misses(entry) || deleted_keys.contains(&entry.key) && !scan.has_game(entry)
        };
        let (gone, entries): (Vec<_>, Vec<_>) = Entry::all_in(folder).partition(is_deleted);

        let entries = without_duplicates(entries);
        // Where a game has been resumed or corrected, its place is taken and nothing is missing.
        let places: HashSet<_> = entries.iter().map(|entry| &entry.id).collect();
        let missing = gone.iter().map(|entry| &entry.id).filter(|id| !places.contains(id));
        let deleted_games = missing.collect::<HashSet<_>>().len();
        let deleted_keys = gone.into_iter().map(|entry| entry.key).collect();
        Self { entries, deleted_keys, deleted_games }
    }
}
