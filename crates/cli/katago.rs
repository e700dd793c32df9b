//! KataGo's command line and configuration files, so that a program that starts KataGo can start us.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result, anyhow, ensure};
use tengen_game::sgf;

use crate::options::path;

/// KataGo spells these with one dash.
const OPTIONS: [&str; 6] = [
    "-model",
    "-config",
    "-override-config",
    "-analysis-threads",
    "-human-model",
    "-quit-without-waiting",
];
/// The most files that one configuration may consist of.
const MOST_FILES: usize = 64;

#[derive(clap::Args, Default)]
#[group(id = "KataGo")]
#[command(next_help_heading = "In KataGo's place")]
pub struct Args {
    /// A KataGo configuration, of which the limits and what else applies here are used
    #[arg(long, value_name = "FILE", value_parser = path())]
    config: Vec<PathBuf>,
    /// The same settings, as KEY=VALUE,...
    #[arg(long, value_name = "SETTINGS")]
    override_config: Vec<String>,
}

/// Gives KataGo's options their second dash.
pub fn with_two_dashes(arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut arguments: Vec<_> = arguments.collect();
    let after_subcommand =
        arguments.iter_mut().skip_while(|word| *word != "analysis" && *word != "gtp");
    for word in after_subcommand.filter(|word| OPTIONS.iter().any(|name| *word == name)) {
        *word = format!("-{}", word.display()).into();
    }
    arguments
}

impl Args {
    pub fn has_file(&self) -> bool {
        !self.config.is_empty()
    }

    pub fn read(&self) -> Result<Config> {
        let mut config = Config::default();
        for path in &self.config {
            config.read_file(path, &mut Vec::new())?;
        }
        for pair in self.override_config.iter().flat_map(|settings| settings.split(',')) {
            config.add(pair, "--override-config");
        }
        Ok(config)
    }
}

/// One line of a configuration.
pub struct Setting {
    pub key: String,
    pub value: String,
    source: String,
}

impl Setting {
    /// The error for a value that does not fit.
    pub fn refuse(&self, cause: impl std::fmt::Display) -> anyhow::Error {
        anyhow!("cannot use {}: {cause}", self.source)
    }
}

/// The settings in the order in which they were read. Later ones win.
#[derive(Default)]
pub struct Config(pub Vec<Setting>);

impl Config {
    pub fn find(&self, key: &str) -> Option<&Setting> {
        self.0.iter().rfind(|setting| setting.key == key)
    }

    /// `what` says what the value should be.
    pub fn get<T: FromStr>(
        &self,
        key: &str,
        what: &str,
        fits: impl Fn(&T) -> bool,
    ) -> Result<Option<T>> {
        let parse = |setting: &Setting| {
            let value = setting.value.to_ascii_lowercase().parse().ok().filter(&fits);
            value.ok_or_else(|| {
                setting.refuse(format!("{key} must be {what}, not {}", setting.value))
            })
        };
        self.find(key).map(parse).transpose()
    }

    fn read_file(&mut self, path: &Path, seen: &mut Vec<PathBuf>) -> Result<()> {
        let context = || format!("cannot use {}", path.display());
        let bytes = sgf::read_file(path).with_context(context)?;
        let real = fs::canonicalize(path).with_context(context)?;
        ensure!(!seen.contains(&real), "{}: it is included twice", context());
        ensure!(
            seen.len() < MOST_FILES,
            "{}: at most {MOST_FILES} files may be included",
            context()
        );
        seen.push(real);

        let source = path.display().to_string();
        for line in
            String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').split(['\r', '\n'])
        {
            let line = line.split('#').next().unwrap_or_default().trim();
            match line.strip_prefix("@include") {
                Some(name) => {
                    let name = name.trim_matches(|c: char| c.is_whitespace() || "='\"".contains(c));
                    let included = path.parent().unwrap_or(path).join(name);
                    self.read_file(&included, seen).with_context(|| format!("in {source}"))?;
                }
                None => self.add(line, &source),
            }
        }
        Ok(())
    }

    fn add(&mut self, pair: &str, source: &str) {
        if let Some((key, value)) = pair.split_once('=') {
            let (key, value) = (key.trim().into(), value.trim().trim_matches('"').into());
            self.0.push(Setting { key, value, source: source.into() });
        }
    }
}
