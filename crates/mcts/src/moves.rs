//! Which of a position's moves a node keeps.

use tengen_board::Move;

use crate::{Edge, GameState};

/// Given the moves that the board allows and the pass, keeps at most `width` that the ko rule and
/// the user allow too, likeliest first. The pass stays unless the user has ruled it out and there
/// is another move.
pub fn keep_best_moves<Stats>(position: &GameState, edges: &mut Vec<Edge<Stats>>, width: usize) {
    let by_prior = |a: &Edge<Stats>, b: &Edge<Stats>| b.prior.total_cmp(&a.prior);
    let pass =
        edges.iter().position(|edge| edge.mv == Move::Pass).map(|index| edges.swap_remove(index));
    let pass = pass.expect("a strategy always offers the pass");
    edges.retain(|edge| position.permits(edge.mv));
    if edges.len() >= width {
        edges.select_nth_unstable_by(width - 1, by_prior);
        edges.truncate(width - 1);
    }
    edges.retain(|edge| position.obeys_ko_rule(edge.mv));
    if edges.is_empty() || position.permits(Move::Pass) {
        edges.push(pass);
    }
    // A restriction may leave only moves with tiny priors, which would never be explored, so the
    // priors are scaled to sum to one.
    if position.is_restricted() {
        let total: f32 = edges.iter().map(|edge| edge.prior).sum();
        let even = 1.0 / edges.len() as f32;
        let share = |prior: f32| if total.is_normal() { prior / total } else { even };
        edges.iter_mut().for_each(|edge| edge.prior = share(edge.prior));
    }
    edges.sort_unstable_by(by_prior);
}
