//! `tengen review`: the files, the progress bar and what is printed.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use tengen_engine::Engine;
use tengen_game::sgf::{self, Tree};
use tengen_review::{Names, Origin, Reviewer, Subject, games_in};

use crate::options::EngineOptions;
use crate::process::remark;

/// The steps of the progress bar for one game.
const STEPS: u64 = 1_000_000;

#[derive(clap::Args)]
pub struct Args {
    /// SGF files, each with one game or several. --move-time and --playouts are for one position
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The folder for the pages, annotated SGF files and JSON
    #[arg(long, value_name = "DIR", default_value = "review")]
    out: PathBuf,
}

struct Run<'a> {
    engine: &'a Engine,
    out: &'a Path,
    names: Names,
    bar: ProgressBar,
}

pub fn run(args: &Args, options: &EngineOptions) -> Result<()> {
    let engine = options.engine()?;
    let mut seen = HashSet::new();
    let is_new = |path: &&PathBuf| seen.insert(fs::canonicalize(path).unwrap_or(path.into()));
    let files: Vec<_> = args.files.iter().filter(is_new).collect();

    // A name depends on the other games' names, so the files are read once before the reviews.
    let mut origins = Vec::new();
    files.iter().for_each(|path| for_each_game(path, |origin, _| origins.push(origin)));
    let style = ProgressStyle::with_template("{bar:30} {percent}%, {eta} left  {wide_msg}")?;
    let bar = ProgressBar::new(origins.len() as u64 * STEPS).with_style(style);
    let run = Run { engine: &engine, out: &args.out, names: Names::new(&args.out, &origins), bar };

    let (mut done, mut failures) = (0, 0);
    for path in files {
        for_each_game(path, |origin, tree| {
            if let Err(error) = tree.and_then(|tree| run.review(&origin, tree)) {
                run.bar.suspend(|| remark(format_args!("tengen: {origin}: {error:#}")));
                failures += 1;
            }
            done += 1;
            run.bar.set_position(done * STEPS);
        });
    }
    run.bar.finish_and_clear();
    ensure!(failures == 0, "{failures} of {done} games could not be reviewed");
    Ok(())
}

/// A file that cannot be read counts as one game that cannot.
fn for_each_game(path: &Path, mut visit: impl FnMut(Origin, Result<Tree>)) {
    match sgf::read_file(path) {
        Ok(bytes) => games_in(path, &bytes)
            .for_each(|(origin, tree)| visit(origin, tree.map_err(Into::into))),
        Err(error) => visit(Origin { path: path.into(), number: None }, Err(error.into())),
    }
}

impl Run<'_> {
    fn review(&self, origin: &Origin, tree: Tree) -> Result<()> {
        let subject = Subject::new(origin.clone(), tree, self.engine.game())?;
        for warning in subject.warnings() {
            self.bar.suspend(|| remark(format_args!("warning: {origin}: {warning}")));
        }
        let made = fs::create_dir_all(self.out);
        made.with_context(|| format!("cannot make the folder {}", self.out.display()))?;

        self.bar.set_message(origin.to_string());
        let progress = |share: f64| self.bar.inc((share * STEPS as f64) as u64);
        let review = Reviewer::new(self.engine).review(subject, progress)?;
        let saved = review.save(&self.names.of(origin));
        // The files matter more than a reader of stdout who has left.
        self.bar.suspend(|| {
            let _ = writeln!(io::stdout(), "{review}");
            if let Ok(page) = &saved {
                let _ = writeln!(io::stdout(), "The page is {}\n", page.display());
            }
        });
        Ok(saved.map(drop)?)
    }
}
