//! The properties that describe a game as a whole.

use std::borrow::Cow;

use tengen_board::Size;

use super::error::quote;
use super::{Error, Tree};
use crate::{Game, Rules, unscale_komi};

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
