//! `index.html`: the reviews in a folder, and one player's progress through them.

mod chart;
mod date;
mod file;
mod html;
mod players;

use std::path::{Path, PathBuf};

use tengen_board::Color;
use tengen_io::natural_order;
use tengen_session::app::CostlyKind;
use tengen_session::folded;
use tengen_storage::reviews::{Entry, Listing, Scan};

use self::date::Dates;
use self::file::IndexFile;
use crate::Error;

/// How many names an error offers.
const NAMES_OFFERED: usize = 5;

pub struct Index {
    file: IndexFile,
    /// There is one entry for each game, oldest first.
    entries: Vec<Entry>,
    dates: Dates,
    /// How many games are left out because they have been deleted.
    deleted: usize,
}

impl Index {
    /// Whether the folder has had one written.
    pub fn exists_in(folder: &Path) -> bool {
        IndexFile::find(folder).exists()
    }

    /// The name of the file that it has, or would get.
    pub fn name_in(folder: &Path) -> String {
        IndexFile::find(folder).name()
    }

    /// The reviews in `folder`, without those whose games this or an earlier `scan` has missed.
    pub fn of(folder: &Path, scan: &Scan) -> Self {
        let mut file = IndexFile::find(folder);
        let Listing { mut entries, deleted_keys, deleted_games: deleted } =
            Listing::of(folder, scan, &file.settings.deleted);
        file.settings.deleted = deleted_keys;
        let dates = Dates::among(entries.iter().map(|entry| entry.date.as_str()));
        entries.sort_by_cached_key(|it| (dates.sort_key(&it.date), natural_order(&it.page)));
        Self { file, entries, dates, deleted }
    }

    /// One review for each game, the oldest first.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The player of this name, or if there is none, the page's own.
    pub fn player(&self, wanted: Option<&str>) -> Option<&str> {
        let names = players::by_games(&self.entries);
        let remembered = self.file.settings.player.as_deref();
        wanted
            .into_iter()
            .chain(remembered)
            .find_map(|it| find(&names, it))
            .or(names.first().copied())
    }

    /// Those games of a player whose losses can be compared.
    pub fn comparable_games(&self, player: &str) -> Vec<(&Entry, Color)> {
        players::comparable(&players::games_of(&self.entries, player))
    }

    /// The kinds of a player's listed mistakes, the costliest first.
    pub fn costly_kinds(&self, player: &str) -> Vec<CostlyKind> {
        players::costly_kinds(&players::games_of(&self.entries, player))
    }

    /// Makes the page about `player` from now on. While no player was named, or after an empty name,
    /// it is about whoever played most.
    ///
    /// # Errors
    /// If nobody has that name.
    pub fn choose_player(&mut self, player: &str) -> Result<(), Error> {
        let (wanted, names) = (player.trim(), players::by_games(&self.entries));
        if !wanted.is_empty() && find(&names, wanted).is_none() {
            let known: Vec<_> =
                names.iter().take(NAMES_OFFERED).map(|name| format!("{name:?}")).collect();
            return Err(Error::NoSuchPlayer { wanted: wanted.into(), known: known.join(", ") });
        }
        self.file.settings.player = (!wanted.is_empty()).then(|| wanted.into());
        Ok(())
    }

    /// Writes the page and returns its path. A file that is not an unchanged index stays, and the
    /// page takes the next name.
    ///
    /// # Errors
    /// If the page cannot be written.
    pub fn save(self) -> Result<PathBuf, Error> {
        let page = html::page(&self.entries, self.player(None), &self.dates, self.deleted);
        self.file.save(&page)
    }
}

fn find<'a>(names: &[&'a str], wanted: &str) -> Option<&'a str> {
    let wanted = folded(wanted);
    names.iter().copied().find(|name| folded(name) == wanted)
}
