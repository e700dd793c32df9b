//! A capturing race between two chains, settled by counting liberties as the textbooks do.
//!
//! ```text
//! X o O . . O s X . . X o O     Each chain has an eye of four points, which is worth five
//! X o O . . O X X . . X o O     liberties, and two outside liberties at `o`. Whoever attacks has to
//! X X O O O O X X X X X O O     fill the shared liberty `s` as well, and so loses by a move.
//! X X X X X X O O O O O O O     It is seki.
//! ```
//!
//! The reader is slow at such races, because it reads on in the space that each capture opens.

use std::cmp::Ordering;

use tengen_board::{Board, Chain, Point, PointSet};
use tengen_game::regions;

/// The moves that it takes to fill an eye of one to six points, recaptures included.
const EYE_LIBERTIES: [usize; 6] = [1, 2, 3, 5, 8, 12];
/// An eye of up to this many points is a small eye, and all small eyes rank alike.
const SMALL_EYE: usize = 3;
/// A chain of fewer stones may be a sacrifice, whose capture does not win the race.
const LEAST_STONES: usize = 4;

/// A race between a chain and its only rival, in which every liberty takes one move to fill.
#[derive(Clone, Copy, Debug)]
pub(super) struct Race {
    own: Side,
    rival: Side,
    shared: usize,
}

#[derive(Clone, Copy, Debug)]
struct Side {
    /// The outside liberties and those of the eye.
    exclusive: usize,
    /// The points of its eye, with every small eye counted as [`SMALL_EYE`], or 0 if it has none.
    eye: usize,
}

impl Race {
    /// The race that `chain` is in, if it is so plain that counting is exact.
    pub fn of(board: &Board, chain: Chain, walls: &PointSet) -> Option<Race> {
        let own_eye = eye(board, chain)?;
        let sharing =
            chain.liberties().flat_map(|it| board.adjacent_chains(it, chain.color().opponent()));
        let rival = (chain.opponents().chain(sharing))
            .find(|other| !walls.contains(other.head()) && !own_eye.contains(&other.head()))?;
        Some(Race {
            own: Side::of(board, chain, &own_eye, rival, walls)?,
            rival: Side::of(board, rival, &eye(board, rival)?, chain, walls)?,
            shared: chain.liberties().filter(|&liberty| rival.touches(liberty)).count(),
        })
    }

    /// Whether neither side wins by attacking first.
    pub fn is_seki(self) -> bool {
        !self.own.wins_first(self.rival, self.shared) && !self.is_lost_if_the_rival_starts()
    }

    pub fn is_lost_if_the_rival_starts(self) -> bool {
        self.rival.wins_first(self.own, self.shared)
    }
}

impl Side {
    fn of(
        board: &Board,
        chain: Chain,
        eye: &[Point],
        rival: Chain,
        walls: &PointSet,
    ) -> Option<Side> {
        let (own, other) = (chain.color(), chain.color().opponent());
        let is_accounted_for =
            |it: Chain| it == rival || walls.contains(it.head()) || eye.contains(&it.head());
        // A chain that touches no wall lies inside its rival, where it may be a nakade.
        let mut sharing = chain.liberties().flat_map(|it| board.adjacent_chains(it, other));
        let is_wall = |it: Chain| walls.contains(it.head());
        let faces_a_wall = chain.opponents().any(is_wall) || sharing.any(is_wall);
        if !faces_a_wall || !is_shut_in(board, chain) || !chain.opponents().all(is_accounted_for) {
            return None;
        }
        let mut outside = 0;
        for liberty in chain.liberties().filter(|liberty| !eye.contains(liberty)) {
            let is_new = |&next: &Point| board.stone(next).is_none() && !chain.touches(next);
            let connects = board.adjacent_chains(liberty, own).any(|it| it != chain);
            let gains_liberties = board.size().neighbours(liberty).filter(is_new).count() > 1;
            let is_plain = board.adjacent_chains(liberty, other).all(is_accounted_for);
            if connects || gains_liberties || !is_plain {
                return None;
            }
            outside += usize::from(!rival.touches(liberty));
        }
        if eye.is_empty() {
            return Some(Side { exclusive: outside, eye: 0 });
        }
        let filled = eye.iter().filter(|&&point| board.stone(point).is_some()).count();
        let exclusive = outside + EYE_LIBERTIES[eye.len() - 1] - filled;
        Some(Side { exclusive, eye: eye.len().max(SMALL_EYE) })
    }

