//! The properties that describe a game, with the quirks of the servers that write them.

use std::borrow::Cow;

use tengen_board::Size;

use super::error::quote;
use super::{Error, Node, Tree, fox};
use crate::{Game, Rules, komi, unscale_komi};

/// Holds our own name for rules that `RU` can only come close to.
pub(super) const EXACT_RULES: &str = "TGRU";

/// A property of the game as a whole. It belongs in the root, but may stand anywhere on the
/// main line. An empty value says nothing.
pub(super) fn find<'a>(tree: &'a Tree, name: &str) -> Option<Cow<'a, str>> {
    tree.main_line().find_map(|id| tree[id].values(name).find(|value| !value.trim().is_empty()))
}

pub(super) fn size(tree: &Tree) -> Result<Size, Error> {
    if let Some(kind) =
        find(tree, "GM").filter(|kind| kind.trim().parse().is_ok_and(|n: u32| n > 1))
    {
        return Err(Error::property("GM", &kind, 0, "this is not a game of Go"));
    }
    let text = find(tree, "SZ").unwrap_or("19".into());
    let (width, height) = text.split_once([':', 'x']).unwrap_or((&text, &text));
    let (Ok(width), Ok(height)) = (width.trim().parse(), height.trim().parse()) else {
        return Err(Error::property("SZ", &text, 0, "not a board size"));
    };
    Size::new(width, height).map_err(|error| Error::property("SZ", &text, 0, error))
}

/// Before White's first stone: whether black ones are set up, and how often Black moves.
pub(super) fn black_opening(tree: &Tree) -> (bool, usize) {
    let opening = || {
        let properties = tree.main_line().flat_map(|id| tree[id].properties());
        properties.take_while(|(name, value)| *name != "W" || value.is_empty())
    };
    let is_set_up = opening().any(|(name, value)| name == "AB" && !value.trim().is_empty());
    (is_set_up, opening().filter(|(name, _)| *name == "B").count())
}

pub(super) fn apply_rules(tree: &Tree, game: &mut Game) -> Option<String> {
    let text = find(tree, "RU")?;
    // An editor that changes `RU` leaves our own property as it is.
    let exact = find(tree, EXACT_RULES).and_then(|name| name.parse::<Rules>().ok());
    let Some(rules) = exact.filter(|rules| rules.sgf_name() == text).or(text.parse().ok()) else {
        return Some(format!("{} is unknown; the rules stay {}", quote("RU", &text), game.rules()));
    };
    game.set_rules(rules);
    None
}

/// Sets the komi, and returns a warning unless it is plainly what the file says.
pub(super) fn apply_komi(tree: &Tree, game: &mut Game) -> Option<String> {
    let root = &tree[Tree::ROOT];
    // Cyberoro writes `KO`, which elsewhere marks a move and has no value.
    let in_ko = || root.get("KO").filter(|text| !text.trim().is_empty());
    let Some(text) = find(tree, "KM").or_else(in_ko) else { return swallowed_komi(root) };
    let komi = komi::read(&text).map(|written| match written {
        _ if is_ours(tree) => written,
        0.0 if fox::is_even_game(tree) => game.rules().default_komi,
        _ => in_points(written, fox::wrote(tree)),
    });
    match komi.filter(|&komi| game.set_komi(komi).is_ok()) {
        Some(komi) if text.trim().parse() == Ok(komi) => None,
        Some(komi) => Some(format!("{} is read as komi {komi}", quote("KM", &text))),
        None => Some(format!("{} is not a komi and is ignored", quote("KM", &text))),
    }
}

/// Saving a file in the wrong encoding can eat the bracket that closes a player's name or rank.
fn swallowed_komi(root: &Node) -> Option<String> {
    let is_player = |name: &str| ["PB", "PW", "BR", "WR"].contains(&name);
    let (name, _) =
        root.properties().find(|(name, text)| is_player(name) && text.contains("KM["))?;
    Some(format!("the komi is ignored: it stands inside {name}, which has lost its closing \"]\""))
}

pub(super) fn is_ours(tree: &Tree) -> bool {
    tree[Tree::ROOT].get("AP").is_some_and(|program| program.starts_with("Tengen:"))
}

pub(super) fn in_points(written: f32, is_from_fox: bool) -> f32 {
    let in_stones = [2.75, 3.25, 3.75].contains(&written);
    match unscale_komi(written) {
        Some(komi) => komi,
        None if in_stones => written * 2.0,
        None if is_from_fox && written % 50.0 == 0.0 => written / 100.0,
        None => written,
    }
}
