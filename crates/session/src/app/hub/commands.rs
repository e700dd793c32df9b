//! What each command does.

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use tengen_board::Size;
use tengen_game::sgf::{self, Collection};

use super::{App, Held, Key, Reviewing, Tab, TabId};
use crate::Session;
use crate::app::notes::Adjournment;
use crate::app::open_game::OpenGame;
use crate::app::open_record::OpenRecord;
use crate::app::reviewing::RunningReview;
use crate::app::{Command, Event, MOST_FILE_BYTES, Place, Practice, Shared, Terms, View, link};
use crate::game::{UNNAMED, is_adjourned};
use crate::study::Document;
use crate::wire::as_file;

/// What a record is called that has come in a link.
const SHARED: &str = "shared.sgf";
const NO_RECORD: &str = "No record is open.";

impl App {
    /// # Errors
    /// A sentence that says why nothing was done.
    pub(super) fn obey(&mut self, tab: TabId, command: Command) -> Result<(), String> {
        let cannot = |what: &'static str| move |cause: String| format!("{what}: {cause}.");
        let created = |view| Some(Event::Created { view });
        let at_its_start = |place| View::Record { place, address: String::new() };
        let answer = match command {
            Command::Open { view } => {
                self.leave(tab);
                let opened = self.open(tab, view);
                opened.err().map(|reason| Event::NotOpened { reason })
            }
            Command::NewGame { terms } => {
                created(self.new_game(&terms).map_err(cannot("The game cannot begin"))?)
            }
            Command::NewBoard { width, height } => {
                created(self.new_board(width, height).map_err(cannot("There is no new board"))?)
            }
            Command::Import { name, base64 } => {
                let file = BASE64_STANDARD.decode(base64).map_err(|error| error.to_string());
                let view = file.and_then(|file| self.import(Some(&name), &file)).map(at_its_start);
                created(view.map_err(|cause| format!("{name} cannot be opened: {cause}."))?)
            }
            Command::Paste { text } => {
                let view = self.import(None, &as_file(&text)).map(at_its_start);
                created(view.map_err(cannot("The pasted text cannot be opened"))?)
            }
            Command::OpenLink { packed, address } => {
                let place = link::unpack(&packed).and_then(|it| self.import(Some(SHARED), &it));
                let place = place.map_err(cannot("The link cannot be opened"))?;
                created(View::Record { place, address })
            }
            Command::ImportProblems { name, files } => {
                let view = self.import_problems(tab, &name, &files);
                created(view.map_err(cannot("No problems are added"))?)
            }
            Command::Drill { command } => {
                self.with_drill(tab, |drill| drill.handle(command))?;
                None
            }
            Command::Lesson { command } => Some(self.teach(tab, command)?),
            Command::Game { command } => {
                let key = self.tabs[&tab].key().filter(|key| self.games.contains_key(key));
                let key = key.ok_or("No game is open.")?;
                self.with_game(key, |game, library| game.handle(command, library));
                None
            }
            Command::Study { command } => {
                let Some(Tab::Record { key, session, .. }) = self.tabs.get_mut(&tab) else {
                    return Err(NO_RECORD.into());
                };
                let record = self.records.get_mut(key).ok_or(NO_RECORD)?;
                session.handle(&mut record.open.document, command);
                None
            }
            Command::Save | Command::Discard | Command::Download | Command::Export { .. } => {
                let key = self.tabs[&tab].key().ok_or(NO_RECORD)?;
                let record = &mut self.records.get_mut(&key).ok_or(NO_RECORD)?.open;
                let library = &mut *self.library;
                match command {
                    Command::Save => {
                        record.save(library).map_err(cannot("Not saved")).map(|()| None)
                    }
                    Command::Discard => {
                        record.discard(library).map_err(cannot("The changes stay")).map(|()| None)
                    }
                    Command::Export { format } => {
                        let export = record.export(format, library);
                        export.map_err(cannot("Nothing is exported")).map(Event::Download).map(Some)
                    }
                    _ => Ok(Some(Event::Download(record.download()))),
                }?
            }
            Command::Share { what } => {
                let Some(Tab::Record { key, session, .. }) = self.tabs.get(&tab) else {
                    return Err(NO_RECORD.into());
                };
                let document = &self.records.get(key).ok_or(NO_RECORD)?.open.document;
                let (tree, address) = match what {
                    Shared::Record => (document.tree().clone(), session.address(document)),
                    Shared::Position => session.position_alone(document),
                };
                let packed = link::pack(&tree).map_err(cannot("There is no link"))?;
                Some(Event::Link { packed, address })
            }
            Command::Review => {
                self.start_review(tab).map_err(cannot("There is no review"))?;
                None
            }
            Command::CancelReview => {
                let key = self.tabs[&tab].key();
                self.review.take_if(|review| Some(review.record) == key);
                None
            }
            Command::Delete { name } => {
                self.delete(&name).map_err(cannot("Not deleted"))?;
                Some(self.list())
            }
            Command::Install { name } => {
                self.networks.install(&name).map_err(cannot("Not installed"))?;
                None
            }
            Command::Remove { name } => {
                self.networks.remove(&name).map_err(cannot("Not removed"))?;
                None
            }
            Command::SetPreferences { preferences } => {
                let preferences = preferences.tidied();
                self.remember(|it| it.preferences = preferences.clone());
                self.tell_all(&self.preferences());
                None
            }
        };
        self.outbox.extend(answer.map(|event| (tab, event)));
        Ok(())
    }

