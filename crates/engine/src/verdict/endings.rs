//! The verdict against endings that the reader has settled, as its own tests settle it exhaustively.

use std::collections::HashMap;
use std::ops::ControlFlow;

use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};
use tengen_board::Color::{Black, White};
use tengen_board::{Board, Point, PointSet, Size};
use tengen_game::{Fate, Game, Rules};
use tengen_life::{Enclosure, Fight, Reader};

use super::Status;
use super::tests::{builtin_network, verdict_with};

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
        Reader::new(1 << 22).fate(&fight, board, to_move, &mut |_| ControlFlow::Continue(()))
    });
    fates[0].filter(|&fate| fates[1] == Some(fate) && fate != Fate::Ko)
}

pub(crate) fn endings(seed: u64) -> impl Iterator<Item = (Game, Point, Fate)> {
    let mut random = SmallRng::seed_from_u64(seed);
    let endings = std::iter::repeat_with(move || random_ending(&mut random)).flatten();
    endings.filter_map(|(game, stone)| settled(&game, stone).map(|fate| (game, stone, fate)))
}

#[test]
fn enclosed_groups_get_the_status_that_reading_gives() {
    let mut seen = HashMap::new();
    for ((game, stone, fate), number) in endings(1).zip(0..400) {
        let network = (number % 8 == 0).then(builtin_network);
        let verdict = verdict_with(network, &game);
        let expected = match fate {
            Fate::Alive => Status::Alive,
            Fate::Seki => Status::Seki,
            _ => Status::Dead,
        };
        assert_eq!(verdict.status(stone), Some(expected), "{game:?}");
        let is_inside = |&point: &Point| {
            game.board().chain(point).is_some_and(|it| it.color() == Black && it.size() < 20)
        };
        for inner in game.size().points().filter(is_inside) {
            let status = verdict.status(inner);
            assert!(fate != Fate::Dead || status == Some(Status::Alive), "{game:?}");
            assert!(fate != Fate::Alive || status == Some(Status::Dead), "{game:?}");
        }
        *seen.entry(fate).or_insert(0) += 1;
    }
    assert!(seen.len() == 3 && seen.values().all(|&count| count >= 20), "{seen:?}");
}

#[test]
fn open_dame_around_a_living_group_do_not_kill_it() {
    let living = endings(3).filter(|(.., fate)| *fate >= Fate::Seki);
    for ((game, stone, _), number) in living.zip(0..80) {
        let (size, mut board) = (game.size(), game.board().clone());
        let group = game.board().chain(stone).unwrap();
        let wall = game.board().chain(size.point(0, 5).unwrap()).unwrap();
        for point in wall.stones().filter(|&point| group.touches(point) && size.column(point) > 0) {
            board.set_stone(point, None);
        }
        let game = Game::from_board(&board).unwrap();
        let verdict = verdict_with((number % 2 == 0).then(builtin_network), &game);
        assert_ne!(verdict.status(stone), Some(Status::Dead), "{game:?}");
    }
}
