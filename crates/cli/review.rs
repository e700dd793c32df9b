//! `tengen review`: the files, the progress bar and what is printed.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use tengen_engine::Engine;
use tengen_game::sgf::{self, Tree};
use tengen_review::{
    Error, Index, MOST_GAMES, Names, Origin, Reviewer, Subject, games_in, records_below,
};

use crate::model::announce;
use crate::options::{EngineOptions, path};
use crate::process::remark;

/// The steps of the progress bar for one game.
const STEPS: u64 = 1_000_000;

#[derive(clap::Args)]
pub struct Args {
    /// Game records in SGF, GIB, NGF or UGF, gzipped or not, each with one game or several;
    /// or folders, of which only the games that have no such review yet are searched
    #[arg(required = true, value_name = "FILE|DIR", value_parser = path())]
    files: Vec<PathBuf>,
    /// The folder for the pages, annotated SGF files and JSON
    #[arg(long, value_name = "DIR", default_value = "review", value_parser = path())]
    out: PathBuf,
    /// Whose progress index.html shows [default: whoever played most]
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
}

/// A file to review.
struct Input {
    path: PathBuf,
    /// Whether it was found in a folder, rather than named.
    was_found: bool,
}

struct Run<'a> {
    engine: &'a Engine,
    names: Names,
    bar: ProgressBar,
}

pub fn run(args: &Args, options: &EngineOptions) -> Result<()> {
    let mut engine = options.engine()?;
    Reviewer::choose_network(&mut engine);
    announce(&mut engine);
    let (mut files, unread) = inputs(&args.files);

    // A name depends on the other games' names, so the files are read once before the reviews.
    let (mut origins, mut done, mut failures) = (Vec::new(), unread, unread);
    files.retain(|Input { path, .. }| match origins_in(path) {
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

    let (refused, mut skipped) = (done, 0);
    for Input { path, was_found } in &files {
        for_each_game(path, |origin, tree| {
            match tree.and_then(|tree| run.review(&origin, tree, *was_found)) {
                Ok(was_searched) => skipped += u64::from(!was_searched),
                Err(error) => {
                    run.bar.suspend(|| remark(format_args!("tengen: {origin}: {error:#}")));
                    failures += 1;
                }
            }
            done += 1;
            run.bar.set_position((done - refused) * STEPS);
        });
    }
    run.bar.finish_and_clear();
    if skipped > 0 {
        let _ = writeln!(
            io::stdout(),
            "Skipped, as already reviewed at this effort: {skipped} of {done}"
        );
    }
    let is_wanted =
        origins.len() > 1 || files.iter().any(|file| file.was_found) || args.player.is_some();
    if done > failures && (is_wanted || Index::exists_in(&args.out)) {
        let index = Index::of(&args.out).save(args.player.as_deref())?;
        let _ = writeln!(io::stdout(), "The index is {}", index.display());
    }
    ensure!(failures == 0, "{failures} of {done} games could not be reviewed");
    Ok(())
}

/// Each file once, and how many folders could not be read or have no record.
fn inputs(paths: &[PathBuf]) -> (Vec<Input>, u64) {
    let (folders, named): (Vec<_>, Vec<_>) = paths.iter().partition(|path| path.is_dir());
    let mut files: Vec<_> =
        named.into_iter().map(|path| Input { path: path.clone(), was_found: false }).collect();
    let mut unread = 0;
    for folder in folders {
        let mut records = records_below(folder).peekable();
        let none = records
            .peek()
            .is_none()
            .then(|| Err(io::Error::other("no SGF, GIB, NGF or UGF file is below it")));
        for record in records.chain(none) {
            match record {
                Ok(path) => files.push(Input { path, was_found: true }),
                Err(error) => {
                    remark(format_args!("tengen: {}: {error}", folder.display()));
                    unread += 1;
                }
            }
        }
    }
    let mut seen = HashSet::new();
    files.retain(|Input { path, .. }| seen.insert(tengen_io::real_path(path)));
    (files, unread)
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
    /// Returns whether the game had to be searched.
    fn review(&self, origin: &Origin, tree: Tree, may_skip: bool) -> Result<bool> {
        let subject = Subject::new(origin.clone(), tree, self.engine.game())?;
        let reviewer = Reviewer::new(self.engine);
        if may_skip && self.names.has_review(&subject, &reviewer) {
            return Ok(false);
        }
        let warn = |warning: &str| {
            self.bar.suspend(|| remark(format_args!("warning: {origin}: {warning}")));
        };
        subject.warnings().iter().for_each(|warning| warn(warning));

        self.bar.set_message(origin.to_string());
        let progress = |share: f64| self.bar.inc((share * STEPS as f64) as u64);
        let review = reviewer.review(subject, progress)?;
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
        Ok(saved.map(|_| true)?)
    }
}
