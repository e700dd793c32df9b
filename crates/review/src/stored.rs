//! A review that is already in the folder: whose it is, and whether anybody has changed it.

use std::fs;
use std::path::Path;
use std::time::Duration;

use serde_json::Value;
use tengen_game::sgf::{self, Tree};
use tengen_io::{Digest, Over};

use crate::name::Name;
use crate::review::Method;
use crate::{Subject, json, strip};

/// Release 1 wrote its three files one right after the other.
const ONE_SAVE: Duration = Duration::from_secs(10);

/// What the files of a name hold, to a game that would like to have it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stored {
    /// An earlier review of it, and what may be replaced in each of the three files.
    Own([Over; 3]),
    /// An earlier review of it that somebody has worked on.
    Changed,
    Other,
}

impl Stored {
    pub fn under(name: &Name, subject: &Subject) -> Self {
        let Some(report) = report(&name.file("json")) else { return Self::Other };
        let digests = name.files().map(|file| Digest::of_file(&file).ok());
        let is_untouched = match report.get("fingerprint") {
            Some(fingerprint) if *fingerprint == subject.fingerprint().to_string() => {
                let matches = |key: &str, found: Option<Digest>| {
                    found.is_none_or(|found| report["digests"][key] == found.to_string())
                };
                matches("json", Some(json::digest(&report)))
                    && matches("sgf", digests[1])
                    && matches("html", digests[2])
            }
            None if describes(&report, subject) => is_as_release_1_wrote(name, &report, subject),
            _ => return Self::Other,
        };
        let is_writable = name.files().iter().zip(digests).all(|(file, digest)| {
            tengen_io::is_unused(file)
                || digest.is_some()
                    && fs::metadata(file).is_ok_and(|it| !it.permissions().readonly())
        });
        match is_untouched && is_writable {
            true => Self::Own(digests.map(|digest| digest.map_or(Over::Nothing, Over::Seen))),
            false => Self::Changed,
        }
    }
}

/// The JSON of a review, if that is what the file holds.
pub(crate) fn report(path: &Path) -> Option<Value> {
    path.is_file().then_some(())?;
    let report: Value = serde_json::from_slice(&sgf::read_file(path).ok()?).ok()?;
    (report.get("fingerprint").is_some() || report["start"]["black_lead"].is_number())
        .then_some(report)
}

/// Whether the files of `name` are a whole review of this very record, made in the same way.
pub(crate) fn is_current(name: &Name, subject: &Subject, method: &Method) -> bool {
    name.files().iter().all(|file| file.is_file())
        && report(&name.file("json")).is_some_and(|report| {
            report["effort"] == json::effort(subject, method)
                && report["network"] == Value::from(method.network.clone())
        })
}

/// Release 1 kept no fingerprint, but its report has the board, the players and the moves.
fn describes(report: &Value, subject: &Subject) -> bool {
    let size = subject.record.game.size();
    let moves = report["moves"].as_array().map_or(&[][..], Vec::as_slice);
    let is_same = |(stored, turn): (&Value, &tengen_game::Turn)| {
        stored["color"] == sgf::letter(turn.color)
            && stored["move"] == size.vertex(turn.mv).to_string()
    };
    report["version"] == 1
        && (report["width"] == size.width() && report["height"] == size.height())
        && report["black"]["name"] == Value::from(subject.info("PB"))
        && report["white"]["name"] == Value::from(subject.info("PW"))
        && moves.len() == subject.turns().len()
        && moves.iter().zip(subject.turns()).all(is_same)
}

/// It kept no digests either. So its SGF must be the game with nothing added but its annotations,
/// and the other two files as old as each other.
fn is_as_release_1_wrote(name: &Name, report: &Value, subject: &Subject) -> bool {
    let written = |extension| fs::metadata(name.file(extension)).and_then(|it| it.modified()).ok();
    let are_of_one_save = written("json").zip(written("html")).is_none_or(|(json, html)| {
        json.max(html).duration_since(json.min(html)).is_ok_and(|apart| apart < ONE_SAVE)
    });
    let line = |number: usize| {
        report["moves"][number.wrapping_sub(1)]["best_line"].as_array().map(Vec::len)
    };
    let is_annotated_game = |tree: Tree| {
        strip::without_ours(&tree, |number, length| line(number) == Some(length)).to_string()
            == strip::without_ours(&subject.tree, |_, _| true).to_string()
    };
    let sgf = name.file("sgf");
    let is_only_a_tree = |bytes: Vec<u8>| {
        Tree::parse(&bytes).ok().filter(|tree| tree.to_string().as_bytes() == bytes.trim_ascii())
    };
    are_of_one_save
        && (tengen_io::is_unused(&sgf)
            || sgf::read_file(sgf).ok().and_then(is_only_a_tree).is_some_and(is_annotated_game))
}
