//! `index.html`: the reviews in a folder, and one player's progress through them.

mod chart;
mod entry;
mod html;

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use tengen_board::Color;
use tengen_game::sgf;
use tengen_io::{Digest, Over};

use self::entry::Entry;
use crate::Error;

pub(crate) const STEM: &str = "index";
/// The last line of the page holds the digest of the rest, which shows whether it is still ours.
const SEAL: &str = "<!-- Tengen index, version 1, ";
/// How many names an error offers.
const NAMES_OFFERED: usize = 5;

pub struct Index {
    folder: PathBuf,
    /// Oldest game first, and each by its latest review.
    entries: Vec<Entry>,
}

impl Index {
    /// Whether the folder has had one written.
    pub fn exists_in(folder: &Path) -> bool {
        paths(folder)
            .take_while(|path| !tengen_io::is_unused(path))
            .any(|path| seal(&path).is_some())
    }

    pub fn of(folder: &Path) -> Self {
        let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|file| file.path());
        let reports = paths.filter(|path| path.extension().is_some_and(|it| it == "json"));
        let mut entries: Vec<_> = reports.filter_map(|path| Entry::read(&path)).collect();
        entries.sort_by_key(|entry| Reverse(entry.written));
        let mut seen = HashSet::new();
        entries.retain(|entry| seen.insert(entry.game.clone()));
        entries
            .sort_by_cached_key(|entry| (numbers_in(&entry.date), words_and_numbers(&entry.page)));
        Self { folder: folder.into(), entries }
    }

    /// Writes the page about `player`, or whoever played most, and returns its path. A file that is
    /// not an unchanged index stays, and the page takes the next name.
    ///
    /// # Errors
    /// If nobody has that name, or the page cannot be written.
    pub fn save(&self, player: Option<&str>) -> Result<PathBuf, Error> {
        let page = html::page(&self.entries, self.player(player)?);
        let place = |path: PathBuf| {
            let over =
                if tengen_io::is_unused(&path) { Over::Nothing } else { Over::Seen(seal(&path)?) };
            Some((path, over))
        };
        let (path, over) =
            paths(&self.folder).find_map(place).expect("a folder has only so many files");
        match tengen_io::save(&path, sealed(&page), over) {
            Ok(_) => Ok(path),
            Err(cause) => Err(Error::Write { path, cause }),
        }
    }

    fn player(&self, wanted: Option<&str>) -> Result<Option<&str>, Error> {
        let mut games = BTreeMap::<&str, usize>::new();
        let sides =
            self.entries.iter().flat_map(|entry| Color::BOTH.map(|color| &entry.sides[color]));
        sides
            .filter_map(|side| side.name.as_deref())
            .for_each(|name| *games.entry(name).or_default() += 1);
        let mut names: Vec<_> = games.keys().copied().collect();
        // Somebody who plays only Tengen has played no more games than it has.
        names.sort_by_key(|&name| (Reverse(games[name]), name.starts_with("Tengen")));
        let Some(wanted) = wanted.map(str::trim) else { return Ok(names.first().copied()) };
        let find = |is_it: &dyn Fn(&str) -> bool| names.iter().copied().find(|name| is_it(name));
        let found = find(&|name| name == wanted)
            .or_else(|| find(&|name| name.to_lowercase() == wanted.to_lowercase()));
        let known = || {
            names
                .iter()
                .take(NAMES_OFFERED)
                .map(|name| format!("{name:?}"))
                .collect::<Vec<_>>()
                .join(", ")
        };
        found.map(Some).ok_or_else(|| Error::NoSuchPlayer { wanted: wanted.into(), known: known() })
    }
}

fn paths(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let stems = [STEM.into()].into_iter().chain((2..).map(|number| format!("{STEM}-{number}")));
    stems.map(|stem| folder.join(stem + ".html"))
}

fn sealed(page: &str) -> String {
    format!("{page}{SEAL}{} -->\n", Digest::of(page))
}

/// The digest of a file, if it is an index that nobody has changed.
fn seal(path: &Path) -> Option<Digest> {
    let text = String::from_utf8(sgf::read_file(path.is_file().then_some(path)?).ok()?).ok()?;
    (sealed(text.rsplit_once(SEAL)?.0) == text).then(|| Digest::of(&text))
}

fn numbers_in(text: &str) -> Vec<u64> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
}

/// Puts `game-9` before `game-10`.
fn words_and_numbers(name: &str) -> (String, Vec<u64>) {
    (name.replace(|c: char| c.is_ascii_digit(), ""), numbers_in(name))
}
