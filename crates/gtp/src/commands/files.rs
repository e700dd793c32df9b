//! Game records. A file name is the rest of the line, so it may hold spaces.

use std::io;
use std::path::{Path, PathBuf};

use tengen_game::Outcome;
use tengen_game::sgf::{Record, Tree};
use tengen_io::Digest;
use tengen_storage::{Overwrite, expand_home};

use super::done;
use crate::arguments::Arguments;
use crate::failure::{Failure, Reply};
use crate::session::Session;

/// What `printsgf` last wrote.
#[derive(Default)]
pub(crate) struct Printed(Option<Overwrite>);

pub(super) fn loadsgf(session: &mut Session, arguments: Arguments) -> Reply {
    let uncut = format!("{}{}", arguments.rest(), session.comment);
    let readings = [uncut.trim(), arguments.rest()].map(name_and_number);
    let existing = readings.into_iter().find(|(name, _)| expand_home(name).is_file());
    let (name, stop_before) =
        existing.unwrap_or(readings[usize::from(!runs_on(arguments.rest(), &session.comment))]);
    if name.is_empty() {
        return Err(Failure::Syntax("expected a file name".into()));
    }
    let refuse = |cause| Failure::Refused(format!("cannot load file {name}: {cause}"));
    let bytes = tengen_storage::read_file(expand_home(name)).map_err(refuse)?;
    let tree = Tree::parse(&bytes).map_err(refuse)?;
    let mut record =
        Record::from_tree_with(&tree, session.engine.game(), stop_before).map_err(refuse)?;
    // Only an adjourned game's clocks run on. A finished one is loaded to be studied.
    if tree[Tree::ROOT].get("RE").is_some_and(|result| result.parse::<Outcome>().is_ok()) {
        record.clocks = None;
    }
    record.warnings.iter().for_each(|warning| session.warn(warning));
    session.engine.resume(record);
    done()
}

pub(super) fn printsgf(session: &mut Session, arguments: Arguments) -> Reply {
    let record = session.engine.record();
    let comment = Some(&*session.comment).filter(|comment| runs_on(arguments.rest(), comment));
    let name = format!("{}{}", arguments.rest(), comment.unwrap_or_default());
    match unquote(name.trim()) {
        "" | "-" => Ok(record.to_tree().to_string()),
        name => {
            let saved = save(session, &expand_home(name), &record);
            saved.map_err(|cause| Failure::Refused(format!("cannot save file {name}: {cause}")))?;
            done()
        }
    }
}

/// Scripts expect the file to be replaced. What else than a record of ours it held is kept beside it.
fn save(session: &mut Session, path: &Path, record: &Record) -> io::Result<()> {
    let mut overwrite = Overwrite::Nothing;
    if path.exists() {
        let old = tengen_storage::read_file(path).map_err(io::Error::other)?;
        overwrite = Overwrite::Seen(Digest::of(&old));
        let adds_nothing = |old: Record| old.info.iter().all(|fact| record.info.contains(fact));
        let is_ours = session.printed.0 == Some(overwrite)
            || Record::if_lossless(&old).is_some_and(adds_nothing);
        if !is_ours && !old.is_empty() && !path.metadata()?.permissions().readonly() {
            let (copy, _) = tengen_storage::save_as_new(|number| backup_path(path, number), old)?;
            session.warn(format!("what {} held is kept in {}", path.display(), copy.display()));
        }
    }
    session.printed.0 =
        Some(tengen_storage::save(path, format!("{}\n", record.to_tree()), overwrite)?);
    Ok(())
}

/// The name of a copy, such as `game.sgf.1.bak`.
fn backup_path(path: &Path, number: usize) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(format!(".{number}.bak"));
    name.into()
}

/// Whether what GTP takes for a comment is the rest of a name, as in `game #1.sgf`.
fn runs_on(name: &str, comment: &str) -> bool {
    let is_whole = |text: &str| text.trim_end_matches('"').to_ascii_lowercase().ends_with(".sgf");
    let is_spaced = comment.trim_start().starts_with("# ");
    match name {
        "" | "-" => !is_spaced && is_whole(comment),
        _ if name.starts_with('"') => !name[1..].contains('"'),
        _ => !name.to_ascii_lowercase().contains(".sgf") && (!is_spaced || is_whole(comment)),
    }
}

/// A last word of digits is a move number, unless a file is named by the whole text.
fn name_and_number(text: &str) -> (&str, Option<usize>) {
    match text.rsplit_once(' ') {
        Some((name, number))
            if number.bytes().all(|byte| byte.is_ascii_digit()) && !expand_home(text).is_file() =>
        {
            (unquote(name.trim_end()), number.parse().ok())
        }
        _ => (unquote(text), None),
    }
}

/// GoGui quotes a name that holds spaces.
fn unquote(name: &str) -> &str {
    name.strip_prefix('"').and_then(|name| name.strip_suffix('"')).unwrap_or(name)
}
