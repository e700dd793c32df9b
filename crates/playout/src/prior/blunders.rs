//! What strong players' games cannot teach, since they neither blunder nor get to punish blunders.

use tengen_board::{Board, Cell, Color, Move, Point};

use crate::tactics::{Moves, capture, escape, nakade, two_liberties};

/// The least probability of a tactical answer to the last move, enough for the search to try it.
const ANSWER_FLOOR: f32 = 0.02;
/// The same for the next atari of a ladder that works.
const LADDER_FLOOR: f32 = 0.3;

/// Raises the probability of the moves that may punish `last`. `moves` are sorted by point.
pub(super) fn favour_answers(board: &Board, color: Color, last: Point, moves: &mut [(Move, f32)]) {
    let mut answers: Moves = capture::of(board, color, last).into_iter().collect();
    escape::from_atari(board, color, last, &mut answers);
    two_liberties::fight(board, color, last, &mut answers);
    nakade::kill(board, color, last, &mut answers);
    let is_running =
        board.chain(last).is_some_and(|chain| chain.color() != color && chain.size() > 1);
    let is_in_the_open = board.neighbourhood(last).adjacent(Cell::Empty) == 2;
    for &answer in answers.iter().filter(|&&answer| !board.runs_a_lost_ladder(color, answer)) {
        if let Ok(index) = moves.binary_search_by_key(&Move::Play(answer), |&(mv, _)| mv) {
            let is_chase = is_running && is_in_the_open && is_open_chase(board, answer, last);
            moves[index].1 = moves[index].1.max(if is_chase { LADDER_FLOOR } else { ANSWER_FLOOR });
        }
    }
}

fn is_open_chase(board: &Board, atari: Point, prey: Point) -> bool {
    board.neighbourhood(atari).adjacent(Cell::Empty) == 3 && board.starts_ladder(atari, prey)
}
