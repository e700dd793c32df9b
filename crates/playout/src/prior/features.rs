//! All the features of a move.

use tengen_board::{Board, Color, Point, Size};
use tengen_game::Turn;

use super::chains::Chains;
use super::grid::{Coordinates, Grid};
use super::groups::Groups;
use super::key::{Key, Kind, magnitude};
use super::pattern::{self, Hashes, distance};

/// A move this close to an earlier one, a large knight's move or a little more, is an answer to it.
const ANSWER_DISTANCE: usize = 9;
/// How many of the nested patterns are also tried with the last move marked in them.
const ANSWER_LEVELS: usize = 4;

/// The most features of a move: five for its place, six for chains, two for groups and eight for
/// blocks, and then the patterns.
pub(super) const MAX_FEATURES: usize = 21 + 3 + ANSWER_LEVELS + pattern::SIZES.len();

/// Whether the prior rates a move: it is legal and no suicide.
#[inline]
pub fn is_candidate(board: &Board, color: Color, point: Point) -> bool {
    board.is_legal(color, point) && !board.is_suicide(color, point)
}

/// What the moves of one position have in common.
pub struct Features {
    color: Color,
    grid: Grid,
    chains: Chains,
    groups: Groups,
    /// The last four moves, newest first.
    recent: [Option<Coordinates>; 4],
    /// The two smallest patterns around the last move.
    around_last: [Hashes; 2],
    /// How full the board is, in eighths.
    phase: usize,
}

impl Default for Features {
    fn default() -> Features {
        Features {
            color: Color::Black,
            grid: Grid::default(),
            chains: Chains::default(),
            groups: Groups::default(),
            recent: [None; 4],
            around_last: Default::default(),
            phase: 0,
        }
    }
}

fn coordinates(size: Size, point: Point) -> Coordinates {
    Coordinates { x: size.column(point), y: size.row(point) }
}

impl Features {
    /// Gets ready for the moves of `color` on `board`, to which `turns` led.
    pub fn prepare(&mut self, board: &Board, color: Color, turns: &[Turn]) {
        let size = board.size();
        // A move out of turn, such as a handicap stone, asks for no answer.
        let movers = [color.opponent(), color].into_iter().cycle();
        let latest =
            turns.iter().rev().zip(movers).take_while(|(turn, mover)| turn.color == *mover);
        let mut latest = latest.map(|(turn, _)| turn.mv.point());
        let recent: [Option<Point>; 4] = std::array::from_fn(|_| latest.next().flatten());

        self.color = color;
        self.grid.fill(board, color);
        self.chains.fill(board, recent[0]);
        self.groups.fill(board, recent[0]);
        self.recent = recent.map(|point| point.map(|point| coordinates(size, point)));
        self.phase = (8 * (size.area() - board.empty_points().len()) / size.area()).min(5);
        if let Some(last) = self.recent[0] {
            let inner = Hashes::default().grown(&self.grid, last, 0);
            self.around_last = [inner, inner.grown(&self.grid, last, 1)];
        }
    }

    /// Hands each feature of the move at `point` to `add`, which says whether it knows the feature.
    /// Once a pattern is unknown, the larger ones around it are left out.
    #[inline]
    pub fn visit(&self, board: &Board, point: Point, mut add: impl FnMut(Key) -> bool) {
        let here = coordinates(board.size(), point);
        self.visit_place(board, here, &mut add);
        self.chains.visit(board, self.color, point, &mut add);
        self.groups.visit(board, self.color, point, &mut add);
        for &key in pattern::blocks(&self.grid, here).as_flattened() {
            add(key);
        }
        self.visit_patterns(here, &mut add);
    }

    #[inline]
    fn visit_place(&self, board: &Board, here: Coordinates, add: &mut impl FnMut(Key) -> bool) {
        let size = board.size();
        let line = |at: usize, side: usize| at.min(side - 1 - at).min(7);
        let (a, b) = (line(here.x, size.width()), line(here.y, size.height()));
        add(Key::of(Kind::Place, [a.min(b), a.max(b), self.phase]));

        let gaps =
            self.recent.map(|earlier| earlier.map_or(31, |earlier| distance(here.to(earlier))));
        let coarse = gaps.map(|gap| magnitude(gap).min(8));
        let has_ko = usize::from(board.ko().is_some());
        add(Key::of(Kind::Distances, [gaps[0].min(18), gaps[1].min(12), has_ko]));
        add(Key::of(Kind::EarlierDistances, [coarse[0] / 4, coarse[2], coarse[3], self.phase / 2]));

        let [own, opposing] = self.grid.stones_within(here, 3).map(magnitude);
        add(Key::of(Kind::Near, [own, opposing, a.min(b).min(3)]));
        let [own, opposing] = self.grid.stones_within(here, 6).map(magnitude);
        add(Key::of(Kind::Far, [own, opposing, self.phase / 2]));
    }

    #[inline]
    fn visit_patterns(&self, here: Coordinates, add: &mut impl FnMut(Key) -> bool) {
        let step_to = |earlier: Option<Coordinates>| {
            Some(here.to(earlier?)).filter(|&step| distance(step) <= ANSWER_DISTANCE)
        };
        let (mut to_last, to_own) = (step_to(self.recent[0]), step_to(self.recent[1]));
        if let Some((dx, dy)) = to_last {
            for pattern in self.around_last {
                add(pattern.marked((-dx, -dy), 0).key(Kind::Response));
            }
        }
        let mut pattern = Hashes::default();
        for level in 0..pattern::SIZES.len() {
            pattern = pattern.grown(&self.grid, here, level);
            if !add(pattern.key(Kind::Pattern)) && level > 0 {
                return;
            }
            if let (0, Some(step)) = (level, to_own) {
                add(pattern.marked(step, 1).key(Kind::Pattern));
            }
            to_last = to_last.filter(|&step| {
                level < ANSWER_LEVELS && add(pattern.marked(step, 0).key(Kind::Pattern))
            });
        }
    }
}
