//! The index as a file: its name, the seal that shows it to be unchanged, and what it remembers.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tengen_io::Digest;
use tengen_storage::reviews::{self, INDEX_STEM};
use tengen_storage::{Overwrite, first_free_name};

use crate::Error;
use crate::page::embedded;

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
        let mut settings = Settings::default();
        let (path, overwrite) = first_free_name(|number| {
            let suffix = if number == 1 { String::new() } else { format!("-{number}") };
            let path = folder.join(format!("{INDEX_STEM}{suffix}.html"));
            if tengen_storage::is_unused(&path) {
                return Some((path, Overwrite::Nothing));
            }
            let text = String::from_utf8(tengen_storage::read_file(&path).ok()?).ok()?;
            // An index that somebody has changed stays, but hands on its settings.
            if let Some(found) = settings_in(&text) {
                settings = found;
            }
            let (page, _) = text.rsplit_once(SEAL)?;
            if sealed(page) == text {
                Some((path, Overwrite::Seen(Digest::of(text))))
            } else {
                None
            }
        });
        Self { path, overwrite, settings }
    }

    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into()
    }

    pub fn exists(&self) -> bool {
        self.overwrite != Overwrite::Nothing
    }

    pub fn save(self, page: &str) -> Result<PathBuf, Error> {
        let ([open, close], settings) = (SETTINGS, embedded(&self.settings));
        let text = sealed(&format!("{page}{open}{settings}{close}"));
        match tengen_storage::save(&self.path, text, self.overwrite) {
            Ok(_) => Ok(self.path),
            Err(cause) => Err(reviews::Error::Write { path: self.path, cause }.into()),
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
