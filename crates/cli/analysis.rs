//! `tengen analysis`: KataGo's JSON protocol on stdin and stdout, with KataGo's command line too.

use std::io::{self, IsTerminal};
use std::time::Duration;

use anyhow::{Context, Result};
use tengen_analysis::{AtEnd, Limits};

use crate::katago;
use crate::model::announce;
use crate::options::EngineOptions;
use crate::process::{exit_when_stdout_closes, remark};

const EXAMPLE: &str = r#"{"id":"1","moves":[["B","E5"]],"boardXSize":9,"boardYSize":9}"#;
const VIEW: &str = "reportAnalysisWinratesAs";

#[derive(clap::Args)]
pub struct Args {
    /// At the end of input, terminate the open queries instead of searching them out
    #[arg(long)]
    quit_without_waiting: bool,
    /// Accepted for KataGo's sake. --threads decides how many positions are searched at once
    #[arg(long, hide = true)]
    analysis_threads: Option<usize>,
    #[command(flatten)]
    katago: katago::Args,
}

pub fn run(args: &Args, options: &EngineOptions) -> Result<()> {
    let (config, mut limits) = (args.katago.read()?, Limits::default());
    for setting in &config.0 {
        limits.set(&setting.key, &setting.value).map_err(|cause| setting.refuse(cause))?;
    }
    if let Some(usual_visits) = options.playouts {
        limits = Limits { usual_visits, visits: None, playouts: None, ..limits };
    }
    limits.time = options.move_time.unwrap_or(limits.time);

    let mut engine = options.engine()?;
    let time = Some(limits.time).filter(|&time| time < Duration::MAX);
    engine.choose_network_for(time, Some(limits.most_visits()));
    announce(&mut engine);
    exit_when_stdout_closes()?;
    if args.katago.has_file() && config.find(VIEW).is_none() {
        remark(format_args!(
            "Warning: the configuration has no {VIEW}, so values are Black's, \
             where KataGo's would be the side to move's"
        ));
    }
    // KaTrain and other clients of KataGo wait for these words.
    remark("Started, ready to begin handling requests");
    if io::stdin().is_terminal() {
        remark(format_args!("Each line is one query in JSON. Try this:\n{EXAMPLE}"));
    }
    let at_end = if args.quit_without_waiting { AtEnd::Terminate } else { AtEnd::Answer };
    tengen_analysis::serve(&engine, limits, io::stdin().lock(), io::stdout(), at_end)
        .context("cannot go on answering queries")
}
