//! `tengen review`: it drives the session through each game, with a progress bar.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use tengen_game::sgf::Tree;
use tengen_io::printable;
use tengen_judge::Critic;
use tengen_report::{Index, Summary};
use tengen_runtime::Effort;
use tengen_session::Session;
use tengen_session::drill::{Card, Outcome};
use tengen_session::review::{Event, Review, ReviewSession, effort_per_position};
use tengen_storage::ProgressFile;
use tengen_storage::reviews::{
    Input, Names, Origin, Scan, SourceGame, games_in, inputs, origins_in,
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
    /// Whose mistakes become drills, and whose progress index.html shows from now on [default: whoever played most]
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
}

struct Run {
    session: ReviewSession,
    names: Names,
    scan: Scan,
    /// The name of the index, if one is to be written.
    index: Option<String>,
    player: Option<String>,
    bar: ProgressBar,
    /// The first failure to write to stdout. It is reported last, because the files matter more.
    stdout_error: Option<anyhow::Error>,
}

pub fn run(args: &Args, options: &EngineOptions) -> Result<()> {
    let mut engine = options.engine()?;
    let settings = engine.settings();
    let effort =
        effort_per_position(Effort { visits: settings.playouts, time: settings.move_time });
    // An installed network gets only the suspects, each of which is searched for much longer.
    let stated = settings.network.clone();
    let time = effort.times(Critic::EXAMINATION).time;
    engine.choose_network_for(Effort { time, ..effort });
    announce(&mut engine);
    let session = ReviewSession::new(engine.search_setup().clone(), effort, engine.game().clone())
        .with_first_pass_by(stated);
    let (mut files, unread) = inputs(&args.files);
    for (folder, error) in &unread {
        complain(folder.display(), error);
    }
    let unread = unread.len() as u64;

    // A name depends on the other games' names, so the files are read once before the reviews.
    let (mut origins, mut done, mut failures) = (Vec::new(), unread, unread);
    files.retain(|Input { path, .. }| match origins_in(path) {
        Ok(found) => {
            origins.extend(found);
            true
        }
        // A file that is refused as a whole counts as one game that cannot be reviewed.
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
    let is_wanted =
        origins.len() > 1 || files.iter().any(|file| file.was_found) || args.player.is_some();
    let index = (is_wanted || Index::exists_in(&args.out)).then(|| Index::name_in(&args.out));
    let player = args.player.clone().filter(|name| !name.trim().is_empty());
    let mut run = Run { session, names, scan, index, player, bar, stdout_error: None };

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
    if done > failures && run.index.is_some() {
        let mut index = Index::of(&args.out, &run.scan);
        if let Some(player) = &args.player {
            index.choose_player(player)?;
        }
        let costs = costliest(&index);
        let index = index.save()?;
        if let Some(costs) = costs {
            run.print(costs);
        }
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

/// The kinds of mistake that have cost an index's player most, in all their games.
fn costliest(index: &Index) -> Option<String> {
    let player = index.player(None)?;
    let kinds = index.costly_kinds(player).into_iter();
    let lines: String = kinds
        .map(|it| format!("\n  {:5.0} points  {} ({})", it.points_lost, it.title, it.mistakes))
        .collect();
    (!lines.is_empty()).then(|| format!("What costs {player} most:{lines}"))
}

fn complain(about: impl Display, error: impl Display) {
    remark(format_args!("tengen: {about}: {error:#}"));
}

fn for_each_game(path: &Path, mut visit: impl FnMut(Origin, Result<Tree>)) {
    match tengen_storage::read_file(path) {
        Ok(bytes) => games_in(path, &bytes)
            .for_each(|(origin, tree)| visit(origin, tree.map_err(Into::into))),
        Err(error) => visit(Origin { path: path.into(), number: None }, Err(error.into())),
    }
}

impl Run {
    /// Returns whether the game had to be searched.
    fn review(&mut self, origin: &Origin, tree: Tree, may_skip: bool) -> Result<bool> {
        let source = SourceGame { origin: origin.clone(), game: self.session.read(tree)?.into() };
        self.scan.add_game(&source);
        if may_skip && self.names.has_review(&source, &self.session.method(&source.game)) {
            return Ok(false);
        }
        for warning in source.game.warnings() {
            self.warn(origin, warning);
        }

        let review = self.search(&source)?;
        if let Some(shortage) = review.shortage() {
            self.warn(origin, shortage);
        }
        let files = self.names.choose(&source, &review.method);
        if let Some(spared) = &files.spared {
            self.warn(origin, spared);
        }
        let saved = tengen_report::save(&source, &review, &files, self.index.as_deref());
        let mut cards = Card::of_mistakes(&source.game, &review.findings, self.player.as_deref());
        // Whoever names a player wants no drills from a game between others.
        cards.retain(|card| card.player.is_none() || self.player.is_none());
        if !cards.is_empty()
            && let Err(cause) = ProgressFile::usual().record(&Outcome::Reviewed(cards))
        {
            self.warn(origin, format_args!("its mistakes do not become drills: {cause}"));
        }
        self.print(Summary { source: &source, review: &review });
        self.print(format_args!("The page is {}\n", saved?.display()));
        Ok(true)
    }

    /// Steps the session through one game, and moves the progress bar along.
    fn search(&mut self, source: &SourceGame) -> Result<Box<Review>> {
        self.bar.set_message(printable(&source.origin));
        let earlier_steps = self.bar.position();
        self.session.start(source.game.clone())?;
        loop {
            for event in self.session.step() {
                match event {
                    Event::Progress { share } => {
                        self.bar.set_position(earlier_steps + (share * STEPS as f64) as u64);
                    }
                    Event::Finished { review } => return Ok(review),
                    Event::Failed { reason } => bail!(reason),
                    _ => {}
                }
            }
        }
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
