//! Correcting the evidence by reading out the groups that are not plainly alive.
//!
//! Playouts and networks both misjudge sekis, and are sure of themselves when they do. So every
//! chain that is not a wall is read, if it is in doubt or its fight is small. The reader says what
//! would become of one chain if the fight were about that chain alone. Turning those answers into
//! statuses takes three more steps:
//!
//! 1. A chain that can be captured is dead, unless capturing it would be fatal.
//!
//!    ```text
//!    O . X . O O O . X . O     Black has outside liberties, and so can capture the three stones.
//!    O . X X X X X X X . O     That would leave it one eye, so they are part of a seki.
//!    O O O O O O O O O O O
//!    ```
//!
//! 2. Stones inside a group that has only a seki belong to that seki, even if reading them on their
//!    own gave no answer.
//! 3. It takes two for a seki. A chain that can get one against a rival whose own fate is unknown
//!    is alive, and the evidence decides whether it has more than a seki.

use std::cmp::Reverse;

use tengen_board::{Board, Chain, PointSet};
use tengen_game::Fate;
use tengen_runtime::pause;

use super::group::{Proof, fight, prove};
use super::outside::Outside;
use super::ownership::Ownership;
use super::params::{READING, STATUS, WALLS};
use super::reading::BudgetedReader;
use super::walls::Walls;
use crate::Deadline;

/// Replaces the evidence with what can be proved, and returns the stones that are proved in seki.
pub(super) async fn settle(
    board: &Board,
    walls: &Walls,
    ownership: &mut Ownership,
    deadline: &Deadline,
) -> PointSet {
    let fighters = read_all(board, walls, ownership, deadline).await;
    let mut fights = Fights { board, fighters, dead: PointSet::new(), seki: PointSet::new() };
    fights.judge_capturable_chains(walls, ownership);
    fights.add_stones_inside_sekis(ownership);
    fights.record(ownership);
    fights.seki
}

/// A chain that is not a wall.
struct Fighter<'a> {
    chain: Chain<'a>,
    /// The stones that bound its fight.
    walls: PointSet,
    /// Whether it lies against an opposing wall, and not inside another fighter.
    faces_a_wall: bool,
    /// Its fate, if that is proved to be the same whoever moves first.
    fate: Option<Fate>,
}

/// Reads the chains that matter most first, since the budget may run out: the outer ones before
/// those inside them, and the large before the small.
async fn read_all<'a>(
    board: &'a Board,
    all_walls: &Walls,
    ownership: &mut Ownership,
    deadline: &Deadline,
) -> Vec<Fighter<'a>> {
    let mut fighters = Vec::new();
    for chain in board.chains().filter(|&chain| !all_walls.has(chain)) {
        let walls = all_walls.around(board, chain.color(), chain.head());
        let faces_a_wall = chain.opponents().any(|other| walls.contains(other.head()))
            || Outside::of(board, chain, &walls).touches_target();
        fighters.push(Fighter { chain, walls, faces_a_wall, fate: None });
    }
    fighters.sort_by_key(|fighter| Reverse((fighter.faces_a_wall, fighter.chain.size())));

    let mut reader = BudgetedReader::new(deadline);
    let mut large = Vec::new();
    for fighter in &mut fighters {
        pause().await;
        let is_sure = ownership.safety(fighter.chain).abs() > WALLS.sure;
        let most =
            if is_sure { READING.most_empty_points_if_sure } else { READING.most_empty_points };
        fighter.read(board, &mut reader, most, all_walls, ownership);
        let is_large = || fight(board, fighter.chain.head(), &fighter.walls, most).is_none();
        if !is_sure && fighter.fate.is_none() && is_large() {
            large.push(fighter);
        }
    }
    reader.turn_to_large_fights();
    for fighter in large {
        pause().await;
        fighter.read(board, &mut reader, usize::MAX, all_walls, ownership);
    }
    fighters
}

impl Fighter<'_> {
    fn read(
        &mut self,
        board: &Board,
        reader: &mut BudgetedReader,
        most_empty_points: usize,
        all_walls: &Walls,
        ownership: &mut Ownership,
    ) {
        let (chain, walls) = (self.chain, &self.walls);
        match prove(reader, board, chain, walls, most_empty_points) {
            // A kill is no proof if it leans on a wall that could be captured first.
            Some(Proof::Settled(Fate::Dead)) if all_walls.is_one_shut_in(board, chain, walls) => {}
            Some(Proof::Settled(proved)) => self.fate = Some(proved),
            Some(Proof::AtLeastSeki) if ownership.safety(chain) < STATUS.unsettled_life => {
                for stone in chain.stones() {
                    ownership.black[stone] = chain.color().sign() * STATUS.unsettled_life;
                }
            }
            _ => {}
        }
    }
}

/// All the fighters on a board, and the statuses that they have been given so far.
struct Fights<'a> {
    board: &'a Board,
    fighters: Vec<Fighter<'a>>,
    dead: PointSet,
    seki: PointSet,
}

