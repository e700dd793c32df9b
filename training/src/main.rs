//! Makes Tengen's weights: fits the move prior, labels positions for the network's trainer, and
//! tunes the search.
//! `docs/training.md` has the methods.

mod benchmark;
mod blind;
mod canvas;
mod compare;
mod corpus;
mod critical;
mod label;
mod prior;
mod problems;
mod progress;
mod server;
mod tune;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{Parser, Subcommand};
use tengen_net::tiny::{Design, Encoding};
use tengen_net::{Network, Precision};
use tengen_playout::prior::weights::Weights;
use tengen_storage::NetworkFile;

use crate::prior::{fit, measure};

/// Fits Tengen's move prior, labels positions for its network, measures both, and tunes its search.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    task: Task,
}

#[derive(Subcommand)]
enum Task {
    /// Learn the move prior's weights from games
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
    /// Say how well the move prior's weights predict the moves of games
    Measure {
        /// SGF files, gzipped or not, and folders of them
        #[arg(required = true)]
        games: Vec<PathBuf>,
        /// The weights [default: the embedded ones]
        #[arg(long, value_name = "FILE")]
        weights: Option<PathBuf>,
    },
    /// Make one shard of labels for the network's trainer, on one core
    Label(label::Options),
    /// Say how far a server's outputs are from Tengen's own inference
    Verify(label::verify::Options),
    /// Write a tiny network with random weights of each kind that Tengen reads
    Samples {
        /// The folder for them
        out: PathBuf,
    },
    /// Tune constants of the network search against each other, by SPSA
    Tune(tune::spsa::Options),
    /// Test whether some constants of the network search beat others
    Duel(tune::duel::Options),
    /// Say how often the engine wins fights that a count of liberties decides
    BlindSpots(benchmark::Options),
    /// Say how often the engine kills or saves a group that the reader proves critical
    CriticalGroups(benchmark::Options),
    /// Mine graded problems from Tengen's games against itself
    Problems(problems::Options),
    /// Say how closely a network follows its teacher on the positions of games
    Compare {
        /// SGF files, gzipped or not, and folders of them
        #[arg(required = true)]
        games: Vec<PathBuf>,
        /// The network to follow, which is run exactly
        #[arg(long, value_name = "FILE")]
        teacher: PathBuf,
        /// The network to measure, which is run in integers and may be the same
        #[arg(long, value_name = "FILE")]
        student: PathBuf,
        /// How many positions to draw
        #[arg(long, value_name = "N", default_value_t = 5000)]
        positions: usize,
    },
}

fn main() -> Result<()> {
    match Arguments::parse().task {
        Task::Fit { games, out, options } => {
            fit_to(&out, &games, &options).with_context(|| format!("cannot make {}", out.display()))
        }
        Task::Measure { games, weights: None } => {
            report(&games, Weights::embedded().context("this build carries no weights")?)
        }
        Task::Measure { games, weights: Some(path) } => {
            let context = || format!("cannot use {}", path.display());
            let bytes = std::fs::read(&path).with_context(context)?;
            report(&games, Weights::parse(&bytes).with_context(context)?)
        }
        Task::Label(options) => label::run(&options),
        Task::Verify(options) => label::verify::run(&options),
        Task::Samples { out } => {
            write_samples(&out).with_context(|| format!("cannot write to {}", out.display()))
        }
        Task::Tune(options) => tune::spsa::run(&options),
        Task::Duel(options) => tune::duel::run(&options),
        Task::BlindSpots(options) => blind::run(&options),
        Task::CriticalGroups(options) => critical::run(&options),
        Task::Problems(options) => problems::run(&options),
        Task::Compare { games, teacher, student, positions } => {
            let networks = [(teacher, Precision::Exact), (student, Precision::Fast)];
            let [teacher, student] =
                networks.map(|(path, precision)| Network::load(&NetworkFile::new(path), precision));
            let networks = [teacher?.into(), student?.into()];
            let agreement = compare::compare(&corpus::read(&games)?, networks, positions);
            Ok(writeln!(std::io::stdout(), "{agreement}")?)
        }
    }
}

fn write_samples(folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder)?;
    for design in Design::all() {
        std::fs::write(folder.join(design.name() + ".bin"), design.file(Encoding::Binary))?;
    }
    Ok(())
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

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn the_options_of_every_command_agree() {
        super::Arguments::command().debug_assert();
    }
}
