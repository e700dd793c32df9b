//! Small enclosed fights, read out exactly. Playouts break the less common sekis, such as a double
//! ko, because they try sacrifices that a player would see through.

use std::collections::HashMap;

use tengen_board::{Board, Chain, Color, Move, Point, PointSet};
use tengen_game::regions;

use super::Deadline;
use super::ownership::Ownership;
use super::reading::after;

/// A chain that the playouts keep this surely is a wall of the fight, not a part of it.
const WALL: f32 = 0.9;
/// A fight with more empty points is left to the playouts.
const MOST_EMPTY_POINTS: usize = 9;
/// Below this ownership, only a seki saves a chain.
const DEAD: f32 = -0.5;
/// Capturing this many stones at once makes room for two eyes.
const LIVING_SPACE: usize = 7;
/// How many moves deep and how many positions are read before giving up on a proof.
const DEPTH: usize = 24;
const BUDGET: usize = 4_000;

/// Corrects the ownership where a chain in doubt cannot be captured at all.
pub(super) fn settle(board: &Board, ownership: &mut Ownership, deadline: Deadline) {
    let is_wall = |chain: Chain| ownership.safety(chain) > WALL;
    for area in regions(board.size(), |point| !board.chain(point).is_some_and(is_wall)) {
        if area.iter().filter(|&&point| board.stone(point).is_none()).count() > MOST_EMPTY_POINTS {
            continue;
        }
        let fighters: Vec<_> = board.chains().filter(|c| area.contains(&c.head())).collect();
        let mut survivors = fighters.clone();
        survivors
            .retain(|&chain| !deadline.is_missed() && Fight::new(chain, &area).is_survived(board));

        let in_seki = seki(board, &fighters, &survivors);
        // Outside a seki, a group that survives only by retaking kos is dead all the same.
        survivors.retain(|&chain| ownership.safety(chain) > DEAD);
        survivors.into_iter().for_each(|chain| ownership.settle(chain, false));
        in_seki.into_iter().for_each(|chain| ownership.settle(chain, true));
    }
}

/// The chains of a fight that live although they have no two eyes.
fn seki<'a>(board: &'a Board, fighters: &[Chain<'a>], survivors: &[Chain<'a>]) -> Vec<Chain<'a>> {
    let mut eyeless = survivors.to_vec();
    eyeless.retain(|&chain| eye_points(board, chain) < 2 && !can_break_out(board, chain));
    if eyeless.iter().any(|chain| chain.color() != eyeless[0].color()) {
        // The kos of a double ko change hands for ever, and their stones belong to the seki.
        eyeless.extend(fighters.iter().filter(|&&chain| is_ko_stone(board, chain)));
        return eyeless;
    }
    // The other side may be too large to read, but shows itself by not daring to approach.
    let mut chains = Vec::new();
    for chain in eyeless {
        let rival = chain.color().opponent();
        let shared = chain.liberties().filter(|&p| board.neighbourhood(p).touches(rival.into()));
        let is_taboo = |point| Color::BOTH.into_iter().all(|c| is_self_atari(board, c, point));
        if shared.clone().next().is_some() && shared.clone().all(is_taboo) {
            chains.push(chain);
            chains.extend(shared.flat_map(|point| board.adjacent_chains(point, rival)));
        }
    }
    chains
}

/// Whether one move gives a chain more liberties than a seki has, as a connection does.
pub(super) fn can_break_out(board: &Board, chain: Chain) -> bool {
    let gains = |point| board.liberties_after::<8>(chain.color(), point).len();
    chain.liberties().any(|liberty| gains(liberty) > chain.liberty_count().max(3))
}

fn is_self_atari(board: &Board, color: Color, point: Point) -> bool {
    board.neighbourhood(point).touches(color.into())
        && board.captures(color, point) == 0
        && board.liberties_after::<2>(color, point).len() == 1
}

/// The liberties that touch no opposing stone and are not the mouth of a ko.
fn eye_points(board: &Board, chain: Chain) -> usize {
    let is_eye = |&point: &Point| {
        !board.neighbourhood(point).touches(chain.color().opponent().into())
            && board.adjacent_chains(point, chain.color()).all(|c| c.liberty_count() > 1)
    };
    chain.liberties().filter(is_eye).count()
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_deepest_reading_needs_little_stack() {
        let read = || {
            // A wall with 14 liberties outlasts the reading's depth.
            let board: Board = ". X .\n".repeat(7).parse().unwrap();
            let area: Vec<_> = board.size().points().collect();
            let mut fight = Fight::new(board.chains().next().unwrap(), &area);
            assert!(!fight.is_survived(&board) && fight.budget <= BUDGET - DEPTH / 2);
        };
        std::thread::Builder::new().stack_size(256 << 10).spawn(read).unwrap().join().unwrap();
    }
}
