//! Bent four in the corner.
//!
//! ```text
//! O O X      It looks like a seki, but only Black can start the fight. Black removes every ko
//! . O X X    threat first, adds a fourth stone, and takes first in the ko that follows its
//! X O O O    capture. Playouts never find that plan, so the shape is recognised instead.
//! X X . O
//! ```

use tengen_board::{Board, Chain, Color, Point, PointSet, Size};

use super::ownership::Ownership;
use super::params::STATUS;

/// Three stones in a corner and the group that they kill.
#[derive(Clone, Debug)]
pub struct BentFour {
    pub attacker: Color,
    pub attackers: PointSet,
    pub victims: PointSet,
    /// Where the fourth stone goes.
    pub fourth: Point,
    /// The attackers and their two liberties.
    inside: PointSet,
}

impl BentFour {
    pub fn covers(&self, point: Point) -> bool {
        self.inside.contains(point) || self.victims.contains(point)
    }
}

pub(super) fn find(board: &Board, ownership: &Ownership) -> Vec<BentFour> {
    shapes(board.size()).filter_map(|shape| recognise(board, ownership, shape)).collect()
}

/// The eight ways to lay three points along one edge and one more along the other.
fn shapes(size: Size) -> impl Iterator<Item = [Point; 4]> {
    (0..8).filter_map(move |symmetry| {
        let place = |along: usize, across: usize| {
            let (x, y) = if symmetry & 1 == 0 { (along, across) } else { (across, along) };
            let column = if symmetry & 2 == 0 { x } else { size.width().checked_sub(x + 1)? };
            let row = if symmetry & 4 == 0 { y } else { size.height().checked_sub(y + 1)? };
            size.point(column, row)
        };
        Some([place(0, 0)?, place(1, 0)?, place(2, 0)?, place(0, 1)?])
    })
}

fn recognise(board: &Board, ownership: &Ownership, shape: [Point; 4]) -> Option<BentFour> {
    let three = board.chain(shape[0]).filter(|chain| chain.size() == 3)?;
    let liberties = three.two_liberties()?;
    let fourth = liberties.into_iter().find(|liberty| shape.contains(liberty))?;
    let attacker = three.color();
    if !three.stones().all(|stone| shape.contains(&stone)) {
        return None;
    }

    // The victims must enclose the five points, and have no eye or friend anywhere else.
    let inside: PointSet = three.stones().chain(liberties).collect();
    let mut victims = PointSet::new();
    for next in inside.iter().flat_map(|point| board.size().neighbours(point)) {
        if !inside.contains(next) {
            victims.extend(board.chain(next).filter(|chain| chain.color() != attacker)?.stones());
        }
    }
    let is_wall = |chain: Chain| ownership.safety(chain) > STATUS.clear;
    let is_walled_in = |point| match board.chain(point) {
        Some(chain) => chain.color() != attacker || is_wall(chain),
        None => board.adjacent_chains(point, attacker).any(is_wall),
    };
    let mut around = victims.iter().flat_map(|stone| board.size().neighbours(stone));
    let is_dead = around.all(|point| inside.contains(point) || is_walled_in(point));
    is_dead.then(|| BentFour {
        attacker,
        attackers: three.stones().collect(),
        victims,
        fourth,
        inside,
    })
}
