//! Rules of thumb that rate a move where the learned weights are not carried.
//!
//! They only have to put the urgent moves among those that a node keeps, since the search then
//! considers all of them. The terms are set by judgement, and are not tuned.

use tengen_board::{Board, Cell, Color, Point};

use crate::playout::is_sensible;

/// The move fills an eye or throws stones away.
const SENSELESS: f32 = -4.0;
const CAPTURE: f32 = 2.0;
/// The move is a liberty of a chain, of either colour, that has no more than [`FEW_LIBERTIES`].
const LIBERTY_FIGHT: f32 = 1.0;
const FEW_LIBERTIES: usize = 3;
/// Stones of both colours lie around the move, so it is on a border and not inside a territory.
const BORDER: f32 = 0.7;
/// The bonus beside the last move. It is divided by the distance from there.
const NEAR_LAST_MOVE: f32 = 1.5;
/// The term of a move with no stone around it, on each line from the first to the fifth and above.
const OPEN_LINES: [f32; 5] = [-2.0, -1.0, 0.4, 0.4, 0.2];
/// The most that is added at random, so that equal moves are not always kept from the top rows.
const TIE_BREAK: f32 = 0.05;

/// The logit of a legal move of `color` at `point`, after the opponent's stone at `last`.
pub(super) fn logit(board: &Board, color: Color, point: Point, last: Option<Point>) -> f32 {
    if !is_sensible(board, color, point) {
        return SENSELESS;
    }
    let (size, around) = (board.size(), board.neighbourhood(point));
    let (column, row) = (size.column(point), size.row(point));
    let mut logit = TIE_BREAK * (board.hash_after(color, point) % 256) as f32 / 256.0;

    if board.captures(color, point) > 0 {
        logit += CAPTURE;
    }
    let is_short = |next| (1..=FEW_LIBERTIES).contains(&board.liberty_count(next));
    if size.neighbours(point).any(is_short) {
        logit += LIBERTY_FIGHT;
    }
    match [Cell::Black, Cell::White].map(|cell| around.adjacent(cell) + around.diagonal(cell) > 0) {
        [true, true] => logit += BORDER,
        [false, false] => {
            let line = column.min(size.width() - 1 - column).min(row).min(size.height() - 1 - row);
            logit += OPEN_LINES[line.min(OPEN_LINES.len() - 1)];
        }
        _ => {}
    }
    if let Some(last) = last {
        logit += NEAR_LAST_MOVE / size.distance(point, last).max(1) as f32;
    }
    logit
}
