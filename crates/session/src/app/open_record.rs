//! A record on the study board together with its file.
//!
//! Changes reach the file only when the person saves them. Until then they are kept as a draft, which
//! comes back when the record is next opened. A file is replaced only if that loses nothing of it,
//! and otherwise the game is saved as a new one.

use std::sync::Arc;
use std::time::Duration;

use tengen_board::Size;
use tengen_game::Game;
use tengen_game::sgf::{self, Collection, Record, Tree};
use tengen_io::Digest;
use web_time::Instant;

use super::notes::Draft;
use super::{Download, Format, Library, Note, Place, RecordStatus, ReviewProgress, SaveError};
use crate::game::is_adjourned;
use crate::review::GameUnderReview;
use crate::stored;
use crate::study::Document;
use crate::wire::as_file;

/// A run of edits is written as a draft no more often.
const BETWEEN_DRAFTS: Duration = Duration::from_millis(if cfg!(test) { 0 } else { 500 });

pub(super) struct OpenRecord {
    pub place: Place,
    pub document: Document,
    /// Supplies the rules and the komi that the record leaves out.
    defaults: Game,
    stored: Stored,
    /// The document's revision when it was last compared with the file, and whether they differed.
    compared: (u64, bool),
    /// The draft as it was last read or written, the revision that it holds, and when that was.
    draft: Option<Vec<u8>>,
    drafted: (u64, Instant),
    /// The game that its review is of.
    pub reviewed: Option<Arc<GameUnderReview>>,
    /// What those who have it open have yet to be told.
    pub notices: Vec<String>,
}

/// The game as its file had it when that was last read or written.
struct Stored {
    digest: String,
    games: usize,
    is_adjourned: bool,
}

impl OpenRecord {
    /// Opens a game with its draft, if it has one.
    pub fn open(place: &Place, defaults: &Game, library: &mut dyn Library) -> Result<Self, String> {
        let seen = library.read_note(Note::Draft(place))?;
        let draft = seen.as_deref().map(stored::decode::<Draft>).transpose();
        let draft =
            draft.map_err(|cause| format!("its unsaved changes cannot be read: {cause}"))?;
        let Some(draft) = draft else {
            let (tree, stored) = read(place, defaults, library)?;
            return Self::new(place, tree, stored, defaults, library);
        };
        let tree = parse_text(&draft.sgf)?;
        let stored = match read(place, defaults, library) {
            Ok((_, stored)) => Stored { digest: draft.base, ..stored },
            Err(_) => Stored { digest: draft.base, games: 1, is_adjourned: false },
        };
        let mut record = Self { draft: seen, ..Self::new(place, tree, stored, defaults, library)? };
        record.catch_up(library)?;
        Ok(record)
    }

    /// An empty board that has no file yet. There must be no other.
    pub fn blank(size: Size, defaults: &Game, library: &mut dyn Library) -> Result<Self, String> {
        let (place, (tree, stored)) = (Place::first_in(""), blank(size, defaults));
        let mut record = Self::new(&place, tree, stored, defaults, library)?;
        record.draft = library.read_note(Note::Draft(&place))?;
        record.write_draft(library).map_err(|error| error.to_string())?;
        Ok(record)
    }

    fn new(
        place: &Place,
        tree: Tree,
        stored: Stored,
        defaults: &Game,
        library: &dyn Library,
    ) -> Result<Self, String> {
        let differs = digest(&tree) != stored.digest;
        let document = Document::new(tree, defaults)?;
        let mut record = Self {
            place: place.clone(),
            compared: (document.revision(), differs),
            drafted: (document.revision(), Instant::now()),
            document,
            defaults: defaults.clone(),
            stored,
            draft: None,
            reviewed: None,
            notices: Vec::new(),
        };
        record.find_its_review(library);
        Ok(record)
    }

    pub fn status(&mut self, review: Option<ReviewProgress>) -> RecordStatus {
        let Stored { games, is_adjourned, .. } = self.stored;
        let is_saved = !self.has_changes();
        RecordStatus { place: self.place.clone(), games, is_saved, is_adjourned, review }
    }

    pub fn has_changes(&mut self) -> bool {
        let revision = self.document.revision();
        if self.compared.0 != revision {
            self.compared = (revision, digest(self.document.tree()) != self.stored.digest);
        }
        self.compared.1
    }

