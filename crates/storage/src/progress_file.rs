//! `drills.json`, which holds what the person has solved, and their drills.

use std::path::PathBuf;

use tengen_session::drill::{Outcome, Progress};

use crate::stored_file::StoredFile;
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
        self.with(|file| Progress::read(file))
    }

    /// # Errors
    /// A cause that names the file.
    pub fn record(&self, outcome: &Outcome) -> Result<(), String> {
        self.with(|file| Progress::record(file, outcome, &today()))
    }

    fn with<T>(&self, act: impl FnOnce(&mut StoredFile) -> Result<T, String>) -> Result<T, String> {
        let path = self.0.as_deref().ok_or("there is no data folder; set TENGEN_DATA")?;
        act(&mut StoredFile(path)).map_err(|cause| format!("{}: {cause}", path.display()))
    }
}
