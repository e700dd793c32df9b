//! What happens without a command: the searches, the clocks, the drafts and the closing of files.

use std::time::Duration;

use web_time::Instant;

use super::{App, Key, Reviewing, Tab, TabId};
use crate::Session;
use crate::app::open_game::OpenGame;
use crate::app::{Event, Library};
use crate::drill::Outcome;

/// How long a game, a record and its review wait for a tab to come back, and how many of them do.
const PATIENCE: Duration = Duration::from_secs(60);
const MOST_WAITING: usize = 2;
/// A review gets so many steps for each of an analysis that has shown its first results.
const REVIEW_SHARE: usize = 3;

/// Something that has searching to do.
#[derive(Clone, Copy)]
enum Search {
    Game(Key),
    Study(TabId),
    Drill(TabId),
    Review,
}

impl App {
    /// A host must [step](Self::step) it this often even when it is not busy.
    pub const TICK: Duration = Duration::from_millis(if cfg!(test) { 0 } else { 50 });

    pub fn is_busy(&self) -> bool {
        !self.searches_due().is_empty()
    }

    /// Gives one search a few milliseconds, so that a command never waits for more than that.
    pub fn step(&mut self) {
        let due = self.searches_due();
        self.steps += 1;
        match due.get(self.steps % due.len().max(1)) {
            None => {}
            Some(&Search::Game(key)) => self.with_game(key, OpenGame::step),
            Some(Search::Study(tab)) => {
                if let Some(Tab::Record { key, session, .. }) = self.tabs.get_mut(tab)
                    && let Some(record) = self.records.get_mut(key)
                {
                    session.step(&mut record.open.document);
                }
            }
            Some(&Search::Drill(tab)) => self.step_drill(tab),
            Some(Search::Review) => {
                let ended = self.review.take_if(|review| {
                    let record = self.records.get_mut(&review.record);
                    !record.is_some_and(|it| review.running.step(&mut it.open, &mut *self.library))
                });
                let name = self.remembered.preferences.stated_name();
                if let Some(cards) = ended.and_then(|it| it.running.drills(name.as_deref())) {
                    self.keep(&Outcome::Reviewed(cards));
                }
            }
        }
        if self.tidied_at.elapsed() >= Self::TICK {
            self.tidied_at = Instant::now();
            self.tidy();
        }
        self.report_the_records();
    }

    /// Does something to a game, and tells its tabs the outcome.
    pub(super) fn with_game(
        &mut self,
        key: Key,
        act: impl FnOnce(&mut OpenGame, &mut dyn Library) -> Vec<Event>,
    ) {
        let Some(game) = self.games.get_mut(&key) else { return };
        let events = act(&mut game.open, &mut *self.library);
        self.tell_viewers(key, &events);
    }

    /// Tells each tab that shows a record what has changed there, whoever has changed it.
    pub(super) fn report_the_records(&mut self) {
        for (&tab, view) in &mut self.tabs {
            let Tab::Record { key, session, shown } = view else { continue };
            let Some(record) = self.records.get_mut(key).map(|it| &mut it.open) else { continue };
            let review = self.review.as_ref().filter(|review| review.record == *key);
            let status = record.status(review.map(|review| review.running.progress.clone()));
            if shown.as_ref() != Some(&status) {
                self.outbox.push((tab, Event::RecordStatus(shown.insert(status).clone())));
            }
            let events = session.report(&record.document).into_iter();
            self.outbox.extend(events.map(|event| (tab, Event::Study { event })));
        }
        let shown: Vec<_> =
            self.records.keys().copied().filter(|&key| self.is_shown(key)).collect();
        for key in shown {
            let notices = self.records.get_mut(&key).map(|it| std::mem::take(&mut it.open.notices));
            let events: Vec<_> =
                notices.into_iter().flatten().map(|text| Event::Notice { text }).collect();
            self.tell_viewers(key, &events);
        }
    }

    /// A review goes on while its tab shows other things, but not once that is closed.
    pub(super) fn is_wanted(&self, review: &Reviewing) -> bool {
        self.tabs.contains_key(&review.owner) || self.is_shown(review.record)
    }

    /// The searches take turns, and one that is listed several times gets as many.
    fn searches_due(&self) -> Vec<Search> {
        let games = self.games.iter().filter(|(_, game)| game.open.is_busy());
        let mut due: Vec<_> = games.map(|(&key, _)| Search::Game(key)).collect();
        let is_drilling = |tab: &Tab| matches!(tab, Tab::Drill(drill) if drill.is_busy());
        due.extend(self.tabs.iter().filter(|it| is_drilling(it.1)).map(|it| Search::Drill(*it.0)));
        let mut is_somebody_waiting = !due.is_empty();
        let mut is_urgent = false;
        for (&tab, view) in &self.tabs {
            if let Tab::Record { session, .. } = view
                && session.is_busy()
            {
                due.push(Search::Study(tab));
                is_somebody_waiting |= session.is_awaited();
                is_urgent |= session.is_about_to_report();
            }
        }
        // One step of a review is as long as all the wait for the first candidates.
        if !is_urgent && self.review.as_ref().is_some_and(|review| self.is_wanted(review)) {
            let share = if is_somebody_waiting { 1 } else { REVIEW_SHARE };
            due.extend(std::iter::repeat_n(Search::Review, share));
        }
        due
    }

    fn tidy(&mut self) {
        for key in self.games.keys().copied().collect::<Vec<_>>() {
            self.with_game(key, OpenGame::watch_the_clock);
            self.remember_the_game(key);
        }
        self.close_what_is_unused();
        self.follow_the_networks();
    }

    fn close_what_is_unused(&mut self) {
        let review = self.review.as_ref().filter(|review| self.is_wanted(review));
        let used = self.tabs.values().filter_map(Tab::key).chain(review.map(|it| it.record));
        let (used, now): (Vec<_>, _) = (used.collect(), Instant::now());
        let mut waiting = Vec::new();
        let games = self.games.iter_mut().map(|(&key, it)| (key, &mut it.last_used));
        let records = self.records.iter_mut().map(|(&key, it)| (key, &mut it.last_used));
        for (key, last_used) in games.chain(records) {
            if used.contains(&key) {
                *last_used = now;
            } else {
                waiting.push((now - *last_used, key));
            }
        }
        waiting.sort_unstable();
        waiting.truncate(waiting.partition_point(|&(idle, _)| idle < PATIENCE).min(MOST_WAITING));
        let stays = |key: &Key| used.contains(key) || waiting.iter().any(|(_, it)| it == key);
        // Whatever could not be saved stays too.
        self.games.retain(|key, game| stays(key) || game.open.status.trouble.is_some());
        self.records
            .retain(|key, it| !it.open.keep_a_draft(&mut *self.library, false) || stays(key));
        self.review.take_if(|review| !self.records.contains_key(&review.record));
    }

    fn follow_the_networks(&mut self) {
        let (has_changed, in_use) = (self.networks.has_changed(), self.searches.network_name());
        if has_changed {
            self.searches.set_installed(self.networks.stronger());
        }
        for text in self.searches.choose_network() {
            self.tell_all(&Event::Notice { text });
        }
        let is_another = in_use != self.searches.network_name();
        if has_changed || is_another {
            self.tell_all(&self.networks());
        }
        for view in self.tabs.values_mut().filter(|_| is_another) {
            if let Tab::Record { key, session, .. } = view {
                let size = self.records[key].open.document.size();
                session.set_network(self.searches.network_for(size));
            }
        }
    }
}
