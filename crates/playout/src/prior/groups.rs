//! A rough view of groups and their eye space, which tells a live fight from a settled area.

use std::hint::select_unpredictable;

use tengen_board::{Board, Cell, Color, Point, PointMap};

use super::key::{Key, Kind, magnitude};

/// Stones of one colour, joined through the empty points where that colour has the influence.
#[derive(Default)]
pub(super) struct Groups {
    /// The colour that has the influence at each point, or `Empty` for neither.
    influence: Influence,
    /// Each point's group as a number that is lower for a weaker one, or `NONE`.
    ratings: PointMap<u16>,
}

struct Influence(PointMap<Cell>);

impl Default for Influence {
    fn default() -> Influence {
        Influence(PointMap::new(Cell::Edge))
    }
}

const NONE: u16 = u16::MAX;

impl Groups {
    pub(super) fn fill(&mut self, board: &Board, last: Option<Point>) {
        let size = board.size();
        let lean = |black: bool, white: bool| {
            [Cell::Empty, Cell::Black, Cell::White, Cell::Empty]
                [usize::from(black) | usize::from(white) << 1]
        };
        let mut close = board.cells().clone();
        for &point in board.empty_points() {
            let around = board.neighbourhood(point);
            let count = |cell| around.adjacent(cell) * 2 + around.diagonal(cell);
            let (black, white) = (count(Cell::Black), count(Cell::White));
            close[point] = lean(black > 3 * white, white > 3 * black);
        }
        let influence = &mut self.influence.0;
        influence.clone_from(&close);
        for &point in board.empty_points() {
            // A stone's two bits differ, unlike those of an empty point or the edge.
            let bits = board.neighbourhood(point).bits();
            let is_far = (bits ^ bits >> 1) & 0x5555 == 0;
            let touches = |cell| {
                size.adjacent(point).iter().fold(false, |any, &next| any | (close[next] == cell))
            };
            let far = lean(touches(Cell::Black), touches(Cell::White));
            influence[point] = select_unpredictable(is_far, far, close[point]);
        }

        self.ratings.in_use_mut(size).fill(NONE);
        let mut group = [None; Point::LIMIT];
        for chain in board.chains() {
            if self.ratings[chain.head()] == NONE {
                self.rate_group(board, chain.head(), last, &mut group);
            }
        }
    }

    fn rate_group(
        &mut self,
        board: &Board,
        start: Point,
        last: Option<Point>,
        group: &mut [Option<Point>; Point::LIMIT],
    ) {
        const VISITED: u16 = 0;
        let (influence, color) = (&self.influence.0, board.cell(start));
        group[0] = Some(start);
        self.ratings[start] = VISITED;
        let (mut found, mut done, mut stones, mut eye_space) = (1, 0, 0, 0);
        while done < found
            && let Some(point) = group[done]
        {
            done += 1;
            let mut is_inside = true;
            for next in board.size().adjacent(point) {
                is_inside &= (influence[next] == color) | (influence[next] == Cell::Edge);
                // Always written and only sometimes counted, since a branch here cannot be predicted.
                let is_new = (influence[next] == color) & (self.ratings[next] == NONE);
                self.ratings[next] &= u16::from(is_new).wrapping_sub(1);
                group[found] = Some(next);
                found += usize::from(is_new);
            }
            let is_empty = board.cell(point) == Cell::Empty;
            stones += usize::from(!is_empty);
            eye_space += usize::from(is_empty & is_inside);
        }
        let is_by_last_move = last
            .is_some_and(|last| around(board, last).any(|point| self.ratings[point] == VISITED));
        let [space, stones] = [found - stones, stones].map(|count| magnitude(count).min(9) / 2);
        let rating = 1 << 15
            | magnitude(eye_space).min(8) << 9
            | space << 6
            | stones << 1
            | usize::from(is_by_last_move);
        group[..found].iter().flatten().for_each(|&point| self.ratings[point] = rating as u16);
    }

    /// Describes the weakest group of each colour around `point`.
    #[inline]
    pub(super) fn visit(
        &self,
        board: &Board,
        color: Color,
        point: Point,
        add: &mut impl FnMut(Key) -> bool,
    ) {
        for (side, owner) in [color, color.opponent()].into_iter().enumerate() {
            let owns = |point| self.influence.0[point] == owner.into();
            let weakest = around(board, point)
                .fold(NONE, |least, p| least.min(if owns(p) { self.ratings[p] } else { NONE }));
            add(Key::new(
                Kind::Group,
                u32::from(weakest) << 2 | (side as u32) << 1 | u32::from(owns(point)),
            ));
        }
    }
}

#[inline]
fn around(board: &Board, point: Point) -> impl Iterator<Item = Point> {
    let ([a, b, c, d], [e, f, g, h]) =
        (board.size().adjacent(point), board.size().diagonals(point));
    [a, b, c, d, e, f, g, h].into_iter()
}
