//! What a listing keeps of one review. It reads the JSON of every release.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use tengen_board::{ByColor, Color};
use tengen_game::sgf::letter;
use tengen_session::review::{Findings, ListedMistake, Method, Phase};

use super::stored_json::StoredJson;
use crate::disk;

pub struct Entry {
    /// The file name of its page.
    pub page: String,
    pub written: SystemTime,
    /// The key is the same for all reviews of a game with these moves, players and date.
    pub key: String,
    /// The digest of all in the record, which release 1 did not store.
    pub record: Option<String>,
    /// The record's file as it was typed, the game's number in it, and the hash of that place.
    pub source: PathBuf,
    pub number: usize,
    pub id: String,
    pub method: Method,
    pub date: String,
    pub result: String,
    /// The board's width and height.
    pub size: (usize, usize),
    /// The moves are without the passes at the end, which a game loses when it is resumed.
    pub moves: Vec<String>,
    pub sides: ByColor<Side>,
}

/// One player's part in a game.
pub struct Side {
    pub name: Option<String>,
    /// The points lost a move in each phase.
    pub losses: [Mean; 3],
    pub worst: Vec<Mistake>,
}

/// A listed mistake.
pub struct Mistake {
    pub number: usize,
    pub points_lost: f64,
    pub played: String,
    pub best: String,
    pub reason: String,
    /// The name of its cause's kind, or nothing.
    pub kind: String,
}

/// A mean that can be pooled with others.
#[derive(Clone, Copy, Default)]
pub struct Mean {
    sum: f64,
    count: usize,
}

impl Mean {
    pub fn value(self) -> Option<f64> {
        (self.count > 0).then(|| self.sum / self.count as f64)
    }

    pub fn of(parts: impl IntoIterator<Item = Self>) -> Self {
        parts
            .into_iter()
            .fold(Self::default(), |a, b| Self { sum: a.sum + b.sum, count: a.count + b.count })
    }
}

impl Entry {
    pub(super) fn all_in(folder: &Path) -> impl Iterator<Item = Self> {
        let is_json = |path: &PathBuf| path.extension().is_some_and(|it| it == "json");
        disk::paths_in(folder).filter(is_json).filter_map(|path| Self::read(&path))
    }

    /// `None` unless the file is a review's JSON, and the page that it was written with is there.
    pub(super) fn read(path: &Path) -> Option<Self> {
        let (stored, page) = (StoredJson::read(path)?, path.with_extension("html"));
        let area = stored.width.checked_mul(stored.height).filter(|&area| area > 0)?;
        let is_deleted = stored.digests.html.is_some() && !disk::is_file(&page);
        let is_stale = || crate::digest_of(&page).is_ok_and(|digest| stored.is_stale(digest));
        if is_deleted || (!stored.digests.replaced.is_empty() && is_stale()) {
            return None;
        }
        let last_stone = stored.moves.iter().rposition(|mv| mv.vertex != "pass");
        let moves = stored.moves.iter().take(last_stone.unwrap_or(0) + 1);
        Some(Self {
            page: page.file_name()?.to_string_lossy().into(),
            written: disk::facts(path).map_or(SystemTime::UNIX_EPOCH, |it| it.modified),
            key: stored.key(),
            method: stored.method(),
            moves: moves.map(|mv| format!("{}{}", mv.color, mv.vertex)).collect(),
            sides: ByColor::from_fn(|color| side(&stored, area, color)),
            record: stored.effort.record,
            source: stored.source.into(),
            number: stored.game,
            id: stored.id,
            date: stored.date.unwrap_or_default(),
            result: stored.result.unwrap_or_default(),
            size: (stored.width, stored.height),
        })
    }

    /// One of its files in `folder`.
    pub fn file(&self, folder: &Path, extension: &str) -> PathBuf {
        folder.join(&self.page).with_extension(extension)
    }

    /// All that its JSON says.
    pub fn findings(&self, folder: &Path) -> Option<Findings> {
        tengen_session::stored::parse(&crate::read_file(self.file(folder, "json")).ok()?).ok()
    }

    pub fn area(&self) -> usize {
        self.size.0 * self.size.1
    }
}

fn side(stored: &StoredJson, area: usize, color: Color) -> Side {
    let mut losses = [Mean::default(); 3];
    for (mv, number) in stored.moves.iter().zip(1..) {
        if mv.color == letter(color) && mv.unjudged.is_none() {
            let mean = &mut losses[Phase::of(number, area) as usize];
            mean.sum += mv.points_lost.unwrap_or(0.0);
            mean.count += 1;
        }
    }
    let mistake = |&ListedMistake { number, .. }: &ListedMistake| {
        let mv = stored.moves.get(number.checked_sub(1)?)?;
        Some(Mistake {
            number,
            points_lost: mv.points_lost?,
            played: mv.vertex.clone(),
            best: mv.best.clone(),
            reason: mv.cause.as_ref().map(|cause| cause.text.clone()).unwrap_or_default(),
            kind: mv.cause.as_ref().map(|cause| cause.kind.clone()).unwrap_or_default(),
        })
    };
    let player = stored.player(color);
    Side {
        name: player.name.clone(),
        losses,
        worst: player.worst.iter().filter_map(mistake).collect(),
    }
}
