//! The app's library as files, which are the same as those of `tengen play` and `tengen review`.

use std::cell::{Ref, RefCell};
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use tengen_board::Color;
use tengen_report::Index;
use tengen_session::app::{
    Download, Format, Library, ListedGame, Listing, Note, Place, SaveError, Trend, TrendGame,
};
use tengen_session::game::GradedGame;
use tengen_session::review::{Findings, GameUnderReview, Review};
use tengen_storage::reviews::{
    Entry, Mean, Names, Origin, Scan, SourceGame, keys, origins_in, remove_reviews,
};
use tengen_storage::{AppNotes, FoundGame, GameFolder, disk, save_error};

pub struct Files {
    folder: GameFolder,
    /// What the person knows the folder as.
    whereabouts: String,
    notes: AppNotes,
    results: PathBuf,
    /// The reviews, and when their folder had last changed as they were read.
    index: RefCell<Option<(SystemTime, Index)>>,
}

impl Files {
    pub fn new(data: &Path, folder: GameFolder) -> Self {
        let (notes, results) = (AppNotes::in_data_folder(data), tengen_storage::results_in(data));
        let whereabouts = folder.root().display().to_string();
        Self { folder, whereabouts, notes, results, index: RefCell::new(None) }
    }

    /// Gives the folder a name for the person, where its path would mean nothing to them.
    #[must_use]
    pub fn known_as(self, whereabouts: &str) -> Self {
        Self { whereabouts: whereabouts.into(), ..self }
    }

    /// The reviews, if there is a folder of them.
    fn index(&self) -> Option<Ref<'_, Index>> {
        let folder = self.folder.reviews().ok()?;
        let changed = disk::facts(&folder).ok()?.modified;
        if self.index.borrow().as_ref().is_none_or(|(then, _)| *then != changed) {
            self.index.replace(Some((changed, Index::of(&folder, &Scan::new(&[])))));
        }
        Ref::filter_map(self.index.borrow(), |it| it.as_ref().map(|(_, index)| index)).ok()
    }

    /// Hands `read` the review of a game, and the folder that it is in.
    fn with_review<T>(
        &self,
        game: &Arc<GameUnderReview>,
        read: impl FnOnce(&Entry, &Path) -> T,
    ) -> Option<T> {
        let (keys, index) = (keys(game), self.index()?);
        let own = index.entries().iter().filter(|entry| keys.contains(&entry.key));
        Some(read(own.max_by_key(|entry| entry.written)?, &self.folder.reviews().ok()?))
    }

    /// The games with the latest first, and whether there are more. A review whose record is
    /// elsewhere stands in for that with its own SGF file.
    fn games(&mut self) -> (Vec<FoundGame>, bool) {
        let (mut games, is_cut_short) = self.folder.games();
        if let Some(index) = self.index() {
            let reviewed: HashSet<_> = index.entries().iter().map(|entry| &entry.key).collect();
            for found in &mut games {
                found.game.is_reviewed = found.keys.iter().any(|key| reviewed.contains(key));
            }
            let present: HashSet<_> = games.iter().flat_map(|found| &found.keys).collect();
            let others =
                index.entries().iter().filter(|it| !is_cut_short && !present.contains(&it.key));
            games.extend(others.map(stand_in).collect::<Vec<_>>());
        }
        games.sort_by_cached_key(|found| Reverse((found.day(), found.written)));
        (games, is_cut_short)
    }

    fn trend(&self, games: &[FoundGame], player: &str) -> Option<Trend> {
        let places =
            games.iter().flat_map(|it| it.keys.iter().map(move |key| (key, &it.game.place)));
        let (places, index): (HashMap<_, _>, _) = (places.collect(), self.index()?);
        let player = index.player(Some(player))?;
        let game = |(entry, color): (&Entry, Color)| {
            Some(TrendGame {
                place: Place::clone(places.get(&entry.key)?),
                date: entry.date.clone(),
                opponent: entry.sides[color.opponent()].name.clone().unwrap_or_default(),
                points_lost: Mean::of(entry.sides[color].losses).value()?,
            })
        };
        let games = index.comparable_games(player).into_iter().filter_map(game).collect();
        Some(Trend { player: player.into(), games, kinds: index.costly_kinds(player) })
    }

    fn path_of(&self, note: Note) -> PathBuf {
        let Place { name, game } = match note {
            Note::Preferences => return self.notes.preferences(),
            Note::Progress => return self.notes.progress(),
            Note::Draft(place) => place,
        };
        // The draft of a record that has gone is still found under its name.
        let record = self.folder.path(name).unwrap_or_else(|_| self.folder.root().join(name));
        self.notes.draft(&record, *game)
    }
}

impl Library for Files {
    fn read(&self, name: &str) -> Result<Vec<u8>, String> {
        self.folder.read(name).map_err(text)
    }

    fn replace(&mut self, name: &str, seen: &[u8], contents: &[u8]) -> Result<(), SaveError> {
        self.folder.replace(name, seen, contents).map_err(save_error)
    }

    fn add(&mut self, like: Option<&str>, contents: &[u8]) -> Result<String, String> {
        let root = &self.whereabouts;
        self.folder.add(like, contents).map_err(|cause| format!("cannot write to {root}: {cause}"))
    }

