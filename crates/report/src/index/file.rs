//! The index as a file: its name, the seal that shows it to be unchanged, and what it remembers.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tengen_io::Digest;
use tengen_storage::Overwrite;

use crate::Error;
use crate::page::embedded;

pub(crate) const STEM: &str = "index";
/// The last line of the page holds the digest of the rest, which shows whether it is still ours.
const SEAL: &str = "<!-- Tengen index, version 1, ";
/// The line before it holds the [`Settings`].
const SETTINGS: [&str; 2] = [r#"<script id="settings" type="application/json">"#, "</script>\n"];

/// What an index passes on to the next. That of release 2 has none.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Settings {
    /// The name that `--player` last gave.
    pub player: Option<String>,
    /// The keys of the reviews whose games have been deleted.
    pub deleted: BTreeSet<String>,
}

/// The first name that is free or has an unchanged index.
pub(super) struct IndexFile {
    path: PathBuf,
    overwrite: Overwrite,
    pub settings: Settings,
}

impl IndexFile {
    pub fn find(folder: &Path) -> Self {
        let (mut path, mut settings) = (folder.join(format!("{STEM}.html")), None);
        for number in 2.. {
            if tengen_storage::is_unused(&path) {
                break;
            }
            let text = tengen_storage::read_file(&path)
                .ok()
                .and_then(|bytes| String::from_utf8(bytes).ok());
            let text = text.unwrap_or_default();
            // An index that somebody has changed stays, but hands on its settings.
            settings = settings_in(&text).or(settings);
            if text.rsplit_once(SEAL).is_some_and(|(page, _)| sealed(page) == text) {
                let overwrite = Overwrite::Seen(Digest::of(text));
                return Self { path, overwrite, settings: settings.unwrap_or_default() };
            }
            path = folder.join(format!("{STEM}-{number}.html"));
        }
        Self { path, overwrite: Overwrite::Nothing, settings: settings.unwrap_or_default() }
    }

    pub fn exists(&self) -> bool {
        self.overwrite != Overwrite::Nothing
    }

    pub fn save(self, page: &str) -> Result<PathBuf, Error> {
        let ([open, close], settings) = (SETTINGS, embedded(&self.settings));
        match tengen_storage::save(
            &self.path,
            sealed(&format!("{page}{open}{settings}{close}")),
            self.overwrite,
        ) {
            Ok(_) => Ok(self.path),
            Err(cause) => Err(Error::Write { path: self.path, cause }),
        }
    }
}

fn sealed(page: &str) -> String {
    format!("{page}{SEAL}{} -->\n", Digest::of(page))
}

fn settings_in(text: &str) -> Option<Settings> {
    let (json, _) = text.rsplit_once(SETTINGS[0])?.1.split_once(SETTINGS[1])?;
    serde_json::from_str(json).ok()
}
