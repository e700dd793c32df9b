//! What the app remembers from one run to the next. `docs/app.md` describes the two formats.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Library, Note, SaveError, Terms};
use crate::stored::{self, Store};
use crate::wire::as_file;

/// Older unfinished games can be resumed too, but without the time that their last move had taken.
const MOST_ADJOURNMENTS: usize = 20;
const LONGEST_NAME: usize = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub struct Preferences {
    /// The person's name in the records of their games.
    pub name: String,
    pub sound: bool,
    pub theme: Theme,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Theme {
    System,
    Light,
    Dark,
}

/// All that is in the note of preferences.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Remembered {
    pub preferences: Preferences,
    pub terms: Terms,
    /// The latest comes last.
    pub adjourned: Vec<Adjournment>,
    /// Fields that a later release has added are kept.
    #[serde(flatten)]
    others: Map<String, Value>,
}

/// What the record of an unfinished game does not say.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Adjournment {
    pub name: String,
    /// The time that the person has taken over their move, and how many moves came before it.
    pub seconds: f64,
    pub moves: usize,
    pub teach: bool,
    /// Whether its result has been counted, as when the person plays on after Tengen has resigned.
    pub is_graded: bool,
}

/// A game with changes that are not saved yet.
#[derive(Serialize, Deserialize)]
pub(super) struct Draft {
    /// The digest of the game that the changes were made to.
    pub base: String,
    pub sgf: String,
}

/// Whether the app could take this for its note of preferences.
///
/// # Errors
/// Why it could not.
pub fn check_preferences(note: &[u8]) -> Result<(), String> {
    stored::decode::<Remembered>(note).map(drop)
}

/// The record in the note of a draft as a file, unless that is damaged or has no changes.
pub fn unsaved_record(draft: &[u8]) -> Option<Vec<u8>> {
    let Draft { base, sgf } = stored::decode(draft).ok()?;
    (tengen_io::Digest::of(&sgf).to_string() != base).then(|| as_file(&sgf))
}

/// One of a library's notes.
pub(super) struct NoteIn<'a>(pub &'a mut dyn Library, pub Note<'a>);

impl Store for NoteIn<'_> {
    fn read(&self) -> Result<Option<Vec<u8>>, String> {
        self.0.read_note(self.1)
    }

    fn write(&mut self, seen: Option<&[u8]>, contents: &[u8]) -> Result<(), SaveError> {
        self.0.write_note(self.1, seen, Some(contents))
    }
}

impl Default for Preferences {
    fn default() -> Self {
        Self { name: String::new(), sound: true, theme: Theme::System }
    }
}

impl Preferences {
    /// The same with a name that fits on one line of a record.
    pub(super) fn tidied(self) -> Self {
        let name: String =
            self.name.chars().filter(|c| !c.is_control()).take(LONGEST_NAME).collect();
        Self { name: name.trim().into(), ..self }
    }

    pub(super) fn stated_name(&self) -> Option<String> {
        Some(self.name.clone()).filter(|name| !name.is_empty())
    }
}

impl Remembered {
    pub fn read(library: &dyn Library) -> Result<Self, String> {
        let stored: Self = stored::load(library.read_note(Note::Preferences)?.as_deref())?;
        // The note may have been edited, or imported.
        Ok(Self { preferences: stored.preferences.tidied(), ..stored })
    }

    /// Makes a change to what is stored, which another run of the app may have changed too. If that
    /// fails, the change holds for this run.
    pub fn change(
        &mut self,
        library: &mut dyn Library,
        change: impl Fn(&mut Self),
    ) -> Result<(), String> {
        change(self);
        stored::change(&mut NoteIn(library, Note::Preferences), change).map(drop)
    }

    pub fn adjournment(&self, name: &str) -> Option<&Adjournment> {
        self.adjourned.iter().find(|it| it.name == name)
    }

    /// `None` says that the game is over.
    pub fn set_adjournment(&mut self, name: &str, adjournment: Option<Adjournment>) {
        self.adjourned.retain(|it| it.name != name);
        self.adjourned.extend(adjournment);
        self.adjourned.drain(..self.adjourned.len().saturating_sub(MOST_ADJOURNMENTS));
    }
}
