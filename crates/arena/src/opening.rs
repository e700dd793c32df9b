//! Openings that are varied, sensible and fair.
//!
//! Stones keep off the first two lines and away from each other, and on a large board they take
//! the corners before the sides. Each answer stands as far from the edges as the stone before
//! it, so neither side starts with the better stones.

use std::collections::HashSet;

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};
use tengen_board::{Point, Size};

/// From this width up, play starts in the corners and not in the centre.
const LARGE: usize = 11;
/// How hard to look for an opening that has not been played yet.
const TRIES: usize = 20;

/// An endless sequence of openings that depends on nothing but its arguments.
pub(crate) struct Openings {
    size: Size,
    /// The points that handicap stones have taken.
    taken: Vec<Point>,
    moves: usize,
    /// A named generator, because shards and continued matches need the same openings everywhere
    /// and for good, while `rand` is free to change its sequences and its ways of choosing.
    random: SplitMix64,
    seen: HashSet<Vec<Point>>,
}

impl Openings {
    /// Openings of `moves` moves, an even number, or of fewer where the board has no room.
    pub fn new(size: Size, taken: Vec<Point>, moves: usize, seed: u64) -> Self {
        Self { size, taken, moves, random: SplitMix64::seed_from_u64(seed), seen: HashSet::new() }
    }

    fn draw(&mut self) -> Vec<Point> {
        let mut stones = self.taken.clone();
        for _ in 0..self.moves / 2 {
            let Some(exchange) = self.exchange(&stones) else { break };
            stones.extend(exchange);
        }
        stones.split_off(self.taken.len())
    }

    /// A move and its answer.
    fn exchange(&mut self, stones: &[Point]) -> Option<[Point; 2]> {
        let mut free: Vec<Point> = self
            .size
            .points()
            .filter(|&point| self.lines(point).0 >= 3)
            .filter(|&point| stones.iter().all(|&stone| self.apart(point, stone)))
            .collect();
        while let Some(best) = free.iter().map(|&point| self.lateness(point)).min() {
            let urgent: Vec<Point> =
                free.iter().copied().filter(|&point| self.lateness(point) == best).collect();
            let first = self.choose(&urgent)?;
            let answers: Vec<Point> = urgent
                .into_iter()
                .filter(|&point| self.lines(point) == self.lines(first) && self.apart(point, first))
                .collect();
            match self.choose(&answers) {
                Some(answer) => return Some([first, answer]),
                None => free.retain(|&point| point != first),
            }
        }
        None
    }

    fn choose(&mut self, points: &[Point]) -> Option<Point> {
        let index = self.random.next_u64().checked_rem(points.len() as u64)?;
        Some(points[index as usize])
    }

    /// A point as players name it, the lower line first: (3, 4) is a komoku.
    fn lines(&self, point: Point) -> (usize, usize) {
        let line = |index: usize, length: usize| (index + 1).min(length - index);
        let across = line(self.size.column(point), self.size.width());
        let down = line(self.size.row(point), self.size.height());
        (across.min(down), across.max(down))
    }

    fn is_large(&self) -> bool {
        self.size.width().min(self.size.height()) >= LARGE
    }

    /// How late in an opening a point is played: 0 in a corner, 1 on a side and 2 in the centre.
    fn lateness(&self, point: Point) -> u8 {
        match self.lines(point) {
            _ if !self.is_large() => 0,
            (..=4, ..=5) => 0,
            (..=4, _) => 1,
            _ => 2,
        }
    }

    fn apart(&self, a: Point, b: Point) -> bool {
        self.size.distance(a, b) >= if self.is_large() { 3 } else { 2 }
    }
}

impl Iterator for Openings {
    type Item = Vec<Point>;

    fn next(&mut self) -> Option<Vec<Point>> {
        for _ in 0..TRIES {
            let opening = self.draw();
            if self.seen.insert(opening.clone()) {
                return Some(opening);
            }
        }
        // The board has few openings left, so go round again.
        self.seen.clear();
        Some(self.draw())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn openings(side: usize, moves: usize, seed: u64) -> Openings {
        Openings::new(Size::square(side).unwrap(), Vec::new(), moves, seed)
    }

    #[test]
    fn a_long_match_repeats_no_opening() {
        for (side, moves) in [(9, 4), (13, 4), (19, 4)] {
            assert_eq!(openings(side, moves, 1).take(200).collect::<HashSet<_>>().len(), 200);
        }
        assert_eq!(openings(9, 2, 1).take(50).collect::<HashSet<_>>().len(), 50);
    }

    #[test]
    fn the_seed_alone_decides() {
        assert!(openings(9, 2, 7).take(9).eq(openings(9, 2, 7).take(9)));
        assert!(openings(9, 2, 7).take(9).ne(openings(9, 2, 8).take(9)));
    }

    #[test]
    fn they_are_those_of_stored_matches() {
        for (side, moves, stored) in [(9, 2, "gf gd gg cc"), (19, 4, "op ed qc cq cq cc pe po")] {
            let size = Size::square(side).unwrap();
            let points = openings(side, moves, 7).take(2).flatten();
            let spelt: Vec<_> = points.map(|it| tengen_game::sgf::spell(size, it.into())).collect();
            assert_eq!(spelt.join(" "), stored);
        }
    }

    #[test]
    fn four_moves_take_the_four_corners() {
        let size = Size::square(19).unwrap();
        for opening in openings(19, 4, 1).take(50) {
            let corners: HashSet<_> =
                opening.iter().map(|&p| (size.column(p) < 9, size.row(p) < 9)).collect();
            assert_eq!(corners.len(), 4);
        }
    }

    #[test]
    fn every_board_gets_even_exchanges_off_the_edge() {
        for (width, height) in (2..=25).flat_map(|side| [(side, side), (side, 7)]) {
            let mut openings = Openings::new(Size::new(width, height).unwrap(), Vec::new(), 8, 1);
            let opening = openings.next().unwrap();
            assert_eq!(opening.iter().collect::<HashSet<_>>().len(), opening.len());
            assert!(width < 7 || !opening.is_empty());
            for exchange in opening.chunks(2) {
                assert_eq!(openings.lines(exchange[0]), openings.lines(exchange[1]));
                assert!(openings.lines(exchange[0]).0 >= 3);
            }
        }
    }
}
