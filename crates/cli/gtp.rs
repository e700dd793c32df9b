//! `tengen gtp`: the engine on stdin and stdout.

use std::io::{self, IsTerminal};

use anyhow::{Context, Result};
use tengen_engine::Settings;
use tengen_gtp::{Log, Options};
use tengen_parameters::{Parameters, Source};

use crate::client::Client;
use crate::katago;
use crate::options::EngineOptions;
use crate::process::{exit_when_stdout_closes, remark};

const HINT: &str = "\
Tengen is waiting for Go Text Protocol commands. A client such as Sabaki or GoGui usually sends
them, but you can type them too. Try these, one on a line:
  boardsize 9    play black E5    genmove white    showboard    list_commands    quit
For a board that you can click, run `tengen app`. For a game right here, run `tengen play`.
To find the mistakes in one, run `tengen review FILE`. `tengen --help` lists the options.";

pub fn run(args: &katago::Args, mut options: EngineOptions) -> Result<()> {
    // Whoever passes KataGo's configuration expects KataGo's behaviour.
    options.client = options.client.or(args.has_file().then_some(Client::Lizzie));
    let parameters = configure(&mut options, args)?;
    let log = match &options.log {
        Some(path) => Log::open(path)
            .with_context(|| format!("cannot write the log to {}", path.display()))?,
        None => Log::default(),
    };
    let engine = match options.engine() {
        Ok(engine) => engine,
        Err(error) => match error.downcast_ref() {
            Some(tengen_engine::Error::Network(reason)) => exit_refusing(reason, log),
            _ => return Err(error),
        },
    };
    for warning in engine.warnings_about(engine.settings().options) {
        remark(format_args!("Warning: {warning}"));
    }
    let name = options.gtp_name.as_deref().or(options.client.and_then(|c| c.engine_name()));
    let version = options.gtp_version.as_deref();
    let prefix = if options.chat { "MALKOVICH:" } else { "" };
    let options = Options {
        name: name.unwrap_or("Tengen").into(),
        version: version.unwrap_or(env!("CARGO_PKG_VERSION")).into(),
        commentary: (options.chat || options.verbose).then(|| prefix.into()),
        log,
        lists_chat: options.chat,
        parameters,
    };

    if io::stdin().is_terminal() {
        remark(HINT);
    }
    exit_when_stdout_closes()?;
    tengen_gtp::serve(engine, options, io::stdin(), io::stdout(), io::stderr())
        .context("cannot go on speaking GTP")
}

/// Fills in the options that were not given from a KataGo configuration.
fn configure(options: &mut EngineOptions, args: &katago::Args) -> Result<Parameters> {
    let mut stated = Settings::default();
    let cores = stated.threads;
    let mut parameters = args.apply(&mut stated, Source::GtpConfig)?;
    if options.playouts.is_some() {
        (parameters.max_visits, parameters.max_playouts) = (None, None);
    }
    options.playouts = options.playouts.or(stated.playouts);
    options.move_time = options.move_time.or(stated.move_time);
    options.ponder_time = options.ponder_time.or(Some(stated.ponder_time));
    options.lag = options.lag.or(stated.lag);
    options.ponder |= stated.ponder;
    options.no_resign |= !stated.resign;
    options.resign_threshold = options.resign_threshold.or(Some(stated.resign_threshold));
    // A configuration for a GPU has many more threads than there are cores.
    options.threads = options.threads.or(Some(stated.threads.min(cores)));
    options.search_options = stated.options;
    options.rules = options.rules.or(parameters.rules());
    Ok(parameters)
}

/// Gives the reason on stderr at once, and to a client in reply to whatever it asks.
fn exit_refusing(reason: &str, log: Log) -> ! {
    remark(format_args!("tengen: {reason}"));
    if !io::stdin().is_terminal() {
        let _ = tengen_gtp::refuse(reason, log, io::stdin(), io::stdout());
    }
    std::process::exit(1)
}
