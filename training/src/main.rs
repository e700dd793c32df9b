//! Fits the weights of Tengen's move prior to a set of games. `docs/training.md` has the method.

mod corpus;
mod prior;
mod progress;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{Parser, Subcommand};
use tengen_playout::prior::weights::Weights;

use crate::prior::{fit, measure};

/// Fits and measures the weights of Tengen's move prior.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    task: Task,
}

#[derive(Subcommand)]
enum Task {
    /// Learn weights from games
    Fit {
        /// SGF files, gzipped or not, and folders of them
        #[arg(required = true)]
        games: Vec<PathBuf>,
        /// Where to write the weights
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
        #[command(flatten)]
        options: fit::Options,
    },
    /// Say how well weights predict the moves of games
    Measure {
        /// SGF files, gzipped or not, and folders of them
        #[arg(required = true)]
        games: Vec<PathBuf>,
        /// The weights [default: the embedded ones]
        #[arg(long, value_name = "FILE")]
        weights: Option<PathBuf>,
    },
}

fn main() -> Result<()> {
    match Arguments::parse().task {
        Task::Fit { games, out, options } => {
            fit_to(&out, &games, &options).with_context(|| format!("cannot make {}", out.display()))
        }
        Task::Measure { games, weights: None } => report(&games, Weights::embedded()),
        Task::Measure { games, weights: Some(path) } => {
            let context = || format!("cannot use {}", path.display());
            let bytes = std::fs::read(&path).with_context(context)?;
            report(&games, Weights::parse(&bytes).with_context(context)?)
        }
    }
}

fn fit_to(out: &Path, games: &[PathBuf], options: &fit::Options) -> Result<()> {
    // Opened first, so that a wrong path costs no training, and renamed last, so that a failure
    // leaves the old weights.
    let folder = std::path::absolute(out)?.parent().context("it is no file")?.to_owned();
    let mut file =
        tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
    file.write_all(fit::fit(corpus::read(games)?, options).bytes())?;
    file.persist(out)?;
    Ok(())
}

fn report(games: &[PathBuf], weights: Weights) -> Result<()> {
    writeln!(std::io::stdout(), "{}", measure::measure(&corpus::read(games)?, weights))?;
    Ok(())
}
