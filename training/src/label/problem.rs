//! Life-and-death problems, cut from the corners and sides of recorded games.
//!
//! A wall of the attacker's closes the piece off, and the rest of the board is settled, so that
//! nothing is left to play for but the stones inside.

use rand::Rng;
use rand::rngs::SmallRng;
use tengen_board::{Color, Point, Size};
use tengen_game::Game;

use super::start;
use crate::corpus::Moves;

/// A problem on a square board of at least 9x9.
pub fn walled_in(size: Size, record: &Moves, random: &mut SmallRng) -> Game {
    let length = record.turns.len();
    let source = start::recorded(record, random.random_range(length / 3..=length), random);
    loop {
        let mut game = start::blank(size, random);
        if game.set_up(&Piece::new(size, random).stones(size, &source, random)).is_ok() {
            game.set_to_move(Color::BOTH[random.random_range(0..2)]);
            return game;
        }
    }
}

/// A rectangle on the first row.
struct Piece {
    left: usize,
    width: usize,
    height: usize,
}

impl Piece {
    fn new(size: Size, random: &mut SmallRng) -> Self {
        let side = size.width();
        let width = random.random_range(4..=(side - 2).min(11));
        let height = random.random_range(3..=(side / 2).min(8));
        let is_corner = width + 6 > side || random.random_bool(0.7);
        let left = if is_corner { 0 } else { random.random_range(3..=side - width - 3) };
        Self { left, width, height }
    }

    /// How many steps, straight or diagonal, a point lies outside.
    fn distance(&self, x: usize, y: usize) -> usize {
        let across =
            self.left.saturating_sub(x).max((x + 1).saturating_sub(self.left + self.width));
        across.max((y + 1).saturating_sub(self.height))
    }

    fn stones(
        &self,
        size: Size,
        source: &Game,
        random: &mut SmallRng,
    ) -> Vec<(Point, Option<Color>)> {
        let (flips, from): ([bool; 3], _) = (random.random(), source.size());
        let recorded = |x: usize, y: usize| {
            let (x, y) = if flips[0] { (y, x) } else { (x, y) };
            let x = if flips[1] { from.width().checked_sub(x + 1)? } else { x };
            let y = if flips[2] { from.height().checked_sub(y + 1)? } else { y };
            source.board().stone(from.point(x, y)?)
        };
        let place = |point| (size.column(point), size.row(point));
        let inside = || size.points().map(place).filter(|&(x, y)| self.distance(x, y) == 0);
        // The side with more stones near the edge has something to defend.
        let low = inside().filter(|&(_, y)| y < 3).filter_map(|(x, y)| recorded(x, y));
        let black_defends = low.map(Color::sign).sum::<f32>() > 0.0;
        let defender = if black_defends { Color::Black } else { Color::White };

        let thinning = [0.0, 0.0, 0.1, 0.25][random.random_range(0..4)];
        let eye_spacing = random.random_range(2..=3);
        // The defender gets the far rows: about as much as makes the fight decide the game.
        let stake = (self.width * self.height) as f32;
        let far = size.area() as f32 / 2.0 - random.random_range(-0.3..0.8) * stake;
        let border = (size.area() - far as usize).max((self.height + 2) * size.width());
        let owner = |x: usize, y: usize| match y * size.width() + x < border {
            true => defender.opponent(),
            false => defender,
        };
        let stone = |point| {
            let (x, y) = place(point);
            // Eyes lie in every other row, and not beside a row that has the other colour.
            let is_eye = y % 2 == 0
                && x % eye_spacing == 0
                && owner(0, y.saturating_sub(1)) == owner(size.width() - 1, y + 1);
            let stone = match self.distance(x, y) {
                0 => recorded(x, y).filter(|_| !random.random_bool(thinning)),
                1 => Some(defender.opponent()),
                _ if is_eye => None,
                _ => Some(owner(x, y)),
            };
            (point, stone)
        };
        size.points().map(stone).collect()
    }
}
