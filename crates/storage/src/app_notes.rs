//! What the app keeps for itself in the data folder: `app.json`, `drills.json` and the drafts.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use tengen_io::Digest;

use crate::disk::{self, Lock};
use crate::folders::DRAFTS;
use crate::{Overwrite, digest_of, is_unused, read_file, save};

pub struct AppNotes {
    data: PathBuf,
}

impl AppNotes {
    pub fn in_data_folder(data: &Path) -> Self {
        Self { data: data.into() }
    }

    pub fn preferences(&self) -> PathBuf {
        self.data.join("app.json")
    }

    pub fn progress(&self) -> PathBuf {
        self.data.join("drills.json")
    }

    /// The draft of the game with this number in the file at `record`.
    pub fn draft(&self, record: &Path, game: usize) -> PathBuf {
        let place = Digest::of(format!("{}\n{game}", record.display()));
        self.data.join(DRAFTS).join(format!("{place}.json"))
    }

    /// The contents of a note, if there is one.
    ///
    /// # Errors
    /// If it cannot be read.
    pub fn read(note: &Path) -> io::Result<Option<Vec<u8>>> {
        (!is_unused(note)).then(|| read_file(note).map_err(io::Error::other)).transpose()
    }

    /// Replaces or removes a note that is still as it was `seen`. `None` stands for no note.
    ///
    /// # Errors
    /// As for [`save`].
    pub fn write(note: &Path, seen: Option<&[u8]>, contents: Option<&[u8]>) -> io::Result<()> {
        let (folder, seen) = (note.parent().unwrap_or(note), seen.map(Digest::of));
        if let Some(contents) = contents {
            disk::create_dir_all(folder)?;
            return save(note, contents, seen.map_or(Overwrite::Nothing, Overwrite::Seen))
                .map(drop);
        }
        let _lock = Lock::on_folder(folder)?;
        match digest_of(note) {
            Ok(present) if Some(present) == seen => disk::remove_file(note),
            Ok(_) => Err(ErrorKind::AlreadyExists.into()),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            Err(error) => Err(error),
        }
    }
}
