//! White in capture go, where the first capture wins. It sees one move ahead, so that a beginner who
//! watches their liberties can win by a double atari, or by a chase to the edge.

use tengen_board::{Color, Point};
use tengen_game::Game;
use tengen_io::Digest;

/// There is none if White has no legal stone left.
pub(super) fn reply(game: &Game, seed: u64) -> Option<Point> {
    let (board, size) = (game.board(), game.size());
    let last = game.turns().last().and_then(|turn| turn.mv.point());
    let merit = |&point: &Point| {
        let liberties = board.liberties_after::<3>(Color::White, point).len();
        let is_in_atari = |chain: tengen_board::Chain| chain.liberty_count() == 1;
        let rescues = board.adjacent_chains(point, Color::White).any(is_in_atari);
        let distance = last.map_or(0, |last| size.distance(point, last));
        let lot = Digest::of(format!("{seed} {} {}", board.hash(), point.index())).to_string();
        let is_off_the_edge = size.neighbours(point).count() == 4;
        (
            board.captures(Color::White, point) > 0,
            rescues,
            liberties > 1,
            distance <= 1,
            is_off_the_edge,
            lot,
        )
    };
    size.points().filter(|&point| game.is_legal(Color::White, point.into())).max_by_key(merit)
}
