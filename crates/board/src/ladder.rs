//! Reading ladders: whether a chain dies to one atari after another.
//!
//! The reader is a depth-first search in which the defender extends or captures, and the attacker
//! gives atari from either side. It plays and takes back stones on a bare grid of cells, which
//! takes a twentieth of the time of a whole [`Board`] to copy.

use arrayvec::ArrayVec;

use crate::{Board, Cell, Chain, Color, Point, PointList, PointMap, Size};

/// Moves tried in one reading, several times what the longest plain ladder takes. Past it the prey
/// counts as free.
const MOVE_BUDGET: u32 = 500;

impl Board {
    /// Whether the chain at `prey` is in atari and dies in a ladder although its owner moves first.
    pub fn is_caught_in_ladder(&self, prey: Point) -> bool {
        self.chain(prey).is_some_and(|chain| {
            chain.last_liberty().is_some_and(|liberty| {
                !Reader::new(self, chain.color(), prey).escapes(liberty, &weak_chasers(chain))
            })
        })
    }

    /// Whether an atari at `atari` catches the two-liberty chain at `prey` in a ladder.
    pub fn starts_ladder(&self, atari: Point, prey: Point) -> bool {
        let Some(chain) = self.chain(prey) else { return false };
        let way_out = match chain.two_liberties() {
            Some([a, b]) if a == atari => b,
            Some([a, b]) if b == atari => a,
            _ => return false,
        };
        self.is_legal(chain.color().opponent(), atari)
            && Reader::new(self, chain.color(), prey).atari_works(
                atari,
                way_out,
                &weak_chasers(chain),
            )
    }

    /// Whether a move runs from atari into a ladder across the open board.
    ///
    /// A search cannot be left to refute these. Every move of a ladder is sente, and both playouts
    /// and networks see some chance that the chase is fumbled, so running looks better than
    /// giving up.
    #[inline]
    pub fn runs_a_lost_ladder(&self, color: Color, point: Point) -> bool {
        let is_open = |&liberty: &Point| self.neighbourhood(liberty).adjacent(Cell::Empty) >= 3;
        self.adjacent_chains(point, color).any(|chain| chain.liberty_count() == 1)
            // During a ko it may be a threat.
            && self.ko().is_none()
            && matches!(&*self.liberties_after::<3>(color, point), pair @ [_, _] if pair.iter().all(is_open))
            && self.runs_into_ladder(color, point)
    }

    /// Whether a stone of `color` at the empty `point` would be taken at once or in a ladder.
    pub fn runs_into_ladder(&self, color: Color, point: Point) -> bool {
        if self.cell(point) != Cell::Empty {
            return false;
        }
        let mut chasers = Chasers::new();
        for friend in self.adjacent_chains(point, color) {
            weak_chasers(friend).iter().for_each(|&stone| chasers.push_new(stone));
        }
        !Reader::new(self, color, point).defence_works(point, point, &chasers)
    }
}

/// Attacking stones beside the prey that may be in atari. Carrying them along spares each step of a
/// ladder a walk round the whole prey.
type Chasers = PointList<15>;

fn weak_chasers(prey: Chain) -> Chasers {
    let mut chasers = Chasers::new();
    prey.opponents()
        .filter(|chain| chain.liberty_count() == 1)
        .for_each(|chain| chasers.push_new(chain.head()));
    chasers
}

struct Reader {
    size: Size,
    cells: PointMap<Cell>,
    ko: Option<Point>,
    /// What changed cells held before, for taking moves back.
    changes: ArrayVec<(Point, Cell), { 2 * Size::MAX_AREA }>,
    /// The stones that the last count of liberties went through.
    stones: PointList,
    moves_left: u32,
    defender: Color,
    prey: Point,
}

impl Reader {
    #[inline(always)]
    fn new(board: &Board, defender: Color, prey: Point) -> Reader {
        Reader {
            size: board.size(),
            cells: board.cells.clone(),
            ko: board.ko().filter(|&ko| !board.is_legal(defender, ko)),
            changes: ArrayVec::new(),
            stones: PointList::new(),
            moves_left: MOVE_BUDGET,
            defender,
            prey,
        }
    }

    /// Whether the prey, which has only `liberty`, gets away when its owner moves first.
    fn escapes(&mut self, liberty: Point, suspects: &Chasers) -> bool {
        let mut chasers = Chasers::new();
        let mut captures = Chasers::new();
        for &stone in suspects.iter() {
            if self.cells[stone] == self.defender.opponent().into()
                && self.open_sides(stone) < 2
                && let (1, [capture, _]) = self.liberties(stone)
            {
                chasers.push(stone);
                captures.push_new(capture);
            }
        }
        captures.push_new(liberty);
        captures.iter().any(|&defence| self.defence_works(defence, liberty, &chasers))
    }

