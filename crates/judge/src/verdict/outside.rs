//! Filling most of a group's outside liberties, so that reading it does not depend on their number.
//!
//! ```text
//! O . X . O . X . O        O . X . O . X . O
//! O . X O O O X . O        O O X O O O X O O
//! O . X X O O X . O   ->   O . X X O O X . O
//! O . . X X X X . O        O O O X X X X O O
//! O O O O O O O O O        O O O O O O O O O
//! ```
//!
//! The reader would try the nine dame on the left in every order. On the right the attacker has had
//! five of them for nothing, so a group that survives there also survives on the left. The four that
//! remain still let Black approach the stones inside. No two of them touch, and the reader knows
//! such liberties to be interchangeable.
//!
//! In a capturing race both sides have outside liberties, and each that one side fills is answered
//! by the other. So they are filled in pairs, which keeps the difference between them.

use tengen_board::{Board, Chain, Color, Point, PointSet};
use tengen_game::regions;
use tengen_life::Enclosure;

use super::params::READING;

/// The empty points between a group and the wall around it.
pub(super) struct Outside<'a> {
    board: &'a Board,
    target: Chain<'a>,
    walls: &'a PointSet,
    area: PointSet,
    points: PointSet,
}

/// A position with fewer outside liberties.
pub(super) struct Filled {
    pub board: Board,
    /// The walls, with the new stones among them.
    pub walls: PointSet,
    /// Whether the defender has had free moves too, as it does in a capturing race.
    pub is_race: bool,
    /// Whether the outside was too narrow for an eye, so that the defender has lost only liberties.
    pub was_dame: bool,
}

impl<'a> Outside<'a> {
    pub fn of(board: &'a Board, target: Chain<'a>, walls: &'a PointSet) -> Self {
        let area = Enclosure::up_to(board, &target.stones().collect(), walls).area;
        let mut outside = Self { board, target, walls, area, points: PointSet::new() };
        let (defender, attacker) = (target.color(), target.color().opponent());
        let is_plain = |point| {
            area.contains(point)
                && board.stone(point).is_none()
                && !outside.touches_fighter(point, attacker)
                && !outside.touches_wall(point, defender)
        };
        let mut spaces = regions(board.size(), is_plain);
        spaces.retain(|space| space.iter().any(|&point| outside.touches_wall(point, attacker)));
        outside.points = spaces.into_iter().flatten().collect();
        outside
    }

    /// Whether the chain has any outside liberty.
    pub fn touches_target(&self) -> bool {
        self.target.liberties().any(|liberty| self.points.contains(liberty))
    }

    /// The position with all but a few outside liberties filled, if there are more than a few.
    /// The point `spared` stays empty.
    pub fn fill(&self, spared: Option<Point>) -> Option<Filled> {
        let (defender, attacker) = (self.target.color(), self.target.color().opponent());
        let mut filled = Filled {
            board: self.board.clone(),
            walls: *self.walls,
            is_race: false,
            was_dame: self.is_too_narrow_for_an_eye(),
        };
        let mut place = |point, color| {
            if Some(point) != spared {
                filled.board.set_stone(point, Some(color));
                filled.walls.insert(point);
            }
        };
        let pairs = self.pairs_in_a_race(spared);
        if !pairs.is_empty() {
            for (ours, theirs) in pairs {
                place(ours, attacker);
                place(theirs, defender);
            }
            filled.is_race = true;
        } else if self.points.len() > READING.outside_liberties {
            let kept = self.liberties_to_keep();
            for point in self.points.iter().filter(|&point| !kept.contains(point)) {
                place(point, attacker);
            }
        } else {
            return None;
        }
        Some(filled)
    }

    /// Outside liberties of the target, each with one of a chain that shares a liberty with it. The
    /// side that has fewer keeps one.
    fn pairs_in_a_race(&self, spared: Option<Point>) -> Vec<(Point, Point)> {
        let outside_liberties = |chain: Chain| -> Vec<Point> {
            let (own, other) = (chain.color(), chain.color().opponent());
            let is_outside = |&point: &Point| {
                self.touches_wall(point, other)
                    && !self.touches_wall(point, own)
                    && !self.touches_fighter(point, other)
                    && self.board.adjacent_chains(point, own).all(|it| it == chain)
                    && Some(point) != spared
            };
            chain.liberties().filter(is_outside).collect()
        };
        let attacker = self.target.color().opponent();
        let rivals =
            self.target.liberties().flat_map(|it| self.board.adjacent_chains(it, attacker));
        let fighters = rivals.filter(|rival| !self.walls.contains(rival.head()));
        let theirs = fighters.map(outside_liberties).max_by_key(Vec::len).unwrap_or_default();
        outside_liberties(self.target).into_iter().zip(theirs).skip(1).collect()
    }

    fn liberties_to_keep(&self) -> PointSet {
        let (board, defender) = (self.board, self.target.color());
        let connects = |&point: &Point| {
            let mut chains = board.adjacent_chains(point, defender);
            chains.next().is_some_and(|first| chains.any(|other| other != first))
        };
        let mut kept: PointSet = self.points.iter().filter(connects).collect();
        let others = board.chains().filter(|&chain| {
            chain != self.target && chain.color() == defender && self.area.contains(chain.head())
        });
        for chain in [self.target].into_iter().chain(others) {
            let wanted = if chain == self.target {
                READING.outside_liberties
            } else {
                READING.outside_liberties_of_friends
            };
            let mut count = chain.liberties().filter(|&point| kept.contains(point)).count();
            for point in chain.liberties().filter(|&point| self.points.contains(point)) {
                let is_apart = !board.size().neighbours(point).any(|next| kept.contains(next));
                if (count == 0 || (count < wanted && is_apart)) && kept.insert(point) {
                    count += 1;
                }
            }
        }
        kept
    }

    /// No eye can be made beside the wall. One that is two steps from it takes two stones or more,
    /// and the attacker answers the first.
    fn is_too_narrow_for_an_eye(&self) -> bool {
        let attacker = self.target.color().opponent();
        self.points.iter().all(|point| {
            let empty = || {
                let neighbours = self.board.size().neighbours(point);
                neighbours.filter(|&next| self.board.stone(next).is_none())
            };
            self.touches_wall(point, attacker)
                || (empty().count() > 1 && empty().any(|next| self.touches_wall(next, attacker)))
        })
    }

    fn touches_wall(&self, point: Point, color: Color) -> bool {
        self.board.adjacent_chains(point, color).any(|chain| self.is_wall(chain))
    }

    /// Whether a point is a liberty of a chain of `color` that takes part in the fight.
    fn touches_fighter(&self, point: Point, color: Color) -> bool {
        self.board.adjacent_chains(point, color).any(|chain| !self.is_wall(chain))
    }

    fn is_wall(&self, chain: Chain) -> bool {
        chain != self.target && self.walls.contains(chain.head())
    }
}
