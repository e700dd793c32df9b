//! Whether a wall holds: a small search of ataris, throw-ins and captures.

use tengen_board::{Board, Chain, Color, Move, Point, PointList, PointSet};

/// How many ataris in a row are read.
const DEPTH: usize = 6;
/// How many positions one question may visit. Beyond that the wall is taken to hold.
const BUDGET: usize = 2_000;

/// Reads attacks on some of one player's stones.
pub(super) struct Reader<'a> {
    defender: Color,
    wall: &'a PointSet,
    budget: usize,
}

impl<'a> Reader<'a> {
    pub fn new(defender: Color, wall: &'a PointSet) -> Self {
        Self { defender, wall, budget: BUDGET }
    }

    /// A first move with which the attacker captures part of the wall, starting on `target`.
    pub fn attack(&mut self, board: &Board, target: Point) -> Option<Point> {
        self.budget = BUDGET;
        self.attack_at_depth(board, target, DEPTH)
    }

    fn attack_at_depth(&mut self, board: &Board, target: Point, depth: usize) -> Option<Point> {
        let chain = board.chain(target).filter(|chain| chain.color() == self.defender)?;
        if let Some(last) = chain.last_liberty() {
            return self.captures_for_good(board, last).then_some(last);
        }
        let liberties = chain.two_liberties().filter(|_| depth > 0)?;
        liberties.into_iter().find(|&atari| {
            self.after(board, self.defender.opponent(), atari)
                .is_some_and(|next| !self.survives(&next, target, atari, depth - 1))
        })
    }

    /// Whether the defender has an answer to `atari` that keeps the whole wall.
    fn survives(&mut self, board: &Board, target: Point, atari: Point, depth: usize) -> bool {
        let Some(chain) = board.chain(target) else { return false };
        let mut threatened: PointList<5> = [target].into_iter().collect();
        for other in board.adjacent_chains(atari, self.defender) {
            if other != chain && other.stones().any(|stone| self.wall.contains(stone)) {
                threatened.push(other.head());
            }
        }
        let holds = |reader: &mut Self, board: &Board| {
            threatened.iter().all(|&stone| reader.attack_at_depth(board, stone, depth).is_none())
        };
        let in_atari = threatened.iter().filter_map(|&stone| board.chain(stone));
        let answers: PointSet =
            in_atari.filter(|c| c.liberty_count() == 1).flat_map(rescues).collect();
        answers.iter().any(|answer| {
            self.after(board, self.defender, answer).is_some_and(|next| holds(self, &next))
        }) || holds(self, board)
            || self.budget == 0
    }

    /// A capture that is answered by a snapback takes nothing.
    fn captures_for_good(&self, board: &Board, point: Point) -> bool {
        let attacker = self.defender.opponent();
        let is_snapback = board.liberties_after::<2>(attacker, point).len() == 1
            && board.chain_size_after(attacker, point) > 1;
        board.is_legal(attacker, point) && !is_snapback
    }

    fn after(&mut self, board: &Board, color: Color, point: Point) -> Option<Box<Board>> {
        self.budget = self.budget.checked_sub(1)?;
        (board.is_legal(color, point) && !board.is_suicide(color, point))
            .then(|| after(board, color, point.into()))
    }
}

/// The board after a move. A recursion that kept its boards on the stack would overflow it.
#[inline(never)]
pub(super) fn after(board: &Board, color: Color, mv: Move) -> Box<Board> {
    let mut next = Box::new(board.clone());
    next.force(color, mv);
    next
}

/// The moves that may get a chain out of atari.
fn rescues(chain: Chain<'_>) -> impl Iterator<Item = Point> {
    chain.opponents().filter_map(Chain::last_liberty).chain(chain.last_liberty())
}
