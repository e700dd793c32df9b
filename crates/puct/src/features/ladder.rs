//! Ladders as the networks were taught them.
//!
//! The board's own reader gives up sooner and judges kos differently, which suits playouts. Here
//! the answer must be KataGo's: a ladder that depends on a ko fails, except for a double ko.

use tengen_board::{Board, Chain, Color, Point, PointList, PointSet};

/// The moves tried in one reading, after which the prey counts as free.
const MOVE_BUDGET: u32 = 25_000;

#[derive(Default)]
pub struct Ladders {
    /// The stones of either colour that a ladder captures.
    pub caught: PointSet,
    /// The ataris that catch a two-liberty chain of the victim's.
    pub ataris: PointSet,
}

/// Keeps its boards, one for each fork in a reading, so that it soon stops allocating.
#[derive(Default)]
pub struct LadderReader {
    boards: Vec<Board>,
}

impl LadderReader {
    pub fn read(&mut self, board: &Board, victim: Color) -> Ladders {
        let mut ladders = Ladders::default();
        for chain in board.chains() {
            let mut is_caught = false;
            if chain.liberty_count() == 1 {
                is_caught = self.is_caught(board, chain, None);
            }
            for atari in chain.two_liberties().into_iter().flatten() {
                let is_legal =
                    board.ko() != Some(atari) && !board.is_suicide(chain.color().opponent(), atari);
                if is_legal && self.is_caught(board, chain, Some(atari)) {
                    is_caught = true;
                    if chain.color() == victim {
                        ladders.ataris.insert(atari);
                    }
                }
            }
            if is_caught {
                ladders.caught.extend(chain.stones());
            }
        }
        ladders
    }

    /// Whether `chain` dies with its owner to move, after the attacker's `atari` if there is one.
    fn is_caught(&mut self, board: &Board, chain: Chain, atari: Option<Point>) -> bool {
        if self.boards.is_empty() {
            self.boards.push(board.clone());
        }
        self.boards[0].clone_from(board);
        if let Some(atari) = atari {
            self.boards[0].force(chain.color().opponent(), atari);
        }
        let mut reading = Reading {
            boards: &mut self.boards,
            prey: chain.head(),
            defender: chain.color(),
            moves_left: MOVE_BUDGET,
        };
        reading.is_caught(0, 0) && reading.moves_left > 0
    }
}

struct Reading<'a> {
    boards: &'a mut Vec<Board>,
    prey: Point,
    defender: Color,
    moves_left: u32,
}

/// What a player can do: win at once, or try some moves.
enum Choice {
    Wins,
    Tries(PointList<MOST_TRIES>),
}

/// More than the chains in atari that ever surround a prey.
const MOST_TRIES: usize = 32;

impl Reading<'_> {
    /// Reads on from `boards[fork]`, which it may spoil. The defender moves at even depths.
    fn is_caught(&mut self, fork: usize, depth: usize) -> bool {
        let board = &self.boards[fork];
        let Some(prey) = board.chain(self.prey) else { return true };
        if depth >= board.size().area() * 3 / 2 {
            return true;
        }
        let attacking = depth % 2 == 1;
        // The defender is assumed to win any ko that is open at the start.
        let ko = if depth > 0 { board.ko() } else { None };
        let (player, choice) = match attacking {
            true => (self.defender.opponent(), attacks(board, prey)),
            false if ko.is_some() => return false,
            false => (self.defender, defences(board, prey)),
        };
        let Choice::Tries(tries) = choice else { return attacking };
        let is_legal = |&point: &Point| ko != Some(point) && !board.is_suicide(player, point);
        let tries: PointList<MOST_TRIES> = tries.iter().copied().filter(is_legal).collect();
        for (index, &point) in tries.iter().enumerate() {
            if self.moves_left == 0 {
                return false;
            }
            self.moves_left -= 1;
            let next = if index + 1 == tries.len() { fork } else { self.copy(fork) };
            self.boards[next].force(player, point);
            if self.is_caught(next, depth + 1) == attacking {
                return attacking;
            }
        }
        !attacking
    }

    // Inlined, it would put a whole board into every frame of the recursion.
    #[inline(never)]
    fn copy(&mut self, fork: usize) -> usize {
        match &mut self.boards[fork..] {
            [board, next, ..] => next.clone_from(board),
            _ => self.boards.push(self.boards[fork].clone()),
        }
        fork + 1
    }
}

fn defences(board: &Board, prey: Chain) -> Choice {
    let Some(extension) = prey.last_liberty() else { return Choice::Wins };
    let liberties = board.liberties_after::<3>(prey.color(), extension).len();
    if liberties == 3 {
        return Choice::Wins;
    }
    let mut tries = PointList::new();
    for capture in prey.opponents().filter_map(Chain::last_liberty) {
        tries.push_new(capture);
    }
    if liberties == 2 {
        tries.push_new(extension);
    }
    Choice::Tries(tries)
}

fn attacks(board: &Board, prey: Chain) -> Choice {
    let Some([a, b]) = prey.two_liberties() else {
        return if prey.liberty_count() < 2 {
            Choice::Wins
        } else {
            Choice::Tries(PointList::new())
        };
    };
    if dies_in_double_ko(board, prey, [a, b]) {
        return Choice::Wins;
    }
    let size = board.size();
    let room = |point| size.neighbours(point).filter(|&next| board.stone(next).is_none()).count();
    // An atari is futile if it leaves an extension into open space.
    let is_open = |point| room(point) >= 3 && !size.adjacent(a).contains(&b);
    let order = if room(b) > room(a) { [(b, a), (a, b)] } else { [(a, b), (b, a)] };
    let tries = order.into_iter().filter(|&(_, other)| !is_open(other));
    Choice::Tries(tries.map(|(atari, _)| atari).collect())
}

/// Whether both liberties are kos that the attacker can take in turn, with no way out.
fn dies_in_double_ko(board: &Board, prey: Chain, liberties: [Point; 2]) -> bool {
    let defender = prey.color();
    let is_ko = |point| {
        let mut neighbours = board.size().neighbours(point);
        neighbours.all(|next| board.stone(next) == Some(defender))
            && board.captures(defender.opponent(), point) == 1
            && board.liberties_after::<3>(defender, point).len() < 3
    };
    liberties.into_iter().all(is_ko) && prey.opponents().all(|chain| chain.liberty_count() > 1)
}
