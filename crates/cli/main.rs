//! The `tengen` command: arguments and dispatch.

mod analysis;
mod app;
mod bench;
mod client;
mod drill;
mod gtp;
mod help;
mod katago;
mod manual;
mod r#match;
mod model;
mod networks;
mod options;
mod play;
mod process;
mod review;
mod solve;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::options::EngineOptions;

/// A Go engine. Without a subcommand it speaks the Go Text Protocol on stdin and stdout.
#[derive(Parser)]
#[command(name = "tengen", version, args_override_self = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    engine: EngineOptions,
}

#[derive(Subcommand)]
enum Command {
    /// Speak the Go Text Protocol on stdin and stdout (the default)
    Gtp(katago::Args),
    /// Play, study and review on a board in your browser
    App(app::Args),
    /// Play a game here in the terminal, or try the problems in a file
    Play(play::Args),
    /// Find the mistakes in games, and write a page, annotated SGF and JSON for each
    Review(review::Args),
    /// Solve life-and-death problems, with a proof where one can be found
    Solve(solve::Args),
    /// Answer KataGo's JSON analysis queries on stdin and stdout, as for KaTrain
    Analysis(analysis::Args),
    /// List the networks that can be installed, install one, or remove one
    Networks(networks::Args),
    /// Play GTP engines against each other, and measure their strength
    Match(Box<r#match::Args>),
    /// Measure how fast this machine plays out and searches
    Bench(bench::Args),
    /// Print a script that completes these options in a shell
    Completions {
        /// The shell that will run it
        shell: clap_complete::Shell,
    },
    /// Print the manual page, for man
    Manual,
    /// Print the version, and that of KataGo's protocols
    Version,
}

fn command() -> clap::Command {
    help::fit_to_subcommands(Cli::command())
}

fn main() -> ExitCode {
    process::report_panics_without_blocking();
    let outcome = match parse_arguments() {
        Ok(cli) => run(cli),
        Err(error) if error.use_stderr() => return refuse_arguments(&error),
        // The help and the version.
        Err(text) => process::finish_printing(text.print()),
    };
    if let Err(error) = outcome {
        process::remark(format_args!("tengen: {error:#}"));
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn parse_arguments() -> Result<Cli, clap::Error> {
    let matches = command().try_get_matches_from(katago::with_two_dashes(std::env::args_os()))?;
    Cli::from_arg_matches(&matches)
}

fn refuse_arguments(error: &clap::Error) -> ExitCode {
    // The message quotes an argument, whose escape sequences could not be told from its colours.
    if std::env::args_os().any(|word| word.to_string_lossy().contains(char::is_control)) {
        process::remark(error.to_string().trim_end());
    } else {
        let _ = error.print();
    }
    ExitCode::from(error.exit_code() as u8)
}

fn run(cli: Cli) -> anyhow::Result<()> {
    let chosen = cli.command.unwrap_or_else(|| Command::Gtp(katago::Args::default()));
    if cli.engine.log.is_some() && !matches!(chosen, Command::Gtp(_) | Command::Match(_)) {
        process::remark("Warning: --log is ignored; it records only GTP");
    }
    match chosen {
        Command::Gtp(args) => gtp::run(&args, cli.engine),
        Command::App(args) => app::run(&args, &cli.engine),
        Command::Play(args) => play::run(&args, &cli.engine),
        Command::Review(args) => review::run(&args, &cli.engine),
        Command::Solve(args) => solve::run(args, &cli.engine),
        Command::Analysis(args) => analysis::run(&args, &cli.engine),
        Command::Networks(args) => networks::run(&args, &cli.engine),
        Command::Match(args) => r#match::run(*args),
        Command::Bench(args) => bench::run(&args, &cli.engine),
        Command::Completions { shell } => manual::completions(command(), shell),
        Command::Manual => manual::page(command()),
        Command::Version => manual::version(),
    }
}
