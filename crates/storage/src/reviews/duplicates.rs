//! One entry for each game, however often it was reviewed, resumed or corrected.

use std::cmp::{Ordering, Reverse};
use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use super::entry::Entry;

/// Two games that agree in fewer moves may only share their opening.
const OPENING: usize = 20;

/// Keeps the review that stands for each game.
pub(super) fn without_duplicates(mut entries: Vec<Entry>) -> Vec<Entry> {
    entries.sort_by_cached_key(|entry| (Reverse(entry.written), entry.page.clone()));

    // Of the reviews of one unchanged record, the deepest stays.
    let mut deepest = HashMap::<&str, &Entry>::new();
    let mut shallower = HashSet::new();
    for entry in &entries {
        let Some(record) = &entry.record else { continue };
        let best = deepest.entry(record).or_insert(entry);
        if entry.method.compare_depth(&best.method, entry.area()) == Some(Ordering::Greater) {
            shallower.insert(std::mem::replace(best, entry).page.clone());
        }
    }
    entries.retain(|entry| !shallower.contains(&entry.page));

    // Otherwise the latest does, also after the game has gone on in its file or was taken back.
    let entries = first_of_each(entries, |entry| entry.key.clone(), |_, _| true);
    let mut entries = first_of_each(entries, |entry| entry.id.clone(), is_a_version_of);

    // Of a game's copies in several files, the one that goes on longest stays.
    entries.sort_by_key(|entry| Reverse(entry.moves.len()));
    first_of_each(
        entries,
        |entry| (entry.size, entry.moves.iter().take(OPENING).cloned().collect::<Vec<_>>()),
        |a, b| is_one_line(a, b) && shared_moves(a, b) >= OPENING,
    )
}

/// Whether both are of one game in one file, which has gone on or was taken back in between.
pub(super) fn is_a_version_of(a: &Entry, b: &Entry) -> bool {
    a.id == b.id && a.size == b.size && (is_one_line(a, b) || shared_moves(a, b) >= OPENING)
}

/// Drops each entry that has the same `group` as an earlier one, and is the same game.
fn first_of_each<K: Eq + Hash>(
    entries: Vec<Entry>,
    group: impl Fn(&Entry) -> K,
    is_same_game: impl Fn(&Entry, &Entry) -> bool,
) -> Vec<Entry> {
    let (mut kept, mut groups) = (Vec::new(), HashMap::<K, Vec<usize>>::new());
    for entry in entries {
        let group = groups.entry(group(&entry)).or_default();
        if !group.iter().any(|&earlier| is_same_game(&kept[earlier], &entry)) {
            group.push(kept.len());
            kept.push(entry);
        }
    }
    kept
}

fn shared_moves(a: &Entry, b: &Entry) -> usize {
    a.moves.iter().zip(&b.moves).take_while(|(a, b)| a == b).count()
}

/// Whether one game begins with all the moves of the other.
fn is_one_line(a: &Entry, b: &Entry) -> bool {
    shared_moves(a, b) == a.moves.len().min(b.moves.len())
}