    fn open(&mut self, tab: TabId, view: View) -> Result<(), String> {
        let cannot = |name: &str, cause: String| format!("{name} cannot be opened: {cause}.");
        match &view {
            View::Nothing => self.outbox.push((tab, Event::Opened { view })),
            View::List => {
                let events = [Event::Opened { view }, self.list()];
                self.outbox.extend(events.map(|event| (tab, event)));
            }
            View::Practice => {
                let practice = Event::Practice(Practice::in_library(&mut *self.library));
                self.outbox.extend([Event::Opened { view }, practice].map(|event| (tab, event)));
            }
            View::Drill { set } => self.open_drill(tab, set)?,
            View::Lesson { name } => self.open_lesson(tab, name)?,
            View::Game { name } => {
                let Some(key) = self.game_named(name).map_err(|cause| cannot(name, cause))? else {
                    let place = Place::first_in(name);
                    return self.open(tab, View::Record { place, address: String::new() });
                };
                self.tabs.insert(tab, Tab::Game(key));
                self.outbox.push((tab, Event::Opened { view }));
                self.with_game(key, OpenGame::show);
            }
            View::Record { place, address } => {
                let key = self.record_at(place).map_err(|cause| cannot(&place.name, cause))?;
                let session = self.searches.study(tab, &self.records[&key].open.document, address);
                self.tabs.insert(tab, Tab::Record { key, session: session.into(), shown: None });
                self.outbox.push((tab, Event::Opened { view }));
            }
        }
        Ok(())
    }

    fn list(&mut self) -> Event {
        let player = self.remembered.preferences.stated_name().unwrap_or(UNNAMED.into());
        let listing = self.library.list(&player);
        Event::List { listing, results: self.library.results().unwrap_or_default() }
    }

    /// Also closes what is still held of the file, since that would be saved again.
    fn delete(&mut self, name: &str) -> Result<(), String> {
        let games = self.games.iter().filter(|(_, it)| it.open.status.name == name);
        let records = self.records.iter().filter(|(_, it)| it.open.place.name == name);
        let held: Vec<_> = games.map(|it| *it.0).chain(records.map(|it| *it.0)).collect();
        if held.iter().any(|&key| self.is_shown(key)) {
            return Err(format!("{name} is open in a tab"));
        }
        self.library.delete(name)?;
        self.games.retain(|key, _| !held.contains(key));
        self.records.retain(|key, _| !held.contains(key));
        self.review.take_if(|review| held.contains(&review.record));
        self.start.take_if(|place| place.name == name);
        if self.remembered.adjournment(name).is_some() {
            self.remember(|it| it.set_adjournment(name, None));
            self.tell_all(&self.preferences());
        }
        Ok(())
    }

