//! The one verdict on a position: which stones are dead, and who has won.

use std::time::Instant;

use rayon::ThreadPool;
use tengen_board::{Board, Point, PointSet};
use tengen_game::{Count, Game, Outcome, Rules};
use tengen_mcts::Slice;

use crate::searcher::new_search;

const PLAYOUTS: u64 = 1000;

/// What becomes of a stone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It lives.
    Alive,
    /// It comes off the board before counting.
    Dead,
    /// It lives because neither side can attack.
    Seki,
}

/// The status of every stone, and the count that follows.
#[derive(Clone, Debug)]
pub struct Verdict {
    board: Board,
    dead: PointSet,
    count: Count,
}

impl Verdict {
    /// The status of the stone on `point`, if there is one.
    pub fn status(&self, point: Point) -> Option<Status> {
        let status = if self.dead.contains(point) { Status::Dead } else { Status::Alive };
        self.board.stone(point).map(|_| status)
    }

    /// The count under the game's rules.
    pub fn count(&self) -> &Count {
        &self.count
    }

    /// The result.
    pub fn outcome(&self) -> Outcome {
        self.count.outcome()
    }
}

/// Gives verdicts, and remembers the last so that asking twice gives the same answer.
#[derive(Default)]
pub(crate) struct Judge {
    last: Option<((u64, Rules), PointSet)>,
}

impl Judge {
    /// Under a clock, `deadline` is when the answer is needed.
    pub fn verdict(
        &mut self,
        game: &Game,
        pool: &ThreadPool,
        deadline: Option<Instant>,
    ) -> Verdict {
        let key = (game.board().hash(), game.rules());
        let known = self.last.take().filter(|(known, _)| *known == key);
        let dead = known.map_or_else(|| dead_stones(game, pool, deadline), |(_, dead)| dead);
        let count = Count::new(game, &dead, &PointSet::new());
        self.last = Some((key, dead.iter().collect()));
        Verdict { board: game.board().clone(), dead, count }
    }
}

/// The chains that the opponent mostly owns at the end of a short search.
fn dead_stones(game: &Game, pool: &ThreadPool, deadline: Option<Instant>) -> PointSet {
    let mut slice = Slice::playouts(PLAYOUTS);
    if let Some(deadline) = deadline {
        slice.time = deadline.saturating_duration_since(Instant::now());
    }
    let mut search = new_search(1, 0);
    search.set_root(game, game.to_move(), &[]);
    if game.rules().all_stones_alive || search.advance(pool, slice).is_err() {
        return PointSet::new();
    }
    let black_ownership = search.report().black_ownership;
    let is_dead = |&point: &Point| {
        game.board().chain(point).is_some_and(|chain| {
            let sign = if chain.color() == tengen_board::Color::Black { 1.0 } else { -1.0 };
            let kept: f32 = chain.stones().map(|stone| sign * black_ownership[stone]).sum();
            kept / (chain.size() as f32) < -0.3
        })
    };
    game.size().points().filter(is_dead).collect()
}
