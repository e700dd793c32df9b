//! Filling the dame, to find the connections that this forces. Each costs a point of territory.
//!
//! ```text
//! X X X X O O     Once White has filled `a` and `b`, the black stone between them is in atari.
//! . . X X O .     Black has to connect at `c`, inside its own territory.
//! . . X a O .
//! . X c X b O
//! X X X O O O
//! ```

use tengen_board::{Board, Color, Move, Point, PointSet};

use super::borders::Borders;
use super::life::Life;
use super::reading::BudgetedReader;
use crate::Deadline;

/// The points inside its own territory that `defender` must fill when the opponent takes every
/// dame that it safely can.
pub(super) fn forced_connections(
    board: &Board,
    life: &Life,
    borders: &Borders,
    defender: Color,
    deadline: &Deadline,
) -> Vec<Point> {
    let mut filling = Filling { board: board.clone(), life, borders, added: PointSet::new() };
    let (mut forced, reader) = (Vec::new(), &mut BudgetedReader::new(deadline));
    let mut lost = PointSet::new();
    // Each round adds a stone or gives a chain up. Captures make room for more, hence the limit.
    for _ in (0..2 * board.size().area()).take_while(|_| !deadline.must_stop()) {
        filling.board.force(defender, Move::Pass);
        let weak = filling.weak_stones(defender, &lost, reader);
        if let Some(&stone) = weak.first() {
            match filling.repair(defender, &weak, reader) {
                Some(point) => {
                    filling.add(defender, point);
                    if borders.owners[point] == Some(defender) {
                        forced.push(point);
                    }
                }
                None => {
                    lost.extend(filling.board.chain(stone).into_iter().flat_map(|c| c.stones()))
                }
            }
        } else if let Some(dame) = filling.safe_dame(defender.opponent(), reader) {
            filling.add(defender.opponent(), dame);
        } else {
            break;
        }
    }
    forced
}

/// A dame that `color` can fill without putting its own stones in danger.
pub(super) fn safe_dame(
    board: &Board,
    life: &Life,
    borders: &Borders,
    color: Color,
) -> Option<Point> {
    Filling { board: board.clone(), life, borders, added: PointSet::new() }
        .safe_dame(color, &mut BudgetedReader::new(&Deadline::never()))
}

/// A board on which the dame are being filled.
#[derive(Clone)]
struct Filling<'a> {
    board: Board,
    life: &'a Life,
    borders: &'a Borders,
    /// The stones that the filling has played.
    added: PointSet,
}

impl Filling<'_> {
    fn add(&mut self, color: Color, point: Point) {
        self.board.force(color, point);
        self.added.insert(point);
    }

    fn with(&self, color: Color, point: Point) -> Self {
        let mut next = self.clone();
        next.add(color, point);
        next
    }

    fn lives(&self, point: Point, color: Color) -> bool {
        self.board.stone(point) == Some(color)
            && (self.added.contains(point) || !self.life.dead.contains(point))
    }

    /// The living stones that face living opponents. Other stones may be lost without harm.
    fn wall(&self, color: Color) -> PointSet {
        let chains = self.board.chains().filter(|chain| self.lives(chain.head(), color));
        let facing = chains.filter(|chain| {
            chain.opponents().any(|other| self.lives(other.head(), color.opponent()))
        });
        facing.flat_map(|chain| chain.stones()).filter(|&p| !self.life.seki.contains(p)).collect()
    }

    /// A stone of each wall chain on which an attack succeeds.
    fn weak_stones(
        &self,
        color: Color,
        ignored: &PointSet,
        reader: &mut BudgetedReader,
    ) -> Vec<Point> {
        let wall = self.wall(color);
        let heads = self.board.chains().map(|chain| chain.head());
        let targets = heads.filter(|&head| wall.contains(head) && !ignored.contains(head));
        targets.filter(|&head| reader.falls(&self.board, head, &wall)).collect()
    }

    /// The move that saves the first of the `weak` stones and as many of the others as possible.
    /// Of equally good moves, a dame is preferred to a point of territory.
    fn repair(&self, color: Color, weak: &[Point], reader: &mut BudgetedReader) -> Option<Point> {
        let chain = self.board.chain(weak[0])?;
        let short = chain.opponents().filter(|other| other.liberty_count() <= 2);
        let near = chain.liberties().flat_map(|liberty| self.board.size().neighbours(liberty));
        let moves: PointSet = chain
            .liberties()
            .chain(short.flat_map(|other| other.liberties()))
            .chain(near)
            .collect();

        let playable = moves.iter().filter(|&point| {
            self.board.is_legal(color, point)
                && self.borders.owners[point] != Some(color.opponent())
        });
        let repairs = playable.filter_map(|point| {
            let next = self.with(color, point);
            let wall = next.wall(color);
            let mut falls = |stone| {
                next.board.stone(stone) == Some(color) && reader.falls(&next.board, stone, &wall)
            };
            if next.board.stone(point).is_none() || falls(weak[0]) || falls(point) {
                return None;
            }
            let left = weak[1..].iter().filter(|&&stone| falls(stone)).count();
            let liberties = next.board.liberty_count(weak[0]);
            Some((left, self.borders.owners[point].is_some(), usize::MAX - liberties, point))
        });
        repairs.min().map(|(.., point)| point)
    }

    /// A dame that `color` can fill from its own side without having to add a stone for it.
    fn safe_dame(&self, color: Color, reader: &mut BudgetedReader) -> Option<Point> {
        let size = self.board.size();
        size.points().find(|&point| {
            let is_dame = self.borders.owners[point].is_none() && !self.life.shared.contains(point);
            is_dame
                && self.board.is_legal(color, point)
                && size.neighbours(point).any(|next| self.lives(next, color))
                && {
                    let next = self.with(color, point);
                    let wall = next.wall(color);
                    next.board.liberty_count(point) > 1 && !reader.falls(&next.board, point, &wall)
                }
        })
    }
}
