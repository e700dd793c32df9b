//! What the Fox server leaves unsaid, or says wrongly.

use super::{Tree, root, values};
use crate::komi;

/// The least komi of an even game.
const EVEN_KOMI: f32 = 5.0;

pub(super) fn wrote(tree: &Tree) -> bool {
    tree[Tree::ROOT].values("AP").any(|program| program.to_ascii_lowercase().contains("foxwq"))
}

/// Fox writes `KM[0]` in even games too. One that really has no komi has `HA[1]`.
pub(super) fn is_even_game(tree: &Tree) -> bool {
    wrote(tree) && handicap(tree) == 0 && root::black_opening(tree) == (false, 1)
}

/// Turns handicap stones that are recorded as moves of an even game into what they are.
pub(super) fn set_up_handicap(tree: &mut Tree) {
    if !wrote(tree) || handicap(tree) > 1 || root::black_opening(tree).0 {
        return;
    }
    let opening = tree.main_line().take_while(|&id| tree[id].get("W").is_none());
    let stones: Vec<_> = opening.filter(|&id| tree[id].get("B").is_some()).collect();
    let is_a_stone = |text: &str| values::coordinates(text).is_some_and(|at| at.0.max(at.1) < 19);
    let are_stones = stones.iter().all(|&id| tree[id].values("B").all(|text| is_a_stone(&text)));
    if !(2..=9).contains(&stones.len()) || !are_stones {
        return;
    }
    for &id in &stones {
        let moves = tree[id].properties.iter_mut().filter(|(name, _)| name == "B");
        moves.for_each(|(name, _)| *name = "AB".into());
    }
    tree[Tree::ROOT].set("HA", stones.len());
    let written = root::find(tree, "KM").and_then(|text| komi::read(&text));
    if written.is_none_or(|komi| root::in_points(komi, true) >= EVEN_KOMI) {
        tree[Tree::ROOT].set("KM", 0.5);
    }
    let komi = root::find(tree, "KM").unwrap_or_default().into_owned();
    let count = stones.len();
    tree.note_repair(format!(
        "Black's first {count} moves are read as a handicap of {count} stones, with KM[{komi}]"
    ));
}

fn handicap(tree: &Tree) -> usize {
    root::find(tree, "HA").and_then(|text| text.trim().parse().ok()).unwrap_or(0)
}
