//! Cyclic groups. A ring of O encircles a group of X that cannot live, and is itself surrounded.
//! Networks take such a ring to be safe, since they count its liberties again on every way round:
//!
//! ```text
//! X X X X X X X
//! X O O O O O .
//! X O X . X O X
//! X O X X X O X
//! X O . X . O X
//! X O O O O O X
//! X X X X X X X
//! ```

use rand::Rng;
use rand::rngs::SmallRng;
use rand::seq::IteratorRandom;
use tengen_board::{Board, Color, Point, PointSet, Size};
use tengen_game::Game;

use super::start;
use crate::corpus::Moves;

/// A recorded position with a cyclic group, and a stone of its ring. The board is at least 13x13.
pub fn encircling(size: Size, record: &Moves, random: &mut SmallRng) -> (Game, Point) {
    loop {
        let owner = Color::BOTH[random.random_range(0..2)];
        let core = core(size, random);
        let mut ring = start::around(size, &core);
        let mut covered: PointSet = core.iter().chain(ring.iter()).collect();
        // Bulges keep the ring from always being one stone thick.
        let bulges = random.random_range(0..12);
        for _ in 0..bulges {
            let beside = ring.iter().flat_map(|point| size.neighbours(point));
            let bulge = beside.filter(|&point| !covered.contains(point)).choose(random);
            ring.extend(bulge);
            covered.extend(bulge);
        }
        let wall = start::around(size, &covered);
        covered.extend(wall.iter());
        let backing = start::around(size, &covered);

        let mut pattern: Vec<_> = ring.iter().map(|point| (point, Some(owner))).collect();
        let enemies = core.iter().chain(wall.iter()).chain(backing.iter());
        pattern.extend(enemies.map(|point| (point, Some(owner.opponent()))));
        for (part, gaps) in [(core, random.random_range(2..=7)), (wall, random.random_range(0..=6))]
        {
            pattern.extend(part.iter().choose_multiple(random, gaps).iter().map(|&it| (it, None)));
        }
        let mut game = start::overlaid(size, record, &pattern, random);
        if let Some(stone) = ring.iter().next()
            && ring.iter().all(|point| game.board().stone(point) == Some(owner))
            && is_a_race(game.board(), stone, &core)
        {
            game.set_to_move(Color::BOTH[random.random_range(0..2)]);
            return (game, stone);
        }
    }
}

/// Two overlapping rectangles, off the first line.
fn core(size: Size, random: &mut SmallRng) -> PointSet {
    let (width, height) = (size.width(), size.height());
    let (x, y) = (random.random_range(2..width - 2), random.random_range(2..height - 2));
    let mut core = PointSet::new();
    for _ in 0..2 {
        let mut span = |middle: usize, side: usize| {
            let first = middle.saturating_sub(random.random_range(0..=2)).max(1);
            first..=(middle + random.random_range(1..=3)).min(side - 2)
        };
        let (columns, rows) = (span(x, width), span(y, height));
        let is_inside =
            |&it: &Point| columns.contains(&size.column(it)) && rows.contains(&size.row(it));
        core.extend(size.points().filter(is_inside));
    }
    core
}

/// Whether the ring has no eye, and the group inside it stands but has not lived.
fn is_a_race(board: &Board, ring: Point, core: &PointSet) -> bool {
    let Some(ring) = board.chain(ring) else { return false };
    let (size, enemy) = (board.size(), Some(ring.color().opponent()));
    let is_shared = |point| size.neighbours(point).any(|next| board.stone(next) == enemy);
    let life = board.unconditional_life();
    let stones = || core.iter().filter(|&point| board.stone(point) == enemy);
    ring.liberties().all(is_shared)
        && stones().count() >= 4
        && stones().all(|point| life[point].is_none())
}
