//! A match on disk: one SGF file a game, and a results file that only ever grows by whole lines.
//!
//! A game exists once its line is in the results file. The SGF is written first, so a match that
//! is killed at any moment loses at most the games it had not yet reported.

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tengen_storage::Overwrite;

use crate::{Error, GameResult, Settings};

const RESULTS_FILE: &str = "results.jsonl";
/// Covers the numbering of the games and the choice of openings as well as the fields.
const VERSION: u32 = 1;

/// The first line of a results file.
#[derive(Serialize, Deserialize)]
struct Header {
    version: u32,
    names: Vec<String>,
    settings: Settings,
}

/// All that is known of a match.
#[derive(Clone, Debug)]
pub struct Results {
    /// What is played.
    pub settings: Settings,
    /// What to call each engine.
    pub names: Vec<String>,
    /// The finished games, in the order they ended.
    pub records: Vec<GameResult>,
}

impl Results {
    /// Reads the folder of a match, which may still be running.
    pub fn read(folder: &Path) -> Result<Self, Error> {
        let path = folder.join(RESULTS_FILE);
        let bytes = fs::read(&path).map_err(Error::file(&path))?;
        Self::parse(whole_lines(&bytes), &path)
    }

    fn parse(bytes: &[u8], path: &Path) -> Result<Self, Error> {
        let damaged = |line: usize, cause: &dyn ToString| {
            Error::folder(path, format!("line {line} is damaged: {}", cause.to_string()))
        };
        let mut lines = bytes.split_inclusive(|&byte| byte == b'\n').zip(1..);
        let (first, _) = lines.next().ok_or_else(|| Error::folder(path, "holds no match"))?;
        let header: Value = serde_json::from_slice(first).map_err(|e| damaged(1, &e))?;
        if header["version"] != VERSION {
            let found = &header["version"];
            return Err(Error::folder(path, format!("has version {found}, not {VERSION}")));
        }
        let Header { names, settings, .. } =
            serde_json::from_value(header).map_err(|e| damaged(1, &e))?;
        if names.len() != settings.engines.len() {
            return Err(damaged(1, &"names and engines differ in number"));
        }

        let mut records = Vec::new();
        let mut numbers = HashSet::new();
        for (text, line) in lines {
            let record: GameResult = serde_json::from_slice(text).map_err(|e| damaged(line, &e))?;
            let players = [record.black.engine, record.white.engine];
            if players.iter().any(|&engine| engine >= names.len())
                || record.winner.is_some_and(|winner| !players.contains(&winner))
            {
                return Err(damaged(line, &"it names an engine that did not play"));
            }
            if !numbers.insert(record.number) {
                return Err(damaged(line, &format!("game {} is listed twice", record.number)));
            }
            records.push(record);
        }
        Ok(Self { settings, names, records })
    }

    /// Fails unless the match has these settings, since games under different ones must never be
    /// counted together.
    fn expect(&self, settings: &Settings, folder: &Path) -> Result<(), Error> {
        let (there, here) = (to_json(&self.settings), to_json(settings));
        let mut fields = there.as_object().into_iter().flatten();
        match fields.find(|&(field, value)| here[field] != *value) {
            None => Ok(()),
            Some((field, value)) => Err(Error::folder(
                folder,
                format!("holds another match, with {field} {value} and not {}", here[field]),
            )),
        }
    }
}

/// A match's folder, locked for writing.
pub(crate) struct Folder {
    path: PathBuf,
    file: File,
    pub results: Results,
}

impl Folder {
    /// Begins a match in `path`, or takes up the same match where it stopped.
    pub fn open(path: &Path, settings: &Settings, names: &[String]) -> Result<Self, Error> {
        fs::create_dir_all(path).map_err(Error::file(path))?;
        let file_path = path.join(RESULTS_FILE);
        let failed = |cause| Error::file(&file_path)(cause);
        if !file_path.exists() {
            refuse_foreign_games(path)?;
        }
        let Some(mut file) = open_alone(&file_path).map_err(failed)? else {
            return Err(Error::folder(path, "another match is running in this folder"));
        };
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).map_err(failed)?;