    fn delete(&mut self, name: &str) -> Result<(), String> {
        let (own, others): (Vec<_>, Vec<_>) =
            self.games().0.into_iter().partition(|found| found.game.place.name == name);
        let drafts: Vec<_> =
            own.iter().map(|found| self.path_of(Note::Draft(&found.game.place))).collect();
        self.folder.remove(name).map_err(text)?;
        for draft in drafts {
            if let Some(seen) = AppNotes::read(&draft).map_err(text)? {
                AppNotes::write(&draft, Some(&seen), None).map_err(text)?;
            }
        }
        let [own, shared]: [HashSet<_>; 2] =
            [own, others].map(|games| games.into_iter().flat_map(|found| found.keys).collect());
        let Ok(folder) = self.folder.reviews() else { return Ok(()) };
        self.index.take();
        if remove_reviews(&folder, |key| own.contains(key) && !shared.contains(key))
            .map_err(text)?
        {
            Index::of(&folder, &Scan::new(&[])).save().map_err(text)?;
        }
        Ok(())
    }

    fn list(&mut self, player: &str) -> Listing {
        let (games, is_cut_short) = self.games();
        let trend = self.trend(&games, player).unwrap_or_default();
        let whereabouts = self.whereabouts.clone();
        let games = games.into_iter().map(|found| found.game).collect();
        Listing { whereabouts, games, is_cut_short, trend }
    }

    fn problems(&mut self) -> Vec<ListedGame> {
        let games = self.folder.games().0.into_iter().map(|found| found.game);
        games.filter(|game| !game.problems.is_empty()).collect()
    }

    fn read_note(&self, note: Note) -> Result<Option<Vec<u8>>, String> {
        AppNotes::read(&self.path_of(note)).map_err(text)
    }

    fn write_note(
        &mut self,
        note: Note,
        seen: Option<&[u8]>,
        contents: Option<&[u8]>,
    ) -> Result<(), SaveError> {
        AppNotes::write(&self.path_of(note), seen, contents).map_err(save_error)
    }

    fn results(&self) -> Result<Vec<GradedGame>, String> {
        tengen_storage::read_results(&self.results)
    }

    fn add_result(&mut self, game: GradedGame) -> Result<(), String> {
        let added = tengen_storage::add_result(&self.results, game);
        added.map(drop).map_err(|cause| format!("{}: {cause}", self.results.display()))
    }

    fn save_review(
        &mut self,
        place: &Place,
        game: &Arc<GameUnderReview>,
        review: &Review,
    ) -> Result<(), String> {
        let folder = self.folder.reviews().map_err(|_| "its folder is a link to another place")?;
        tengen_storage::check_writable(&folder).map_err(text)?;
        let path = self.folder.path(&place.name).map_err(text)?;
        let is_a_collection = origins_in(&path).is_ok_and(|origins| origins.len() > 1);
        let origin = Origin { path, number: is_a_collection.then_some(place.game) };
        let names = Names::new(&folder, std::slice::from_ref(&origin));
        let source = SourceGame { origin, game: game.clone() };
        let (files, index) = (names.choose(&source, &review.method), Index::name_in(&folder));
        self.index.take();
        tengen_report::save(&source, review, &files, Some(&index)).map_err(text)?;
        let mut scan = Scan::new(&[]);
        scan.add_game(&source);
        Index::of(&folder, &scan).save().map(drop).map_err(text)
    }

    fn find_review(&self, game: &Arc<GameUnderReview>) -> Option<Findings> {
        // Under another komi the same moves have other values.
        let komi = game.record().game.komi();
        self.with_review(game, Entry::findings)?.filter(|findings| findings.komi == komi)
    }

    fn export_review(
        &self,
        game: &Arc<GameUnderReview>,
        format: Format,
    ) -> Result<Download, String> {
        let extension = if format == Format::Page { "html" } else { "sgf" };
        let path = self.with_review(game, |entry, folder| entry.file(folder, extension));
        let path = self.folder.confined(&path.ok_or("its review is not saved")?).map_err(text)?;
        let file = tengen_storage::read_file(&path).map_err(text)?;
        let contents = String::from_utf8(file).map_err(text)?;
        Ok(Download {
            name: format!("{}-review.{extension}", path.file_stem().unwrap_or_default().display()),
            text: match format {
                Format::Page => tengen_report::without_its_index(&contents),
                Format::Sgf => contents,
            },
        })
    }

    fn today(&self) -> String {
        tengen_storage::today()
    }
}

fn stand_in(entry: &Entry) -> FoundGame {
    let [black, white] = Color::BOTH.map(|it| entry.sides[it].name.clone().unwrap_or_default());
    let game = ListedGame {
        place: Place::first_in(GameFolder::name_among_reviews(&entry.file(Path::new(""), "sgf"))),
        black,
        white,
        date: entry.date.clone(),
        result: entry.result.clone(),
        width: entry.size.0,
        height: entry.size.1,
        moves: entry.moves.len(),
        is_reviewed: true,
        ..ListedGame::default()
    };
    FoundGame { game, keys: vec![entry.key.clone()], written: entry.written }
}

fn text(error: impl ToString) -> String {
    error.to_string()
}
