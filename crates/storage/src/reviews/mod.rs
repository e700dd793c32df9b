//! Reviews in a folder, and the records that they are made from.
//!
//! [`inputs`] finds the files to review, and [`games_in`] reads their games. A [`SourceGame`] is one
//! of them together with its [`Origin`]. [`Names`] tells whether a folder has its review already, and
//! otherwise chooses the [`ReviewFiles`] to save one in. A [`Listing`] reads a folder's reviews back,
//! one for each game.
//!
//! What the page and the annotated SGF look like is the business of `tengen-report`.

mod duplicates;
mod earlier;
mod entry;
mod error;
mod files;
mod header;
mod inputs;
mod listing;
mod naming;
mod origin;
mod removal;
mod scan;
mod source;
mod stored_json;

pub use self::entry::{Entry, Mean, Mistake, Side};
pub use self::error::Error;
pub use self::files::{ReviewFiles, Spared};
pub use self::header::Header;
pub use self::inputs::{Input, inputs, is_named_as_a_record};
pub(crate) use self::inputs::{is_a_record, is_hidden};
pub use self::listing::Listing;
pub use self::naming::{INDEX_STEM, Names};
pub use self::origin::{Origin, games_in, origins_in};
pub use self::removal::remove_reviews;
pub use self::scan::Scan;
pub use self::source::SourceGame;
pub use self::stored_json::{is_a_review, keys};