    fn defence_works(&mut self, point: Point, liberty: Point, chasers: &Chasers) -> bool {
        if self.moves_left == 0 || self.changes.len() > Size::MAX_AREA / 2 {
            return true;
        }
        self.try_move(self.defender, point, |reader| {
            // From the newest stone, the liberties are found soonest.
            let start = if point == liberty { point } else { reader.prey };
            let (count, [a, b, _]) = reader.liberties(start);
            if count != 2 {
                // With one liberty, only a ko ban keeps the attacker from taking it.
                return count > 2 || reader.ko == Some(a);
            }
            let mut suspects = chasers.clone();
            reader.add_chasers(point, &mut suspects);
            !(reader.atari_works(a, b, &suspects) || reader.atari_works(b, a, &suspects))
        })
    }

    fn atari_works(&mut self, point: Point, way_out: Point, chasers: &Chasers) -> bool {
        self.try_move(self.defender.opponent(), point, |reader| {
            let has_captured = reader.changes.last().is_some_and(|&(changed, _)| changed != point);
            if has_captured && reader.liberties::<2>(reader.prey).0 > 1 {
                return false;
            }
            let mut suspects = chasers.clone();
            suspects.push(point);
            !reader.escapes(way_out, &suspects)
        })
    }

    /// Adds the attacking stones that a defence at `point` has weakened, or brought into contact.
    fn add_chasers(&self, point: Point, suspects: &mut Chasers) {
        let adjacent = self.size.adjacent(point);
        let friends = adjacent.iter().filter(|&&next| self.cells[next] == self.defender.into());
        let has_joined = self.changes.len() > 1 && friends.count() > 1;
        for &stone in if has_joined { &self.stones[..] } else { core::slice::from_ref(&point) } {
            for next in self.size.adjacent(stone) {
                if self.cells[next] == self.defender.opponent().into() && self.open_sides(next) < 2
                {
                    suspects.push_new(next);
                }
            }
        }
    }

    /// Asks `works` with a stone played, then takes it back. An illegal move does not work.
    #[inline]
    fn try_move(
        &mut self,
        color: Color,
        point: Point,
        works: impl Fn(&mut Reader) -> bool,
    ) -> bool {
        self.moves_left = self.moves_left.saturating_sub(1);
        let (mark, ko) = (self.changes.len(), self.ko);
        let result = ko != Some(point) && self.play(color, point) && works(self);
        for &(changed, old) in self.changes[mark..].iter().rev() {
            self.cells[changed] = old;
        }
        self.changes.truncate(mark);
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
        for next in adjacent {
            if self.cells[next] == opponent && !self.has_liberty(next) {
                while let Some(stone) = self.stones.pop() {
                    self.change(stone, Cell::Empty);
                }
            }
        }
        self.ko = match self.changes[mark..] {
            [(taken, _)] if in_eye => Some(taken),
            _ => None,
        };
        self.has_liberty(point)
    }

    #[inline]
    fn change(&mut self, point: Point, cell: Cell) {
        self.changes.push((point, self.cells[point]));
        self.cells[point] = cell;
    }

    #[inline]
    fn open_sides(&self, point: Point) -> usize {
        self.size
            .adjacent(point)
            .iter()
            .map(|&next| usize::from(self.cells[next] == Cell::Empty))
            .sum()
    }

    #[inline]
    fn has_liberty(&mut self, stone: Point) -> bool {
        self.open_sides(stone) > 0 || self.liberties::<1>(stone).0 > 0
    }

    /// Counts up to `N` liberties of a chain. If there are fewer, `stones` holds the whole chain.
    #[inline]
    fn liberties<const N: usize>(&mut self, start: Point) -> (usize, [Point; N]) {
        let color = self.cells[start];
        let (mut count, mut found) = (0, [Point::NONE; N]);
        // Points that have been met are hidden for the while, which is cheaper than a set.
        self.cells[start] = Cell::Edge;
        self.stones.clear();
        self.stones.push(start);
        let mut done = 0;
        while count < N
            && let Some(&stone) = self.stones.get(done)
        {
            done += 1;
            for next in self.size.adjacent(stone) {
                if self.cells[next] == color {
                    self.cells[next] = Cell::Edge;
                    self.stones.push(next);
                } else if self.cells[next] == Cell::Empty && count < N {
                    self.cells[next] = Cell::Edge;
                    found[count] = next;
                    count += 1;
                }
            }
        }
        self.stones.iter().for_each(|&stone| self.cells[stone] = color);
        found[..count].iter().for_each(|&liberty| self.cells[liberty] = Cell::Empty);
        (count, found)
    }
}