    /// Opens a game if need be. There is none if the file is not an unfinished game against Tengen.
    fn game_named(&mut self, name: &str) -> Result<Option<Key>, String> {
        let is_named = |game: &Held<OpenGame>| game.open.status.name == name;
        self.games.retain(|_, game| !is_named(game) || !game.open.is_outdated(&*self.library));
        if let Some((&key, _)) = self.games.iter().find(|(_, game)| is_named(game)) {
            return Ok(Some(key));
        }
        let file = self.library.read(name)?;
        if !is_adjourned(&file) {
            return Ok(None);
        }
        let left = self.remembered.adjournment(name).cloned().unwrap_or_default();
        let left = Adjournment { name: name.into(), ..left };
        let (game, key) = (OpenGame::resume(self.searches.engine()?, file, left)?, self.new_key());
        self.games.insert(key, Held::new(game));
        Ok(Some(key))
    }

    /// Opens a record if need be.
    fn record_at(&mut self, place: &Place) -> Result<Key, String> {
        if let Some((&key, record)) =
            self.records.iter_mut().find(|(_, it)| it.open.place == *place)
        {
            record.open.catch_up(&mut *self.library)?;
            return Ok(key);
        }
        let record = OpenRecord::open(place, &self.searches.defaults, &mut *self.library)?;
        let key = self.new_key();
        self.records.insert(key, Held::new(record));
        Ok(key)
    }

    fn new_game(&mut self, terms: &Terms) -> Result<View, String> {
        let name = self.remembered.preferences.stated_name();
        let session = terms.begin(self.searches.engine()?, name, self.library.today())?;
        let game = OpenGame::create(session, terms.teach, &mut *self.library)?;
        let (name, key) = (game.status.name.clone(), self.new_key());
        self.games.insert(key, Held::new(game));
        self.remember(|it| it.terms = terms.clone());
        self.remember_the_game(key);
        Ok(View::Game { name })
    }

    /// The earlier board without a file gets one, unless it is empty.
    fn new_board(&mut self, width: usize, height: usize) -> Result<View, String> {
        let size = Size::new(width, height).map_err(|error| error.to_string())?;
        let place = Place::first_in("");
        let key = self.record_at(&place)?;
        let (earlier, library) = (self.records.get_mut(&key).ok_or(NO_RECORD)?, &mut *self.library);
        if earlier.open.has_changes() {
            earlier.open.save(library)?;
            let mut blank = OpenRecord::blank(size, &self.searches.defaults, library)?;
            blank
                .notices
                .push(format!("The earlier board is saved as {}.", earlier.open.place.name));
            earlier.open.notices.clear();
            let key = self.new_key();
            self.records.insert(key, Held::new(blank));
        } else {
            earlier.open.resize(size, library)?;
        }
        Ok(View::Record { place, address: String::new() })
    }

    /// Adds a file to the library as it is, provided that a game in it can be opened.
    fn import(&mut self, name: Option<&str>, file: &[u8]) -> Result<Place, String> {
        if file.len() > MOST_FILE_BYTES {
            return Err(format!("it is larger than {} MB", MOST_FILE_BYTES >> 20));
        }
        let mut first_flaw = None;
        for (tree, game) in Collection::new(file).zip(1..) {
            let tree = tree.map_err(|error| error.to_string());
            match tree.and_then(|tree| Document::new(tree, &self.searches.defaults)) {
                Ok(_) => return Ok(Place { name: self.library.add(name, file)?, game }),
                Err(flaw) => first_flaw = first_flaw.or(Some(flaw)),
            }
        }
        Err(first_flaw.unwrap_or(sgf::Error::NoGame.to_string()))
    }

    fn start_review(&mut self, tab: TabId) -> Result<(), String> {
        let key = self.tabs[&tab].key().filter(|key| self.records.contains_key(key));
        let key = key.ok_or("no record is open")?;
        match &self.review {
            Some(review) if review.record == key => return Ok(()),
            Some(review) if self.is_wanted(review) => {
                let name = &self.records[&review.record].open.place.name;
                return Err(format!("{name} is still being reviewed"));
            }
            _ => {}
        }
        let record = &mut self.records.get_mut(&key).ok_or(NO_RECORD)?.open;
        let running = RunningReview::start(record, &self.searches, &mut *self.library)?;
        self.review = Some(Reviewing { running, record: key, owner: tab });
        Ok(())
    }
}
