//! `results.json`, which holds the person's results against ranks.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use tengen_session::game::GradedGame;
use tengen_session::stored::{self, Store};

use crate::disk::Lock;
use crate::stored_file::StoredFile;
use crate::{data_folder, today};

#[derive(Default, Serialize, Deserialize)]
struct Results {
    games: Vec<Entry>,
    /// Fields that a user or a later release has added are kept, here and in each entry.
    #[serde(flatten)]
    others: Map<String, Value>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Entry {
    date: String,
    #[serde(flatten)]
    game: GradedGame,
    #[serde(flatten)]
    others: Map<String, Value>,
}

impl Results {
    fn into_games(self) -> Vec<GradedGame> {
        self.games.into_iter().map(|entry| entry.game).collect()
    }
}

/// Where the results are kept, if there is a data folder.
pub fn results_path() -> Option<PathBuf> {
    Some(results_in(&data_folder()?))
}

pub fn results_in(data: &Path) -> PathBuf {
    data.join("results.json")
}

/// The games in the file, with the latest last.
///
/// # Errors
/// If the file is there but cannot be read, or is of another version.
pub fn read_results(path: &Path) -> Result<Vec<GradedGame>, String> {
    stored::load(StoredFile(path).read()?.as_deref()).map(Results::into_games)
}

/// Adds a game of today to the file, and returns all the games in it, with this one last.
///
/// # Errors
/// If the file cannot be read or written, or is of another version. It is then left as it is.
pub fn add_result(path: &Path, game: GradedGame) -> Result<Vec<GradedGame>, String> {
    change(path, |games| {
        games.push(Entry { date: today(), game: game.clone(), others: Map::new() })
    })
}

/// Adds the games that `other` has beyond those in the file. It is such a file from another place.
///
/// # Errors
/// As for [`add_result`], for either of them.
pub fn merge_results(path: &Path, other: &[u8]) -> Result<(), String> {
    let other: Results = stored::load(Some(other))?;
    let merge = |games: &mut Vec<Entry>| {
        let mut new = other.games.clone();
        // Two games of one day may be alike, so each that is known stands for only one.
        for known in &*games {
            if let Some(place) = new.iter().position(|it| it == known) {
                new.remove(place);
            }
        }
        games.extend(new);
        games.sort_by(|a, b| a.date.cmp(&b.date));
    };
    change(path, merge).map(drop)
}

fn change(path: &Path, change: impl Fn(&mut Vec<Entry>)) -> Result<Vec<GradedGame>, String> {
    // Other games may end at the same moment, and more of them than a change has tries.
    let folder = path.parent().map_or(Ok(()), crate::disk::create_dir_all);
    let lock = folder.and_then(|()| Lock::on_file(&path.with_file_name(".results.lock")));
    let _lock = lock.map_err(|error| error.to_string())?;
    let change = |results: &mut Results| change(&mut results.games);
    stored::change(&mut StoredFile(path), change).map(Results::into_games)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn game() -> GradedGame {
        GradedGame { width: 19, height: 19, rank: "10k".into(), stones: 0.1, won: false }
    }

    #[test]
    fn games_that_end_at_once_are_all_kept() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/results.json");
        std::thread::scope(|scope| {
            for _ in 0..16 {
                scope.spawn(|| add_result(&path, game()).unwrap());
            }
        });
        assert_eq!(read_results(&path).unwrap().len(), 16);
    }

    #[test]
    fn games_are_added_and_a_file_that_is_not_understood_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/results.json");
        assert_eq!(add_result(&path, game()).unwrap(), [game()]);

        let text = fs::read_to_string(&path).unwrap();
        fs::write(&path, format!("\u{feff}{}", text.replace("\"won\"", "\"mood\": 7, \"won\"")))
            .unwrap();
        assert_eq!(add_result(&path, game()).unwrap(), [game(), game()]);
        let added = fs::read_to_string(&path).unwrap();
        assert!(added.contains("\"mood\": 7"));
        assert_eq!(added.matches("\"version\": 1,").count(), 1, "{added}");
        assert_eq!(added.matches("\"stones\": 0.1,").count(), 2, "{added}");
        assert_eq!(added.matches("\"won\"").count(), 2, "{added}");
        for other in [&text.replace("\"version\": 1", "\"version\": 2"), &text[..40], "", "[]"] {
            fs::write(&path, other).unwrap();
            assert!(add_result(&path, game()).is_err());
            assert_eq!(fs::read_to_string(&path).unwrap(), other);
        }
    }
}
