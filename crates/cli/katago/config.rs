//! Reading KataGo's configuration files, with the files that they include.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

/// The most files that one configuration may consist of.
const MOST_FILES: usize = 64;

/// One line of a configuration.
pub struct Setting {
    pub key: String,
    /// `None` for a line without an equals sign.
    pub value: Option<String>,
    /// The file or option that it came from.
    pub origin: String,
}

/// The settings in the order in which they were read.
#[derive(Default)]
pub struct Config(Vec<Setting>);

impl Config {
    /// Only the last value of a key counts, so an override also mends one that does not fit.
    pub fn in_force(mut self) -> Vec<Setting> {
        let mut later = HashSet::new();
        self.0.reverse();
        self.0.retain(|setting| setting.value.is_none() || later.insert(setting.key.clone()));
        self.0.reverse();
        self.0
    }

    pub fn read_file(&mut self, path: &Path, seen: &mut Vec<PathBuf>) -> Result<()> {
        let context = || format!("cannot use {}", path.display());
        let bytes = tengen_storage::read_file(path).with_context(context)?;
        let real = fs::canonicalize(path).with_context(context)?;
        ensure!(!seen.contains(&real), "{}: it is included twice", context());
        ensure!(
            seen.len() < MOST_FILES,
            "{}: at most {MOST_FILES} files may be included",
            context()
        );
        seen.push(real);

        let origin = path.display().to_string();
        let (text, _, _) = encoding_rs::UTF_8.decode(&bytes);
        for line in text.split(['\r', '\n']) {
            let line = line.split('#').next().unwrap_or_default().trim();
            match line.strip_prefix("@include") {
                Some(name) => {
                    let name = name.trim_matches(|c: char| c.is_whitespace() || "='\"".contains(c));
                    let included = path.parent().unwrap_or(path).join(name);
                    self.read_file(&included, seen).with_context(|| format!("in {origin}"))?;
                }
                None => self.add(line, &origin),
            }
        }
        Ok(())
    }

    pub fn add(&mut self, line: &str, origin: &str) {
        let (key, value) = match line.split_once('=') {
            Some((key, value)) => (key, Some(value.trim().trim_matches('"').into())),
            None if line.trim().is_empty() => return,
            None => (line, None),
        };
        self.0.push(Setting { key: key.trim().into(), value, origin: origin.into() });
    }
}
