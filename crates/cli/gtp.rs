//! `tengen gtp`: the engine on stdin and stdout.

use std::io::{self, IsTerminal};
use std::time::Duration;

use anyhow::{Context, Result};
use tengen_gtp::{Log, Options, VisitLimits};

use crate::client::Client;
use crate::katago::{self, Config};
use crate::options::EngineOptions;
use crate::process::{exit_when_stdout_closes, remark};

const HINT: &str = "\
Tengen is waiting for Go Text Protocol commands. A client such as Sabaki or GoGui usually sends
them, but you can type them too. Try these, one on a line:
  boardsize 9    play black E5    genmove white    showboard    list_commands    quit
For a game right here, run `tengen play`. To find the mistakes in one, run `tengen review FILE`.
`tengen --help` lists the options.";

/// Each of KataGo's keys for a part of the rules, and the option that it sets.
const RULE_KEYS: [(&str, &str); 7] = [
    ("scoringRule", "scoring"),
    ("koRule", "ko"),
    ("taxRule", "tax"),
    ("multiStoneSuicideLegal", "suicide"),
    ("hasButton", "hasButton"),
    ("whiteHandicapBonus", "whiteHandicapBonus"),
    ("friendlyPassOk", "friendlyPassOk"),
];

pub fn run(args: &katago::Args, mut options: EngineOptions) -> Result<()> {
    // Whoever passes KataGo's configuration expects KataGo's behaviour.
    options.client = options.client.or(args.has_file().then_some(Client::Lizzie));
    let visit_limits = configure(&mut options, &args.read()?)?;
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
    if let Some(warning) = engine.settings().warning_of(options.slant) {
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
        visit_limits,
    };

    if io::stdin().is_terminal() {
        remark(HINT);
    }
    exit_when_stdout_closes()?;
    tengen_gtp::serve(engine, options, io::stdin(), io::stdout(), io::stderr())
        .context("cannot go on speaking GTP")
}

/// Fills in the options that were not given from a KataGo configuration.
fn configure(options: &mut EngineOptions, config: &Config) -> Result<VisitLimits> {
    let flag = |key| config.get(key, "true or false", |_: &bool| true);
    let count = |key| config.get(key, "at least 1", |&count: &u64| count >= 1);
    let time = |key| -> Result<_> {
        let seconds = config.get(key, "a number of seconds", |&seconds: &f64| seconds >= 0.0)?;
        Ok(seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()))
    };
    let mut limits = VisitLimits::default();
    if options.playouts.is_none() {
        limits = VisitLimits { visits: count("maxVisits")?, playouts: count("maxPlayouts")? };
        options.playouts = limits.smaller();
    }
    options.move_time = options.move_time.or(time("maxTime")?.filter(|time| !time.is_zero()));
    options.ponder_time = options.ponder_time.or(time("maxTimePondering")?);
    options.lag = options.lag.or(time("lagBuffer")?);
    options.ponder |= flag("ponderingEnabled")? == Some(true);
    options.no_resign |= flag("allowResignation")? == Some(false);
    let utility = config.get("resignThreshold", "from -1 to 0", |it| (-1.0..=0.0).contains(it))?;
    options.resign_threshold = options.resign_threshold.or(utility.map(|it: f32| (1.0 + it) / 2.0));
    // A configuration for a GPU has many more threads than there are cores.
    let cores = options.settings().threads;
    options.threads = options.threads.or(count("numSearchThreads")?.map(|n| cores.min(n as usize)));

    for setting in &config.0 {
        options.slant.set(&setting.key, &setting.value).map_err(|cause| setting.refuse(cause))?;
    }
    if options.rules.is_none() {
        if let Some(setting) = config.find("rules") {
            options.rules = Some(setting.value.parse().map_err(|cause| setting.refuse(cause))?);
        }
        for (setting, option) in
            RULE_KEYS.iter().filter_map(|(key, option)| Some((config.find(key)?, option)))
        {
            let rules = options.rules.unwrap_or_default().with_option(option, &setting.value);
            options.rules = Some(rules.map_err(|cause| setting.refuse(cause))?);
        }
    }
    let view = config.find("reportAnalysisWinratesAs");
    if view.is_some_and(|view| !view.value.eq_ignore_ascii_case("SIDETOMOVE")) {
        remark(
            "Warning: reportAnalysisWinratesAs is ignored; in GTP, values are the side to move's",
        );
    }
    Ok(limits)
}

/// Gives the reason on stderr at once, and to a client in reply to whatever it asks.
fn exit_refusing(reason: &str, log: Log) -> ! {
    remark(format_args!("tengen: {reason}"));
    if !io::stdin().is_terminal() {
        let _ = tengen_gtp::refuse(reason, log, io::stdin(), io::stdout());
    }
    std::process::exit(1)
}
