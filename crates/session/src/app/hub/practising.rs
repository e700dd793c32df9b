//! Drills and lessons. Each belongs to one tab, and only what comes of it is kept.

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;

use super::{App, Tab, TabId};
use crate::Session;
use crate::app::notes::NoteIn;
use crate::app::{Event, MOST_FILE_BYTES, Note, ProblemFile, Set, View};
use crate::drill::{self, Card, Drill, Outcome, Progress};
use crate::lesson::{self, LessonSession};

impl App {
    pub(super) fn open_drill(&mut self, tab: TabId, set: &Set) -> Result<(), String> {
        let cards = set.cards(&mut *self.library);
        let cards = cards.map_err(|cause| format!("These problems cannot be opened: {cause}."))?;
        self.tabs.insert(tab, Tab::Drill(self.searches.drill(cards).into()));
        self.outbox.push((tab, Event::Opened { view: View::Drill { set: set.clone() } }));
        Ok(())
    }

    /// Does something to a tab's drill, tells the tab, and keeps the outcome.
    pub(super) fn with_drill(
        &mut self,
        tab: TabId,
        act: impl FnOnce(&mut Drill) -> Vec<drill::Event>,
    ) -> Result<(), String> {
        let Some(Tab::Drill(drill)) = self.tabs.get_mut(&tab) else {
            return Err("No problem is open.".into());
        };
        self.outbox.extend(act(drill).into_iter().map(|event| (tab, Event::Drill { event })));
        for outcome in drill.take_outcomes() {
            self.keep(&outcome);
        }
        Ok(())
    }

    pub(super) fn step_drill(&mut self, tab: TabId) {
        self.with_drill(tab, Drill::step).unwrap_or_default();
    }

    pub(super) fn open_lesson(&mut self, tab: TabId, name: &str) -> Result<(), String> {
        let lesson = LessonSession::named(name).ok_or("There is no such lesson.")?;
        let opened = Event::Opened { view: View::Lesson { name: name.into() } };
        self.outbox.extend([opened, Event::Lesson(lesson.state())].map(|event| (tab, event)));
        self.tabs.insert(tab, Tab::Lesson(lesson.into()));
        Ok(())
    }

    pub(super) fn teach(&mut self, tab: TabId, command: lesson::Command) -> Result<Event, String> {
        let Some(Tab::Lesson(lesson)) = self.tabs.get_mut(&tab) else {
            return Err("No lesson is open.".into());
        };
        lesson.handle(command);
        let state = lesson.state();
        if let Some(name) = lesson.finished() {
            self.keep(&Outcome::FinishedLesson(name.into()));
        }
        Ok(Event::Lesson(state))
    }

    /// Adds the problems of some files to the library as one file, and names those that have none.
    pub(super) fn import_problems(
        &mut self,
        tab: TabId,
        name: &str,
        files: &[ProblemFile],
    ) -> Result<View, String> {
        let (mut collection, mut flaws) = (String::new(), Vec::new());
        for ProblemFile { name, base64 } in files {
            let file =
                BASE64_STANDARD.decode(base64).map_err(|error| format!("{name}: {error}"))?;
            for card in Card::set_in(&file, name) {
                match card {
                    Ok(card) => collection.extend([&card.sgf, "\n"]),
                    Err(flaw) => flaws.push(flaw),
                }
            }
            if collection.len() > MOST_FILE_BYTES {
                return Err(format!("they are larger than {} MB", MOST_FILE_BYTES >> 20));
            }
        }
        if collection.is_empty() {
            return Err(flaws.into_iter().next().unwrap_or("there is no file".into()));
        } else if let Some(first) = flaws.first() {
            let text = format!("Left out: {}. The first is {first}.", flaws.len());
            self.outbox.push((tab, Event::Notice { text }));
        }
        let name = format!("{}.sgf", name.trim_end_matches(".sgf"));
        self.library.add(Some(&name), &crate::wire::as_file(&collection))?;
        Ok(View::Practice)
    }

    pub(super) fn keep(&mut self, outcome: &Outcome) {
        let today = self.library.today();
        let store = &mut NoteIn(&mut *self.library, Note::Progress);
        if let Err(cause) = Progress::record(store, outcome, &today) {
            let text = format!("Your progress is not saved: drills.json: {cause}.");
            self.tell_all(&Event::Notice { text });
        }
    }
}
