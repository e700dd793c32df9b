//! A review that is already in the folder: whose it is, and whether anybody has changed it.

use std::cmp::Ordering;
use std::time::Duration;

use tengen_game::sgf::Tree;
use tengen_io::Digest;
use tengen_session::review::{Method, annotations};

use super::header::json_digest;
use super::stored_json::{self, StoredJson};
use super::{ReviewFiles, SourceGame};
use crate::{Overwrite, disk};

/// Release 1 wrote its three files one right after the other.
const ONE_SAVE: Duration = Duration::from_secs(10);

/// What the files of a name hold, to a game that would like to have it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Earlier {
    /// An earlier review of it, and what may be replaced in each of the three files.
    Own([Overwrite; 3]),
    /// An earlier review of it that somebody has worked on.
    Changed,
    /// An earlier review of it that may be deeper than the new one.
    Deeper,
    /// Nothing, or anything but a review of it.
    Other,
}

impl Earlier {
    /// `method` is that of the new review.
    pub fn under(name: &ReviewFiles, source: &SourceGame, method: &Method) -> Self {
        let Some(stored) = StoredJson::read(&name.file("json")) else { return Self::Other };
        if !stored_json::keys(&source.game).contains(&stored.key()) {
            return Self::Other;
        }
        let digests = name.files().map(|file| crate::digest_of(&file).ok());
        let is_untouched = if stored.fingerprint.is_some() {
            let json = crate::read_file(name.file("json")).ok().and_then(|it| json_digest(&it));
            let is_ours = |written: &Option<String>, found: Option<Digest>| {
                found.is_none_or(|found| is_digest(written, found) || stored.is_stale(found))
            };
            json.is_some_and(|json| is_digest(&stored.digests.json, json))
                && is_ours(&stored.digests.sgf, digests[1])
                && is_ours(&stored.digests.html, digests[2])
        } else {
            is_as_release_1_wrote(name, &stored, source)
        };
        let is_writable = name.files().iter().zip(digests).all(|(file, digest)| {
            crate::is_unused(file)
                || digest.is_some() && disk::facts(file).is_ok_and(|it| !it.is_read_only)
        });
        if !is_untouched || !is_writable {
            Self::Changed
        } else if depth(&stored, source, method).is_none_or(Ordering::is_gt) {
            Self::Deeper
        } else {
            Self::Own(digests.map(|digest| digest.map_or(Overwrite::Nothing, Overwrite::Seen)))
        }
    }
}

/// Whether the files of `name` are a whole review of this very record, at least as deep as `method`
/// would make it. The user may have written in its SGF.
pub(super) fn is_current(name: &ReviewFiles, source: &SourceGame, method: &Method) -> bool {
    let Some(stored) = StoredJson::read(&name.file("json")) else { return false };
    let digest = |extension| crate::digest_of(&name.file(extension));
    is_digest(&stored.effort.record, source.content())
        && depth(&stored, source, method).is_some_and(Ordering::is_ge)
        && digest("sgf").is_ok_and(|sgf| !stored.is_stale(sgf))
        && digest("html").is_ok_and(|page| is_digest(&stored.digests.html, page))
}

/// How the stored review compares with one by `method`.
fn depth(stored: &StoredJson, source: &SourceGame, method: &Method) -> Option<Ordering> {
    stored.method().compare_depth(method, source.game.size().area())
}

pub(super) fn is_digest(stored: &Option<String>, digest: Digest) -> bool {
    *stored == Some(digest.to_string())
}

/// Release 1 kept no digests. So its SGF must be the game with nothing added but its annotations,
/// and the other two files as old as each other.
fn is_as_release_1_wrote(name: &ReviewFiles, stored: &StoredJson, source: &SourceGame) -> bool {
    let written = |extension| disk::facts(&name.file(extension)).ok().map(|it| it.modified);
    let are_of_one_save = written("json").zip(written("html")).is_none_or(|(json, html)| {
        json.max(html).duration_since(json.min(html)).is_ok_and(|apart| apart < ONE_SAVE)
    });
    let line =
        |number: usize| stored.moves.get(number.wrapping_sub(1)).map(|mv| mv.best_line.len());
    let is_annotated_game = |tree: Tree| {
        annotations::without_ours(&tree, |number, length| line(number) == Some(length)).to_string()
            == annotations::without_ours(source.game.tree(), |_, _| true).to_string()
    };
    let sgf = name.file("sgf");
    let is_only_a_tree = |bytes: Vec<u8>| {
        Tree::parse(&bytes).ok().filter(|tree| tree.to_string().as_bytes() == bytes.trim_ascii())
    };
    are_of_one_save
        && (crate::is_unused(&sgf)
            || crate::read_file(sgf).ok().and_then(is_only_a_tree).is_some_and(is_annotated_game))
}
