//! The count at the end, in which the player has the last word on what is dead.

use tengen_board::{Point, PointSet};
use tengen_engine::{Status, Verdict};
use tengen_game::{Count, Game, Outcome};

pub(crate) struct Counting {
    verdict: Verdict,
    dead: PointSet,
}

impl Counting {
    pub fn new(game: &Game, verdict: Verdict) -> Self {
        Self { dead: stones(game, &verdict, Status::Dead), verdict }
    }

    pub fn is_dead(&self, stone: Point) -> bool {
        self.dead.contains(stone)
    }

    /// Marks the chain at `stone`, and returns whether there is one.
    pub fn mark(&mut self, game: &Game, stone: Point, is_dead: bool) -> bool {
        let Some(chain) = game.board().chain(stone) else { return false };
        self.dead = self.dead.iter().filter(|&point| !chain.contains(point)).collect();
        self.dead.extend(chain.stones().filter(|_| is_dead));
        true
    }

    pub fn count(&self, game: &Game) -> (Count, Outcome) {
        if self.dead == stones(game, &self.verdict, Status::Dead) {
            return (self.verdict.count().clone(), self.verdict.outcome());
        }
        // Whatever was in seki with stones that are now dead is simply alive.
        let seki = stones(game, &self.verdict, Status::Seki);
        let is_broken = |stone: Point| {
            let mut around =
                game.board().chain(stone).into_iter().flat_map(|chain| chain.opponents());
            self.is_dead(stone)
                || around.any(|other| seki.contains(other.head()) && self.is_dead(other.head()))
        };
        let count =
            Count::new(game, &self.dead, &seki.iter().filter(|&stone| !is_broken(stone)).collect());
        let outcome = count.outcome();
        (count, outcome)
    }
}

fn stones(game: &Game, verdict: &Verdict, status: Status) -> PointSet {
    game.size().points().filter(|&point| verdict.status(point) == Some(status)).collect()
}
