//! The verdict against endings that the reader has settled, as its own tests settle it exhaustively.

use std::ops::ControlFlow;

use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};
use tengen_board::Color::{Black, White};
use tengen_board::{Board, Point, PointSet, Size};
use tengen_game::{Fate, Game, Rules};
use tengen_life::{Enclosure, Fight, Reader};
use tengen_runtime::complete;

/// A white chain around a corner or a side with random stones inside, and one of its stones. Black
/// has the rest of the board.
fn random_ending(random: &mut SmallRng) -> Option<(Game, Point)> {
    let size = Size::square(9).unwrap();
    let (left, width, height) =
        (random.random_range(0..=1), random.random_range(4..=7), random.random_range(2..=3));
    let mut board = Board::new(size);
    for point in size.points() {
        let (x, y) = (size.column(point), size.row(point));
        let is_inside = (left..left + width).contains(&x) && y < height;
        let is_rim = x + 1 == left + width || y + 1 == height || (left > 0 && x == left);
        let stone = match (is_inside, is_rim, random.random_range(0..10)) {
            (false, ..) => (y < 6).then_some(Black),
            (true, true, _) | (true, false, 0) => Some(White),
            (true, false, 1..6) => Some(Black),
            _ => None,
        };
        board.set_stone(point, stone);
    }
    Some((Game::from_board(&board).ok()?, size.point(left + width - 1, 0)?))
}

/// The fate of the chain at `stone` if it does not depend on who moves, and is no ko.
fn settled(game: &Game, stone: Point) -> Option<Fate> {
    let (board, target): (_, PointSet) =
        (game.board(), game.board().chain(stone)?.stones().collect());
    let fight =
        Fight::group(White, target, Enclosure::closed(board, White, &target), &Rules::JAPANESE);
    let fates = [Black, White].map(|to_move| {
        complete(
            Reader::new(1 << 22).fate(&fight, board, to_move, &mut |_| ControlFlow::Continue(())),
        )
    });
    fates[0].filter(|&fate| fates[1] == Some(fate) && fate != Fate::Ko)
}

pub fn endings(seed: u64) -> impl Iterator<Item = (Game, Point, Fate)> {
    let mut random = SmallRng::seed_from_u64(seed);
    let endings = std::iter::repeat_with(move || random_ending(&mut random)).flatten();
    endings.filter_map(|(game, stone)| settled(&game, stone).map(|fate| (game, stone, fate)))
}
