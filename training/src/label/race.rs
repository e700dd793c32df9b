//! Capturing races between two groups on the edge, some of which end in seki.
//!
//! Each group lies inside its opponent's half of a board that is otherwise settled:
//!
//! ```text
//! O X . X . O O O X
//! O . X X O O O . X
//! O O O O X X X X X
//! ```

use rand::Rng;
use rand::rngs::SmallRng;
use tengen_board::{Color, Point, Size};
use tengen_game::Game;

use super::start;

/// A race on a square board of at least 9x9.
pub fn walled_in(size: Size, random: &mut SmallRng) -> Game {
    loop {
        let mut game = start::blank(size, random);
        if game.set_up(&stones(size, random)).is_ok() && is_open(&game) {
            game.set_to_move(Color::BOTH[random.random_range(0..2)]);
            return game;
        }
    }
}

/// Whether neither group has lived or died outright.
fn is_open(game: &Game) -> bool {
    let (board, life) = (game.board(), game.board().unconditional_life());
    Color::BOTH.into_iter().all(|color| {
        game.size().points().any(|point| board.stone(point) == Some(color) && life[point].is_none())
    })
}

/// One side of a race, in steps from the column that the two share.
struct Group {
    color: Color,
    width: usize,
    /// The width of an eye on the first row, and its height.
    eye: (usize, usize),
    /// The share of the points around it that are liberties.
    openness: f64,
}

impl Group {
    fn new(color: Color, side: usize, height: usize, random: &mut SmallRng) -> Self {
        let width = random.random_range(1..=(side / 2 - 1).min(6));
        let has_eye = width >= 3 && random.random_bool(0.7);
        let eye = match has_eye {
            true => (random.random_range(1..width - 1), random.random_range(1..height.min(3))),
            false => (0, 0),
        };
        Self { color, width, eye, openness: random.random_range(0.0..0.7) }
    }

    /// What stands on a point, unless it lies beyond the group's liberties.
    fn stone(
        &self,
        (step, y): (usize, usize),
        height: usize,
        random: &mut SmallRng,
    ) -> Option<Option<Color>> {
        let opponent = Some(self.color.opponent());
        let beyond = step.saturating_sub(self.width) + (y + 1).saturating_sub(height);
        match beyond {
            0 if (2..2 + self.eye.0).contains(&step) && y < self.eye.1 => {
                Some(if random.random_bool(0.3) { opponent } else { None })
            }
            0 => Some(Some(self.color)),
            1 if step != 1 && random.random_bool(self.openness) => Some(None),
            1..=3 => Some(opponent),
            _ => None,
        }
    }
}

fn stones(size: Size, random: &mut SmallRng) -> Vec<(Point, Option<Color>)> {
    let (side, middle) = (size.width(), size.width() / 2);
    let height = random.random_range(2..=(side / 2).min(5));
    let left = Color::BOTH[random.random_range(0..2)];
    let groups = [left, left.opponent()].map(|color| Group::new(color, side, height, random));
    let shared = random.random_range(0.0..1.0);
    let stone = |point| {
        let (x, y) = (size.column(point), size.row(point));
        let (group, step) = (&groups[usize::from(x > middle)], x.abs_diff(middle));
        let is_eye = y % 2 == 0 && step % 2 == 0 && step > 0;
        let stone = match step {
            // A cross-cut keeps both groups from their own walls.
            0 if y + 1 == height => Some(groups[1].color),
            0 if y < height => {
                let color = Color::BOTH[random.random_range(0..2)];
                if random.random_bool(shared) { None } else { Some(color) }
            }
            // The column between the walls is half of one and half of the other.
            0 => Some(groups[usize::from(y > (side + height) / 2)].color),
            _ => group.stone((step, y), height, random).unwrap_or(if is_eye {
                None
            } else {
                Some(group.color.opponent())
            }),
        };
        (point, stone)
    };
    size.points().map(stone).collect()
}
