//! How far a fight extends: to the frame, or to chains that are safe whatever happens in it.
//!
//! A chain is safe if it lives unconditionally, if it makes two eyes in its own territory, or if it has
//! two ways to connect to a safe chain or to its side's part of the frame. The points that this takes
//! are then left out of the fight, and go to whoever is to be proved the loser.
//!
//! ```text
//!  + + + + + + + + +
//!  . a . b . . . . +      White's outer chain reaches the frame at `a` or `b`. Black's wall does not,
//!  O O O O O O . . +      so the fight is a capturing race.
//!  X X X X X O . . +
//!  O O O X . O . . +
//!  . O . X . O . . +
//! ```

use std::cmp::Reverse;

use futures_lite::future::block_on;
use tengen_board::{Board, ByColor, Chain, Color, Point, PointSet};
use tengen_game::{Fate, regions};

use crate::fight::{Grant, Stakes};
use crate::frame::Frame;
use crate::{Fight, Reader, until};

/// A territory of up to so many points is read for two eyes, for at most so many nodes.
const LARGEST_TERRITORY: usize = 16;
const TERRITORY_NODES: u64 = 4_000;
const TERRITORY_BYTES: usize = 1 << 18;
/// With this margin or more, a target that runs out to the frame has escaped.
const WIDE_MARGIN: u8 = 6;

/// The points of a fight, and what lies around them.
#[derive(Clone, Debug)]
pub(crate) struct Extent {
    pub area: PointSet,
    pub frame: Frame,
    pub margin: u8,
    /// The position and the question that it was made for.
    board: Board,
    stakes: Stakes,
    /// Each side's safe stones, and its part of the frame.
    safe: ByColor<PointSet>,
    /// The safe stones that stay so only if their owner answers a peep or a placement.
    must_answer: PointSet,
    /// The points that it was widened by, which belong to no frame and keep no chain safe.
    spared: PointSet,
}

impl Extent {
    /// The points that keep a chain safe lie at least `margin` moves from the target. The stones that
    /// a `narrower` extent found to be weak do not stand in its way.
    pub fn new(board: &Board, stakes: &Stakes, margin: u8, narrower: Option<&Self>) -> Self {
        let weak = narrower.map(|it| it.area).unwrap_or_default();
        let mut spared = narrower.map(|it| it.spared).unwrap_or_default();
        if let Some(narrower) = narrower.filter(|_| margin >= WIDE_MARGIN) {
            // By now it may be a connection or an eye beside the area that the result leans on.
            let around = weak.iter().flat_map(|point| board.size().neighbours(point));
            let is_taken =
                |&point: &Point| !weak.contains(point) && !narrower.frame.points.contains(point);
            spared.extend(around.filter(is_taken).filter(|&point| board.stone(point).is_none()));
        }
        Self::sparing(Frame::new(board, stakes, margin, &weak), board, stakes, margin, spared)
    }

    /// The same with the empty points beside `rim` as well.
    pub fn widened_at(&self, board: &Board, stakes: &Stakes, rim: &PointSet) -> Self {
        let mut spared = self.spared;
        let around = rim.iter().flat_map(|point| board.size().neighbours(point));
        spared.extend(around.filter(|&it| !self.area.contains(it) && board.stone(it).is_none()));
        Self::sparing(self.frame.clone(), board, stakes, self.margin, spared)
    }

    fn sparing(
        mut frame: Frame,
        board: &Board,
        stakes: &Stakes,
        margin: u8,
        mut spared: PointSet,
    ) -> Self {
        loop {
            frame.leave_out(&spared);
            let extent = Self::within(frame.clone(), board, stakes, margin, &spared);
            // No move in the area could capture a chain that has all its liberties outside.
            let Some(chain) = board.chains().find(|&it| extent.smothers(it)) else { return extent };
            spared.extend(chain.liberties());
        }
    }

