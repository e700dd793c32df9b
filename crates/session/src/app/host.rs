//! What the app needs of the place where it runs. Every error is a cause that a person can read.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tengen_runtime::InstalledNetwork;

use crate::game::GradedGame;
use crate::review::{Findings, GameUnderReview, Review};
use crate::stored::SaveError;

/// The person's game records and reviews, and the app's own notes.
pub trait Library {
    /// The contents of a file of records.
    fn read(&self, name: &str) -> Result<Vec<u8>, String>;

    /// Replaces a file all at once, provided that it still holds what was `seen`.
    fn replace(&mut self, name: &str, seen: &[u8], contents: &[u8]) -> Result<(), SaveError>;

    /// Adds a file, and returns its name. That resembles `like`, or else tells the time.
    fn add(&mut self, like: Option<&str>, contents: &[u8]) -> Result<String, String>;

    /// Deletes a file of records with their drafts, and with the reviews that no other record shares.
    fn delete(&mut self, name: &str) -> Result<(), String>;

    /// All its games, the latest first, with the trend of `player`. If they have no reviewed games,
    /// it is that of whoever has played most.
    fn list(&mut self, player: &str) -> Listing;

    /// Those of its games that set problems, in any order. They need neither reviews nor a trend.
    fn problems(&mut self) -> Vec<ListedGame>;

    fn read_note(&self, note: Note) -> Result<Option<Vec<u8>>, String>;

    /// Replaces a note that is still as it was `seen`. `None` stands for no note.
    fn write_note(
        &mut self,
        note: Note,
        seen: Option<&[u8]>,
        contents: Option<&[u8]>,
    ) -> Result<(), SaveError>;

    /// The results that count towards the person's grade, the latest last.
    fn results(&self) -> Result<Vec<GradedGame>, String>;

    fn add_result(&mut self, game: GradedGame) -> Result<(), String>;

    fn save_review(
        &mut self,
        place: &Place,
        game: &Arc<GameUnderReview>,
        review: &Review,
    ) -> Result<(), String>;

    fn find_review(&self, game: &Arc<GameUnderReview>) -> Option<Findings>;

    fn export_review(
        &self,
        game: &Arc<GameUnderReview>,
        format: Format,
    ) -> Result<Download, String>;

    /// The date, such as `2031-05-17`.
    fn today(&self) -> String;
}

/// The networks that are installed, or can be.
pub trait Networks {
    fn list(&self) -> Vec<NetworkEntry>;

    /// Whether the list has changed since this was last asked.
    fn has_changed(&mut self) -> bool;

    /// Begins to install one, and returns at once.
    fn install(&mut self, name: &str) -> Result<(), String>;

    fn remove(&mut self, name: &str) -> Result<(), String>;

    /// Those that may take the built-in network's place.
    fn stronger(&self) -> Vec<InstalledNetwork>;
}

/// What the app keeps for itself.
#[derive(Clone, Copy, Debug)]
pub enum Note<'a> {
    Preferences,
    /// What the person has solved, and their drills.
    Progress,
    /// A game with its unsaved changes.
    Draft(&'a Place),
}

/// Where a game is kept.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Place {
    /// The name of its file. A board that has not been saved yet has an empty one.
    pub name: String,
    /// Its number in that file, from 1.
    pub game: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Listing {
    /// Where the games are, in words for the person.
    pub whereabouts: String,
    pub games: Vec<ListedGame>,
    /// Whether there are more than a list can hold.
    pub is_cut_short: bool,
    pub trend: Trend,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ListedGame {
    pub place: Place,
    pub black: String,
    pub white: String,
    pub date: String,
    pub result: String,
    pub width: usize,
    pub height: usize,
    pub moves: usize,
    /// Whether it is an unfinished game against Tengen.
    pub is_adjourned: bool,
    pub is_reviewed: bool,
    /// The [ids](crate::drill::Card::id) of the problems that it sets, if it is no game.
    pub problems: Vec<String>,
    /// Why it cannot be read, if it cannot.
    pub flaw: Option<String>,
}

/// One player's loss a move from game to game, as one network sees it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Trend {
    pub player: String,
    /// The oldest comes first.
    pub games: Vec<TrendGame>,
    pub kinds: Vec<CostlyKind>,
}

/// What one kind of mistake has cost a player in all their games.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CostlyKind {
    pub title: String,
    pub mistakes: usize,
    pub points_lost: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TrendGame {
    pub place: Place,
    pub date: String,
    pub opponent: String,
    pub points_lost: f64,
}

/// The forms in which a review is exported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Page,
    Sgf,
}

/// A file for the browser to save.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Download {
    pub name: String,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NetworkEntry {
    pub name: String,
    pub megabytes: f64,
    /// What it is good for, and the address of its licence, if it is from the catalogue.
    pub suits: Option<String>,
    pub licence: Option<String>,
    pub state: NetworkState,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum NetworkState {
    Absent,
    /// It is absent, and the person has to fetch its file from this address.
    Elsewhere {
        address: String,
    },
    Installing {
        share: f64,
    },
    Failed {
        reason: String,
    },
    Installed,
}

impl Place {
    /// The only game of a file, or the first.
    pub fn first_in(name: impl Into<String>) -> Self {
        Self { name: name.into(), game: 1 }
    }

    pub(super) fn has_no_file(&self) -> bool {
        self.name.is_empty()
    }
}
