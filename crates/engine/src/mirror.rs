//! Breaking mirror Go.
//!
//! A search expects good replies, so it never sees why it should leave a symmetric game, and passes
//! into the loss. But a copy comes a move late. In a race at the centre between a chain and its own
//! mirror image, whoever leads captures first:
//!
//! ```text
//! . O O . .
//! O X X O .      The X in the middle is on the centre. Every other stone has been copied.
//! . O X X a      O captures four stones at `a`, and its own three are then safe.
//! . X O O X
//! . . X X .
//! ```
//!
//! So the engine reads the shortest such race against an opponent who keeps copying, and lets the
//! search choose among its first moves. The opponent must then lose the stones or stop.

use rustc_hash::FxHashMap;
use tengen_board::{Board, Color, Move, Point, PointSet};
use tengen_game::Game;
use tengen_runtime::mirror::{centre, is_copying, opposite};

/// With so many points from komi and prisoners, a game that stays symmetric is won anyway.
const SAFE_LEAD: f32 = 4.0;
const MOST_MOVES: usize = 24;
/// This takes a few hundredths of a second.
const MOST_NODES: usize = 60_000;
/// A stone that is yet to be played has at least so many liberties to fill, itself included.
const MOVES_TO_CAPTURE_A_NEW_STONE: usize = 3;

/// The moves among which `color` should choose to stop a copier. There are none if the opponent is no
/// copier, if copying loses, or if no way is found.
pub(crate) fn breaking_moves(game: &Game, color: Color) -> Vec<Move> {
    let (board, size, copier) = (game.board(), game.size(), color.opponent());
    let prisoners = game.prisoners(color) as f32 - game.prisoners(copier) as f32;
    let lead = 2.0 * prisoners - color.sign() * game.white_bonus();
    if lead >= SAFE_LEAD || !is_copying(board, game.turns(), copier) {
        return Vec::new();
    }
    if let Some(centre) = centre(size).filter(|&point| board.is_legal(color, point))
        && board.liberties_after::<3>(color, centre).len() > 2
    {
        return vec![centre.into()];
    }
    let is_central = |&point: &Point| {
        let other = opposite(size, point);
        size.column(point).abs_diff(size.column(other)) <= 2
            && size.row(point).abs_diff(size.row(other)) <= 2
    };
    let middle = size.points().filter(is_central).collect();
    let mut race = Race { color, middle, too_few: FxHashMap::default(), nodes: 0 };
    for moves in 1..=MOST_MOVES {
        let wins = |&point: &Point| race.is_won_by(board, point, moves);
        let first: Vec<_> =
            candidates(board, &middle).iter().filter(wins).map(Move::Play).collect();
        if !first.is_empty() {
            return first;
        }
    }
    Vec::new()
}

/// A depth-first search in which the opponent always copies.
struct Race {
    color: Color,
    /// The points around the centre.
    middle: PointSet,
    /// For the hash of a position, the most moves that are known not to be enough.
    too_few: FxHashMap<u64, usize>,
    nodes: usize,
}

impl Race {
    /// Whether this move and fewer than `moves` after it capture more than their copies do.
    fn is_won_by(&mut self, board: &Board, point: Point, moves: usize) -> bool {
        let (color, copier) = (self.color, self.color.opponent());
        self.nodes += 1;
        if self.nodes > MOST_NODES
            || !board.is_legal(color, point)
            || board.is_suicide(color, point)
        {
            return false;
        }
        let (captured, copy) = (board.captures(color, point), opposite(board.size(), point));
        let mut after = board.clone();
        after.force(color, point);
        let can_copy = after.is_legal(copier, copy);
        let lost = if can_copy { after.captures(copier, copy) } else { 0 };
        if captured != lost || !can_copy {
            return captured > lost && after.liberty_count(point) > 1;
        }
        after.force(copier, copy);
        self.is_won(&after, moves - 1)
    }

    fn is_won(&mut self, board: &Board, moves: usize) -> bool {
        let theirs =
            self.middle.iter().filter(|&it| board.stone(it) == Some(self.color.opponent()));
        let fewest = theirs.map(|stone| board.liberty_count(stone)).min();
        if fewest.unwrap_or(MOVES_TO_CAPTURE_A_NEW_STONE) > moves
            || self.too_few.get(&board.hash()).is_some_and(|&too_few| too_few >= moves)
        {
            return false;
        }
        let is_won =
            candidates(board, &self.middle).iter().any(|it| self.is_won_by(board, it, moves));
        if !is_won {
            self.too_few.insert(board.hash(), moves);
        }
        is_won
    }
}

/// The empty points of the `middle`, and the liberties of the chains in it.
fn candidates(board: &Board, middle: &PointSet) -> PointSet {
    let mut points = PointSet::new();
    for point in middle.iter() {
        match board.chain(point) {
            Some(chain) => points.extend(chain.liberties()),
            None => _ = points.insert(point),
        }
    }
    points
}

#[cfg(test)]
mod tests {
    use tengen_board::Size;

    use super::*;

    /// White plays some stones near the edge, and Black copies them.
    fn copied_opening(size: Size, komi: f32) -> Game {
        let mut game = Game::new(size);
        game.set_komi(komi).unwrap();
        if let Some(centre) = centre(size) {
            game.play(Color::Black, centre.into()).unwrap();
        }
        for (column, row) in [(1, 1), (1, 3), (3, 1), (1, 5), (5, 1), (1, 7)] {
            let point = size.point(column, row).unwrap();
            game.play(Color::White, point.into()).unwrap();
            game.play(Color::Black, opposite(size, point).into()).unwrap();
        }
        game
    }

    #[test]
    fn a_copier_loses_stones_at_the_centre_on_any_board() {
        for (width, height) in [(9, 9), (13, 13), (19, 19), (10, 10), (13, 9), (12, 11)] {
            let mut game = copied_opening(Size::new(width, height).unwrap(), 0.5);
            while game.prisoners(Color::White) == game.prisoners(Color::Black) {
                let moves = breaking_moves(&game, Color::White);
                let point = moves.last().and_then(|mv| mv.point()).expect("there is a way");
                game.play(Color::White, point.into()).unwrap();
                let _ = game.play(Color::Black, opposite(game.size(), point).into());
                assert!(game.turns().len() < 60, "{game:?}");
            }
            assert!(game.prisoners(Color::White) > game.prisoners(Color::Black), "{game:?}");
        }
    }

    #[test]
    fn a_copier_who_would_lose_on_komi_is_left_alone() {
        let game = copied_opening(Size::STANDARD, 6.5);
        assert_eq!(Color::BOTH.map(|color| breaking_moves(&game, color).len()), [0, 0]);
    }
}
