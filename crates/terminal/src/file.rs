//! The file that a game is kept in.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use tengen_board::Color;
use tengen_game::sgf::Record;
use tengen_io::Digest;
use tengen_storage::{Overwrite, real_path};

use crate::{Error, Strength};

/// The engine's name in a record, before its strength. By it a saved game is taken up as it was left.
const ENGINE_NAME: &str = "Tengen ";
/// The player's name, unless they have given one. By it the index of reviews knows their games.
const UNNAMED: &str = "Human";

/// Where a game is saved, and what has been saved there.
pub(crate) struct GameFile {
    pub path: PathBuf,
    overwrite: Overwrite,
    /// The game as it was last saved or loaded.
    text: Option<String>,
}

impl GameFile {
    /// One that is not written before the player has done something.
    pub fn fresh() -> Self {
        Self { path: fresh_path(1), overwrite: Overwrite::Nothing, text: None }
    }

    /// One that holds `bytes`, which we would write as `text`.
    pub fn loaded(path: &Path, bytes: &[u8], text: String) -> Self {
        Self { path: path.into(), overwrite: Overwrite::Seen(Digest::of(bytes)), text: Some(text) }
    }

    pub fn is_written(&self) -> bool {
        self.text.is_some()
    }

    pub fn holds(&self, text: &str) -> bool {
        self.text.as_deref() == Some(text)
    }

    pub fn save_as(&mut self, path: &Path, text: &str) -> Result<(), Error> {
        let overwrite = if real_path(path) == real_path(&self.path) {
            self.overwrite
        } else {
            Overwrite::Nothing
        };
        let saved = tengen_storage::save(path, text, overwrite);
        let overwrite = saved.map_err(|cause| Error::Save { path: path.into(), cause })?;
        *self = Self { path: path.into(), overwrite, text: Some(text.into()) };
        Ok(())
    }

    /// Goes on in a new file if something else has taken or changed this one, and says so.
    pub fn save(&mut self, text: &str) -> Result<Option<String>, Error> {
        let (old, was_written) = (self.path.clone(), self.is_written());
        match self.save_as(&old, text) {
            Err(Error::Save { cause, .. }) if tengen_storage::is_conflict(&cause) => {
                let saved = tengen_storage::save_as_new(fresh_path, text);
                let (path, overwrite) =
                    saved.map_err(|cause| Error::Save { path: fresh_path(1), cause })?;
                *self = Self { path, overwrite, text: Some(text.into()) };
                let (old, new) = (old.display(), self.path.display());
                let note =
                    format!("Something else has changed {old}, so this game is now in {new}.");
                Ok(was_written.then_some(note))
            }
            saved => saved.map(|()| None),
        }
    }
}

/// A name in the working folder, such as `tengen-2031-05-17-1842.sgf`, for the game with this number
/// in the present minute of UTC.
fn fresh_path(number: usize) -> PathBuf {
    let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
    let minute = now[..16].replace('T', "-").replace(':', "");
    match number {
        1 => format!("tengen-{minute}.sgf").into(),
        _ => format!("tengen-{minute}-{number}.sgf").into(),
    }
}

/// In UTC, such as `2031-05-17`.
pub(crate) fn today() -> String {
    humantime::format_rfc3339_seconds(SystemTime::now()).to_string()[..10].into()
}

/// Without a `name`, the player keeps the one that the record has.
pub(crate) fn name_players(
    record: &mut Record,
    human: Color,
    name: Option<&str>,
    strength: Strength,
) {
    let (own, other) = (name_property(human), name_property(human.opponent()));
    let is_engine = |name: &str| strength_in(name).is_some();
    record.info.retain(|(property, text)| {
        property != other && !is_engine(text) && (property != own || name.is_none())
    });
    record.info.push((other.into(), format!("{ENGINE_NAME}{strength}")));
    if record.info.iter().all(|(property, _)| property != own) {
        record.info.push((own.into(), name.unwrap_or(UNNAMED).into()));
    }
}

/// The colour and the strength that the engine had, if it played in this game.
pub(crate) fn engine_seat(record: &Record) -> Option<(Color, Strength)> {
    Color::BOTH.into_iter().find_map(|color| {
        let (_, name) =
            record.info.iter().find(|(property, _)| property == name_property(color))?;
        Some((color, strength_in(name)?))
    })
}

fn strength_in(name: &str) -> Option<Strength> {
    name.strip_prefix(ENGINE_NAME)?.parse().ok()
}

/// Whether a game may be saved over the file that it came from: an unfinished one of ours, to which
/// nobody has added anything.
pub(crate) fn may_replace(bytes: &[u8]) -> bool {
    Record::if_lossless(bytes).is_some_and(|it| engine_seat(&it).is_some() && it.result.is_none())
}

fn name_property(color: Color) -> &'static str {
    if color == Color::Black { "PB" } else { "PW" }
}
