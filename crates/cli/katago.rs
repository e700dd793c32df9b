//! KataGo's command line and configuration files, so that a program that starts KataGo can start us.

use std::collections::HashSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use tengen_engine::Settings;
use tengen_parameters::{Parameters, Refusal, Source};

use crate::options::path;
use crate::process::remark;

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
/// The warning names at most so many ignored settings.
const MOST_WARNINGS: usize = 32;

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

    /// Applies the configuration, and names on stderr whatever in it is ignored.
    pub fn apply(&self, settings: &mut Settings, source: Source) -> Result<Parameters> {
        let (mut parameters, mut ignored) = (Parameters::default(), Vec::new());
        for Setting { key, value, origin } in self.read()?.in_force() {
            let Some(value) = value else {
                let start: String = key.chars().take(60).collect();
                ignored.push(format!("{start:?} is ignored: it has no \"=\""));
                continue;
            };
            match parameters.set(settings, source, &key, &value) {
                // Unsetting a key is how a user gets rid of its warning.
                Err(Refusal::Ignored(_)) if value.is_empty() => {}
                Err(Refusal::Ignored(warning)) => ignored.push(warning),
                Err(Refusal::Invalid(cause)) => bail!("cannot use {origin}: {cause}"),
                Ok(()) => {}
            }
        }
        // Nobody may be reading stderr yet, and a file that is no configuration must not fill it.
        for warning in ignored.iter().take(MOST_WARNINGS) {
            remark(format_args!("Warning: in the configuration, {warning}"));
        }
        if let Some(more @ 1..) = ignored.len().checked_sub(MOST_WARNINGS) {
            remark(format_args!("Warning: in the configuration, {more} more settings are ignored"));
        }
        Ok(parameters)
    }

    fn read(&self) -> Result<Config> {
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
struct Setting {
    key: String,
    /// `None` for a line without an equals sign.
    value: Option<String>,
    /// The file or option that it came from.
    origin: String,
}

/// The settings in the order in which they were read.
#[derive(Default)]
struct Config(Vec<Setting>);

impl Config {
    /// Only the last value of a key counts, so an override also mends one that does not fit.
    fn in_force(mut self) -> Vec<Setting> {
        let mut later = HashSet::new();
        self.0.reverse();
        self.0.retain(|setting| setting.value.is_none() || later.insert(setting.key.clone()));
        self.0.reverse();
        self.0
    }

    fn read_file(&mut self, path: &Path, seen: &mut Vec<PathBuf>) -> Result<()> {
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

    fn add(&mut self, line: &str, origin: &str) {
        let (key, value) = match line.split_once('=') {
            Some((key, value)) => (key, Some(value.trim().trim_matches('"').into())),
            None if line.trim().is_empty() => return,
            None => (line, None),
        };
        self.0.push(Setting { key: key.trim().into(), value, origin: origin.into() });
    }
}
