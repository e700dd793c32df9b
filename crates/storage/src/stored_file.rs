//! A file as the store of one versioned document.

use std::path::Path;

use tengen_session::stored::{SaveError, Store};

use crate::AppNotes;

pub(crate) struct StoredFile<'a>(pub &'a Path);

impl Store for StoredFile<'_> {
    fn read(&self) -> Result<Option<Vec<u8>>, String> {
        AppNotes::read(self.0).map_err(|error| error.to_string())
    }

    fn write(&mut self, seen: Option<&[u8]>, contents: &[u8]) -> Result<(), SaveError> {
        AppNotes::write(self.0, seen, Some(contents)).map_err(save_error)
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
