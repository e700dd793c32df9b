//! Reading ladders: whether a chain dies to one atari after another.
//!
//! The reader plays and takes back stones on a bare grid, which is a twentieth of a board to copy.

use arrayvec::ArrayVec;

use crate::{Board, Cell, Color, Point, PointList, PointMap, PointSet, Size};

/// Moves tried in one reading, several times what the longest plain ladder takes. Past it the prey
/// counts as free.
const MOVE_BUDGET: u32 = 500;

impl Board {
    /// Whether the chain at `prey` is in atari and dies in a ladder although its owner moves first.
    pub fn is_caught_in_ladder(&self, prey: Point) -> bool {
        self.chain(prey).is_some_and(|chain| {
            chain.liberty_count() == 1 && !Reader::new(self, chain.color(), prey).escapes()
        })
    }

    /// Whether an atari at `atari` catches the two-liberty chain at `prey` in a ladder.
    pub fn starts_ladder(&self, atari: Point, prey: Point) -> bool {
        self.chain(prey).is_some_and(|chain| {
            chain.two_liberties().is_some_and(|liberties| liberties.contains(&atari))
                && self.is_legal(chain.color().opponent(), atari)
                && Reader::new(self, chain.color(), prey).atari_works(atari)
        })
    }

    /// Whether a stone of `color` at the empty `point` would be taken at once or in a ladder.
    pub fn runs_into_ladder(&self, color: Color, point: Point) -> bool {
        self.cell(point) == Cell::Empty && !Reader::new(self, color, point).defence_works(point)
    }
}

struct Reader {
    size: Size,
    cells: PointMap<Cell>,
    ko: Option<Point>,
    /// What changed cells held before, for taking moves back.
    changes: ArrayVec<(Point, Cell), { 2 * Size::MAX_AREA }>,
    moves_left: u32,
    defender: Color,
    prey: Point,
}

impl Reader {
    #[inline]
    fn new(board: &Board, defender: Color, prey: Point) -> Reader {
        Reader {
            size: board.size(),
            cells: board.cells.clone(),
            ko: board.ko().filter(|&ko| !board.is_legal(defender, ko)),
            changes: ArrayVec::new(),
            moves_left: MOVE_BUDGET,
            defender,
            prey,
        }
    }

    /// The prey is in atari, and its owner is to move.
    fn escapes(&mut self) -> bool {
        let mut stones = PointList::new();
        let liberty = self.liberties::<2>(self.prey, &mut stones);
        let mut defences = PointList::<8>::new();
        let mut scratch = PointList::new();
        for &stone in stones.iter() {
            for next in self.size.adjacent(stone) {
                if self.cells[next] == self.defender.opponent().into()
                    && let [capture] = *self.liberties::<2>(next, &mut scratch)
                {
                    defences.push_new(capture);
                }
            }
        }
        liberty.iter().for_each(|&extension| defences.push_new(extension));
        defences.iter().any(|&defence| self.defence_works(defence))
    }

    fn defence_works(&mut self, point: Point) -> bool {
        if self.moves_left == 0 || self.changes.len() > Size::MAX_AREA / 2 {
            return true;
        }
        self.trying(self.defender, point, |reader| {
            match *reader.liberties::<3>(reader.prey, &mut PointList::new()) {
                // Only a ko ban keeps the attacker from taking it.
                [last] => reader.ko == Some(last),
                [a, b] => !(reader.atari_works(a) || reader.atari_works(b)),
                _ => true,
            }
        })
    }

    fn atari_works(&mut self, point: Point) -> bool {
        self.trying(self.defender.opponent(), point, |reader| {
            reader.liberties::<2>(reader.prey, &mut PointList::new()).len() == 1
                && !reader.escapes()
        })
    }

    /// Asks `works` with a stone played, then takes it back. An illegal move does not work.
    fn trying(&mut self, color: Color, point: Point, works: impl Fn(&mut Reader) -> bool) -> bool {
        self.moves_left = self.moves_left.saturating_sub(1);
        let (mark, ko) = (self.changes.len(), self.ko);
        let result = ko != Some(point) && self.play(color, point) && works(self);
        for (changed, old) in self.changes.drain(mark..).rev() {
            self.cells[changed] = old;
        }
        self.ko = ko;
        result
    }

    /// Plays a stone with its captures, and says whether it has a liberty.
    fn play(&mut self, color: Color, point: Point) -> bool {
        let adjacent = self.size.adjacent(point);
        let opponent = Cell::from(color.opponent());
        let in_eye =
            adjacent.iter().all(|&p| self.cells[p] == opponent || self.cells[p] == Cell::Edge);
        self.change(point, color.into());
        let mark = self.changes.len();
        let mut stones = PointList::new();
        for next in adjacent {
            if self.cells[next] == opponent && self.liberties::<1>(next, &mut stones).is_empty() {
                stones.iter().for_each(|&stone| self.change(stone, Cell::Empty));
            }
        }
        self.ko = match self.changes[mark..] {
            [(taken, _)] if in_eye => Some(taken),
            _ => None,
        };
        !self.liberties::<1>(point, &mut stones).is_empty()
    }

    fn change(&mut self, point: Point, cell: Cell) {
        self.changes.push((point, self.cells[point]));
        self.cells[point] = cell;
    }

    /// Up to `N` liberties of a chain. If there are fewer, `stones` holds the whole chain.
    #[inline]
    fn liberties<const N: usize>(&self, start: Point, stones: &mut PointList) -> PointList<N> {
        let mut found = PointList::new();
        let mut seen = PointSet::new();
        stones.clear();
        stones.push(start);
        seen.insert(start);
        let mut done = 0;
        while let Some(&stone) = stones.get(done) {
            done += 1;
            for next in self.size.adjacent(stone) {
                if self.cells[next] == Cell::Empty {
                    found.push_new(next);
                    if found.is_full() {
                        return found;
                    }
                } else if self.cells[next] == self.cells[start] && seen.insert(next) {
                    stones.push(next);
                }
            }
        }
        found
    }
}
