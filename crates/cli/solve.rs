//! `tengen solve`: the files, the progress and what is printed.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use serde::Serialize;
use tengen_board::Color;
use tengen_engine::{Effort, Engine, Job};
use tengen_io::printable;
use tengen_judge::{Exercise, Overrides, Proofs, exercises_in, solution_tree};
use tengen_storage::Overwrite;
use tengen_terminal::{Report, Summary};

use crate::model::announce;
use crate::options::{EngineOptions, path};
use crate::process::{catch_interrupts, finish_printing, remark};

const VERSION: u32 = 1;
const USUAL_TIME: Duration = Duration::from_secs(10);
/// Work that takes longer than this shows its progress, and renews that as often.
const PROGRESS_EVERY: Duration = Duration::from_millis(500);

#[derive(clap::Args)]
pub struct Args {
    /// SGF files, each with one problem or several
    #[arg(required = true, value_name = "FILE", value_parser = path())]
    files: Vec<PathBuf>,
    /// Stones of the group in question [default: those marked in the file, or the enclosed group]
    #[arg(long, value_name = "VERTEX,...", value_delimiter = ',')]
    target: Vec<String>,
    /// The rectangle in which moves are tried, such as A19:H13 [default: the stones and a margin]
    #[arg(long, value_name = "CORNER:CORNER")]
    region: Option<String>,
    /// Who moves first [default: as the file says, or Black]
    #[arg(long, value_name = "black|white")]
    to_move: Option<Color>,
    /// Take the position after move N of a game
    #[arg(long = "move", value_name = "N")]
    after_moves: Option<usize>,
    /// Write the solutions, with wrong moves refuted, to this new SGF file
    #[arg(long, value_name = "FILE", value_parser = path())]
    out: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// What `--json` prints.
#[derive(Serialize)]
struct Results {
    version: u32,
    problems: Vec<Entry<Summary>>,
    errors: Vec<Entry<Refusal>>,
}

#[derive(Serialize)]
struct Entry<T> {
    source: String,
    /// Its place in that file, from 1.
    number: usize,
    #[serde(flatten)]
    content: T,
}

#[derive(Serialize)]
struct Refusal {
    error: String,
}

pub fn run(args: Args, options: &EngineOptions) -> Result<()> {
    let Args { files, target, region, to_move, after_moves, out, json } = args;
    let (mut engine, time) = (options.engine()?, options.move_time.unwrap_or(USUAL_TIME));
    // A problem takes several searches, beside the reading.
    engine.choose_network_for(Effort { time: Some(time / 10), visits: options.playouts });
    announce(&mut engine);
    let overrides = Overrides { target, region, to_move, after_moves };
    let cannot_write = |out: &Path| format!("cannot write {}", out.display());
    if let Some(out) = &out {
        ensure!(
            tengen_storage::is_unused(out),
            "{}: it exists already, and is left as it is",
            cannot_write(out)
        );
        let folder = std::path::absolute(out)?.with_file_name("");
        tengen_storage::check_writable(&folder).with_context(|| cannot_write(out))?;
    }

    let interrupted = catch_interrupts()?;
    let watch = || match interrupted.load(Relaxed) {
        true => ControlFlow::Break(()),
        false => ControlFlow::Continue(()),
    };
    let mut results = Results { version: VERSION, problems: Vec::new(), errors: Vec::new() };
    let (mut trees, mut printed) = (String::new(), Ok(()));
    'files: for file in &files {
        let bytes = tengen_storage::read_file(file);
        let exercises: Box<dyn Iterator<Item = Result<Exercise>>> = match &bytes {
            Ok(bytes) => Box::new(exercises_in(bytes, engine.game(), &overrides).map(|it| Ok(it?))),
            Err(error) => Box::new([Err(anyhow::anyhow!("{error}"))].into_iter()),
        };
        let mut exercises = exercises.zip(1..).peekable();
        while let Some((exercise, number)) = exercises.next() {
            // Without a reader of stdout, only the file is worth going on for.
            if watch().is_break() || (printed.is_err() && out.is_none()) {
                break 'files;
            }
            let source = file.to_string_lossy().into_owned();
            let mut name = printable(&source);
            if number > 1 || exercises.peek().is_some() {
                name += &format!(", problem {number}");
            }
            let report = match exercise {
                Ok(exercise) => solve(&engine, exercise, time, &name, watch),
                Err(error) => {
                    remark(format_args!("tengen: {name}: {error}"));
                    let content = Refusal { error: error.to_string() };
                    results.errors.push(Entry { source, number, content });
                    continue;
                }
            };
            // An answer that was cut short would pass for one that had its full time.
            if watch().is_break() {
                break 'files;
            }
            if !json {
                printed = printed.and_then(|()| writeln!(io::stdout(), "{name}\n{report}"));
            }
            if out.is_some() {
                let (problem, setup) = (&report.exercise.problem, engine.search_setup());
                let effort = Effort { time: Some(time), visits: options.playouts };
                let job =
                    Job::new(|it| solution_tree(problem, &report.solution, setup, effort, it));
                trees += &format!("{}\n", job.run(|_| watch()));
            }
            results.problems.push(Entry { source, number, content: report.summary() });
        }
    }
    if json {
        printed = writeln!(io::stdout(), "{}", serde_json::to_string(&results)?);
    }
    if let Some(out) = out.filter(|_| !trees.is_empty()) {
        tengen_storage::save(&out, trees, Overwrite::Nothing)
            .with_context(|| cannot_write(&out))?;
    }
    finish_printing(printed)?;
    let (failures, solved) = (results.errors.len(), results.problems.len());
    ensure!(watch().is_continue(), "interrupted; the {solved} finished before are kept");
    ensure!(failures == 0, "{failures} of {} problems could not be read", failures + solved);
    Ok(())
}

fn solve(
    engine: &Engine,
    mut exercise: Exercise,
    time: Duration,
    name: &str,
    watch: impl Fn() -> ControlFlow<()>,
) -> Report {
    exercise.warnings.iter().for_each(|warning| remark(format_args!("warning: {name}: {warning}")));
    let bar = ProgressBar::new_spinner().with_style(ProgressStyle::default_spinner());
    let (began, mut due) = (Instant::now(), PROGRESS_EVERY);
    let effort = Effort { time: Some(time), visits: engine.settings().playouts };
    let (problem, setup, proofs) =
        (&mut exercise.problem, engine.search_setup(), Proofs::default());
    let solution = Job::new(|it| problem.solve_as_set(&proofs, setup, effort, it)).run(|control| {
        if began.elapsed() >= due {
            due += PROGRESS_EVERY;
            let (spent, most) = (began.elapsed().as_secs(), time.as_secs_f32());
            bar.set_message(format!(
                "{name}: {spent} s of at most {most}, {} positions read",
                HumanCount(control.done())
            ));
            bar.tick();
        }
        watch()
    });
    bar.finish_and_clear();
    Report { exercise, solution, time: began.elapsed() }
}
