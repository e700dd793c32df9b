//! How far a server's outputs are from those of Tengen's own inference, on the curriculum's positions.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use rand::SeedableRng;
use rand::rngs::SmallRng;
use tengen_net::{Network, Output, Precision};
use tengen_storage::NetworkFile;

use super::teacher::{LOCAL_BATCH, Teacher};
use super::view::Viewer;
use crate::canvas::Canvas;

const PARTS: [&str; 5] = ["policy", "optimistic policy", "ownership", "outcome", "scores"];

#[derive(clap::Args)]
pub struct Options {
    /// SGF files, gzipped or not, and folders of them
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// The network to run here, exactly
    #[arg(long, value_name = "FILE")]
    teacher: PathBuf,
    /// Where `trainer.serve` runs that network
    #[arg(long, value_name = "HOST:PORT")]
    server: String,
}

/// Prints the largest difference in each of the last layers, before any softmax or scaling.
pub fn run(options: &Options) -> Result<()> {
    let network = Arc::new(Network::load(&NetworkFile::new(&options.teacher), Precision::Exact)?);
    let mut served = Teacher::new(network.clone(), Some(&options.server))?;
    let mut own = Teacher::new(network, None)?;
    let (records, random) = (super::read_records(&options.games)?, &mut SmallRng::seed_from_u64(0));
    let mut viewer = Viewer::new(own.header());
    // A network of version 8 lacks the errors, and the trainer drops the output before them.
    let scores = if own.header().has_errors() { 6 } else { 3 };
    let mut largest = [0.0f32; PARTS.len()];
    for canvas in [Canvas::Large, Canvas::Small] {
        let lines = canvas.sources(LOCAL_BATCH).map(|source| source.line(canvas, &records, random));
        for lines in lines.collect::<Vec<_>>().chunks(served.batch()) {
            let sizes: Vec<_> = lines.iter().map(|line| line.game.size()).collect();
            let inputs: Vec<_> = lines.iter().map(|line| viewer.show(line, random).1).collect();
            let ours = own.evaluate(canvas, &sizes, &inputs)?;
            let theirs = served.evaluate(canvas, &sizes, &inputs)?;
            for (size, (ours, theirs)) in sizes.iter().zip(ours.iter().zip(&theirs)) {
                let [ours, theirs] = [ours, theirs].map(|it| parts(it, size.area(), scores));
                for (part, largest) in largest.iter_mut().enumerate() {
                    let errors = ours[part].iter().zip(&theirs[part]).map(|(a, b)| (a - b).abs());
                    // This order puts a NaN above every number, where `f32::max` would drop it.
                    *largest = errors.fold(*largest, |a, b| std::cmp::max_by(a, b, f32::total_cmp));
                }
            }
        }
    }
    for (part, error) in PARTS.iter().zip(largest) {
        writeln!(io::stdout(), "largest error of the {part:17}  {error:.6}")?;
    }
    Ok(())
}

fn parts(output: &Output, area: usize, scores: usize) -> [Vec<f32>; PARTS.len()] {
    let policy = |which: usize| output.policy[..=area].iter().map(|pair| pair[which]).collect();
    let (ownership, scores) = (&output.ownership[..area], &output.score[..scores]);
    [policy(0), policy(1), ownership.to_vec(), output.outcome.to_vec(), scores.to_vec()]
}
