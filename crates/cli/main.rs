//! The `tengen` command: arguments and dispatch.

mod bench;
mod client;
mod gtp;
mod r#match;
mod options;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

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
    Gtp,
    /// Measure how fast this machine plays out and searches
    Bench(bench::Args),
    /// Play GTP engines against each other, and measure their strength
    Match(Box<r#match::Args>),
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let outcome = match cli.command.unwrap_or(Command::Gtp) {
        Command::Bench(args) => bench::run(&args, &cli.engine),
        Command::Match(args) => r#match::run(*args),
        Command::Gtp => gtp::run(&cli.engine),
    };
    if let Err(error) = outcome {
        eprintln!("tengen: {error:#}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