    /// The `spared` points keep no chain safe.
    fn within(frame: Frame, board: &Board, stakes: &Stakes, margin: u8, spared: &PointSet) -> Self {
        let (size, owners) = (board.size(), board.unconditional_life());
        let mut extent = Self {
            area: PointSet::new(),
            safe: frame.parts,
            frame,
            margin,
            board: board.clone(),
            stakes: *stakes,
            must_answer: PointSet::new(),
            spared: *spared,
        };
        let is_inside = |chain: &Chain| {
            chain.stones().all(|stone| !stakes.target.contains(stone))
                && chain.stones().any(|stone| !extent.frame.points.contains(stone))
        };
        let is_safe = |chain: &Chain| {
            owners[chain.head()] == Some(chain.color())
                || chain.liberties().any(|it| extent.frame.parts[chain.color()].contains(it))
        };
        let (alive, mut weak): (Vec<_>, Vec<_>) =
            board.chains().filter(is_inside).partition(is_safe);
        for chain in alive {
            extent.safe[chain.color()].extend(chain.stones());
        }
        weak.sort_by_key(|chain| Reverse(chain.size()));

        let mut taken = extent.frame.points;
        taken.extend(spared.iter());
        let mut has_read_territories = false;
        loop {
            while let Some((place, points)) = (0..weak.len())
                .find_map(|place| Some((place, extent.links(board, weak[place], &taken)?)))
            {
                let chain = weak.remove(place);
                let is_a_peep = |&point: &Point| !extent.is_beside_the_frame(board, point);
                if points.iter().any(is_a_peep) {
                    extent.must_answer.extend(chain.stones());
                }
                extent.safe[chain.color()].extend(chain.stones());
                taken.extend(points);
            }
            let is_free = |point| {
                (spared.contains(point) || !taken.contains(point))
                    && Color::BOTH.iter().all(|&it| !extent.safe[it].contains(point))
            };
            let parts = regions(size, is_free).into_iter();
            let reached = parts.filter(|part| part.iter().any(|&it| stakes.target.contains(it)));
            extent.area = reached.flatten().collect();
            if std::mem::replace(&mut has_read_territories, true) {
                return extent;
            }
            weak.retain(|&chain| {
                let is_near = extent.area.contains(chain.head());
                let found = is_near.then(|| living_territory(board, stakes, chain, &taken));
                let Some(territory) = found.flatten() else { return true };
                extent.safe[chain.color()].extend(chain.stones());
                extent.must_answer.extend(chain.stones());
                taken.extend(territory.iter());
                false
            });
        }
    }

    fn smothers(&self, chain: Chain) -> bool {
        let is_safe = |point| self.safe[chain.color()].contains(point);
        let mut around = chain.stones().flat_map(|stone| self.board.size().neighbours(stone));
        chain.stones().any(|stone| self.area.contains(stone))
            && chain.liberty_count() > 0
            && !chain.liberties().any(|liberty| self.area.contains(liberty))
            && !around.any(is_safe)
    }

    fn is_beside_the_frame(&self, board: &Board, point: Point) -> bool {
        let is_open = |next| self.frame.points.contains(next) && board.stone(next).is_none();
        board.size().neighbours(point).any(is_open)
    }

    /// Two liberties that each make `chain` safe, as far from the fight as there are any.
    fn links(&self, board: &Board, chain: Chain, taken: &PointSet) -> Option<[Point; 2]> {
        let (size, safe, distances) =
            (board.size(), &self.safe[chain.color()], &self.frame.distances);
        let connects = |&point: &Point| {
            !taken.contains(point)
                && distances[point] >= self.margin
                && size.neighbours(point).any(|next| safe.contains(next))
        };
        let is_wanted_by_another = |point| {
            let is_weak =
                |other: Chain| other != chain && !self.safe[other.color()].contains(other.head());
            let near = size.surrounding(point);
            near.filter_map(|next| board.chain(next)).filter(|&it| is_weak(it)).count()
        };
        let mut links: Vec<_> = chain.liberties().filter(connects).collect();
        links.sort_by_key(|&point| (is_wanted_by_another(point), Reverse(distances[point]), point));
        links.first_chunk().copied()
    }

