//! The one verdict on a position: which stones are dead, and who has won.
//!
//! It is reached in five steps:
//!
//! 1. Playouts (`ownership`) and a network (`opinion`) give evidence of who gets each point.
//! 2. The stones that are plainly alive become `walls`, which divide the board into small fights.
//! 3. Each `fight` is read out, and what is proved replaces the evidence. A chain's proof is in
//!    `group`, which first counts the liberties of a `race` and fills those on the `outside`.
//! 4. Each chain gets its status (`life`), and each point its owner (`borders`).
//! 5. The `dame` are filled, to find the connections that this forces.
//!
//! The same proofs tell whether a move would `harm` its player.
//!
//! The work pauses between rounds of playouts, evaluations and chains. One chain's reading, which
//! has a budget of a few hundredths of a second, is not interrupted.

mod bent_four;
mod borders;
mod dame;
mod fight;
mod group;
mod harm;
mod life;
mod opinion;
mod outside;
mod ownership;
mod params;
mod race;
mod reading;
#[cfg(test)]
mod seki_tests;
#[cfg(test)]
mod tests;
mod walls;

use std::sync::Arc;

use tengen_board::{Board, ByColor, Color, Move, Point, PointSet};
use tengen_game::{Count, Game, Outcome, Scoring};
use tengen_mcts::Pool;
use tengen_net::Network;
use tengen_runtime::pause;

use self::borders::Borders;
use self::life::Life;
pub use self::opinion::NETWORK_EVALUATIONS;
use self::ownership::Ownership;
pub use self::race::is_shut_in;
use self::walls::Walls;
use crate::Deadline;

/// What becomes of a stone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// It lives.
    Alive,
    /// It comes off the board before counting.
    Dead,
    /// It lives because neither side can attack.
    Seki,
}

/// The status of every stone, and the count that follows. Before the end of the game it is an
/// estimate.
#[derive(Clone, Debug)]
pub struct Verdict {
    assessment: Arc<Assessment>,
    all_stones_alive: bool,
    count: Count,
    outcome: Outcome,
}

impl Verdict {
    pub(crate) fn new(game: &Game, assessment: Arc<Assessment>) -> Verdict {
        let all_stones_alive = game.rules().all_stones_alive;
        let count = if all_stones_alive {
            Count::new(game, &PointSet::new(), &assessment.life.seki)
        } else {
            assessment.count(game)
        };
        let outcome = game.long_cycle().map_or_else(|| count.outcome(), Outcome::from);
        Verdict { assessment, all_stones_alive, count, outcome }
    }

    /// The status of the stone on `point`, if there is one.
    pub fn status(&self, point: Point) -> Option<Status> {
        let Assessment { board, life, .. } = &*self.assessment;
        board.stone(point).map(|_| {
            if life.dead.contains(point) && !self.all_stones_alive {
                Status::Dead
            } else if life.seki.contains(point) {
                Status::Seki
            } else {
                Status::Alive
            }
        })
    }

    /// How surely `color` gets `point` if the game is played out, from -1 to 1.
    pub fn ownership(&self, color: Color, point: Point) -> f32 {
        self.assessment.ownership.of_color(color, point)
    }

    /// The count under the game's rules.
    pub fn count(&self) -> &Count {
        &self.count
    }

    /// The result: that of the count, unless a cycle that nobody left has ended the game.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// Whether nothing is left to play but dame.
    pub fn is_finished(&self) -> bool {
        self.assessment.is_finished()
    }
}

/// The part of a verdict that depends on the stones alone, and not on rules, komi or prisoners.
#[derive(Debug)]
pub struct Assessment {
    pub board: Board,
    pub ownership: Ownership,
    pub life: Life,
    pub borders: Borders,
    /// The points of its own territory that each side will have to fill.
    pub connections: ByColor<Vec<Point>>,
    walls: Walls,
}

impl Assessment {
    /// What a verdict rests on.
    pub fn behind(verdict: &Verdict) -> &Assessment {
        &verdict.assessment
    }

    /// Assesses a board on the threads of `pool`. The `network` must support the
    /// board's size. There is no hurried assessment: if the deadline is missed, there is none.
    pub(crate) async fn of(
        board: &Board,
        network: Option<&Arc<Network>>,
        pool: &Pool,
        deadline: &Deadline,
    ) -> Option<Assessment> {
        let mut board = board.clone();
        // Passing lifts the ko ban.
        board.force(Color::Black, Move::Pass);
        let mut ownership = Ownership::from_playouts(&board, pool, deadline).await;
        if let Some(network) = network {
            opinion::blend(network, &board, deadline, &mut ownership).await;
        }
        if deadline.was_missed() {
            return None;
        }
        ownership.add_unconditional_life(&board);
        board.allow_suicide(false);
        let walls = Walls::of(&board, &ownership);
        let proved_seki = fight::settle(&board, &walls, &mut ownership, deadline).await;
        let life = Life::of(&board, &ownership, &proved_seki);
        let borders = Borders::of(&board, &ownership, &life);
        let mut connections = ByColor::<Vec<Point>>::default();
        for color in Color::BOTH {
            pause().await;
            connections[color] = dame::forced_connections(&board, &life, &borders, color, deadline);
        }
        if deadline.was_missed() {
            return None;
        }
        Some(Assessment { board, ownership, life, borders, connections, walls })
    }

    /// The count with the dead stones off, even under rules that make the players capture them.
    ///
    /// Under territory rules people leave the last dame unfilled and count the board as it stands,
    /// unless the game is so close that the connections would decide it.
    pub fn count(&self, game: &Game) -> Count {
        let as_it_stands = self.count_without(game, &[]);
        if game.rules().scoring == Scoring::Area {
            return as_it_stands;
        }
        let connected =
            self.count_without(game, &[&self.connections.black, &self.connections.white]);
        let decides = connected.outcome().winner() != as_it_stands.outcome().winner();
        if decides { connected } else { as_it_stands }
    }

    /// The count if the `filled` points of territory are nobody's.
    fn count_without(&self, game: &Game, filled: &[&[Point]]) -> Count {
        let mut owners = self.borders.owners.clone();
        for point in filled.concat() {
            owners[point] = None;
        }
        Count::with_owners(game, owners, &self.life.seki)
    }

    /// Whether nothing is left but dame: the borders are closed and no chain is in doubt.
    pub fn is_finished(&self) -> bool {
        self.life.doubtful.is_empty() && self.borders.open.is_empty()
    }

    /// Whether a stone on `point` would cost `color` a group or a seki that is proved without it.
    pub fn gives_up(&self, color: Color, point: Point, deadline: &Deadline) -> bool {
        let Assessment { board, walls, life, .. } = self;
        // The stones inside a bent four are there to be sacrificed.
        if life.bent_fours.iter().any(|shape| (shape.attacker, shape.fourth) == (color, point)) {
            return false;
        }
        harm::gives_up(board, walls, color, point, deadline)
            || harm::frees_a_seki(board, walls, &life.seki, color, point, deadline)
    }

    /// A dame that `color` can fill without harm.
    pub fn safe_dame(&self, color: Color) -> Option<Point> {
        dame::safe_dame(&self.board, &self.life, &self.borders, color)
    }
}
