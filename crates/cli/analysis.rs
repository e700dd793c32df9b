//! `tengen analysis`: KataGo's JSON protocol on stdin and stdout, with KataGo's command line too.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use tengen_analysis::Limits;
use tengen_game::sgf;

use crate::options::EngineOptions;
use crate::process::{exit_when_stdout_closes, remark};

const EXAMPLE: &str = r#"{"id":"1","moves":[["B","E5"]],"boardXSize":9,"boardYSize":9}"#;

/// KataGo spells these with one dash.
const KATAGO_OPTIONS: [&str; 5] =
    ["-model", "-config", "-override-config", "-analysis-threads", "-human-model"];

#[derive(clap::Args)]
pub struct Args {
    /// A KataGo configuration, of which maxVisits, maxTime and reportAnalysisWinratesAs are used
    #[arg(long, value_name = "FILE")]
    config: Vec<PathBuf>,
    /// The same settings, as KEY=VALUE,...
    #[arg(long, value_name = "SETTINGS")]
    override_config: Vec<String>,
    /// Accepted for KataGo's sake. --threads decides how many positions are searched at once
    #[arg(long, hide = true)]
    analysis_threads: Option<usize>,
    /// Accepted for KaTrain's sake, which passes it whenever one is configured
    #[arg(long, hide = true)]
    human_model: Option<PathBuf>,
}

/// Gives KataGo's options their second dash, so that a program that starts KataGo can start us.
pub fn with_two_dashes(arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut arguments: Vec<_> = arguments.collect();
    let after_subcommand = arguments.iter_mut().skip_while(|word| *word != "analysis");
    for word in after_subcommand.filter(|word| KATAGO_OPTIONS.iter().any(|name| *word == name)) {
        *word = format!("-{}", word.display()).into();
    }
    arguments
}

pub fn run(args: &Args, options: &EngineOptions) -> Result<()> {
    let mut limits = Limits::default();
    for path in &args.config {
        let context = || format!("cannot use {}", path.display());
        let bytes = sgf::read_file(path).with_context(context)?;
        let configured = limits.configure(&String::from_utf8_lossy(&bytes));
        configured.map_err(|cause| anyhow!(cause)).with_context(context)?;
    }
    for settings in &args.override_config {
        limits.configure(&settings.replace(',', "\n")).map_err(|cause| anyhow!(cause))?;
    }
    limits.visits = options.playouts.unwrap_or(limits.visits);
    limits.time = options.move_time.unwrap_or(limits.time);

    let engine = options.engine()?;
    exit_when_stdout_closes()?;
    if args.human_model.is_some() {
        remark("Warning: human-style networks are not supported, so that one is not loaded");
    }
    // KaTrain and other clients of KataGo wait for these words.
    remark("Started, ready to begin handling requests");
    if io::stdin().is_terminal() {
        remark(format_args!("Each line is one query in JSON. Try this:\n{EXAMPLE}"));
    }
    tengen_analysis::serve(&engine, limits, io::stdin().lock(), io::stdout())
        .context("cannot go on answering queries")
}
