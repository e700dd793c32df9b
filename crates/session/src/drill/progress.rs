//! What the person has solved, and what is to come back when. `docs/learn.md` has the format.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::Card;
use super::schedule::{Recall, Schedule};
use crate::folded;
use crate::stored::{self, Store};

/// One sitting has no more drills than this.
const SITTING: usize = 20;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// The ids of problems, and the names of lessons.
    solved: BTreeSet<String>,
    drills: Vec<Scheduled>,
    /// Fields that a later release has added are kept, here and in each drill.
    #[serde(flatten)]
    others: Map<String, Value>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Scheduled {
    card: Card,
    schedule: Schedule,
    /// A drill that was dropped stays, so that another review does not bring it back.
    #[serde(default)]
    dropped: bool,
    #[serde(flatten)]
    others: Map<String, Value>,
}

/// Something that the person has done.
#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    Answered(Box<Card>, Recall),
    /// The drill with this id is not to come back.
    Dropped(String),
    /// These mistakes have been found in a review.
    Reviewed(Vec<Card>),
    FinishedLesson(String),
}

/// How many drills there are.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Agenda {
    pub due: usize,
    pub later: usize,
    /// The date of the first of the later ones.
    pub next: Option<String>,
}

impl Progress {
    /// # Errors
    /// If it is there and cannot be read.
    pub fn read(store: &dyn Store) -> Result<Self, String> {
        stored::load(store.read()?.as_deref())
    }

    /// Adds an outcome of `today` to what is stored.
    ///
    /// # Errors
    /// If that cannot be read or written. It then stays as it is.
    pub fn record(store: &mut dyn Store, outcome: &Outcome, today: &str) -> Result<(), String> {
        stored::change(store, |progress: &mut Self| progress.add(outcome, today)).map(drop)
    }

    /// Adds what `other` has, which is the file from another place. Of two schedules for one drill,
    /// that which is due later stays, since it has been asked more lately or more often.
    ///
    /// # Errors
    /// If either cannot be read, or what is stored cannot be written. It then stays as it is.
    pub fn merge(store: &mut dyn Store, other: &[u8]) -> Result<(), String> {
        let Self { solved, drills, .. } = stored::decode(other)?;
        stored::change(store, |own: &mut Self| {
            own.solved.extend(solved.iter().cloned());
            for drill in &drills {
                match own.drills.iter_mut().find(|it| it.card.id == drill.card.id) {
                    None => own.drills.push(drill.clone()),
                    Some(known) => {
                        known.dropped |= drill.dropped;
                        let rank = |it: &Schedule| (!it.is_new(), it.due);
                        known.schedule = std::cmp::max_by_key(drill.schedule, known.schedule, rank);
                    }
                }
            }
        })
        .map(drop)
    }

    fn add(&mut self, outcome: &Outcome, today: &str) {
        match outcome {
            Outcome::Answered(card, recall) => {
                if *recall != Recall::Failed && card.mistake.is_none() {
                    self.solved.insert(card.id.clone());
                }
                // A problem that was solved at sight has nothing to teach.
                if *recall != Recall::Solved || self.drills.iter().any(|it| it.card.id == card.id) {
                    self.drill_of(card, today).schedule.answer(*recall, today);
                }
            }
            Outcome::Dropped(id) => {
                self.drills
                    .iter_mut()
                    .filter(|it| it.card.id == *id)
                    .for_each(|it| it.dropped = true);
            }
            Outcome::Reviewed(cards) => {
                cards.iter().for_each(|card| self.drill_of(card, today).card = card.clone());
            }
            Outcome::FinishedLesson(name) => drop(self.solved.insert(name.clone())),
        }
    }

    fn drill_of(&mut self, card: &Card, today: &str) -> &mut Scheduled {
        let place = self.drills.iter().position(|it| it.card.id == card.id).unwrap_or_else(|| {
            let (card, schedule) = (card.clone(), Schedule::new(today));
            self.drills.push(Scheduled { card, schedule, dropped: false, others: Map::new() });
            self.drills.len() - 1
        });
        &mut self.drills[place]
    }

    pub fn has_solved(&self, id: &str) -> bool {
        self.solved.contains(id)
    }

    /// Those of the `cards` that are not solved yet, or all of them once they all are.
    pub fn unsolved(&self, mut cards: Vec<Result<Card, String>>) -> Vec<Result<Card, String>> {
        if !cards.iter().flatten().all(|card| self.has_solved(&card.id)) {
            cards.retain(|card| !card.as_ref().is_ok_and(|card| self.has_solved(&card.id)));
        }
        cards
    }

    /// One sitting of drills. Those that have been asked before come first, and then the latest.
    pub fn due(&self, today: &str) -> Vec<Card> {
        let mut due: Vec<_> =
            self.own().into_iter().rev().filter(|it| it.schedule.is_due(today)).collect();
        due.sort_by_key(|it| it.schedule.is_new());
        due.into_iter().take(SITTING).map(|it| it.card.clone()).collect()
    }

    pub fn agenda(&self, today: &str) -> Agenda {
        let (due, later): (Vec<_>, Vec<_>) =
            self.own().into_iter().partition(|it| it.schedule.is_due(today));
        let next = later.iter().map(|it| it.schedule.due).min().map(|date| date.to_string());
        Agenda { due: due.len(), later: later.len(), next }
    }

    /// Of players who are not known to be the person, whoever is in most games is taken for them.
    fn own(&self) -> Vec<&Scheduled> {
        let players: Vec<_> =
            self.drills.iter().map(|it| it.card.player.as_deref().map(folded)).collect();
        let mut games = BTreeMap::<_, BTreeSet<_>>::new();
        for (drill, player) in self.drills.iter().zip(&players) {
            if let Some(player) = player {
                games.entry(player).or_default().insert(&drill.card.title);
            }
        }
        let most = games.values().map(BTreeSet::len).max();
        let is_theirs = |player: &String| Some(games[player].len()) == most;
        let drills = self.drills.iter().zip(&players);
        let own =
            drills.filter(|(it, player)| !it.dropped && player.as_ref().is_none_or(is_theirs));
        own.map(|(drill, _)| drill).collect()
    }
}
