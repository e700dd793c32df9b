//! The games in a file, and where each comes from.

use std::fmt;
use std::path::{Path, PathBuf};

use tengen_game::sgf::{self, Collection, Tree};
use tengen_io::Digest;

use super::error::{Error, MOST_GAMES};
use crate::{read_file, real_path};

/// One game's place among the inputs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    pub path: PathBuf,
    /// The game's number, from 1, if the file is a collection.
    pub number: Option<usize>,
}

impl Origin {
    pub(super) fn id(&self) -> Digest {
        origin_id(&real_path(&self.path), self.number.unwrap_or(1))
    }
}

/// Identifies a game's place on this machine, without telling a reader of the review where that is.
pub(super) fn origin_id(real_path: &Path, number: usize) -> Digest {
    Digest::of(format!("{}\n{number}", real_path.display()))
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.path.display())?;
        self.number.map_or(Ok(()), |number| write!(f, ", game {number}"))
    }
}

/// The games in the contents of a file, one at a time. There is at least one item.
pub fn games_in(
    path: &Path,
    bytes: &[u8],
) -> impl Iterator<Item = (Origin, Result<Tree, sgf::Error>)> {
    let mut trees = Collection::new(bytes).peekable();
    let first = trees.next().unwrap_or(Err(sgf::Error::NoGame));
    let is_collection = trees.peek().is_some();
    [first].into_iter().chain(trees).zip(1..).map(move |(tree, number)| {
        (Origin { path: path.into(), number: is_collection.then_some(number) }, tree)
    })
}

/// The origins of all games in a file.
///
/// # Errors
/// If the file cannot be read, has too many games, or is a single game that is not well formed.
pub fn origins_in(path: &Path) -> Result<Vec<Origin>, Error> {
    let mut origins = Vec::new();
    for (origin, tree) in games_in(path, &read_file(path)?) {
        if origins.len() == MOST_GAMES {
            return Err(Error::TooManyGames);
        }
        if origin.number.is_none() {
            tree?;
        }
        origins.push(origin);
    }
    Ok(origins)
}
