//! The eyes of groups in seki, which are nobody's territory under Japanese and Korean rules.
//!
//! ```text
//! 3 O O O X X X X
//! 2 X X X O O O X
//! 1 e X . O e O X     The eyes `e` are surrounded by one colour, but do not count.
//!   A B C D E F G
//! ```
//!
//! A search's ownership does not tell such an eye from territory. So the sekis come from the
//! verdict on the last position, and hold in every earlier one that has the same living stones.

use tengen_board::{Color, Point};
use tengen_game::{Game, Tax, regions};
use tengen_judge::{Status, Verdict};

/// Points are given by their index, row by row from the top left.
pub(super) struct Seki {
    /// The stones of both sides.
    stones: Vec<(usize, Color)>,
    eyes: Vec<usize>,
}

impl Seki {
    /// The sekis whose eyes the rules do not count.
    pub fn all_in(game: &Game, verdict: &Verdict) -> Vec<Self> {
        if game.rules().tax == Tax::None {
            return Vec::new();
        }
        let (size, board) = (game.size(), game.board());
        let owner = |point| verdict.count().owner(point);
        let is_in_seki = |&point: &Point| verdict.status(point) == Some(Status::Seki);
        let groups = Color::BOTH
            .into_iter()
            .flat_map(|color| regions(size, |point| owner(point) == Some(color)))
            .filter(|group| group.iter().any(is_in_seki));
        let groups: Vec<Point> = groups.flatten().collect();

        // The groups of one seki touch, or share a liberty.
        let connects = |point| groups.contains(&point) || owner(point).is_none();
        let seki = |region: Vec<Point>| {
            let mut seki = Self { stones: Vec::new(), eyes: Vec::new() };
            for point in region {
                match owner(point) {
                    Some(color) if board.stone(point) != Some(color) => {
                        seki.eyes.push(size.index(point));
                    }
                    Some(color) if is_in_seki(&point) => {
                        seki.stones.push((size.index(point), color));
                    }
                    _ => {}
                }
            }
            seki
        };
        regions(size, connects).into_iter().map(seki).filter(|it| !it.eyes.is_empty()).collect()
    }

    /// Gives the eyes to nobody, if the seki stands among these `stones`.
    pub fn clear_eyes(&self, stones: &[Option<Color>], black_ownership: &mut [f32]) {
        let lives = |&(index, color): &(usize, Color)| {
            stones[index] == Some(color) && color.sign() * black_ownership[index] >= 0.0
        };
        if self.stones.iter().all(lives) {
            for &eye in &self.eyes {
                black_ownership[eye] = 0.0;
            }
        }
    }
}
