//! The part of the board that a fight needs, as bits, with all about it that no move changes.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use tengen_board::{Board, ByColor, Color, Point, PointSet};
use tengen_game::regions;

use crate::Fight;
use crate::bits::Bits;
use crate::fight::{Grant, Kind};
use crate::window::Window;

pub(crate) struct LocalBoard<const N: usize> {
    pub window: Window,
    pub defender: Color,
    pub area: Bits<N>,
    /// Where a stone of the attacker's cannot be captured.
    pub anchored: Bits<N>,
    /// Where a stone of the defender's cannot be captured.
    pub sheltered: Bits<N>,
    /// Where the target reaches open space.
    pub escapes: Bits<N>,
    /// The exits that the defender has to come through the gap for.
    pub exits: Bits<N>,
    /// The points next to what one side has been granted. A stone there is safe only by assumption.
    pub rim: Bits<N>,
    /// Where one more safe stone on a diagonal makes an eye false, and where it is false already.
    pub half_false: Bits<N>,
    pub false_eyes: Bits<N>,
    /// Whether a group could live by false eyes, in a ring around a part of the wall.
    pub has_island: bool,
    /// These three are those of [`Kind::Chain`], if the fight is of that kind.
    pub most_liberties: Option<u32>,
    pub guarded: Bits<N>,
    pub guarded_liberties: u32,
    pub suicide: bool,
    pub confirms: bool,
    /// The stones outside the area, which only a guide looks at.
    pub surroundings: ByColor<PointSet>,
    stride: u32,
}

impl<const N: usize> LocalBoard<N> {
    pub fn new(fight: &Fight, board: &Board, area: &PointSet, window: Window) -> Self {
        let size = board.size();
        let none = PointSet::new();
        let (exits, grant, most_liberties, (guarded, guarded_liberties)) = match &fight.kind {
            Kind::Group { enclosure, grant } => {
                (enclosure.exits, grant.as_deref(), None, (none, 0))
            }
            Kind::Chain { most_liberties, guarded, guarded_liberties } => {
                (none, None, Some(*most_liberties), (*guarded, *guarded_liberties))
            }
        };
        let is_outside = |point| size.contains(point) && !area.contains(point);
        let is_safe_stone = |point, color| {
            is_outside(point)
                && board.stone(point) == Some(color)
                && grant.is_none_or(|it| it.safe[color].contains(point))
        };
        let is_fixed = |point, color: Color| match grant {
            None => is_safe_stone(point, color),
            // The other side is safe only beside its safe stones. Beside the frame it may be in atari.
            Some(Grant { favoured, .. }) => {
                let is_granted = color == *favoured && !is_safe_stone(point, color.opponent());
                (is_outside(point) && is_granted) || is_safe_stone(point, color)
            }
        };
        let is_granted =
            |point| is_outside(point) && grant.is_some() && board.stone(point).is_none();
        let is_on_rim = |&point: &Point| size.neighbours(point).any(is_granted);
        let beside = |color| {
            let is_beside = |point| size.neighbours(point).any(|next| is_fixed(next, color));
            bits(window, area.iter().filter(|&point| exits.contains(point) || is_beside(point)))
        };
        let attacker = fight.defender.opponent();
        let with_flaws = |least: usize| {
            let flaws = |point| {
                let diagonals = size.diagonals(point).into_iter();
                usize::from(size.neighbours(point).count() < 4)
                    + diagonals.filter(|&corner| is_safe_stone(corner, attacker)).count()
            };
            bits(window, area.iter().filter(|&point| flaws(point) >= least))
        };
        let is_inland =
            |part: &Vec<Point>| part.iter().all(|&point| size.neighbours(point).count() == 4);
        let mut local = Self {
            window,
            defender: fight.defender,
            area: bits(window, area.iter()),
            anchored: Bits::NONE,
            sheltered: Bits::NONE,
            escapes: Bits::NONE,
            exits: bits(window, exits.iter()),
            rim: bits(window, area.iter().filter(is_on_rim)),
            half_false: Bits::NONE,
            false_eyes: Bits::NONE,
            has_island: false,
            most_liberties,
            guarded_liberties,
            guarded: bits(window, guarded.iter()),
            suicide: fight.suicide,
            confirms: fight.confirms,
            surroundings: ByColor::default(),
            stride: window.stride as u32,
        };
        if most_liberties.is_none() {
            (local.anchored, local.sheltered) = (beside(attacker), beside(fight.defender));
            let is_open = |point| grant.is_some_and(|it| it.open.contains(point));
            let escapes = area.iter().filter(|&point| size.neighbours(point).any(is_open));
            local.escapes = bits(window, escapes) - local.sheltered;
            (local.half_false, local.false_eyes) = (with_flaws(1), with_flaws(2));
            local.surroundings = ByColor::from_fn(|color| {
                size.points()
                    .filter(|&it| is_outside(it) && board.stone(it) == Some(color))
                    .collect()
            });
            local.has_island = regions(size, |point| !area.contains(point)).iter().any(is_inland);
        }
        local
    }

