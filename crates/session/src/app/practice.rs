//! What there is to practise: the lessons, the drills that are due, and the sets of problems.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tengen_io::natural_order;

use super::notes::NoteIn;
use super::{Library, ListedGame, Note};
use crate::drill::{Agenda, Card, Collection, Progress};
use crate::lesson::LESSONS;

/// Some cards that are drilled together.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Set {
    /// The mistakes and the failed problems that are due.
    Due,
    BuiltIn {
        grade: usize,
    },
    /// A file of the library with several problems, or a folder of files with one each.
    Own {
        name: String,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Practice {
    pub lessons: Vec<ListedLesson>,
    pub agenda: Agenda,
    pub sets: Vec<ListedSet>,
    /// Why the person's progress cannot be read, if it cannot.
    pub trouble: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ListedLesson {
    pub name: String,
    pub title: String,
    pub is_done: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ListedSet {
    pub set: Set,
    pub title: String,
    pub problems: usize,
    pub solved: usize,
}

impl Practice {
    pub(super) fn in_library(library: &mut dyn Library) -> Self {
        let progress = Progress::read(&NoteIn(library, Note::Progress));
        let trouble = progress.as_ref().err().cloned();
        let progress = progress.unwrap_or_default();
        let listed = |set, title: &str, ids: Vec<String>| ListedSet {
            set,
            title: title.into(),
            problems: ids.len(),
            solved: ids.iter().filter(|id| progress.has_solved(id)).count(),
        };
        let built_in = Collection::ALL.into_iter().zip(1..).map(|(collection, grade)| {
            listed(Set::BuiltIn { grade }, collection.title, collection.ids())
        });
        let mut own = Vec::from_iter(own_sets(library));
        own.sort_by_cached_key(|(name, _)| natural_order(name));
        let own = own.into_iter().map(|(name, games)| {
            let ids = games.into_iter().flat_map(|game| game.problems).collect();
            let title = Some(name.trim_matches('/')).filter(|it| !it.is_empty());
            listed(Set::Own { name: name.clone() }, title.unwrap_or("Single problems"), ids)
        });
        let lessons = LESSONS.iter().map(|lesson| ListedLesson {
            name: lesson.name.into(),
            title: lesson.title.into(),
            is_done: progress.has_solved(lesson.name),
        });
        Self {
            lessons: lessons.collect(),
            agenda: progress.agenda(&library.today()),
            sets: built_in.chain(own).collect(),
            trouble,
        }
    }
}

impl Set {
    /// Those of its cards that are to be asked now.
    pub(super) fn cards(
        &self,
        library: &mut dyn Library,
    ) -> Result<Vec<Result<Card, String>>, String> {
        let progress = Progress::read(&NoteIn(library, Note::Progress));
        let cards = match self {
            Self::Due => return Ok(progress?.due(&library.today()).into_iter().map(Ok).collect()),
            Self::BuiltIn { grade } => {
                Collection::of_grade(*grade).ok_or("there is no such grade")?.cards()
            }
            Self::Own { name } => {
                let games = own_sets(library).remove(name).ok_or("it holds no problems")?;
                let mut files: Vec<_> = games.into_iter().map(|game| game.place.name).collect();
                files.sort_by_cached_key(|file| (natural_order(file), file.clone()));
                files.dedup();
                let cards_in = |name: &String| match library.read(name) {
                    Ok(file) => Card::all_in(&file, name.trim_start_matches('/')),
                    Err(cause) => vec![Err(format!("{name}: {cause}"))],
                };
                files.iter().flat_map(cards_in).collect()
            }
        };
        Ok(progress.unwrap_or_default().unsolved(cards))
    }
}

/// The library's problems by the names of their sets. That of a folder ends with a slash.
fn own_sets(library: &mut dyn Library) -> BTreeMap<String, Vec<ListedGame>> {
    let mut files = BTreeMap::<_, Vec<_>>::new();
    for game in library.problems() {
        files.entry(game.place.name.clone()).or_default().push(game);
    }
    let mut sets = BTreeMap::<_, Vec<_>>::new();
    for (name, games) in files {
        let is_alone = games.iter().map(|game| game.problems.len()).sum::<usize>() == 1;
        let folder = format!("{}/", name.rsplit_once('/').map_or("", |(folder, _)| folder));
        sets.entry(if is_alone { folder } else { name }).or_default().extend(games);
    }
    sets
}
