//! The komi of a record, with the quirks of the servers that write it.

use super::error::quote;
use super::{Node, Tree, fox, root};
use crate::{Game, komi};

/// Sets the komi, and returns a warning unless it is plainly what the file says.
pub(super) fn apply(tree: &Tree, game: &mut Game) -> Option<String> {
    let root = &tree[Tree::ROOT];
    // Cyberoro writes `KO`, which elsewhere marks a move and has no value.
    let in_ko = || root.get("KO").filter(|text| !text.trim().is_empty());
    let Some(text) = root::find(tree, "KM").or_else(in_ko) else { return swallowed_komi(root) };
    let komi = komi::read(&text).map(|written| match written {
        _ if root::is_ours(tree) => written,
        0.0 if fox::is_even_game(tree) => game.rules().default_komi,
        _ => root::in_points(written, fox::wrote(tree)),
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
