//! `tengen play` with problems or drills: which are asked, and where the outcomes go.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use tengen_engine::{Effort, Engine};
use tengen_game::Game;
use tengen_io::natural_order;
use tengen_judge::{Overrides, exercises_in};
use tengen_session::drill::{Agenda, Card, Collection, Drill};
use tengen_storage::ProgressFile;
use tengen_storage::reviews::{Input, inputs};

use crate::options::EngineOptions;
use crate::process::{catch_interrupts, print, remark};

type Cards = Vec<Result<Card, String>>;

/// What the person has asked for.
pub enum Source<'a> {
    Files(&'a [PathBuf]),
    /// The built-in problems of a grade, or else of all.
    BuiltIn(Option<usize>),
    Due,
}

/// Whether a single file holds problems rather than a game.
pub fn holds_problems(path: &Path, usual: &Game) -> bool {
    let Ok(file) = tengen_storage::read_file(path) else { return false };
    let first = exercises_in(&file, usual, &Overrides::default()).next();
    first.is_some_and(|exercise| exercise.is_ok_and(|it| it.is_set_as_one))
}

/// With `again`, problems that have been solved are asked too.
pub fn run(source: &Source, again: bool, engine: &Engine, options: &EngineOptions) -> Result<()> {
    let (file, today) = (ProgressFile::usual(), tengen_storage::today());
    let cards = match *source {
        Source::Due => {
            let progress = file.load().map_err(|cause| anyhow!("cannot read {cause}"))?;
            let due = progress.due(&today);
            if due.is_empty() {
                return print(nothing_due(&progress.agenda(&today)));
            }
            due.into_iter().map(Ok).collect()
        }
        Source::Files(paths) => to_ask(in_files(paths)?, again, &file)?,
        Source::BuiltIn(grade) => to_ask(built_in(grade)?, again, &file)?,
    };
    let effort = Effort { time: options.move_time, visits: options.playouts };
    let drill = Drill::new(engine.search_setup().clone(), effort, engine.game().clone(), cards);
    let remember = |outcome| {
        if let Err(cause) = file.record(&outcome) {
            remark(format_args!("warning: this is not remembered: {cause}"));
        }
    };
    Ok(tengen_terminal::drill(drill, remember, catch_interrupts()?)?)
}

fn nothing_due(agenda: &Agenda) -> String {
    match &agenda.next {
        Some(date) => format!("No drill is due before {date}.\n"),
        None => "There are no drills yet. They come from your mistakes in `tengen review`, \
                 and from problems that you fail.\n"
            .into(),
    }
}

/// Leaves out the problems that have been solved, and says so, unless they are wanted `again`.
fn to_ask(all: Cards, again: bool, file: &ProgressFile) -> Result<Cards> {
    let count = all.len();
    let cards = if again { all } else { file.load().unwrap_or_default().unsolved(all) };
    if cards.len() < count {
        let solved = count - cards.len();
        print(format_args!(
            "Left out, as solved before: {solved} of {count}. --again asks them too.\n"
        ))?;
    }
    Ok(cards)
}

fn built_in(grade: Option<usize>) -> Result<Cards> {
    Ok(match grade {
        Some(grade) => Collection::of_grade(grade).context("no such grade")?.cards(),
        None => Collection::ALL.into_iter().flat_map(Collection::cards).collect(),
    })
}

/// Named files come in the order given, and then those in folders by their names.
fn in_files(paths: &[PathBuf]) -> Result<Cards> {
    let (mut files, unread) = inputs(paths);
    files.sort_by_cached_key(|it| it.was_found.then(|| natural_order(&it.path.to_string_lossy())));
    let cards_in = |Input { path, was_found }: &Input| {
        let name = path.display().to_string();
        match tengen_storage::read_file(path) {
            Ok(file) if *was_found => Card::set_in(&file, &name),
            Ok(file) => Card::all_in(&file, &name),
            Err(error) => vec![Err(format!("{name}: {error}"))],
        }
    };
    let unread = unread.iter().map(|(folder, error)| Err(format!("{}: {error}", folder.display())));
    let cards: Cards = unread.chain(files.iter().flat_map(cards_in)).collect();
    if let Some(Err(cause)) = cards.first().filter(|_| cards.iter().all(Result::is_err)) {
        bail!("no problem can be read: {cause}");
    }
    Ok(cards)
}
