//! KataGo's command line, so that a program that starts KataGo can start us.

mod config;

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Result, bail};
use tengen_engine::Settings;
use tengen_parameters::{Parameters, Refusal, Source};

use self::config::{Config, Setting};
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
