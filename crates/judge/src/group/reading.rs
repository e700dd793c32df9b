//! What a little reading proves of a group in a game.

use tengen_board::{Board, Color, Move, Point};
use tengen_game::Game;
use tengen_life::{Reader, Stakes};

use super::Group;
use crate::Deadline;

const TABLE_BYTES: usize = 4 << 20;
/// So many vital points are sought for one group.
const MOST_POINTS: usize = 3;
/// Setting a frame around a group takes about as long as so many nodes.
const NODES_FOR_A_FRAME: u64 = 200;

/// A reader with a budget of nodes. What it cannot prove with those, it denies.
pub struct GroupReader {
    reader: Reader,
    nodes_left: u64,
    nodes_per_question: u64,
    deadline: Deadline,
}

impl GroupReader {
    pub fn new(nodes: u64, nodes_per_question: u64, deadline: Deadline) -> Self {
        Self { reader: Reader::new(TABLE_BYTES), nodes_left: nodes, nodes_per_question, deadline }
    }

    /// Whether the nodes or the time have run out, so that the last answer may have been cut short.
    pub fn is_spent(&self) -> bool {
        self.nodes_left == 0 || self.deadline.must_stop()
    }

    /// Whether whoever plays first wins the fight for `group` without a ko. It begins with the side
    /// that is `expected_to_lose`, whose failure ends the reading soonest.
    pub async fn is_critical(
        &mut self,
        game: &Game,
        group: &Group,
        expected_to_lose: Color,
    ) -> bool {
        for side in [expected_to_lose, expected_to_lose.opponent()] {
            if !self.wins(game, game.board(), group, [side, side]).await {
                return false;
            }
        }
        true
    }

    /// Whether `side` is proved to win the fight for `group` after `mv` by the side to move.
    pub async fn wins_after(&mut self, game: &Game, group: &Group, mv: Move, side: Color) -> bool {
        let (mut after, mover) = (game.board().clone(), game.to_move());
        after.play(mover, mv).is_ok()
            && self.wins(game, &after, group, [side, mover.opponent()]).await
    }

    /// Some of the points with which the side to move kills `group`, or saves it.
    pub async fn vital_points(&mut self, game: &Game, group: &Group) -> Vec<Point> {
        let (began, stakes) = (self.reader.nodes(), stakes(game, game.board(), group));
        let limit = began + self.nodes_left.min(self.nodes_per_question);
        let watch = &mut self.deadline.watch(limit);
        let (board, color) = (game.board(), game.to_move());
        let mut points = self.reader.vital_points(&stakes, board, color, MOST_POINTS, watch).await;
        self.nodes_left = self.nodes_left.saturating_sub(self.reader.nodes() - began);
        points.retain(|&point| game.is_legal(color, point.into()));
        points
    }

    async fn wins(&mut self, game: &Game, board: &Board, group: &Group, sides: [Color; 2]) -> bool {
        let (began, stakes) = (self.reader.nodes(), stakes(game, board, group));
        if stakes.target.is_empty() {
            return sides[0] != group.color;
        } else if self.is_spent() {
            return false;
        }
        let limit = began + self.nodes_left.min(self.nodes_per_question);
        let wins = self.reader.wins(&stakes, board, sides, &mut self.deadline.watch(limit)).await;
        let used = self.reader.nodes() - began + NODES_FOR_A_FRAME;
        self.nodes_left = self.nodes_left.saturating_sub(used);
        wins == Some(true)
    }
}

/// Only the larger chains are the target, since a group is not saved by a stray stone that gets out.
fn stakes(game: &Game, board: &Board, group: &Group) -> Stakes {
    let size = |stone| game.board().chain(stone).map_or(0, |chain| chain.size());
    let largest = group.stones.iter().map(size).max().unwrap_or(0);
    let is_meant = |&it: &Point| board.stone(it) == Some(group.color) && 2 * size(it) > largest;
    let target = group.stones.iter().filter(is_meant).collect();
    let mut stakes = Stakes::new(group.color, target, &game.rules());
    stakes.region = Some(group.region(game.board()));
    stakes
}
