//! `drills.json`, which holds what the person has solved, and their drills.

use std::path::{Path, PathBuf};

use tengen_session::drill::{Outcome, Progress};
use tengen_session::stored::{SaveError, Store};

use crate::{AppNotes, data_folder, today};

pub struct ProgressFile(Option<PathBuf>);

impl ProgressFile {
    /// The one in the data folder.
    pub fn usual() -> Self {
        Self(data_folder().map(|data| AppNotes::in_data_folder(&data).progress()))
    }

    /// # Errors
    /// A cause that names the file.
    pub fn load(&self) -> Result<Progress, String> {
        Progress::read(self).map_err(|cause| self.named(&cause))
    }

    /// # Errors
    /// A cause that names the file.
    pub fn record(&mut self, outcome: &Outcome) -> Result<(), String> {
        Progress::record(self, outcome, &today()).map_err(|cause| self.named(&cause))
    }

    fn path(&self) -> Result<&Path, String> {
        self.0.as_deref().ok_or("there is no data folder; set TENGEN_DATA".into())
    }

    fn named(&self, cause: &str) -> String {
        self.path().map_or(cause.into(), |path| format!("{}: {cause}", path.display()))
    }
}

impl Store for ProgressFile {
    fn read(&self) -> Result<Option<Vec<u8>>, String> {
        AppNotes::read(self.path()?).map_err(|error| error.to_string())
    }

    fn write(&mut self, seen: Option<&[u8]>, contents: &[u8]) -> Result<(), SaveError> {
        AppNotes::write(self.path().map_err(SaveError::Failed)?, seen, Some(contents))
            .map_err(save_error)
    }
}

/// A failure to save, as a session wants to know of it.
pub fn save_error(error: std::io::Error) -> SaveError {
    if crate::is_conflict(&error) {
        SaveError::Conflict
    } else {
        SaveError::Failed(error.to_string())
    }
}
