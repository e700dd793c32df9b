//! The evidence for a verdict: how playouts from a position end.

use tengen_board::{Board, Chain, Color, Point, PointMap, PointSet};
use tengen_mcts::Pool;
use tengen_playout::{Playout, Policy};
use tengen_runtime::pause;

use super::params::EVIDENCE;
use crate::Deadline;

/// What becomes of each point. It depends on the stones alone, not on the turn, komi or passes.
#[derive(Clone, Debug, Default)]
pub struct Ownership {
    /// This runs from 1 if Black always gets the point to -1 if White does.
    pub black: PointMap<f32>,
    /// How often the point ends as a liberty that both sides share, or under a chain that has one.
    pub seki: PointMap<f32>,
}

impl Ownership {
    /// Plays `board` out, with each side starting half of the time.
    pub(super) async fn from_playouts(
        board: &Board,
        pool: &Pool,
        deadline: &Deadline,
    ) -> Ownership {
        let mut sums = Sums::default();
        let mut ownership = Ownership::default();
        for round in 0..EVIDENCE.most_rounds {
            let first = round * EVIDENCE.batches_per_round;
            let numbers = first..first + EVIDENCE.batches_per_round;
            let mut batches: Vec<_> = numbers.map(|number| (number, Sums::default())).collect();
            pool.for_each(&mut batches, |(number, batch)| {
                *batch = Sums::of_batch(board, *number, deadline)
            });
            for (_, batch) in &batches {
                sums.add(batch, board);
            }
            pause().await;
            ownership = sums.mean(board);
            if deadline.was_missed()
                || board.chains().all(|chain| ownership.safety(chain).abs() > EVIDENCE.conclusive)
            {
                break;
            }
        }
        ownership
    }

    /// How surely `color` gets `point`, from -1 to 1.
    pub fn of_color(&self, color: Color, point: Point) -> f32 {
        color.sign() * self.black[point]
    }

    /// How surely a chain's points stay its owner's, from -1 to 1.
    pub fn safety(&self, chain: Chain) -> f32 {
        let kept: f32 = chain.stones().map(|stone| self.of_color(chain.color(), stone)).sum();
        kept / chain.size() as f32
    }

    /// Replaces the evidence on a point with a certainty.
    pub fn settle(&mut self, point: Point, owner: Color, seki: f32) {
        (self.black[point], self.seki[point]) = (owner.sign(), seki);
    }

    /// Settles the stones and the eyes that Benson's algorithm proves to be safe.
    pub fn add_unconditional_life(&mut self, board: &Board) {
        let owners = board.unconditional_life();
        for point in board.size().points() {
            if let Some(owner) = owners[point] {
                self.settle(point, owner, 0.0);
            }
        }
    }
}

/// Sums over playouts. They are whole numbers, so their order makes no difference.
#[derive(Default)]
struct Sums {
    playouts: u64,
    sums: Ownership,
}

impl Sums {
    fn of_batch(board: &Board, batch: u64, deadline: &Deadline) -> Sums {
        let mut playout = Playout::new(board.hash().wrapping_add(batch));
        let mut sums = Ownership::default();
        for first in Color::BOTH.into_iter().cycle().take(EVIDENCE.playouts_per_batch as usize) {
            if deadline.must_stop() {
                break;
            }
            playout.run(Policy::Tactical, board, first, &[]);
            for point in board.size().points() {
                sums.black[point] += playout.owner(point).map_or(0.0, Color::sign);
            }
            for point in sekis(&playout).iter() {
                sums.seki[point] += 1.0;
            }
        }
        Sums { playouts: EVIDENCE.playouts_per_batch, sums }
    }

    fn add(&mut self, other: &Sums, board: &Board) {
        self.playouts += other.playouts;
        for point in board.size().points() {
            self.sums.black[point] += other.sums.black[point];
            self.sums.seki[point] += other.sums.seki[point];
        }
    }

    fn mean(&self, board: &Board) -> Ownership {
        let mut means = self.sums.clone();
        for point in board.size().points() {
            means.black[point] /= self.playouts as f32;
            means.seki[point] /= self.playouts as f32;
        }
        means
    }
}

/// The points that a playout left to neither side, and the chains around them.
fn sekis(playout: &Playout) -> PointSet {
    let board = playout.board();
    let mut points = PointSet::new();
    for &point in board.empty_points().iter().filter(|&&point| playout.owner(point).is_none()) {
        let chains = board.size().neighbours(point).filter_map(|next| board.chain(next));
        points.extend(chains.flat_map(Chain::stones).chain([point]));
    }
    points
}
