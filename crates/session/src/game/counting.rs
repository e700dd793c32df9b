//! The count at the end, in which the person has the last word on what is dead.

use serde::{Deserialize, Serialize};
use serde_with::{As, DisplayFromStr};
use tengen_board::{Color, Point, PointSet};
use tengen_engine::{Status, Verdict};
use tengen_game::{Count, Game, Outcome};

use crate::wire::Side;

/// The count with the stones that are marked as dead.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Tally {
    /// Each point's owner, row by row from the top left. A stone on the opponent's point is dead.
    pub owners: Vec<Option<Side>>,
    pub black_points: usize,
    pub white_points: usize,
    /// The komi and any compensation for a handicap, which are added to White's points.
    pub white_bonus: f32,
    #[serde(with = "As::<DisplayFromStr>")]
    #[cfg_attr(test, ts(type = "string"))]
    pub result: Outcome,
}

/// The engine's verdict, and the dead stones after the person's changes to it.
pub(super) struct Counting {
    verdict: Verdict,
    dead: PointSet,
}

impl Counting {
    pub fn new(game: &Game, verdict: Verdict) -> Self {
        Self { dead: stones(game, &verdict, Status::Dead), verdict }
    }

    /// Marks a chain as dead or alive, or without `is_dead` as the opposite of what it was.
    pub fn mark(&mut self, chain: PointSet, is_dead: Option<bool>) {
        let was_dead = chain.iter().any(|stone| self.dead.contains(stone));
        self.dead = self.dead.iter().filter(|&stone| !chain.contains(stone)).collect();
        if is_dead.unwrap_or(!was_dead) {
            self.dead.extend(chain.iter());
        }
    }

    pub fn tally(&self, game: &Game) -> Tally {
        let (count, result) = self.count(game);
        let owner = |point| match game.board().stone(point) {
            Some(color) if self.dead.contains(point) => Some(color.opponent()),
            _ => count.owner(point),
        };
        Tally {
            owners: game.size().points().map(|point| owner(point).map(Side::from)).collect(),
            black_points: count.points(Color::Black),
            white_points: count.points(Color::White),
            white_bonus: game.white_bonus(),
            result,
        }
    }

    fn count(&self, game: &Game) -> (Count, Outcome) {
        if self.dead == stones(game, &self.verdict, Status::Dead) {
            return (self.verdict.count().clone(), self.verdict.outcome());
        }
        // A chain that was in seki with stones that are now dead is simply alive.
        let seki = stones(game, &self.verdict, Status::Seki);
        let is_still_seki = |&stone: &Point| {
            let Some(chain) = game.board().chain(stone) else { return false };
            let mut opponents = chain.opponents().map(|other| other.head());
            !self.dead.contains(stone)
                && !opponents.any(|other| seki.contains(other) && self.dead.contains(other))
        };
        let count = Count::new(game, &self.dead, &seki.iter().filter(is_still_seki).collect());
        let outcome = count.outcome();
        (count, outcome)
    }
}

fn stones(game: &Game, verdict: &Verdict, status: Status) -> PointSet {
    game.size().points().filter(|&point| verdict.status(point) == Some(status)).collect()
}