    /// Whether this side captures `other` if it moves first.
    fn wins_first(self, other: Side, shared: usize) -> bool {
        match self.eye.cmp(&other.eye) {
            // The shared liberties count for the side with the bigger eye.
            Ordering::Greater => other.exclusive <= self.exclusive + shared,
            // Without eyes, the attacker fills the last shared liberty as it captures.
            Ordering::Equal if self.eye == 0 => {
                other.exclusive + shared.saturating_sub(1) <= self.exclusive
            }
            Ordering::Equal | Ordering::Less => other.exclusive + shared <= self.exclusive,
        }
    }
}

/// Whether a chain is large, has at most one eye, and has the opponent beside every other liberty.
pub fn is_shut_in(board: &Board, chain: Chain) -> bool {
    let opponent = chain.color().opponent();
    let is_contested = |liberty| board.neighbourhood(liberty).touches(opponent.into());
    chain.size() >= LEAST_STONES
        && eye(board, chain)
            .is_some_and(|eye| chain.liberties().all(|it| eye.contains(&it) || is_contested(it)))
}

/// The points of the chain's eye, of which there are none if it has no eye. It is `None` if the
/// chain has two eyes, or one that might still become two.
fn eye(board: &Board, chain: Chain) -> Option<Vec<Point>> {
    let size = board.size();
    let mut eyes = regions(size, |point| !chain.contains(point));
    eyes.retain(|region| region.len() <= EYE_LIBERTIES.len());
    let Some(eye) = eyes.pop() else { return Some(Vec::new()) };

    let inner = |point| size.neighbours(point).filter(|next| eye.contains(next)).count();
    let is_square = eye.len() == 4 && eye.iter().all(|&point| inner(point) == 2);
    // The vital point of the bulky five and the rabbity six misses one point, across a square.
    let has_square = eye.iter().map(|&point| inner(point)).sum::<usize>() == 2 * eye.len();
    let is_vital = |point| inner(point) + 1 + usize::from(has_square) == eye.len();
    let holds = |point, color| board.stone(point) == Some(color);
    let is_killed = eye.iter().any(|&it| is_vital(it) && holds(it, chain.color().opponent()));
    // A big eye in the corner has fewer liberties than the table says.
    let is_in_the_corner = eye.iter().any(|&point| size.neighbours(point).count() < 3);

    let is_plain = eyes.is_empty()
        && (eye.len() <= 2 || is_square || is_killed)
        && (eye.len() <= SMALL_EYE || !is_in_the_corner)
        && !eye.iter().any(|&point| holds(point, chain.color()));
    is_plain.then_some(eye)
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use rand::rngs::SmallRng;
    use rand::{Rng, SeedableRng};
    use tengen_board::Color::{Black, White};
    use tengen_game::Fate;
    use tengen_life::Reader;

    use super::super::group::fight;
    use super::*;

    /// Black's A6 races White's J6. `a`, `b` and `s` are outside and shared liberties, which may have
    /// been filled. `x` and `o` are the points of eyes, which may be missing.
    const RACE: &str = "
        X x x X s O o o O
        X x x X s O o o O
        X X X X X O O O O
        a a O O O X X b b
        O O O O O X X X X
        . O . O O X . X .";

    #[test]
    fn counting_liberties_agrees_with_reading() {
        let (mut random, mut sekis) = (SmallRng::seed_from_u64(1), 0);
        for _ in 0..120 {
            let mut diagram = RACE.to_owned();
            for (letter, stone) in [("a", "O"), ("b", "X"), ("x", "X"), ("o", "O"), ("s", "X")] {
                let filled = random.random_range(0..=RACE.matches(letter).count());
                diagram = diagram.replacen(letter, stone, filled).replace(letter, ".");
            }
            let Ok(board) = diagram.parse::<Board>() else { continue };
            if board.chains().any(|chain| chain.liberty_count() == 0) {
                continue;
            }
            let point = |column, row| board.size().point(column, row).unwrap();
            let walls = [point(0, 4), point(8, 4)].map(|stone| board.chain(stone).unwrap());
            let walls: PointSet = walls.into_iter().flat_map(Chain::stones).collect();
            for (stone, attacker) in [(point(0, 0), White), (point(8, 0), Black)] {
                let Some(race) = Race::of(&board, board.chain(stone).unwrap(), &walls) else {
                    continue;
                };
                let fight = fight(&board, stone, &walls, usize::MAX).unwrap();
                let watch = &mut |_| ControlFlow::Continue(());
                let survives = tengen_runtime::complete(Reader::new(1 << 22).reaches(
                    &fight,
                    &board,
                    attacker,
                    Fate::Seki,
                    watch,
                ));
                assert_eq!(
                    survives,
                    Some(!race.is_lost_if_the_rival_starts()),
                    "{race:?}\n{board}"
                );
                sekis += usize::from(race.is_seki());
            }
        }
        assert!(sekis > 10, "{sekis}");
    }
}
