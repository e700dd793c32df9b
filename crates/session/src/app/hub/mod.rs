//! The [`App`]: its tabs and what they have open. `commands` obeys them, and `work` does all that
//! happens without a command. `practising` has the drills and the lessons.

mod commands;
mod practising;
mod work;

use std::collections::BTreeMap;

use tengen_engine::{Engine, Rank};
use tengen_game::Rules;
use web_time::Instant;

use super::notes::Remembered;
use super::open_game::OpenGame;
use super::open_record::OpenRecord;
use super::reviewing::RunningReview;
use super::searches::Searches;
use super::{Command, Event, Library, MOST_FILE_BYTES, Networks, Place, RecordStatus, View};
use crate::drill::Drill;
use crate::game::{Advice, is_adjourned};
use crate::lesson::LessonSession;
use crate::review::AssistantPool;
use crate::study::StudySession;

/// Tells one connection from all others. The host chooses it.
pub type TabId = u64;
/// Stands for an open game or record, whose name may change.
type Key = u64;

pub struct App {
    library: Box<dyn Library>,
    networks: Box<dyn Networks>,
    searches: Searches,
    remembered: Remembered,
    /// Whether the person has been told that what should be remembered cannot be.
    has_warned: bool,
    /// The record that the app was started on.
    start: Option<Place>,
    tabs: BTreeMap<TabId, Tab>,
    games: BTreeMap<Key, Held<OpenGame>>,
    records: BTreeMap<Key, Held<OpenRecord>>,
    review: Option<Reviewing>,
    last_key: Key,
    /// Counts the steps, so that the searches can take turns.
    steps: usize,
    tidied_at: Instant,
    outbox: Vec<(TabId, Event)>,
}

enum Tab {
    Elsewhere,
    Game(Key),
    Record { key: Key, session: Box<StudySession>, shown: Option<RecordStatus> },
    Drill(Box<Drill>),
    Lesson(Box<LessonSession>),
}

/// A game or a record stays open for a while after its last tab has left, since a reload comes back.
struct Held<T> {
    open: T,
    last_used: Instant,
}

struct Reviewing {
    running: RunningReview,
    record: Key,
    /// The tab that has asked for it.
    owner: TabId,
}

impl App {
    /// All its searches take the runtime, the settings and the rules of `engine`. A new tab shows the
    /// record at `start`, if there is one.
    pub fn new(
        engine: &Engine,
        library: Box<dyn Library>,
        networks: Box<dyn Networks>,
        start: Option<Place>,
    ) -> Self {
        let mut searches = Searches::like(engine);
        searches.choose_network();
        Self {
            remembered: Remembered::read(&*library).unwrap_or_default(),
            has_warned: false,
            library,
            networks,
            searches,
            start,
            tabs: BTreeMap::new(),
            games: BTreeMap::new(),
            records: BTreeMap::new(),
            review: None,
            last_key: 0,
            steps: 0,
            tidied_at: Instant::now(),
            outbox: Vec::new(),
        }
    }

    /// The assistants of its reviews. There are none until the host sets some.
    pub fn pool(&self) -> &AssistantPool {
        &self.searches.pool
    }

    /// Whether a review is under way, and so may need the pool.
    pub fn is_reviewing(&self) -> bool {
        self.review.is_some()
    }

    /// Reads what it remembers again, after the host has added to the library.
    pub fn reread(&mut self) {
        if let Ok(remembered) = Remembered::read(&*self.library) {
            self.remembered = remembered;
        }
        self.tell_all(&self.preferences());
    }

    /// The same as [`handle`](Self::handle) for the JSON that a tab has sent, once it is parsed.
    pub fn handle_parsed(&mut self, tab: TabId, command: serde_json::Result<Command>) {
        match command {
            Ok(command) => self.handle(tab, command),
            Err(flaw) => {
                let reason = format!("Tengen cannot understand that: {flaw}.");
                self.outbox.push((tab, Event::Refused { reason }));
            }
        }
    }

    pub fn connect(&mut self, tab: TabId) {
        self.tabs.insert(tab, Tab::Elsewhere);
        let start = match (self.start.clone(), self.adjourned()) {
            (Some(place), _) => View::Record { place, address: String::new() },
            (None, Some(name)) => View::Game { name },
            (None, None) => View::Nothing,
        };
        let ranks = (0..=Rank::STRONGEST.above(Rank::WEAKEST)).map(|it| Rank::WEAKEST.raised(it));
        let welcome = Event::Welcome {
            start,
            ranks: ranks.map(|rank| rank.to_string()).collect(),
            rules: Rules::names().map(String::from).collect(),
            most_file_bytes: MOST_FILE_BYTES,
        };
        let events = [self.preferences(), self.networks(), welcome];
        self.outbox.extend(events.map(|event| (tab, event)));
    }