    /// Follows a change that something else has made to its file. Unsaved changes become a new file.
    pub fn catch_up(&mut self, library: &mut dyn Library) -> Result<(), String> {
        let now = read(&self.place, &self.defaults, library);
        match now {
            _ if self.place.has_no_file() => Ok(()),
            Ok((_, stored)) if stored.digest == self.stored.digest => Ok(()),
            // A save may have been cut off before it could remove the draft.
            Ok((tree, stored))
                if stored.digest == digest(self.document.tree()) || !self.has_changes() =>
            {
                self.take(tree, stored, library)
            }
            Err(cause) if !self.has_changes() => Err(cause),
            _ => self.save(library),
        }
    }

    /// Goes back to what its file holds.
    pub fn discard(&mut self, library: &mut dyn Library) -> Result<(), String> {
        if self.place.has_no_file() {
            return self.resize(self.document.size(), library);
        }
        let (tree, stored) = read(&self.place, &self.defaults, library)?;
        self.take(tree, stored, library)
    }

    /// Makes the board without a file an empty one of this size.
    pub fn resize(&mut self, size: Size, library: &mut dyn Library) -> Result<(), String> {
        let (tree, stored) = blank(size, &self.defaults);
        self.take(tree, stored, library)
    }

    pub fn save(&mut self, library: &mut dyn Library) -> Result<(), String> {
        // An older draft that a kill left behind would be taken for changes of its own.
        if self.draft.is_some() {
            let _ = self.write_draft(library);
        }
        let obstacle = if self.place.has_no_file() {
            None
        } else if let Err(obstacle) = self.save_in_its_file(library) {
            Some(obstacle)
        } else {
            self.note_the_save(library);
            return Ok(());
        };
        self.save_as_new(obstacle, library)
    }

    /// Brings the draft up to date, if that is due or if it is the `last_chance`. Returns whether the
    /// changes are safe.
    pub fn keep_a_draft(&mut self, library: &mut dyn Library, last_chance: bool) -> bool {
        let (revision, (drafted, at)) = (self.document.revision(), self.drafted);
        if revision != drafted && (last_chance || at.elapsed() >= BETWEEN_DRAFTS) {
            let kept = match self.write_draft(library) {
                Err(SaveError::Conflict) if self.has_changes() => {
                    self.draft = None;
                    self.save_as_new(Some("another Tengen is editing it too".into()), library)
                }
                Ok(()) | Err(SaveError::Conflict) => Ok(()),
                Err(SaveError::Failed(cause)) => Err(cause),
            };
            self.drafted = (if kept.is_ok() { revision } else { drafted }, Instant::now());
            if let Err(cause) = kept {
                self.notices = vec![format!("Your changes cannot be kept: {cause}.")];
            }
        }
        self.drafted.0 == revision
    }

    pub fn download(&self) -> Download {
        let name = self.place.name.rsplit('/').next().filter(|name| !name.is_empty());
        Download { name: sgf_name(name.unwrap_or("board")), text: text(self.document.tree()) }
    }

    pub fn export(&self, format: Format, library: &dyn Library) -> Result<Download, String> {
        let game = self.reviewed.as_ref().ok_or("the game has no review")?;
        library.export_review(game, format)
    }

    fn find_its_review(&mut self, library: &dyn Library) {
        self.reviewed = None;
        if !self.place.has_no_file()
            && let Ok((game, nodes)) = self.document.main_line()
            && let Some(findings) = library.find_review(&game)
        {
            self.document.set_review(nodes, findings);
            self.reviewed = Some(game);
        }
    }

    fn take(
        &mut self,
        tree: Tree,
        stored: Stored,
        library: &mut dyn Library,
    ) -> Result<(), String> {
        self.document.replace(Document::new(tree, &self.defaults)?);
        self.stored = stored;
        self.find_its_review(library);
        self.keep_a_draft(library, true);
        Ok(())
    }

