//! The folder of installed networks: `NAME.bin.gz`, whatever its encoding, and for one from outside
//! the catalogue `NAME.json`, which saves loading it to learn its size.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tengen_runtime::{InstalledNetwork, Precision};

use super::NetworkFile;
use super::catalogue::likely_elo;
use super::identity::{LONGEST_NAME, is_reserved, name_for, sha256};
use super::{Entry, Error};
use crate::disk::{self, Lock};
use crate::folders::{NETWORKS, data_folder};

const SUFFIX: &str = ".bin.gz";
pub(crate) const FACTS_VERSION: u32 = 1;
/// The built-in network lies between b6c96 and b10c128, by the matches in `docs/results.md`.
const BUILTIN_ELO: f64 = 11_200.0;

#[derive(Clone, Debug)]
pub struct Store {
    folder: PathBuf,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Facts {
    pub version: u32,
    /// The size of the network's file, which shows whether the file has been replaced since.
    pub bytes: u64,
    pub multiply_adds: u64,
    pub is_human_style: bool,
}

#[derive(Clone, Debug)]
pub struct Installed {
    pub name: String,
    pub path: PathBuf,
    pub bytes: u64,
    /// The multiply-adds of one evaluation. They are unknown, as is the Elo, for a file from outside
    /// the catalogue that was put in the folder by hand.
    pub work: Option<u64>,
    elo: Option<f64>,
}

impl Store {
    pub fn in_data_folder(data: &Path) -> Self {
        Self { folder: data.join(NETWORKS) }
    }

    pub fn usual() -> Result<Self, Error> {
        data_folder().map(|data| Self::in_data_folder(&data)).ok_or(Error::NoFolder)
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Where a network of this name is, or would be.
    pub fn place(&self, name: &str) -> Result<PathBuf, Error> {
        let is_plain = name.starts_with(|c: char| c.is_ascii_alphanumeric())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c));
        if !is_plain || is_reserved(name) || name.len() > LONGEST_NAME {
            return Err(Error::Name(name.into()));
        }
        if cfg!(windows) && is_windows_device(name) {
            return Err(Error::Device(name.into()));
        }
        Ok(self.file("", name, SUFFIX))
    }

    pub fn find(&self, name: &str) -> Option<Installed> {
        let path = self.place(name).ok()?;
        let bytes = disk::facts(&path).ok().filter(|file| file.is_file)?.bytes;
        let (work, elo) =
            match (Entry::named(name), self.facts(name).filter(|it| it.bytes == bytes)) {
                (Some(entry), _) => (Some(entry.work), entry.elo),
                (None, Some(Facts { multiply_adds, is_human_style, .. })) => {
                    (Some(multiply_adds), (!is_human_style).then(|| likely_elo(multiply_adds)))
                }
                (None, None) => (None, None),
            };
        Some(Installed { name: name.to_ascii_lowercase(), path, bytes, work, elo })
    }

    /// The installed networks, in the order of their names.
    pub fn installed(&self) -> Vec<Installed> {
        let files = disk::paths_in(&self.folder);
        let mut found: Vec<_> = files
            .filter_map(|file| self.find(file.file_name()?.to_str()?.strip_suffix(SUFFIX)?))
            .collect();
        found.sort_by(|a, b| a.name.cmp(&b.name));
        found.dedup_by(|a, b| a.name == b.name);
        found
    }

    /// The installed networks that an engine may prefer to its own network.
    pub fn stronger_than_builtin(&self, precision: Precision) -> Vec<InstalledNetwork> {
        let rate = |Installed { name, path, work, elo, .. }| {
            let elo = elo.filter(|&elo| elo > BUILTIN_ELO)?;
            Some(InstalledNetwork::new(name, elo, work?, NetworkFile::new(path), precision))
        };
        self.installed().into_iter().filter_map(rate).collect()
    }

    /// Moves in a file that nobody else needs, such as a browser's copy, and returns the network's
    /// name. That is the catalogue's for one of its files, and otherwise comes from `file_name`.
    pub fn adopt(&self, file: &Path, file_name: &str) -> Result<String, Error> {
        let entry = Entry::of_file(file);
        let name = name_for(entry, file_name);
        let place = self.place(&name)?;
        if !crate::is_unused(&place) {
            let is_the_same = sha256(&place)? == sha256(file)?;
            return if is_the_same { Ok(name) } else { Err(Error::Taken(name)) };
        }
        disk::create_dir_all(&self.folder).map_err(Error::io("write to", &self.folder))?;
        if entry.is_none() {
            self.save_facts(&name, &Facts::of(file, file_name)?)?;
        }
        disk::rename(file, &place).map(|()| name).map_err(Error::io("write", &place))
    }

