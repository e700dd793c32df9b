//! What a tab can ask of the app, and what it is told.

use serde::{Deserialize, Serialize};

use super::{Download, Format, Listing, NetworkEntry, Place, Practice, Preferences, Set, Terms};
use crate::game::{self, GradedGame};
use crate::lesson::{self, LessonState};
use crate::review::CheckedMistake;
use crate::{drill, study};

/// The largest file that can be dropped or pasted.
pub const MOST_FILE_BYTES: usize = 8 << 20;
/// The longest command. It has room for such a file in Base64.
pub const MOST_MESSAGE_BYTES: usize = 12 << 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "AppCommand"))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Command {
    /// Has the tab show something else. It is answered by one `Opened` or `NotOpened`.
    Open {
        view: View,
    },
    /// This and the next five make something new, and are answered by `Created`.
    NewGame {
        terms: Terms,
    },
    NewBoard {
        width: usize,
        height: usize,
    },
    Import {
        name: String,
        base64: String,
    },
    Paste {
        text: String,
    },
    /// Adds the record that a link holds, to be shown at an [address](study::Position::address).
    OpenLink {
        packed: String,
        address: String,
    },
    /// Makes one set of the problems in some files.
    ImportProblems {
        name: String,
        files: Vec<ProblemFile>,
    },
    Drill {
        command: drill::Command,
    },
    Lesson {
        command: lesson::Command,
    },
    /// A command for the game that the tab shows.
    Game {
        command: game::Command,
    },
    /// This and the next seven concern the record that the tab shows.
    Study {
        command: study::Command,
    },
    Save,
    /// Drops the unsaved changes.
    Discard,
    Download,
    /// It is answered by `Link`.
    Share {
        what: Shared,
    },
    Review,
    CancelReview,
    Export {
        format: Format,
    },
    /// Deletes a file of records with their reviews and drafts. It is answered by `List`.
    Delete {
        name: String,
    },
    Install {
        name: String,
    },
    Remove {
        name: String,
    },
    SetPreferences {
        preferences: Preferences,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ProblemFile {
    pub name: String,
    pub base64: String,
}

/// What a link is to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Shared {
    Record,
    /// Only the way to the present position, without names, comments or what follows.
    Position,
}

/// What a tab shows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum View {
    /// A screen that needs nothing but what every tab is told.
    Nothing,
    /// A game against Tengen. One that is over opens as a record.
    Game {
        name: String,
    },
    /// A record at an [address](study::Position::address).
    Record {
        place: Place,
        address: String,
    },
    List,
    /// The lessons, drills and problems to choose from.
    Practice,
    Drill {
        set: Set,
    },
    Lesson {
        name: String,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "AppEvent"))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    /// It follows the first `Preferences` and `Networks` of a connection.
    Welcome {
        /// What a tab shows that was given no address.
        start: View,
        /// What a new game can choose from. The weakest rank comes first.
        ranks: Vec<String>,
        rules: Vec<String>,
        most_file_bytes: usize,
    },
    Preferences {
        preferences: Preferences,
        /// The terms of the last game, and those that its result suggests for the next.
        last: Terms,
        suggested: Option<Terms>,
        /// The name of the latest unfinished game.
        adjourned: Option<String>,
    },
    Networks {
        networks: Vec<NetworkEntry>,
        /// The one that analyses, unless playouts do.
        in_use: Option<String>,
    },
    /// The events that follow are about this view.
    Opened {
        view: View,
    },
    NotOpened {
        reason: String,
    },
    Created {
        view: View,
    },
    GameStatus(GameStatus),
    Game {
        event: game::Event,
    },
    RecordStatus(RecordStatus),
    Study {
        event: study::Event,
    },
    List {
        listing: Listing,
        results: Vec<GradedGame>,
    },
    Practice(Practice),
    Drill {
        event: drill::Event,
    },
    Lesson(LessonState),
    Download(Download),
    /// What `OpenLink` takes.
    Link {
        packed: String,
        address: String,
    },
    /// Something that has happened, and that the person should know of.
    Notice {
        text: String,
    },
    /// The command has changed nothing.
    Refused {
        reason: String,
    },
}

/// How a game is kept.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameStatus {
    pub name: String,
    /// Why its last move is not saved, if it is not.
    pub trouble: Option<String>,
}

/// How a record is kept, and how far its review has got.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RecordStatus {
    pub place: Place,
    /// How many games its file has.
    pub games: usize,
    pub is_saved: bool,
    /// Whether its file is an unfinished game against Tengen.
    pub is_adjourned: bool,
    pub review: Option<ReviewProgress>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReviewProgress {
    pub percent: u8,
    /// The numbers of the moves that seem to have lost most so far, the worst first.
    pub suspects: Vec<usize>,
    /// The largest of the mistakes that are sure so far, the worst first.
    pub mistakes: Vec<CheckedMistake>,
}
