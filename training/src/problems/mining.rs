//! Games of Tengen's against itself, and the stones in them whose fate hangs on one move.
//!
//! An ordinary game has few groups whose life is a closed question. So most games are of the kind
//! that pupils are set, in which Black has a fence around a corner or a side, and White tries to live:
//!
//! ```text
//! . . . . . . X
//! . . . . . . X
//! . . O . . . X
//! . . . . . . X
//! X X X X X X .
//! ```

use anyhow::Result;
use rand::Rng;
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use tengen_board::{Board, Chain, Color, Move, Point, Size};
use tengen_engine::{Engine, Task};
use tengen_game::{Game, Restriction};
use tengen_judge::Group;

use super::position::Position;

const SIZE: Size = match Size::square(11) {
    Ok(size) => size,
    Err(_) => panic!("11x11 is a board"),
};
/// Two walls share the board here, so that the fight in the fence decides the game. Otherwise the
/// network would not care how it plays.
const MIDDLE_ROW: usize = 5;
/// The width and the height inside a fence. The wider ones may be moved from the corner to the side.
const FENCES: [(usize, usize); 6] = [(5, 4), (5, 5), (6, 4), (6, 5), (7, 4), (8, 4)];
/// So many empty points inside a fence make a problem. With more it takes too long to read.
const EMPTY_POINTS: std::ops::RangeInclusive<usize> = 6..=17;
/// A chain is a likely prey with at most so many liberties and stones.
const MOST_LIBERTIES: usize = 2;
const MOST_STONES: usize = 7;
/// The stones within so many lines of it are taken along.
const REACH: usize = 2;

/// The likely problems of a new game, each with the attacker to move. With `wants_captures` it is an
/// ordinary game, and they are about chains.
pub fn positions_of_a_game(
    engine: &Engine,
    random: &mut SmallRng,
    wants_captures: bool,
) -> Result<Vec<Position>> {
    let (mut game, inside) = match wants_captures {
        true => (Game::new(Size::square(9)?), Size::square(9)?.points().collect()),
        false => fenced(random)?,
    };
    let mut positions = Vec::new();
    for _ in 0..inside.len() * 3 / 4 {
        let color = game.to_move();
        let here = Restriction::allow(color, inside.iter().copied().map(Move::Play).collect(), 1);
        let prior =
            engine.search_setup().study(&game, &Task::new(color).restricted(vec![here])).prior();
        // Drawing by the prior leaves room for an amateur's oversights.
        let Ok(&(Move::Play(last), _)) = prior.choose_weighted(random, |it| it.1) else {
            break;
        };
        game.play(color, last.into())?;
        let board = game.board();
        if wants_captures {
            positions.extend(short_of_liberties(&game, last));
        } else if EMPTY_POINTS
            .contains(&inside.iter().filter(|&&it| board.stone(it).is_none()).count())
        {
            let groups = Group::all_in(board).into_iter().filter(|it| {
                it.color == Color::White && it.stones.iter().all(|stone| inside.contains(&stone))
            });
            let largest = groups.max_by_key(|group| group.stones.len());
            positions.extend(
                largest.map(|it| Position::new(board, &it.stones, &it.ground).within(1, &inside)),
            );
        }
    }
    Ok(positions)
}

/// A game with a fence, and the points inside it.
fn fenced(random: &mut SmallRng) -> Result<(Game, Vec<Point>)> {
    let (width, height) = *FENCES.choose(random).expect("there are fences");
    let left = if width > 6 && random.random_ratio(1, 2) { 2 } else { 0 };
    let (columns, rows) = (left..left + width, 0..height);
    let is_inside = |it: Point| columns.contains(&SIZE.column(it)) && rows.contains(&SIZE.row(it));
    let mut board = Board::new(SIZE);
    for point in SIZE.points().filter(|&it| !is_inside(it)) {
        let row = SIZE.row(point);
        let is_black = row == MIDDLE_ROW || SIZE.neighbours(point).any(is_inside);
        let white = (row == MIDDLE_ROW + 1).then_some(Color::White);
        board.set_stone(point, is_black.then_some(Color::Black).or(white));
    }
    let mut game = Game::from_board(&board)?;
    game.set_to_move(Color::White);
    game.set_komi(0.5)?;
    Ok((game, SIZE.points().filter(|&it| is_inside(it)).collect()))
}

/// Each small chain that the last move has taken a liberty from, with the stones around it.
fn short_of_liberties(game: &Game, last: Point) -> Vec<Position> {
    let chains = game.board().adjacent_chains(last, game.to_move());
    let prey = chains.filter(|it| it.liberty_count() <= MOST_LIBERTIES && it.size() <= MOST_STONES);
    let position = |chain: Chain| {
        let ground = chain.stones().chain(chain.liberties()).collect();
        Position::new(game.board(), &chain.stones().collect(), &ground)
            .within(REACH, &Vec::from_iter(ground.iter()))
    };
    prey.map(position).collect()
}