    /// # Errors
    /// Why the file must stay as it is.
    fn save_in_its_file(&self, library: &mut dyn Library) -> Result<(), String> {
        let file = library.read(&self.place.name)?;
        let mut games = Collection::new(&file);
        let (mut contents, mut is_unchanged) = (String::new(), false);
        for (tree, number) in games.by_ref().map_while(Result::ok).zip(1..) {
            let is_this_one = number == self.place.game;
            is_unchanged |= is_this_one && digest(&tree) == self.stored.digest;
            contents += &text(if is_this_one { self.document.tree() } else { &tree });
        }
        if !games.is_lossless() {
            return Err("it holds something that would be lost in plain SGF".into());
        } else if !is_unchanged {
            return Err(SaveError::Conflict.to_string());
        }
        library.replace(&self.place.name, &file, contents.as_bytes()).map_err(|it| it.to_string())
    }

    fn save_as_new(
        &mut self,
        obstacle: Option<String>,
        library: &mut dyn Library,
    ) -> Result<(), String> {
        let like = (!self.place.has_no_file()).then(|| sgf_name(&self.place.name));
        let name = library.add(like.as_deref(), text(self.document.tree()).as_bytes())?;
        self.remove_draft(library);
        self.notices.push(match obstacle {
            Some(why) => format!("Saved as {name}. {} stays as it is: {why}.", self.place.name),
            None => format!("Saved as {name}."),
        });
        (self.place, self.stored.games) = (Place::first_in(name), 1);
        self.note_the_save(library);
        Ok(())
    }

    fn note_the_save(&mut self, library: &mut dyn Library) {
        let (tree, revision) = (self.document.tree(), self.document.revision());
        self.stored.digest = digest(tree);
        self.stored.is_adjourned = self.stored.games == 1 && is_adjourned(text(tree).as_bytes());
        (self.compared, self.drafted.0) = ((revision, false), revision);
        self.remove_draft(library);
    }

    /// A draft that stays behind does no harm: it is the saved game, and is dropped when next seen.
    fn remove_draft(&mut self, library: &mut dyn Library) {
        if let Some(seen) = self.draft.take() {
            let _ = library.write_note(Note::Draft(&self.place), Some(&seen), None);
        }
    }

    fn write_draft(&mut self, library: &mut dyn Library) -> Result<(), SaveError> {
        // Only the draft of a board without a file knows its size.
        let draft = (self.has_changes() || self.place.has_no_file()).then(|| {
            let (base, sgf) = (self.stored.digest.clone(), text(self.document.tree()));
            stored::encode(&Draft { base, sgf })
        });
        if draft != self.draft {
            library.write_note(
                Note::Draft(&self.place),
                self.draft.as_deref(),
                draft.as_deref(),
            )?;
            self.draft = draft;
        }
        Ok(())
    }
}

fn parse_text(text: &str) -> Result<Tree, String> {
    Tree::parse(&as_file(text)).map_err(|error| error.to_string())
}

fn read(place: &Place, defaults: &Game, library: &dyn Library) -> Result<(Tree, Stored), String> {
    if place.has_no_file() {
        return Ok(blank(Size::STANDARD, defaults));
    }
    let file = library.read(&place.name)?;
    let (mut found, mut games) = (None, 0);
    for tree in Collection::new(&file) {
        games += 1;
        found = if games == place.game { Some(tree) } else { found };
    }
    let tree = match found {
        None if games > 0 => return Err(format!("the file has no game {}", place.game)),
        found => found.unwrap_or(Err(sgf::Error::NoGame)).map_err(|error| error.to_string())?,
    };
    let stored = Stored { digest: digest(&tree), games, is_adjourned: is_adjourned(&file) };
    Ok((tree, stored))
}

fn blank(size: Size, defaults: &Game) -> (Tree, Stored) {
    let mut game = defaults.clone();
    game.restart(size);
    let tree = Record::new(game).to_tree();
    let stored = Stored { digest: digest(&tree), games: 1, is_adjourned: false };
    (tree, stored)
}

fn text(tree: &Tree) -> String {
    format!("{tree}\n")
}

fn digest(tree: &Tree) -> String {
    Digest::of(text(tree)).to_string()
}

/// `club/game.sgf` for `club/game.gib.gz`.
fn sgf_name(name: &str) -> String {
    let unpacked = name.strip_suffix(".gz").unwrap_or(name);
    let stem = unpacked.rsplit_once('.').filter(|(_, extension)| !extension.contains('/'));
    format!("{}.sgf", stem.map_or(unpacked, |(stem, _)| stem))
}
