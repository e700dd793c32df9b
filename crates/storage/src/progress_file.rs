//! `drills.json`, which holds what the person has solved, and their drills.

use std::path::{Path, PathBuf};

use tengen_session::drill::{Outcome, Progress};

use crate::stored_file::StoredFile;
use crate::{AppNotes, data_folder, today};

pub struct ProgressFile(Option<PathBuf>);

impl ProgressFile {
    /// The one in the data folder.
    pub fn usual() -> Self {
        data_folder().map_or(Self(None), |data| Self::in_data_folder(&data))
    }

    pub fn in_data_folder(data: &Path) -> Self {
        Self(Some(AppNotes::in_data_folder(data).progress()))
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

    /// Adds what such a file from another place has.
    ///
    /// # Errors
    /// If either cannot be read, or this one cannot be written.
    pub fn merge(&self, other: &[u8]) -> Result<(), String> {
        Progress::merge(&mut StoredFile(self.path()?), other)
    }

    fn path(&self) -> Result<&Path, String> {
        Ok(self.0.as_deref().ok_or("there is no data folder; set TENGEN_DATA")?)
    }

    fn with<T>(&self, act: impl FnOnce(&mut StoredFile) -> Result<T, String>) -> Result<T, String> {
        let path = self.path()?;
        act(&mut StoredFile(path)).map_err(|cause| format!("{}: {cause}", path.display()))
    }
}
