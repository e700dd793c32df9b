//! The part of the board that a problem is on, as text.

use tengen_board::{Color, Move, Point, Size};
use tengen_engine::Problem;

/// An edge this near to the stones is shown.
const NEAR_EDGE: usize = 4;

/// The last move stands in brackets.
pub(super) fn diagram(problem: &Problem) -> String {
    let (game, size) = (problem.game(), problem.game().size());
    let span = |place: fn(Size, Point) -> usize, lines: usize| {
        let stones = size.points().filter(|&point| game.board().stone(point).is_some());
        let places = stones.map(|point| place(size, point));
        let (first, last) = (places.clone().min().unwrap_or(0), places.max().unwrap_or(0));
        (if first <= NEAR_EDGE { 0 } else { first - 1 })..if last + NEAR_EDGE + 1 >= lines {
            lines
        } else {
            last + 2
        }
    };
    let (columns, rows) = (span(Size::column, size.width()), span(Size::row, size.height()));
    let row_of = |row| columns.clone().filter_map(move |column| size.point(column, row));
    let letters: String =
        row_of(0).map(|point| format!(" {:.1}", size.vertex(point).to_string())).collect();
    let last = game.turns().last().map(|turn| turn.mv);

    let mut text = format!("   {letters}\n");
    for row in rows {
        let (mut line, mut gap) = (format!(" {:2}", size.height() - row), ' ');
        for point in row_of(row) {
            let is_last = last == Some(Move::Play(point));
            line.push(if is_last { '(' } else { gap });
            line.push(match game.board().stone(point) {
                Some(Color::Black) => 'X',
                Some(Color::White) => 'O',
                None => '.',
            });
            gap = if is_last { ')' } else { ' ' };
        }
        line.push(gap);
        text += line.trim_end();
        text.push('\n');
    }
    text
}

/// Such as `White's group at B2`.
pub(super) fn group_name(problem: &Problem) -> String {
    let board = problem.game().board();
    let stone = problem.target().iter().max_by_key(|&stone| {
        (board.chain(stone).map(|chain| chain.size()), std::cmp::Reverse(stone))
    });
    let place =
        stone.map(|stone| format!(" at {}", board.size().vertex(stone))).unwrap_or_default();
    format!("{}'s group{place}", problem.defender())
}
