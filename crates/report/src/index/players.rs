//! Who has played the games of an index.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use tengen_board::Color;
use tengen_session::app::CostlyKind;
use tengen_session::folded;
use tengen_session::review::CauseKind;
use tengen_storage::reviews::Entry;

const KINDS_LISTED: usize = 5;

/// Each player once, as their latest game spells them. Whoever has played most comes first.
pub(super) fn by_games(entries: &[Entry]) -> Vec<&str> {
    let mut players = BTreeMap::<String, (&str, usize)>::new();
    for entry in entries.iter().rev() {
        for name in Color::BOTH.into_iter().filter_map(|color| entry.sides[color].name.as_deref()) {
            players.entry(folded(name)).or_insert((name, 0)).1 += 1;
        }
    }
    let mut players: Vec<_> = players.into_values().collect();
    // Somebody who plays only Tengen has played no more games than it has.
    players.sort_by_key(|&(name, games)| (Reverse(games), name.starts_with("Tengen")));
    players.into_iter().map(|(name, _)| name).collect()
}

/// The games of `player`, each with their colour.
pub(super) fn games_of<'a>(entries: &'a [Entry], player: &str) -> Vec<(&'a Entry, Color)> {
    let player = Some(folded(player));
    let color_in = |entry: &Entry| {
        let is_player = |&color: &Color| entry.sides[color].name.as_deref().map(folded) == player;
        Color::BOTH.into_iter().find(is_player)
    };
    entries.iter().filter_map(|entry| Some((entry, color_in(entry)?))).collect()
}

/// Each network sees losses of another size, so only the games of one can be compared: the network
/// that has reviewed most of them, and among equals the latest.
pub(super) fn comparable<'a>(games: &[(&'a Entry, Color)]) -> Vec<(&'a Entry, Color)> {
    let mut by_network = BTreeMap::<_, Vec<_>>::new();
    for &(entry, color) in games {
        by_network.entry(&entry.method.network).or_default().push((entry, color));
    }
    let latest = |games: &[(&Entry, Color)]| games.iter().map(|(entry, _)| entry.written).max();
    by_network.into_values().max_by_key(|games| (games.len(), latest(games))).unwrap_or_default()
}

/// The kinds of the listed mistakes in these games, the costliest first.
pub(super) fn costly_kinds(games: &[(&Entry, Color)]) -> Vec<CostlyKind> {
    let mut totals = BTreeMap::<_, (usize, f64)>::new();
    for mistake in games.iter().flat_map(|&(entry, color)| &entry.sides[color].worst) {
        let Some(kind) = CauseKind::named(&mistake.kind) else { continue };
        let (mistakes, points_lost) = totals.entry(kind).or_default();
        *mistakes += 1;
        *points_lost += mistake.points_lost;
    }
    let listed = |(kind, (mistakes, points_lost)): (CauseKind, _)| CostlyKind {
        title: kind.title().into(),
        mistakes,
        points_lost,
    };
    let mut kinds: Vec<_> = totals.into_iter().map(listed).collect();
    kinds.sort_by(|a, b| b.points_lost.total_cmp(&a.points_lost));
    kinds.truncate(KINDS_LISTED);
    kinds
}