    /// A hash of all that a position's result depends on besides its stones.
    pub fn salt(&self) -> u64 {
        let flags = (self.has_island, self.suicide, self.most_liberties, self.guarded_liberties);
        let sets = [
            self.area,
            self.anchored,
            self.sheltered,
            self.escapes,
            self.exits,
            self.half_false,
            self.false_eyes,
            self.guarded,
        ];
        let start = FxBuildHasher.hash_one((flags, self.stride, N));
        sets.into_iter().fold(start, |hash, set| set.mix_into(hash))
    }

    /// A chase leaves moves out, so no zone could say what its result depends on.
    #[inline]
    pub fn has_zones(&self) -> bool {
        self.most_liberties.is_none()
    }

    pub fn points(&self, bits: Bits<N>) -> PointSet {
        bits.indices().map(|index| self.window.point(index)).collect()
    }

    /// `points` moved one step in each direction. Some may land outside the area.
    #[inline]
    pub fn steps(&self, points: Bits<N>) -> [Bits<N>; 4] {
        [points << 1, points >> 1, points << self.stride, points >> self.stride]
    }

    #[inline]
    pub fn diagonal_steps(&self, points: Bits<N>) -> [Bits<N>; 4] {
        let (short, long) = (self.stride - 1, self.stride + 1);
        [points << short, points >> short, points << long, points >> long]
    }

    #[inline]
    pub fn diagonals(&self, points: Bits<N>) -> Bits<N> {
        let [a, b, c, d] = self.diagonal_steps(points);
        a | b | c | d
    }

    /// The neighbours of `points`. Some may lie outside the area.
    #[inline]
    pub fn around(&self, points: Bits<N>) -> Bits<N> {
        let [a, b, c, d] = self.steps(points);
        a | b | c | d
    }

    /// The points of `within` that are connected to `seeds` there.
    #[inline]
    pub fn flood(&self, seeds: Bits<N>, within: Bits<N>) -> Bits<N> {
        let mut reached = seeds & within;
        loop {
            let grown = (reached | self.around(reached)) & within;
            if grown == reached {
                return reached;
            }
            reached = grown;
        }
    }

    /// The connected parts of `points`.
    #[inline]
    pub fn parts(&self, mut points: Bits<N>) -> impl Iterator<Item = Bits<N>> {
        std::iter::from_fn(move || {
            let part = (!points.is_empty()).then(|| self.flood(points.lowest(), points))?;
            points -= part;
            Some(part)
        })
    }

    /// Whether `points` hold a square of four.
    #[inline]
    pub fn has_square(&self, points: Bits<N>) -> bool {
        let pairs = points & (points >> 1);
        pairs.meets(pairs >> self.stride)
    }
}

pub(crate) fn bits<const N: usize>(window: Window, points: impl Iterator<Item = Point>) -> Bits<N> {
    points.fold(Bits::NONE, |bits, point| bits | Bits::single(window.index(point)))
}

#[cfg(test)]
mod tests {
    use tengen_game::Rules;

    use super::*;
    use crate::Stakes;
    use crate::extent::Extent;

    #[test]
    fn only_the_favoured_side_is_safe_beside_the_frame() {
        let rows = "X X X X X . . . .\nO O O O X . . . .\n. . . O . . . . .";
        let board: Board = (". . . . . . . . .\n".repeat(6) + rows).parse().unwrap();
        let at = |vertex| board.size().parse_vertex(vertex).unwrap().point().unwrap();
        let stakes = Stakes::new(Color::White, [at("A2")].into_iter().collect(), &Rules::CHINESE);
        let extent = Extent::new(&board, &stakes, 3, None);
        assert!(extent.area.contains(at("G1")) && extent.frame.points.contains(at("H1")));
        for favoured in Color::BOTH {
            let (fight, area) = (extent.favouring(favoured, &stakes), &extent.area);
            let window = Window::around(board.size(), area);
            let local = LocalBoard::<2>::new(&fight, &board, area, window);
            let is_safe =
                [local.anchored, local.sheltered].map(|it| it.contains(window.index(at("G1"))));
            assert_eq!(is_safe, Color::BOTH.map(|color| color == favoured));
        }
    }
}