    /// Removes a network, and whatever an unfinished download of it has left.
    pub fn remove(&self, name: &str, on_waiting: impl FnOnce()) -> Result<(), Error> {
        let files = [vec![self.place(name)?, self.facts_file(name)], self.parts(name)].concat();
        if files.iter().all(|file| crate::is_unused(file)) {
            return Err(Error::NotInstalled(name.into()));
        }
        let _lock = self.lock(name, on_waiting)?;
        files.iter().try_for_each(|it| disk::remove_if_there(it).map_err(Error::io("remove", it)))
    }

    /// `NAME@SOURCE.part`, or `NAME.part` for the catalogue's own address. No name has an `@`.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn part(&self, name: &str, source: &str) -> PathBuf {
        let separator = if source.is_empty() { "" } else { "@" };
        self.file("", name, &format!("{separator}{source}.part"))
    }

    /// What unfinished downloads have left, from whatever source.
    pub(crate) fn parts(&self, name: &str) -> Vec<PathBuf> {
        let is_part = |file: &PathBuf| {
            let file = file.file_name().unwrap_or_default();
            let stem = file.to_str().and_then(|file| file.strip_suffix(".part"));
            stem.and_then(|stem| stem.split('@').next()) == Some(&name.to_ascii_lowercase())
        };
        disk::paths_in(&self.folder).filter(is_part).collect()
    }

    pub(crate) fn facts_file(&self, name: &str) -> PathBuf {
        self.file("", name, ".json")
    }

    pub(crate) fn save_facts(&self, name: &str, facts: &Facts) -> Result<(), Error> {
        let path = self.facts_file(name);
        let text = serde_json::to_string(facts).expect("the facts are plain data");
        crate::save(&path, text + "\n", crate::Overwrite::Anything)
            .map(drop)
            .map_err(Error::io("write", &path))
    }

    /// Waits until no other process is changing this name. Where files cannot be locked, the checksum
    /// still guards the result.
    pub(crate) fn lock(&self, name: &str, on_waiting: impl FnOnce()) -> Result<Lock, Error> {
        disk::create_dir_all(&self.folder)
            .and_then(|()| Lock::on_file_when_free(&self.file(".", name, ".lock"), on_waiting))
            .map_err(Error::io("write to", &self.folder))
    }

    fn facts(&self, name: &str) -> Option<Facts> {
        let file = crate::read_file(self.facts_file(name)).ok()?;
        let facts: Facts = serde_json::from_slice(&file).ok()?;
        (facts.version == FACTS_VERSION).then_some(facts)
    }

    /// The path of one of a network's files. It is in lower case, so that a name means the same on
    /// every file system.
    fn file(&self, prefix: &str, name: &str, suffix: &str) -> PathBuf {
        self.folder.join(format!("{prefix}{}{suffix}", name.to_ascii_lowercase()))
    }
}

/// Windows takes such a name for a device in any folder, whatever follows its first dot.
pub(crate) fn is_windows_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).to_ascii_lowercase();
    match stem.as_bytes() {
        [port @ .., b'0'..=b'9'] => matches!(port, b"com" | b"lpt"),
        word => matches!(word, b"con" | b"prn" | b"aux" | b"nul"),
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use tengen_net::tiny::{self, Encoding};

    use super::*;

    #[test]
    fn a_file_is_adopted_under_a_plain_name_unless_it_is_no_network_or_that_is_taken() {
        let data = tempfile::tempdir().unwrap();
        let (store, file) = (Store::in_data_folder(data.path()), data.path().join("copy"));
        let adopt = |contents: &[u8], name| {
            fs::write(&file, contents).unwrap();
            store.adopt(&file, name).map_err(|error| error.to_string())
        };
        let [first, second] = [8, 9].map(|version| tiny::network(version, Encoding::Binary));
        for _ in 0..2 {
            assert_eq!(adopt(&first, "../My Net (1_a).bin.gz").unwrap(), "my-net-1_a");
        }
        assert!(adopt(&second, "my net 1_a.txt").unwrap_err().contains("remove that first"));
        assert!(adopt(b"hello", "notes.txt").unwrap_err().contains("notes.txt"));
        // The catalogue's names stand for its own files.
        assert_eq!(adopt(&second, "b6c96.bin.gz").unwrap(), "own-b6c96");
        assert_eq!(store.installed().iter().filter(|it| it.work.is_some()).count(), 2);
    }

    #[test]
    fn windows_devices_are_told_from_names_like_them() {
        for device in ["con", "NUL", "aux.v2", "com1", "Lpt9.x"] {
            assert!(is_windows_device(device), "{device}");
            assert_eq!(
                Store::in_data_folder(Path::new("data")).place(device).is_err(),
                cfg!(windows)
            );
        }
        for name in ["conv", "com", "com10", "con1", "my.nul", "b6c96"] {
            assert!(!is_windows_device(name), "{name}");
        }
    }
}
