//! How likely a strong player is to choose each move.

use tengen_board::{Board, Color, Move, Size};
use tengen_game::Turn;

/// Rates moves. Nothing allocates once it is made.
pub struct Prior {
    moves: Vec<(Move, f32)>,
}

impl Default for Prior {
    fn default() -> Prior {
        Prior::new()
    }
}

impl Prior {
    pub fn new() -> Prior {
        Prior { moves: Vec::with_capacity(Size::MAX_AREA + 1) }
    }

    /// Every move that the board allows, the pass too, with its probability, in no particular order.
    /// `turns` are the moves that led to `board`.
    pub fn rate(&mut self, board: &Board, color: Color, turns: &[Turn]) -> &[(Move, f32)] {
        let size = board.size();
        let last = turns.last().and_then(|turn| turn.mv.point());
        self.moves.clear();
        self.moves.push((Move::Pass, 0.5));
        for point in size.points().filter(|&point| board.is_legal(color, point)) {
            let (x, y) = (size.column(point), size.row(point));
            let line = x.min(y).min(size.width() - 1 - x).min(size.height() - 1 - y);
            let distance =
                last.map_or(9, |last| x.abs_diff(size.column(last)) + y.abs_diff(size.row(last)));
            let liberties = board.liberties_after::<3>(color, point).len();
            let is_bad = board.neighbourhood(point).is_eye(color)
                || (liberties < 3 && board.runs_into_ladder(color, point));
            let weight = (1 + line.min(2) + 10 * board.captures(color, point)) as f32
                * (1.0 + 12.0 / distance.max(1).pow(2) as f32);
            self.moves.push((point.into(), if is_bad { 0.1 } else { weight }));
        }
        let total: f32 = self.moves.iter().map(|&(_, weight)| weight).sum();
        self.moves.iter_mut().for_each(|(_, weight)| *weight /= total);
        &self.moves
    }
}
