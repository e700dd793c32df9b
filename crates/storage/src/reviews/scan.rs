//! What one run has seen of the records, by which the index tells that a game has been deleted.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};

use super::entry::Entry;
use super::origin::origin_id;
use super::{SourceGame, stored_json};
use crate::real_path;

/// Only a look through a folder shows that a game is gone. A record that was named by itself may be
/// thrown away after its review, and stays in the index.
pub struct Scan {
    folders: Vec<PathBuf>,
    games: HashSet<String>,
    whole_files: HashSet<PathBuf>,
}

impl Scan {
    /// `inputs` are the files and folders of the run.
    pub fn new(inputs: &[PathBuf]) -> Self {
        let folders = inputs.iter().filter(|path| path.is_dir()).cloned().collect();
        Self { folders, games: HashSet::new(), whole_files: HashSet::new() }
    }

    pub fn add_game(&mut self, source: &SourceGame) {
        self.games.extend(stored_json::keys(&source.game));
    }

    /// Says that every game in this file now has its review.
    pub fn add_whole_file(&mut self, path: &Path) {
        self.whole_files.insert(real_path(path));
    }

    pub(super) fn has_game(&self, entry: &Entry) -> bool {
        self.games.contains(&entry.key)
    }

    /// Whether the entry's record was in one of the folders, and is gone or holds only other games.
    pub(super) fn misses(&self, entry: &Entry) -> bool {
        !self.has_game(entry)
            && self.locate(entry).is_some_and(|path| {
                self.whole_files.contains(&path) || path.try_exists().is_ok_and(|exists| !exists)
            })
    }

    /// A review has its record's path only as it was typed, in an unknown working directory, and a
    /// hash of the real one. So each ending of the path is tried below each folder.
    fn locate(&self, entry: &Entry) -> Option<PathBuf> {
        let mut ending = PathBuf::new();
        for component in entry.source.components().rev() {
            let Component::Normal(name) = component else { break };
            ending = Path::new(name).components().chain(ending.components()).collect();
            for folder in &self.folders {
                let path = former_real_path(&folder.join(&ending));
                if origin_id(&path, entry.number).to_string() == entry.id {
                    return Some(path);
                }
            }
        }
        None
    }
}

/// The real path of a file that may have been deleted, together with some of its folders.
fn former_real_path(path: &Path) -> PathBuf {
    match (path.exists(), path.parent(), path.file_name()) {
        (false, Some(folder), Some(name)) => former_real_path(folder).join(name),
        _ => real_path(path),
    }
}
