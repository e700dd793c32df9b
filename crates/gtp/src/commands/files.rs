//! SGF files. A file name is the rest of the line, so it may hold spaces.

use std::path::Path;

use tengen_game::Outcome;
use tengen_game::sgf::{Record, Tree};

use super::done;
use crate::arguments::Arguments;
use crate::failure::{Failure, Reply};
use crate::session::Session;

pub(super) fn loadsgf(session: &mut Session, arguments: Arguments) -> Reply {
    let (name, stop_before) = name_and_number(arguments.rest());
    if name.is_empty() {
        return Err(Failure::Syntax("expected a file name".into()));
    }
    let refuse = |cause| Failure::Refused(format!("cannot load file {name}: {cause}"));
    let tree = Tree::load(name).map_err(refuse)?;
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
    let tree = session.engine.record().to_tree();
    match unquote(arguments.rest()) {
        "" | "-" => Ok(tree.to_string()),
        name => {
            let saved = tree.save(name);
            saved.map_err(|cause| Failure::Refused(format!("cannot save file {name}: {cause}")))?;
            done()
        }
    }
}

/// A last word of digits is a move number, unless a file is named by the whole text.
fn name_and_number(text: &str) -> (&str, Option<usize>) {
    match text.rsplit_once(' ') {
        Some((name, number))
            if number.bytes().all(|byte| byte.is_ascii_digit()) && !Path::new(text).is_file() =>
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