    /// Stops the tab's searches, and the clock of a game that no other tab shows.
    pub fn disconnect(&mut self, tab: TabId) {
        self.leave(tab);
        self.tabs.remove(&tab);
    }

    /// Obeys a command, or refuses it with an event. Long work is left to the steps that follow.
    pub fn handle(&mut self, tab: TabId, command: Command) {
        if self.tabs.contains_key(&tab) {
            if let Err(reason) = self.obey(tab, command) {
                self.outbox.push((tab, Event::Refused { reason }));
            }
            self.report_the_records();
        }
    }

    /// The events since this was last called, each with the tab that it is for.
    pub fn take_events(&mut self) -> Vec<(TabId, Event)> {
        std::mem::take(&mut self.outbox)
    }

    /// Brings the drafts up to date at once, for a host that may end without warning.
    pub fn keep_drafts(&mut self) {
        for record in self.records.values_mut() {
            record.open.keep_a_draft(&mut *self.library, true);
        }
    }

    /// Keeps all that is not kept yet, as before the process ends.
    pub fn close(&mut self) {
        while let Some(&tab) = self.tabs.keys().next() {
            self.disconnect(tab);
        }
    }

    fn leave(&mut self, tab: TabId) {
        let left = self.tabs.insert(tab, Tab::Elsewhere).and_then(|tab| tab.key());
        let Some(key) = left.filter(|&key| !self.is_shown(key)) else { return };
        if let Some(game) = self.games.get_mut(&key) {
            game.open.pause();
            self.remember_the_game(key);
        }
        if let Some(record) = self.records.get_mut(&key) {
            record.open.keep_a_draft(&mut *self.library, true);
        }
    }

    fn is_shown(&self, key: Key) -> bool {
        self.tabs.values().any(|tab| tab.key() == Some(key))
    }

    fn new_key(&mut self) -> Key {
        self.last_key += 1;
        self.last_key
    }

    fn tell_all(&mut self, event: &Event) {
        self.outbox.extend(self.tabs.keys().map(|&tab| (tab, event.clone())));
    }

    /// Tells the tabs that show a game or a record.
    fn tell_viewers(&mut self, key: Key, events: &[Event]) {
        for (&tab, _) in self.tabs.iter().filter(|(_, tab)| tab.key() == Some(key)) {
            self.outbox.extend(events.iter().map(|event| (tab, event.clone())));
        }
    }

    /// Changes what is remembered, and says once if that cannot be kept.
    fn remember(&mut self, change: impl Fn(&mut Remembered)) {
        if let Err(cause) = self.remembered.change(&mut *self.library, change)
            && !std::mem::replace(&mut self.has_warned, true)
        {
            let text = format!("Your settings last only until Tengen stops: app.json: {cause}.");
            self.tell_all(&Event::Notice { text });
        }
    }

    fn remember_the_game(&mut self, key: Key) {
        let Some(Held { open: game, .. }) = self.games.get(&key) else { return };
        let (name, now) = (game.status.name.clone(), game.adjournment());
        let before = self.remembered.adjournment(&name);
        if before != now.as_ref() {
            let has_begun_or_ended = before.is_some() != now.is_some();
            self.remember(|it| it.set_adjournment(&name, now.clone()));
            if has_begun_or_ended {
                self.tell_all(&self.preferences());
            }
        }
    }

    /// The latest unfinished game that this library has.
    fn adjourned(&self) -> Option<String> {
        let mut names = self.remembered.adjourned.iter().rev().map(|it| &it.name);
        names.find(|name| self.library.read(name).is_ok_and(|file| is_adjourned(&file))).cloned()
    }

    fn preferences(&self) -> Event {
        let Remembered { preferences, terms, .. } = self.remembered.clone();
        let advice = Advice::after(&self.library.results().unwrap_or_default());
        let suggested = advice.map(|advice| terms.following(advice.next));
        Event::Preferences { preferences, last: terms, suggested, adjourned: self.adjourned() }
    }

    fn networks(&self) -> Event {
        Event::Networks { networks: self.networks.list(), in_use: self.searches.network_name() }
    }
}

impl Tab {
    fn key(&self) -> Option<Key> {
        match self {
            Self::Elsewhere | Self::Drill(_) | Self::Lesson(_) => None,
            Self::Game(key) | Self::Record { key, .. } => Some(*key),
        }
    }
}

impl<T> Held<T> {
    fn new(open: T) -> Self {
        Self { open, last_used: Instant::now() }
    }
}
