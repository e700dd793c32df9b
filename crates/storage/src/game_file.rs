//! The file that a game against Tengen is kept in.

use std::io;
use std::path::{Path, PathBuf};

use tengen_io::Digest;
use tengen_session::game::GameSession;

use crate::{Overwrite, is_conflict, real_path, save, save_as_new};

#[derive(Debug, thiserror::Error)]
#[error("cannot save {}: {cause}", path.display())]
pub struct SaveError {
    path: PathBuf,
    cause: io::Error,
}

/// Where a game is saved, and what has been saved there.
pub struct GameFile {
    path: PathBuf,
    overwrite: Overwrite,
    /// The game's SGF when it was last saved or loaded.
    sgf: Option<String>,
}

impl GameFile {
    /// A new file in the working folder, which is not written before the person has played.
    pub fn fresh() -> Self {
        Self { path: fresh_path(1), overwrite: Overwrite::Nothing, sgf: None }
    }

    /// The file for a game that was just resumed from the `bytes` at `path`. That is the same file
    /// unless writing to it would lose something.
    pub fn resumed(path: &Path, bytes: &[u8], game: &GameSession) -> Self {
        if !game.continues_its_record() {
            return Self::fresh();
        }
        let overwrite = Overwrite::Seen(Digest::of(bytes));
        Self { path: path.into(), overwrite, sgf: Some(game.sgf()) }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn is_written(&self) -> bool {
        self.sgf.is_some()
    }

    /// Whether the game has changed since the last save. Only looking at a game does not count.
    pub fn is_behind(&self, game: &GameSession) -> bool {
        match &self.sgf {
            Some(saved) => *saved != game.sgf(),
            None => game.has_been_played(),
        }
    }

    /// Keeps the game in this file from now on.
    ///
    /// # Errors
    /// If another file is there, or it cannot be written.
    pub fn save_as(&mut self, path: &Path, game: &GameSession) -> Result<(), SaveError> {
        let is_same = real_path(path) == real_path(&self.path);
        let (overwrite, sgf) =
            (if is_same { self.overwrite } else { Overwrite::Nothing }, game.sgf());
        let overwrite =
            save(path, &sgf, overwrite).map_err(|cause| SaveError { path: path.into(), cause })?;
        *self = Self { path: path.into(), overwrite, sgf: Some(sgf) };
        Ok(())
    }

    /// Saves the game, in a new file if something else has taken or changed this one. Returns the
    /// old path if the game has had to leave a file that it was kept in.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save(&mut self, game: &GameSession) -> Result<Option<PathBuf>, SaveError> {
        let (old, was_written) = (self.path.clone(), self.is_written());
        match self.save_as(&old, game) {
            Err(error) if is_conflict(&error.cause) => {
                let sgf = game.sgf();
                let (path, overwrite) = save_as_new(fresh_path, &sgf)
                    .map_err(|cause| SaveError { path: fresh_path(1), cause })?;
                *self = Self { path, overwrite, sgf: Some(sgf) };
                Ok(was_written.then_some(old))
            }
            saved => saved.map(|()| None),
        }
    }
}

/// A name in the working folder, such as `tengen-2031-05-17-1842.sgf`, for the game with this number
/// in the present minute of UTC.
pub(crate) fn fresh_path(number: usize) -> PathBuf {
    let minute = now()[..16].replace('T', "-").replace(':', "");
    match number {
        1 => format!("tengen-{minute}.sgf").into(),
        _ => format!("tengen-{minute}-{number}.sgf").into(),
    }
}

/// The date in UTC, such as `2031-05-17`.
pub fn today() -> String {
    now()[..10].into()
}

fn now() -> String {
    humantime::format_rfc3339_seconds(crate::disk::now()).to_string()
}
