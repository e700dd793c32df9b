//! Small enclosed fights, read out exactly. Playouts break the less common sekis, such as a double
//! ko, because they try sacrifices that a player would see through.

use std::collections::HashMap;

use tengen_board::{Board, Chain, Color, Move, Point, PointSet};
use tengen_game::regions;

use super::survey::Survey;

/// A chain that the playouts keep this surely is a wall of the fight, not a part of it.
const WALL: f32 = 0.9;
/// A fight with more empty points is left to the playouts.
const MOST_EMPTY_POINTS: usize = 9;
/// Capturing this many stones at once makes room for two eyes.
const LIVING_SPACE: usize = 7;
/// How many moves deep and how many positions are read before giving up on a proof.
const DEPTH: usize = 24;
const BUDGET: usize = 4_000;

/// Corrects the survey where a chain in doubt cannot be captured at all.
pub(super) fn settle(board: &Board, survey: &mut Survey) {
    let is_wall = |chain: Chain| survey.safety(chain) > WALL;
    for area in regions(board.size(), |point| !board.chain(point).is_some_and(is_wall)) {
        if area.iter().filter(|&&point| board.stone(point).is_none()).count() > MOST_EMPTY_POINTS {
            continue;
        }
        let fighters = || board.chains().filter(|chain| area.contains(&chain.head()));
        let survivors: Vec<_> =
            fighters().filter(|&chain| Fight::new(chain, &area).is_survived(board)).collect();
        let is_seki = survivors.iter().any(|chain| chain.color() != survivors[0].color());
        // The kos of a double ko change hands for ever, and their stones belong to the seki.
        let kos = fighters().filter(|&chain| is_seki && is_ko_stone(board, chain));
        for chain in survivors.iter().copied().chain(kos) {
            for stone in chain.stones() {
                survey.settle(stone, chain.color(), is_seki);
            }
        }
    }
}

fn is_ko_stone(board: &Board, chain: Chain) -> bool {
    let is_mouth = |liberty| board.neighbourhood(liberty).is_ringed_by(chain.color());
    chain.size() == 1 && chain.last_liberty().is_some_and(is_mouth)
}

/// An attempt to capture one chain, with neither side having ko threats.
struct Fight<'a> {
    target: Point,
    defender: Color,
    area: &'a [Point],
    /// Whether the attack fails from a position with the attacker to move. Those on the present
    /// line count as failures, since going round in a circle captures nothing.
    fails: HashMap<(u64, Option<Point>), bool>,
    budget: usize,
}

impl<'a> Fight<'a> {
    fn new(chain: Chain, area: &'a [Point]) -> Self {
        let (target, defender) = (chain.head(), chain.color());
        Self { target, defender, area, fails: HashMap::new(), budget: BUDGET }
    }

    fn is_survived(&mut self, board: &Board) -> bool {
        self.attack_fails(board, DEPTH)
    }

    /// False also where the search ran out, so that only true is a proof.
    fn attack_fails(&mut self, board: &Board, depth: usize) -> bool {
        let key = (board.hash(), board.ko());
        if let Some(&fails) = self.fails.get(&key) {
            return fails;
        }
        if depth == 0 || self.budget == 0 {
            return false;
        }
        self.budget -= 1;
        self.fails.insert(key, true);
        let attacker = self.defender.opponent();
        let waiting = board.ko().map(|_| Move::Pass);
        let fails = self.moves(board, attacker).into_iter().chain(waiting).all(|mv| {
            let next = after(board, attacker, mv);
            next.stone(self.target).is_some() && self.defence_holds(&next, depth - 1)
        });
        self.fails.insert(key, fails);
        fails
    }

    fn defence_holds(&mut self, board: &Board, depth: usize) -> bool {
        let moves = self.moves(board, self.defender);
        let gain = |mv: &Move| mv.point().map_or(0, |point| board.captures(self.defender, point));
        let (captures, others): (Vec<_>, Vec<_>) = moves.into_iter().partition(|mv| gain(mv) > 0);
        captures.iter().any(|mv| gain(mv) >= LIVING_SPACE)
            || (captures.into_iter().chain([Move::Pass]).chain(others))
                .any(|mv| self.attack_fails(&after(board, self.defender, mv), depth - 1))
    }

    /// The legal stones in the area, the target's liberties first.
    fn moves(&self, board: &Board, color: Color) -> Vec<Move> {
        let liberties: PointSet =
            board.chain(self.target).into_iter().flat_map(Chain::liberties).collect();
        let others = self.area.iter().copied().filter(|&point| !liberties.contains(point));
        let points = liberties.iter().chain(others);
        points.filter(|&point| board.is_legal(color, point)).map(Move::Play).collect()
    }
}

fn after(board: &Board, color: Color, mv: Move) -> Board {
    let mut next = board.clone();
    next.force(color, mv);
    next
}
