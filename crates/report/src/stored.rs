//! A review that is already in the folder: whose it is, and whether anybody has changed it.

use std::cmp::Ordering;
use std::fs;
use std::time::Duration;

use tengen_game::sgf::Tree;
use tengen_io::Digest;
use tengen_storage::Overwrite;

use crate::method::Method;
use crate::name::Name;
use crate::report::{self, StoredReport};
use crate::{SourceGame, json, strip};

/// Release 1 wrote its three files one right after the other.
const ONE_SAVE: Duration = Duration::from_secs(10);

/// What the files of a name hold, to a game that would like to have it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stored {
    /// An earlier review of it, and what may be replaced in each of the three files.
    Own([Overwrite; 3]),
    /// An earlier review of it that somebody has worked on.
    Changed,
    /// An earlier review of it that may be deeper than the new one.
    Deeper,
    Other,
}

impl Stored {
    /// `method` is that of the new review.
    pub fn under(name: &Name, source: &SourceGame, method: &Method) -> Self {
        let Some(report) = StoredReport::read(&name.file("json")) else { return Self::Other };
        if !report::keys(source).contains(&report.key()) {
            return Self::Other;
        }
        let digests = name.files().map(|file| tengen_storage::digest_of(&file).ok());
        let is_untouched = if report.fingerprint.is_some() {
            let json =
                tengen_storage::read_file(name.file("json")).ok().and_then(|it| json::digest(&it));
            let is_ours = |written: &Option<String>, found: Option<Digest>| {
                found.is_none_or(|found| is_digest(written, found) || report.is_stale(found))
            };
            json.is_some_and(|json| is_digest(&report.digests.json, json))
                && is_ours(&report.digests.sgf, digests[1])
                && is_ours(&report.digests.html, digests[2])
        } else {
            is_as_release_1_wrote(name, &report, source)
        };
        let is_writable = name.files().iter().zip(digests).all(|(file, digest)| {
            tengen_storage::is_unused(file)
                || digest.is_some()
                    && fs::metadata(file).is_ok_and(|it| !it.permissions().readonly())
        });
        if !is_untouched || !is_writable {
            Self::Changed
        } else if depth(&report, source, method).is_none_or(Ordering::is_gt) {
            Self::Deeper
        } else {
            Self::Own(digests.map(|digest| digest.map_or(Overwrite::Nothing, Overwrite::Seen)))
        }
    }
}

/// Whether the files of `name` are a whole review of this very record, at least as deep as `method`
/// would make it. The user may have written in its SGF.
pub(crate) fn is_current(name: &Name, source: &SourceGame, method: &Method) -> bool {
    let Some(report) = StoredReport::read(&name.file("json")) else { return false };
    let digest = |extension| tengen_storage::digest_of(&name.file(extension));
    is_digest(&report.effort.record, source.content())
        && depth(&report, source, method).is_some_and(Ordering::is_ge)
        && digest("sgf").is_ok_and(|sgf| !report.is_stale(sgf))
        && digest("html").is_ok_and(|page| is_digest(&report.digests.html, page))
}

/// How the stored review compares with one by `method`.
fn depth(report: &StoredReport, source: &SourceGame, method: &Method) -> Option<Ordering> {
    report.method().compare_depth(method, source.record.game.size().area())
}

fn is_digest(stored: &Option<String>, digest: Digest) -> bool {
    *stored == Some(digest.to_string())
}

/// Release 1 kept no digests. So its SGF must be the game with nothing added but its annotations,
/// and the other two files as old as each other.
fn is_as_release_1_wrote(name: &Name, report: &StoredReport, source: &SourceGame) -> bool {
    let written = |extension| fs::metadata(name.file(extension)).and_then(|it| it.modified()).ok();
    let are_of_one_save = written("json").zip(written("html")).is_none_or(|(json, html)| {
        json.max(html).duration_since(json.min(html)).is_ok_and(|apart| apart < ONE_SAVE)
    });
    let line =
        |number: usize| report.moves.get(number.wrapping_sub(1)).map(|mv| mv.best_line.len());
    let is_annotated_game = |tree: Tree| {
        strip::without_ours(&tree, |number, length| line(number) == Some(length)).to_string()
            == strip::without_ours(&source.tree, |_, _| true).to_string()
    };
    let sgf = name.file("sgf");
    let is_only_a_tree = |bytes: Vec<u8>| {
        Tree::parse(&bytes).ok().filter(|tree| tree.to_string().as_bytes() == bytes.trim_ascii())
    };
    are_of_one_save
        && (tengen_storage::is_unused(&sgf)
            || tengen_storage::read_file(sgf)
                .ok()
                .and_then(is_only_a_tree)
                .is_some_and(is_annotated_game))
}
