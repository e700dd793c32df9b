//! `tengen review`: the files, the progress bar and what is printed.

use std::collections::HashSet;
use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use tengen_engine::Engine;
use tengen_game::sgf::Tree;
use tengen_io::printable;
use tengen_report::{
    Error, Index, MOST_GAMES, Names, Origin, Reviewer, Scan, SourceGame, games_in, records_below,
};

use crate::model::announce;
use crate::options::{EngineOptions, path};
use crate::process::{print, remark};

/// The steps of the progress bar for one game.
const STEPS: u64 = 1_000_000;

#[derive(clap::Args)]
pub struct Args {
    /// Game records in SGF, GIB, NGF or UGF, gzipped or not, each with one game or several;
    /// or folders, of which only the games that have no review as deep yet are searched
    #[arg(required = true, value_name = "FILE|DIR", value_parser = path())]
    files: Vec<PathBuf>,
    /// The folder for the pages, annotated SGF files and JSON
    #[arg(long, value_name = "DIR", default_value = "review", value_parser = path())]
    out: PathBuf,
    /// Whose progress index.html shows from now on [default: whoever played most]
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
    scan: Scan,
    bar: ProgressBar,
    /// The first failure to write to stdout. It is reported last, because the files matter more.
    stdout_error: Option<anyhow::Error>,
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
            complain(path.display(), error);
            (done, failures) = (done + 1, failures + 1);
            false
        }
    });
    if !files.is_empty() {
        let (writable, out) = (tengen_storage::check_writable(&args.out), args.out.display());
        writable.with_context(|| format!("cannot write to the folder {out}"))?;
    }
    let style = ProgressStyle::with_template("{bar:30} {percent}%, {eta} left  {wide_msg}")?;
    let bar = ProgressBar::new(origins.len() as u64 * STEPS).with_style(style);
    let (names, scan) = (Names::new(&args.out, &origins), Scan::new(&args.files));
    let mut run = Run { engine: &engine, names, scan, bar, stdout_error: None };

    let (refused, mut skipped) = (done, 0);
    for Input { path, was_found } in &files {
        let earlier_failures = failures;
        for_each_game(path, |origin, tree| {
            match tree.and_then(|tree| run.review(&origin, tree, *was_found)) {
                Ok(was_searched) => skipped += u64::from(!was_searched),
                Err(error) => {
                    run.bar.suspend(|| complain(&origin, error));
                    failures += 1;
                }
            }
            done += 1;
            run.bar.set_position((done - refused) * STEPS);
        });
        if failures == earlier_failures {
            run.scan.add_whole_file(path);
        }
    }
    run.bar.finish_and_clear();
    if skipped > 0 {
        run.print(format_args!(
            "Skipped, as already reviewed at least as deeply: {skipped} of {done}"
        ));
    }
    let is_wanted =
        origins.len() > 1 || files.iter().any(|file| file.was_found) || args.player.is_some();
    if done > failures && (is_wanted || Index::exists_in(&args.out)) {
        let index = Index::of(&args.out, &run.scan).save(args.player.as_deref())?;
        run.print(format_args!("The index is {}", index.display()));
    }
    if let Some(error) = run.stdout_error {
        if failures == 0 {
            return Err(error);
        }
        remark(format_args!("tengen: {error:#}"));
    }
    ensure!(failures == 0, "{failures} of {done} games could not be reviewed");
    Ok(())
}

fn complain(about: impl Display, error: impl Display) {
    remark(format_args!("tengen: {about}: {error:#}"));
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
                    complain(folder.display(), error);
                    unread += 1;
                }
            }
        }
    }
    let mut seen = HashSet::new();
    files.retain(|Input { path, .. }| seen.insert(tengen_storage::real_path(path)));
    (files, unread)
}

/// A file that is refused as a whole counts as one game that cannot be reviewed.
fn origins_in(path: &Path) -> Result<Vec<Origin>> {
    let bytes = tengen_storage::read_file(path)?;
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
    match tengen_storage::read_file(path) {
        Ok(bytes) => games_in(path, &bytes)
            .for_each(|(origin, tree)| visit(origin, tree.map_err(Into::into))),
        Err(error) => visit(Origin { path: path.into(), number: None }, Err(error.into())),
    }
}

impl Run<'_> {
    /// Returns whether the game had to be searched.
    fn review(&mut self, origin: &Origin, tree: Tree, may_skip: bool) -> Result<bool> {
        let source = SourceGame::new(origin.clone(), tree, self.engine.game())?;
        self.scan.add_game(&source);
        let reviewer = Reviewer::new(self.engine);
        if may_skip && self.names.has_review(&source, &reviewer) {
            return Ok(false);
        }
        for warning in source.warnings() {
            self.warn(origin, warning);
        }

        self.bar.set_message(printable(origin));
        let progress = |share: f64| self.bar.inc((share * STEPS as f64) as u64);
        let review = reviewer.review(source, progress)?;
        if let Some(shortage) = review.shortage() {
            self.warn(origin, shortage);
        }
        let name = self.names.of(&review);
        if let Some(spared) = &name.spared {
            self.warn(origin, spared);
        }
        let saved = review.save(&name);
        self.print(&review);
        self.print(format_args!("The page is {}\n", saved?.display()));
        Ok(true)
    }

    fn warn(&self, origin: &Origin, warning: impl Display) {
        self.bar.suspend(|| remark(format_args!("warning: {origin}: {warning}")));
    }

    fn print(&mut self, line: impl Display) {
        if let Err(error) = self.bar.suspend(|| print(format_args!("{line}\n"))) {
            self.stdout_error.get_or_insert(error);
        }
    }
}
