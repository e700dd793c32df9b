//! Counting a finished playout under the rules in force.

use tengen_board::{Cell, Color, PointList, PointMap, PointSet};
use tengen_game::{Scoring, Tax};
use tengen_mcts::GameState;

use crate::Playout;

/// Black's lead after `playout` has played out `start`, komi included. Also says who got each point.
pub(crate) fn black_lead(
    playout: &Playout,
    start: &GameState,
    black_ownership: &mut PointMap<f32>,
) -> f32 {
    let (board, rules) = (playout.board(), start.rules());
    let size = board.size();
    let mut lead = 0;
    for (owner, &cell) in
        black_ownership.in_use_mut(size).iter_mut().zip(board.cells().in_use(size))
    {
        let stone = i32::from(cell == Cell::Black) - i32::from(cell == Cell::White);
        *owner = stone as f32;
        lead += stone;
    }
    let mut has_seki = false;
    for &point in board.empty_points() {
        let owner = sign(playout.owner(point));
        black_ownership[point] = owner as f32;
        lead += owner;
        has_seki |= owner == 0;
    }

    if rules.scoring == Scoring::Territory {
        lead -= start.black_extra_stones() + border_stones(playout, start);
    }
    if rules.tax == Tax::All || (rules.tax == Tax::Seki && has_seki) {
        lead -= tax(playout, rules.tax);
    }
    lead as f32 - start.white_bonus()
}

fn sign(owner: Option<Color>) -> i32 {
    i32::from(owner == Some(Color::Black)) - i32::from(owner == Some(Color::White))
}

/// How many more stones Black added than White on the border between the two. Those points are
/// nobody's territory, while the stones that a playout adds further inside only show whose it is.
fn border_stones(playout: &Playout, start: &GameState) -> i32 {
    let board = playout.board();
    let added = start.board().empty_points().iter().map(|&point| match board.stone(point) {
        Some(color) if board.neighbourhood(point).touches(color.opponent().into()) => Some(color),
        _ => None,
    });
    added.map(sign).sum()
}

/// How many more points Black loses than White to the eyes that do not count.
fn tax(playout: &Playout, tax: Tax) -> i32 {
    let board = playout.board();
    let (size, mut seen, mut group) = (board.size(), PointSet::new(), PointList::new());
    let is_on_board = |point| board.cell(point) != Cell::Edge;
    let mut black_tax = 0;
    for &eye in board.empty_points() {
        let owner = playout.owner(eye);
        if owner.is_none() || seen.contains(eye) {
            continue;
        }
        group.clear();
        size.flood(
            eye,
            |point| is_on_board(point) && playout.owner(point) == owner,
            &mut seen,
            &mut group,
        );
        let eyes = group.iter().filter(|&&point| board.cell(point) == Cell::Empty).count() as i32;
        let mut around = group.iter().flat_map(|&point| size.adjacent(point));
        let is_in_seki =
            eyes < 2 && around.any(|next| is_on_board(next) && playout.owner(next).is_none());
        let group_tax = if tax == Tax::All { eyes.min(2) } else { 0 };
        black_tax += sign(owner) * if is_in_seki { eyes } else { group_tax };
    }
    black_tax
}
