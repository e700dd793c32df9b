//! Snapbacks. X throws in at `a`. If O captures at `b`, X plays `a` again and takes them all:
//!
//! ```text
//! X X X X .
//! X O O O X
//! X O a b X
//! ---------
//! ```

use rand::Rng;
use rand::rngs::SmallRng;
use rand::seq::IteratorRandom;
use tengen_board::{Board, Color, Point, PointSet, Size};
use tengen_game::Game;

use super::start;
use crate::corpus::Moves;

/// A snapback from which up to two of the attacker's stones are missing, with either side to move.
pub fn approaching(size: Size, record: &Moves, random: &mut SmallRng) -> Game {
    let (mut game, throw_in) = ready(size, record, random);
    let (board, attacker) = (game.board(), game.to_move());
    let victims = size.neighbours(throw_in).filter_map(|point| board.chain(point));
    let beside = victims.flat_map(|chain| chain.stones()).flat_map(|point| size.neighbours(point));
    let wall = beside.filter(|&point| board.stone(point) == Some(attacker));
    let missing = random.random_range(0..=2);
    let gaps: Vec<_> = wall.choose_multiple(random, missing).iter().map(|&it| (it, None)).collect();
    game.set_up(&gaps).expect("taking stones off takes no liberties");
    game.set_to_move(Color::BOTH[random.random_range(0..2)]);
    game
}

/// A recorded position with a snapback for the side to move, and the point of its throw-in.
pub fn ready(size: Size, record: &Moves, random: &mut SmallRng) -> (Game, Point) {
    loop {
        let attacker = Color::BOTH[random.random_range(0..2)];
        let (victim, throw_in, capture) = shape(size, random);
        let inside: PointSet = victim.iter().chain([throw_in, capture]).collect();
        let touches = |point| size.neighbours(point).any(|next| inside.contains(next));
        let mut pattern = vec![(throw_in, None), (capture, None)];
        pattern.extend(victim.iter().map(|point| (point, Some(attacker.opponent()))));
        for point in start::around(size, &inside).iter() {
            if touches(point) || random.random() {
                pattern.push((point, Some(attacker)));
            }
        }
        let mut game = start::overlaid(size, record, &pattern, random);
        if works(game.board().clone(), attacker, throw_in, capture) {
            game.set_to_move(attacker);
            return (game, throw_in);
        }
    }
}

/// The victim's stones, the point of the throw-in, and the point from which that is captured.
fn shape(size: Size, random: &mut SmallRng) -> (PointSet, Point, Point) {
    // Most snapbacks are on the edge, where they take fewer stones.
    let is_on_edge = random.random_bool(0.6);
    let places = size.points().filter(|&point| (size.neighbours(point).count() < 4) == is_on_edge);
    let throw_in = places.choose(random).expect("the board has an edge and a middle");
    let capture = size.neighbours(throw_in).choose(random).expect("a point has neighbours");
    let mut victim = PointSet::new();
    for point in start::around(size, &[throw_in].into_iter().collect()).iter() {
        let is_needed = size.neighbours(throw_in).any(|next| next == point);
        if point != capture && (is_needed || random.random_bool(0.8)) {
            victim.insert(point);
        }
    }
    for _ in 0..random.random_range(0..6) {
        let beside = victim.iter().flat_map(|point| size.neighbours(point));
        let grown = beside.filter(|&point| point != throw_in && point != capture).choose(random);
        victim.extend(grown);
    }
    (victim, throw_in, capture)
}

/// The surroundings can spoil a snapback, by leaving a stone of the wall short of liberties.
fn works(mut board: Board, attacker: Color, throw_in: Point, capture: Point) -> bool {
    board.captures(attacker, throw_in) == 0
        && board.play(attacker, throw_in.into()).is_ok()
        && board.captures(attacker.opponent(), capture) == 1
        && board.play(attacker.opponent(), capture.into()).is_ok()
        && board.stone(throw_in).is_none()
        && board.captures(attacker, throw_in) >= 3
}
