//! Making labels: positions in the engine's own features, with what a teacher says of them.

mod curriculum;
pub mod cyclic;
mod line;
mod problem;
pub mod race;
mod shard;
mod snapback;
mod start;
mod teacher;
#[cfg(test)]
mod tests;
pub mod verify;
mod view;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use rand::SeedableRng;
use rand::rngs::SmallRng;
use tengen_board::Size;
use tengen_net::{Network, Output, Precision};
use tengen_puct::{Evaluator, RawEvaluation};
use tengen_storage::NetworkFile;

use self::curriculum::Source;
use self::line::Line;
use self::shard::Shard;
use self::teacher::Teacher;
use self::view::{View, Viewer};
use crate::canvas::Canvas;
use crate::corpus::{self, Moves};
use crate::progress;

/// How many rounds of the large boards go to one of the small.
const LARGE_ROUNDS: usize = 3;

#[derive(clap::Args)]
pub struct Options {
    /// SGF files, gzipped or not, and folders of them
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// The network whose outputs are the labels
    #[arg(long, value_name = "FILE")]
    teacher: PathBuf,
    /// Where `trainer.serve` runs that network on a GPU [default: run it here]
    #[arg(long, value_name = "HOST:PORT")]
    server: Option<String>,
    /// The network whose own games are labelled too [default: the teacher plays them]
    #[arg(long, value_name = "FILE")]
    student: Option<PathBuf>,
    /// The folder for the labels
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The number of this shard, which is its seed. A shard that exists is not made again
    #[arg(long, value_name = "N", default_value_t = 0)]
    shard: u64,
    /// How many shards to make, numbered on from that one
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    shards: u16,
    /// How many positions to label in each, at least
    #[arg(long, value_name = "N", default_value_t = 100_000)]
    positions: usize,
}

pub fn run(options: &Options) -> Result<()> {
    let mut numbers: Vec<u64> = (options.shard..=u64::MAX).take(options.shards.into()).collect();
    numbers.retain(|&number| !Shard::exists(&options.out, number));
    let Some(&seed) = numbers.first() else {
        eprintln!("shard {} is already in {}", options.shard, options.out.display());
        return Ok(());
    };
    let load = |path: &Path| Network::load(&NetworkFile::new(path), Precision::Fast).map(Arc::new);
    let teacher = Teacher::new(load(&options.teacher)?, options.server.as_deref())?;
    let mut labeller = Labeller {
        viewer: Viewer::new(teacher.header()),
        teacher,
        student: options.student.as_deref().map(load).transpose()?.map(Evaluator::new),
        records: read_records(&options.games)?,
        random: SmallRng::seed_from_u64(seed),
    };

    let unwritable = || format!("cannot write labels to {}", options.out.display());
    // The lines go on from shard to shard, or short shards would hold no game's end.
    let mut large = labeller.lines(Canvas::Large);
    let mut small = labeller.lines(Canvas::Small);
    let bar = progress::bar("label", options.positions.saturating_mul(numbers.len()));
    for number in numbers {
        let mut shard = Shard::create(&options.out, number).with_context(unwritable)?;
        for round in 0..options.positions.div_ceil(large.len()) {
            match round % (LARGE_ROUNDS + 1) {
                1 => labeller.advance(Canvas::Small, &mut small, &mut shard)?,
                _ => labeller.advance(Canvas::Large, &mut large, &mut shard)?,
            }
            bar.inc(large.len() as u64);
        }
        shard.finish().with_context(unwritable)?;
    }
    Ok(())
}

fn read_records(games: &[PathBuf]) -> Result<Vec<Moves>> {
    let mut records = corpus::read(games)?;
    records.retain(|record| Canvas::Large.holds(record.size));
    anyhow::ensure!(!records.is_empty(), "every game is on a board above 19x19");
    Ok(records)
}

/// A teacher that runs in 16 bits can overflow, and `RawEvaluation` would pass that off as a label.
fn is_finite(output: &Output, size: Size) -> bool {
    let policy = output.policy[..=size.area()].as_flattened();
    let parts = [policy, &output.ownership[..size.area()], &output.outcome, &output.score];
    parts.into_iter().flatten().all(|value| value.is_finite())
}

struct Labeller {
    teacher: Teacher,
    student: Option<Evaluator>,
    records: Vec<Moves>,
    viewer: Viewer,
    random: SmallRng,
}

impl Labeller {
    /// One line for each place in the teacher's batch. A place keeps its source, so every source
    /// gets its share of the labels however long its lines are.
    fn lines(&mut self, canvas: Canvas) -> Vec<(Source, Line)> {
        let sources = canvas.sources(self.teacher.batch());
        sources
            .map(|source| (source, source.line(canvas, &self.records, &mut self.random)))
            .collect()
    }

    /// Labels the present position of every line, and moves each on.
    fn advance(
        &mut self,
        canvas: Canvas,
        lines: &mut [(Source, Line)],
        shard: &mut Shard,
    ) -> Result<()> {
        let (views, inputs): (Vec<_>, Vec<_>) =
            lines.iter().map(|(_, line)| self.viewer.show(line, &mut self.random)).unzip();
        let sizes: Vec<Size> = lines.iter().map(|(_, line)| line.game.size()).collect();
        let outputs: Vec<Output> = self.teacher.evaluate(canvas, &sizes, &inputs)?;

        for (index, (source, line)) in lines.iter_mut().enumerate() {
            let (view, output) = (&views[index], &outputs[index]);
            let View { state, cheap, symmetry, .. } = view;
            let label = RawEvaluation::new(self.teacher.header(), output, state, cheap, *symmetry);
            if is_finite(output, sizes[index]) {
                let input = view.for_student.as_deref().unwrap_or(&inputs[index]);
                shard.write(canvas, sizes[index], *symmetry, input, &label)?;
            }

            let student = if *source == Source::Student { self.student.as_mut() } else { None };
            let opinion = student.map(|student| {
                student.evaluate(&line.game, line.game.to_move(), &[*symmetry]).remove(0)
            });
            if !line.advance(opinion.as_ref().unwrap_or(&label), &mut self.random) {
                *line = source.line(canvas, &self.records, &mut self.random);
            }
        }
        Ok(())
    }
}
