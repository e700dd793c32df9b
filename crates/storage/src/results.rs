//! `results.json`, which holds the person's results against ranks.

use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use tengen_io::Digest;
use tengen_session::game::GradedGame;

use crate::{Lock, Overwrite, data_folder, is_unused, open, save, today};

const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
struct Results {
    version: u64,
    games: Vec<Entry>,
    /// Fields that a user or a later release has added are kept, here and in each entry.
    #[serde(flatten)]
    others: Map<String, Value>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    date: String,
    #[serde(flatten)]
    game: GradedGame,
    #[serde(flatten)]
    others: Map<String, Value>,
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
pub fn read_results(path: &Path) -> io::Result<Vec<GradedGame>> {
    Ok(read(path)?.0.games.into_iter().map(|entry| entry.game).collect())
}

/// Adds a game of today to the file, and returns all the games in it, with this one last.
///
/// # Errors
/// If the file cannot be read or written, or is of another version. It is then left as it is.
pub fn add_result(path: &Path, game: GradedGame) -> io::Result<Vec<GradedGame>> {
    if let Some(folder) = path.parent() {
        std::fs::create_dir_all(folder)?;
    }
    // Other games may end at the same moment.
    let _lock = Lock::on_file(&path.with_file_name(".results.lock"))?;
    let (mut results, overwrite) = read(path)?;
    results.games.push(Entry { date: today(), game, others: Map::new() });
    save(path, serde_json::to_string_pretty(&results)? + "\n", overwrite)?;
    Ok(results.games.into_iter().map(|entry| entry.game).collect())
}

fn read(path: &Path) -> io::Result<(Results, Overwrite)> {
    if is_unused(path) {
        let results = Results { version: VERSION, games: Vec::new(), others: Map::new() };
        return Ok((results, Overwrite::Nothing));
    }
    let mut bytes = Vec::new();
    open(path)?.read_to_end(&mut bytes)?;
    let value: Value =
        serde_json::from_slice(bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&bytes))?;
    if value["version"] != VERSION {
        let cause = format!("it is not of version {VERSION}");
        return Err(io::Error::new(ErrorKind::InvalidData, cause));
    }
    Ok((serde_json::from_value(value)?, Overwrite::Seen(Digest::of(bytes))))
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
        assert_eq!(read(&path).unwrap().0.games.len(), 16);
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
        assert_eq!(added.matches("\"stones\": 0.1,").count(), 2, "{added}");
        assert_eq!(added.matches("\"won\"").count(), 2, "{added}");
        for other in [&text.replace("\"version\": 1", "\"version\": 2"), &text[..40], "", "[]"] {
            fs::write(&path, other).unwrap();
            assert!(add_result(&path, game()).is_err());
            assert_eq!(fs::read_to_string(&path).unwrap(), other);
        }
    }
}