        let results = if is_torn_header(&bytes) {
            refuse_foreign_games(path)?;
            file.set_len(0).map_err(failed)?;
            let (settings, names) = (settings.clone(), names.to_vec());
            let header = Header { version: VERSION, names, settings };
            append(&mut file, &header).map_err(failed)?;
            Results { settings: header.settings, names: header.names, records: Vec::new() }
        } else {
            let whole = whole_lines(&bytes);
            let results = Results::parse(whole, &file_path)?;
            results.expect(settings, path)?;
            file.set_len(whole.len() as u64).map_err(failed)?;
            results
        };
        Ok(Self { path: path.to_owned(), file, results })
    }

    pub fn save(&mut self, record: GameResult, sgf: &[u8]) -> Result<(), Error> {
        let sgf_path = self.path.join(record.file_name());
        // Such a file can only be from a game that was cut off before its line was written.
        tengen_storage::save(&sgf_path, sgf, Overwrite::Anything)
            .map_err(Error::file(&sgf_path))?;
        append(&mut self.file, &record).map_err(Error::file(&self.path.join(RESULTS_FILE)))?;
        self.results.records.push(record);
        Ok(())
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        // Closing is not enough while a child that is just being started shares the file.
        let _ = self.file.unlock();
    }
}

/// Opens a file for writing, unless another writer has it. Anybody may still read it.
fn open_alone(path: &Path) -> io::Result<Option<File>> {
    let mut options = File::options();
    options.read(true).write(true).create(true).truncate(false);
    // On Windows a lock would keep readers out too, so the file's share mode keeps writers out.
    #[cfg(windows)]
    {
        const FILE_SHARE_READ: u32 = 1;
        const ERROR_SHARING_VIOLATION: i32 = 32;
        std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, FILE_SHARE_READ);
        match options.open(path) {
            Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => Ok(None),
            opened => opened.map(Some),
        }
    }
    // Some network file systems have no locks, and a match should still run there.
    #[cfg(not(windows))]
    options.open(path).map(|file| match file.try_lock() {
        Err(fs::TryLockError::WouldBlock) => None,
        _ => Some(file),
    })
}

/// Copies the games of `sources`, which are parts of one match, into the folder `target`.
/// A game that is there already, or is given twice, counts once.
pub fn merge(sources: &[PathBuf], target: &Path) -> Result<Results, Error> {
    let parts =
        sources.iter().map(|source| Results::read(source)).collect::<Result<Vec<_>, _>>()?;
    let first = parts.first().ok_or_else(|| Error::Settings("no folder to merge".into()))?;
    let mut games = BTreeMap::new();
    for (part, source) in parts.iter().zip(sources) {
        part.expect(&first.settings, source)?;
        for record in &part.records {
            let path = source.join(record.file_name());
            let sgf = fs::read(&path).map_err(Error::file(&path))?;
            let (known, _) = games.entry(record.number).or_insert((record, sgf));
            expect_same(known, record, source)?;
        }
    }
    let mut folder = Folder::open(target, &first.settings, &first.names)?;
    for record in &folder.results.records {
        if let Some((known, _)) = games.remove(&record.number) {
            expect_same(known, record, target)?;
        }
    }
    for (record, sgf) in games.into_values() {
        folder.save(record.clone(), &sgf)?;
    }
    Ok(folder.results.clone())
}

/// Fails if a game was played twice, since choosing between the two would bias the match or lose a
/// game.
fn expect_same(known: &GameResult, record: &GameResult, folder: &Path) -> Result<(), Error> {
    if known == record {
        return Ok(());
    }
    let number = record.number;
    Err(Error::folder(folder, format!("game {number} was also played in another of the folders")))
}

/// Games that no results file accounts for are somebody's, and must not be overwritten.
fn refuse_foreign_games(folder: &Path) -> Result<(), Error> {
    for entry in fs::read_dir(folder).map_err(Error::file(folder))?.flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with("game-") && name.ends_with(".sgf") {
            return Err(Error::folder(folder, format!("holds {name} but no {RESULTS_FILE}")));
        }
    }
    Ok(())
}

/// Whether a full disk or a crash kept the first line from being written, wholly or in part.
fn is_torn_header(bytes: &[u8]) -> bool {
    let written = bytes.split(|&byte| byte == 0).next().unwrap_or_default();
    !bytes.contains(&b'\n') && written.iter().zip(br#"{"version":"#).all(|(a, b)| a == b)
}

/// Leaves out a last line that was cut short.
fn whole_lines(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1)]
}

fn append(file: &mut File, value: &impl Serialize) -> io::Result<()> {
    let line = serde_json::to_string(value)? + "\n";
    file.seek(io::SeekFrom::End(0))?;
    file.write_all(line.as_bytes())?;
    file.sync_data()
}

fn to_json(settings: &Settings) -> Value {
    serde_json::to_value(settings).expect("settings are plain data")
}
