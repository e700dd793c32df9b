//! Making labels: positions in the engine's own features, with what a teacher says of them.

mod curriculum;
mod line;
mod problem;
mod race;
mod shard;
mod start;
mod teacher;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};
use tengen_board::Size;
use tengen_mcts::GameState;
use tengen_net::{Input, Network, Output, Precision};
use tengen_puct::{
    CheapFeatures, Encoder, Evaluator, Profile, Purpose, RawEvaluation, RecentBoards, Symmetry,
};
use tengen_storage::NetworkFile;

use self::curriculum::Source;
use self::line::Line;
use self::shard::Shard;
use self::teacher::Teacher;
use crate::canvas::Canvas;
use crate::corpus::{self, Moves};
use crate::progress;

/// How many rounds of the large boards go to one of the small.
const LARGE_ROUNDS: usize = 3;
/// How often a position is shown without its history. The search hides it more often after a pass.
const NO_HISTORY: f64 = 0.04;
const NO_HISTORY_AFTER_PASS: f64 = 0.4;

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
    /// How many positions to label, at least
    #[arg(long, value_name = "N", default_value_t = 100_000)]
    positions: usize,
}

pub fn run(options: &Options) -> Result<()> {
    if Shard::exists(&options.out, options.shard) {
        eprintln!("shard {} is already in {}", options.shard, options.out.display());
        return Ok(());
    }
    let load = |path: &Path| Network::load(&NetworkFile::new(path), Precision::Fast).map(Arc::new);
    let teacher = Teacher::new(load(&options.teacher)?, options.server.as_deref())?;
    let mut labeller = Labeller {
        encoder: Encoder::for_network(teacher.header()),
        teacher,
        student: options.student.as_deref().map(load).transpose()?.map(Evaluator::new),
        records: corpus::read(&options.games)?,
        random: SmallRng::seed_from_u64(options.shard),
    };
    labeller.records.retain(|record| Canvas::Large.holds(record.size));
    anyhow::ensure!(!labeller.records.is_empty(), "every game is on a board above 19x19");

    let unwritable = || format!("cannot write labels to {}", options.out.display());
    let mut shard = Shard::create(&options.out, options.shard).with_context(unwritable)?;
    let mut large = labeller.lines(Canvas::Large);
    let mut small = labeller.lines(Canvas::Small);
    let bar = progress::bar("label", options.positions);
    for round in 0..options.positions.div_ceil(large.len()) {
        match round % (LARGE_ROUNDS + 1) {
            1 => labeller.advance(Canvas::Small, &mut small, &mut shard)?,
            _ => labeller.advance(Canvas::Large, &mut large, &mut shard)?,
        }
        bar.inc(large.len() as u64);
    }
    shard.finish().with_context(unwritable)
}

struct Labeller {
    teacher: Teacher,
    student: Option<Evaluator>,
    records: Vec<Moves>,
    encoder: Encoder,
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
        let mut inputs = vec![Input::default(); lines.len()];
        let shown: Vec<_> = lines
            .iter()
            .zip(&mut inputs)
            .map(|((_, line), input)| self.show(line, input))
            .collect();
        let sizes: Vec<Size> = lines.iter().map(|(_, line)| line.game.size()).collect();
        let outputs: Vec<Output> = self.teacher.evaluate(canvas, &sizes, &inputs)?;

        for (index, (source, line)) in lines.iter_mut().enumerate() {
            let (state, cheap, symmetry) = &shown[index];
            let label =
                RawEvaluation::new(self.teacher.header(), &outputs[index], state, cheap, *symmetry);
            shard.write(canvas, sizes[index], *symmetry, &inputs[index], &label)?;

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

    /// Encodes a line's position under a random symmetry, so that the teacher's bias for one
    /// orientation averages out.
    fn show(&mut self, line: &Line, input: &mut Input) -> (GameState, CheapFeatures, Symmetry) {
        let game = &line.game;
        let state = GameState::new(game, game.to_move());
        let mut cheap = CheapFeatures::of(&state, Purpose::Raw);
        cheap.fit_to(self.teacher.header(), Profile::default());
        cheap.tell_advantage(game.to_move().sign() * line.black_advantage);
        if self.random.random_bool(if game.passes() > 0 {
            NO_HISTORY_AFTER_PASS
        } else {
            NO_HISTORY
        }) {
            cheap.hide_history();
        }
        let symmetry = Symmetry::new(self.random.random());
        self.encoder.encode(&RecentBoards::of(game), &state, &cheap, symmetry, input);
        (state, cheap, symmetry)
    }
}
