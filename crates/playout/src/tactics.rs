//! The tactics of a playout. Each looks at the last move, and lists legal replies of one kind.

mod branchless;
pub(crate) mod capture;
pub(crate) mod escape;
pub(crate) mod eye;
mod ladder;
pub(crate) mod nakade;
pub(crate) mod race;
pub(crate) mod self_atari;
pub(crate) mod shape;
pub(crate) mod two_liberties;

use tengen_board::PointList;

/// The replies that a tactic has found.
pub(crate) type Moves = PointList<12>;

#[cfg(test)]
mod diagram {
    use tengen_board::{Board, Color, Point};

    use super::Moves;

    pub(super) fn at(board: &Board, vertex: &str) -> Point {
        board.size().parse_vertex(vertex).unwrap().point().unwrap()
    }

    /// Black's replies to White's stone at `last`, in alphabetical order.
    pub(super) fn replies(
        tactic: fn(&Board, Color, Point, &mut Moves),
        diagram: &str,
        last: &str,
    ) -> String {
        let board: Board = diagram.parse().unwrap();
        assert_eq!(board.stone(at(&board, last)), Some(Color::White));
        let mut moves = Moves::new();
        tactic(&board, Color::Black, at(&board, last), &mut moves);
        let mut names: Vec<_> = moves.iter().map(|&p| board.size().vertex(p).to_string()).collect();
        names.sort();
        names.dedup();
        names.join(" ")
    }
}
