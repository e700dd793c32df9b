//! `tengen review`: the files, the progress bar and what is printed.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use tengen_engine::Engine;
use tengen_game::sgf::{self, Tree};
use tengen_review::{Error, MOST_GAMES, Names, Origin, Reviewer, Subject, games_in};

use crate::options::{EngineOptions, path};
use crate::process::remark;

/// The steps of the progress bar for one game.
const STEPS: u64 = 1_000_000;

#[derive(clap::Args)]
pub struct Args {
    /// Game records in SGF, GIB, NGF or UGF, gzipped or not, each with one game or several
    #[arg(required = true, value_name = "FILE", value_parser = path())]
    files: Vec<PathBuf>,
    /// The folder for the pages, annotated SGF files and JSON
    #[arg(long, value_name = "DIR", default_value = "review", value_parser = path())]
    out: PathBuf,
}

struct Run<'a> {
    engine: &'a Engine,
    names: Names,
    bar: ProgressBar,
}

pub fn run(args: &Args, options: &EngineOptions) -> Result<()> {
    let engine = options.engine()?;
    let mut seen = HashSet::new();
    let is_new = |path: &&PathBuf| seen.insert(fs::canonicalize(path).unwrap_or(path.into()));
    let mut files: Vec<_> = args.files.iter().filter(is_new).collect();

    // A name depends on the other games' names, so the files are read once before the reviews.
    let (mut origins, mut done, mut failures) = (Vec::new(), 0, 0);
    files.retain(|path| match origins_in(path) {
        Ok(found) => {
            origins.extend(found);
            true
        }
        Err(error) => {
            remark(format_args!("tengen: {}: {error}", path.display()));
            (done, failures) = (done + 1, failures + 1);
            false
        }
    });
    if !files.is_empty() {
        let (writable, out) = (tengen_io::check_writable(&args.out), args.out.display());
        writable.with_context(|| format!("cannot write to the folder {out}"))?;
    }
    let style = ProgressStyle::with_template("{bar:30} {percent}%, {eta} left  {wide_msg}")?;
    let bar = ProgressBar::new(origins.len() as u64 * STEPS).with_style(style);
    let run = Run { engine: &engine, names: Names::new(&args.out, &origins), bar };

    let refused = done;
    for path in files {
        for_each_game(path, |origin, tree| {
            if let Err(error) = tree.and_then(|tree| run.review(&origin, tree)) {
                run.bar.suspend(|| remark(format_args!("tengen: {origin}: {error:#}")));
                failures += 1;
            }
            done += 1;
            run.bar.set_position((done - refused) * STEPS);
        });
    }
    run.bar.finish_and_clear();
    ensure!(failures == 0, "{failures} of {done} games could not be reviewed");
    Ok(())
}

/// A file that is refused as a whole counts as one game that cannot be reviewed.
fn origins_in(path: &Path) -> Result<Vec<Origin>> {
    let bytes = sgf::read_file(path)?;
    let mut origins = Vec::new();
    for (origin, tree) in games_in(path, &bytes) {
        ensure!(origins.len() < MOST_GAMES, Error::TooManyGames);
        if origin.number.is_none() {
            tree?;
        }
        origins.push(origin);
    }
    Ok(origins)
}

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
        let warn = |warning: &str| {
            self.bar.suspend(|| remark(format_args!("warning: {origin}: {warning}")));
        };
        subject.warnings().iter().for_each(|warning| warn(warning));

        self.bar.set_message(origin.to_string());
        let progress = |share: f64| self.bar.inc((share * STEPS as f64) as u64);
        let review = Reviewer::new(self.engine).review(subject, progress)?;
        review.shortage().into_iter().for_each(warn);
        let name = self.names.of(review.subject());
        if let Some(spared) = &name.spared {
            warn(&format!("the review in {} has been changed, so it stays", spared.display()));
        }
        let saved = review.save(&name);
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
