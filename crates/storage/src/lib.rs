//! All that Tengen keeps in files. Beside the front ends, no other crate touches one.
//!
//! This crate is internal: it is published so that the `tengen` binary builds, and promises no
//! stable interface.
//!
//! There is one way to write a user's file: [`save`] is atomic, and never replaces contents that the
//! caller has not seen. [`save_as_new`] finds a free name.

mod app_notes;
pub mod disk;
pub mod folders;
mod game_file;
mod game_folder;
pub mod networks;
mod paths;
mod progress_file;
mod read;
mod results;
pub mod reviews;
mod save;
mod stored_file;

pub use app_notes::AppNotes;
pub use disk::is_unused;
pub use folders::data_folder;
pub use game_file::{GameFile, SaveError, today};
pub use game_folder::{FoundGame, GameFolder};
pub use networks::NetworkFile;
pub use paths::{expand_home, open, real_path};
pub use progress_file::ProgressFile;
pub use read::{digest_of, read_file};
pub use results::{add_result, merge_results, read_results, results_in, results_path};
pub use save::{Overwrite, check_writable, first_free_name, is_conflict, save, save_as_new};
pub use stored_file::save_error;
