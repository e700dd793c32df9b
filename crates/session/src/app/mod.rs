//! The app: games, study boards, reviews, drills and lessons behind one stream of commands and
//! events for each tab.
//!
//! ```text
//!   page --- Command ---> App ---> Library    files, or a browser's database
//!        <--- Event -----  |  ---> Networks
//!                          |
//!                          +-- open games      one for each file, whichever tabs show it
//!                          +-- open records    likewise; each tab has its own place in the tree
//!                          `-- one review
//! ```
//!
//! Tabs that show the same file share one game or record, so neither can undo the other's work. The
//! [`App`] touches no file or socket. Its host lends it a [`Library`] and its [`Networks`], carries
//! the messages, and steps it.

mod host;
mod hub;
mod link;
mod messages;
mod notes;
mod open_game;
mod open_record;
mod practice;
mod reviewing;
mod searches;
mod terms;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod typescript;

pub use self::host::{
    CostlyKind, Download, Format, Library, ListedGame, Listing, NetworkEntry, NetworkState,
    Networks, Note, Place, Trend, TrendGame,
};
pub use self::hub::{App, TabId};
pub use self::messages::{
    Command, Event, GameStatus, MOST_FILE_BYTES, MOST_MESSAGE_BYTES, ProblemFile, RecordStatus,
    ReviewProgress, Shared, View,
};
pub use self::notes::{Preferences, Theme, check_preferences, unsaved_record};
pub use self::practice::{ListedLesson, ListedSet, Practice, Set};
pub use self::terms::{ClockTerms, Overtime, Terms};
pub use crate::stored::SaveError;