    /// Whether it serves another position too, because nothing has changed outside its area.
    pub fn still_fits(&self, board: &Board, stakes: &Stakes) -> bool {
        let is_the_same =
            |point| self.area.contains(point) || board.stone(point) == self.board.stone(point);
        let stays_alive = || {
            let (before, now) = (self.board.unconditional_life(), board.unconditional_life());
            let mut chains = self.board.chains().map(Chain::head);
            chains.all(|it| before[it] != self.board.stone(it) || now[it] == before[it])
        };
        board.size() == self.board.size()
            && Stakes { target: stakes.target, ..self.stakes } == *stakes
            && stakes.target.iter().all(|stone| self.stakes.target.contains(stone))
            && board.size().points().all(is_the_same)
            && stays_alive()
    }

    /// Whether stones of `color` next to the area depend on answering a move outside it.
    pub fn must_answer_outside(&self, board: &Board, color: Color) -> bool {
        let mut around = self.area.iter().flat_map(|point| board.size().neighbours(point));
        around.any(|it| self.must_answer.contains(it) && board.stone(it) == Some(color))
    }

    /// The fight in which `favoured` is safe on all that is outside, but for its opponent's stones.
    pub fn favouring(&self, favoured: Color, stakes: &Stakes) -> Fight {
        let is_far = self.margin >= WIDE_MARGIN;
        let open = if is_far { self.frame.before_the_target } else { PointSet::new() };
        Fight::granting(stakes, self.area, Grant { favoured, safe: self.safe, open })
    }
}

/// The small regions beside `chain` that have nothing `taken` and nothing of the target in them, if it
/// makes two eyes there although the opponent plays first and has all the rest of the board.
fn living_territory(
    board: &Board,
    like: &Stakes,
    chain: Chain,
    taken: &PointSet,
) -> Option<PointSet> {
    let (size, color) = (board.size(), chain.color());
    let is_near_the_target = |point| size.neighbours(point).any(|next| like.target.contains(next));
    let is_territory = |region: &Vec<Point>| {
        region.len() <= LARGEST_TERRITORY
            && !region.iter().any(|&point| taken.contains(point) || is_near_the_target(point))
            && !region.iter().any(|&point| like.target.contains(point))
            && region.iter().any(|&point| chain.touches(point))
    };
    let others = regions(size, |point| board.stone(point) != Some(color));
    let territory: PointSet = others.into_iter().filter(is_territory).flatten().collect();
    if territory.len() < 2 {
        return None;
    }
    let walls = territory.iter().flat_map(|point| board.adjacent_chains(point, color));
    let area = walls.flat_map(Chain::stones).chain(territory.iter()).collect();
    let stakes = Stakes { defender: color, target: chain.stones().collect(), ..*like };
    let grant =
        Grant { favoured: color.opponent(), safe: ByColor::default(), open: PointSet::new() };
    let (fight, watch) = (Fight::granting(&stakes, area, grant), &mut until(TERRITORY_NODES));
    let mut reader = Reader::new(TERRITORY_BYTES);
    let lives = block_on(reader.reaches(&fight, board, color.opponent(), Fate::Alive, watch))?;
    lives.then_some(territory)
}

#[cfg(test)]
mod tests {
    use tengen_game::Rules;

    use super::*;

    #[test]
    fn it_is_widened_only_where_asked_and_a_wider_margin_keeps_that() {
        let rows = "X X X X X . . . .\nO O O O X . . . .\n. . . O . . . . .";
        let board: Board = (". . . . . . . . .\n".repeat(6) + rows).parse().unwrap();
        let at = |vertex| board.size().parse_vertex(vertex).unwrap().point().unwrap();
        let stakes = Stakes::new(Color::White, [at("A2")].into_iter().collect(), &Rules::CHINESE);
        let narrow = Extent::new(&board, &stakes, 3, None);
        let wider = ["G1", "H1"].into_iter().fold(narrow.clone(), |extent, rim| {
            extent.widened_at(&board, &stakes, &[at(rim)].into_iter().collect())
        });
        let gained: Vec<_> = wider.area.iter().filter(|&it| !narrow.area.contains(it)).collect();
        assert_eq!(gained, ["G2", "H2", "H1", "J1"].map(at));
        let widest = Extent::new(&board, &stakes, 4, Some(&wider));
        assert!(wider.area.iter().all(|point| widest.area.contains(point)));
    }
}
