//! `tengen analysis`: KataGo's JSON protocol on stdin and stdout, with KataGo's command line too.

use std::io::{self, IsTerminal};

use anyhow::{Context, Result};
use tengen_analysis::{AtEnd, Limits};
use tengen_engine::Effort;
use tengen_parameters::{Source, View};

use crate::katago;
use crate::model::announce;
use crate::options::EngineOptions;
use crate::process::{exit_when_stdout_closes, remark};

const EXAMPLE: &str = r#"{"id":"1","moves":[["B","E5"]],"boardXSize":9,"boardYSize":9}"#;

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
    // KaTrain shows its user a line of stderr only if that holds this word.
    serve(args, options).context("error")
}

fn serve(args: &Args, options: &EngineOptions) -> Result<()> {
    let mut limits = Limits::default();
    limits.parameters = args.katago.apply(&mut limits.settings, Source::Analysis)?;
    if args.katago.has_file() {
        // Whoever passes KataGo's configuration expects KataGo's default.
        limits.usual_view = View::SideToMove;
    }
    limits.usual_view = limits.view();
    if let Some(playouts) = options.playouts {
        limits.usual_visits = playouts;
        (limits.parameters.max_visits, limits.parameters.max_playouts) = (None, None);
    }
    limits.settings.move_time = options.move_time.or(limits.settings.move_time);
    if args.analysis_threads.is_some() {
        remark("Warning: --analysis-threads is ignored; --threads decides");
    }

    let mut engine = options.engine()?;
    engine.choose_network_for(Effort {
        time: limits.settings.move_time,
        visits: Some(limits.most_visits()),
    });
    announce(&mut engine);
    exit_when_stdout_closes()?;
    // KaTrain and other clients of KataGo wait for these words.
    remark("Started, ready to begin handling requests");
    if io::stdin().is_terminal() {
        remark(format_args!("Each line is one query in JSON. Try this:\n{EXAMPLE}"));
    }
    let at_end = if args.quit_without_waiting { AtEnd::Terminate } else { AtEnd::Answer };
    tengen_analysis::serve(&engine, limits, io::stdin().lock(), io::stdout(), at_end)
        .context("cannot go on answering queries")
}