impl<'a> Fights<'a> {
    /// Step 1: each chain that can be captured is dead, part of a seki, or left to the evidence.
    fn judge_capturable_chains(&mut self, walls: &Walls, ownership: &Ownership) {
        for fighter in self.fighters.iter().filter(|it| it.fate == Some(Fate::Dead)) {
            let Fighter { chain, faces_a_wall, .. } = *fighter;
            if let Some(captor) = self.rival_in_seki(chain) {
                // The captor's seki is with these stones, unless it has another partner. If they
                // face a wall, it is the captor that lies inside them as a nakade.
                let is_the_partner = self.rival_in_seki(captor).is_none() && !faces_a_wall;
                if is_the_partner || is_ko_stone(self.board, chain) {
                    self.seki.extend(chain.stones());
                } else {
                    self.dead.extend(chain.stones());
                }
                continue;
            }
            // A nakade can be captured too, but it is the group around it that dies.
            let is_stronger = |other| {
                walls.has(other)
                    || self.fate(other) == Some(Fate::Alive)
                    || ownership.safety(other) > ownership.safety(chain)
            };
            let touches_the_dead = chain.opponents().any(|other| self.dead.contains(other.head()));
            if !touches_the_dead && (faces_a_wall || chain.opponents().all(is_stronger)) {
                self.dead.extend(chain.stones());
            }
        }
    }

    /// Step 2: a group that can neither be killed nor make two eyes is in seki with what is inside.
    fn add_stones_inside_sekis(&mut self, ownership: &mut Ownership) {
        for outer in
            self.fighters.iter().filter(|it| it.fate == Some(Fate::Seki) && it.faces_a_wall)
        {
            // A stone among the dame, one move away from its own wall, is not inside.
            let is_outside = |chain: Chain<'a>| {
                let liberties = chain.liberties();
                let friends =
                    liberties.flat_map(|it| self.board.adjacent_chains(it, chain.color()));
                friends.chain([chain]).any(|friend| outer.walls.contains(friend.head()))
            };
            let inside: Vec<Chain> =
                self.rivals(outer.chain).filter(|&rival| !is_outside(rival)).collect();
            let is_a_part = |&chain: &Chain| {
                (self.fate(chain).is_none() || self.seki.contains(chain.head()))
                    && !self.fighter(chain).is_some_and(|fighter| fighter.faces_a_wall)
            };
            if inside.iter().all(is_a_part) {
                for stone in inside.into_iter().flat_map(Chain::stones) {
                    self.seki.insert(stone);
                    ownership.settle(stone, outer.chain.color().opponent(), 1.0);
                }
            }
        }
    }

    /// Step 3: pairs off the chains in seki, and writes every status into the ownership.
    fn record(&mut self, ownership: &mut Ownership) {
        for &Fighter { chain, fate, .. } in &self.fighters {
            let Some(fate) = fate else { continue };
            let has_partner = self.rival_in_seki(chain).is_some()
                || self.rivals(chain).any(|rival| self.seki.contains(rival.head()));
            if fate == Fate::Seki && has_partner {
                self.seki.extend(chain.stones());
            }
            let (head, color) = (chain.head(), chain.color());
            let (owner, share_of_seki) = match fate {
                _ if self.seki.contains(head) => (color, 1.0),
                _ if self.dead.contains(head) => (color.opponent(), 0.0),
                Fate::Dead => continue,
                Fate::Seki => (color, ownership.seki[head]),
                _ => (color, 0.0),
            };
            for stone in chain.stones() {
                ownership.settle(stone, owner, share_of_seki);
            }
        }
    }

    fn fighter(&self, chain: Chain) -> Option<&Fighter<'a>> {
        self.fighters.iter().find(|fighter| fighter.chain.head() == chain.head())
    }

    fn fate(&self, chain: Chain) -> Option<Fate> {
        self.fighter(chain)?.fate
    }

    fn rival_in_seki(&self, chain: Chain<'a>) -> Option<Chain<'a>> {
        self.rivals(chain).find(|&rival| self.fate(rival) == Some(Fate::Seki))
    }

    /// The opposing chains that touch a chain or one of its liberties.
    fn rivals(&self, chain: Chain<'a>) -> impl Iterator<Item = Chain<'a>> + use<'a> {
        let (board, opponent) = (self.board, chain.color().opponent());
        let sharing = chain.liberties().flat_map(move |it| board.adjacent_chains(it, opponent));
        chain.opponents().chain(sharing)
    }
}

/// Whether a chain is a stone in a ko, as `O` is in the middle of this diagram. The kos of a double
/// ko change hands for ever, and their stones belong to the seki.
///
/// ```text
/// . X O .
/// X O . O
/// . X O .
/// ```
fn is_ko_stone(board: &Board, chain: Chain) -> bool {
    let is_mouth = |liberty| board.neighbourhood(liberty).is_ringed_by(chain.color());
    chain.size() == 1 && chain.last_liberty().is_some_and(is_mouth)
}

#[cfg(test)]
mod tests {
    use tengen_board::Color;
    use tengen_runtime::complete;

    use super::*;

    #[test]
    fn a_doubtful_group_is_read_however_much_room_it_has() {
        let board: Board = "
            . X . X . . . . .
            X X X X X X X X X
            . . . . . . . . .
            . . . . . . . . .
            . . . . . . . . .
            . . . . . . . . .
            . . . . . . . . .
            O O O O O . . . .
            . . . . O . . . ."
            .parse()
            .unwrap();
        let mut ownership = Ownership::default();
        for point in board.size().points() {
            ownership.black[point] =
                if board.stone(point) == Some(Color::Black) { 1.0 } else { 0.5 };
        }
        let walls = Walls::of(&board, &ownership);
        complete(settle(&board, &walls, &mut ownership, &Deadline::never()));
        assert!(board.chains().all(|it| ownership.safety(it) > 0.0));
    }
}
