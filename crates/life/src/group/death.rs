//! When a group is dead without any more reading: it cannot get out, and has no room for two eyes.
//!
//! The attacker needs no move in hand for that, only an answer to each of the defender's. So every
//! argument here is miai, and no point serves two of them.
//!
//! ```text
//!  X X X X X X a X     The lone stone connects at `a` or `b`. If White crawls out at `g`, Black blocks
//!  O O O O X X X b     at `h`. Only the points `e` can become eyes: `f` would be false, and `w`
//!  e e O f w g h X     touches the wall. Two that are neighbours are no more than one.
//! ```

use crate::bits::{Bits, at_least};
use crate::local_board::LocalBoard;
use crate::state::FightState;

/// With more possible eyes than these, miai never leaves few enough.
const MOST_EYES: u32 = 7;

/// The attacker's hold on the target.
pub(crate) struct Siege<const N: usize> {
    /// The attackers that are safe, or connect to safety by miai.
    wall: Bits<N>,
    /// The empty points on which an attacker's stone would be part of the wall.
    links: Bits<N>,
    /// The points that the arguments so far have used.
    taken: Bits<N>,
    /// What the target can reach without passing a link.
    pub inside: Bits<N>,
}

impl<const N: usize> Siege<N> {
    #[inline]
    pub fn of(local: &LocalBoard<N>, position: &FightState<N>) -> Self {
        let empty = position.empty(local);
        let (mut wall, mut taken) = (position.safe, Bits::NONE);
        let mut links = empty & (local.around(wall) | local.anchored);
        let contested = local.around(position.defenders);
        loop {
            let before = wall;
            let near = local.flood(local.around(links - taken), position.attackers - wall);
            for chain in local.parts(near) {
                let liberties = local.around(chain) & empty;
                let ways = (liberties & links) - taken;
                if ways.has_several() {
                    let first = ways.preferring(ways - contested).lowest();
                    taken |= first | (ways - first).preferring(ways - contested).lowest();
                    wall |= chain;
                    links |= liberties;
                }
            }
            if wall == before {
                break;
            }
        }
        let inside = local.flood(position.target, local.area - wall - links);
        Self { wall, links, taken, inside }
    }

    /// The points inside that could ever be a true eye.
    #[inline]
    pub fn possible_eyes(&self, local: &LocalBoard<N>) -> Bits<N> {
        let inner = self.inside - local.around(self.wall) - local.anchored - local.rim;
        let [one, two, _] = at_least(local.diagonal_steps(self.wall));
        let false_eyes = local.false_eyes | (local.half_false & one) | two;
        if local.has_island { inner } else { inner - false_eyes }
    }

    /// The links next to the inside.
    #[inline]
    pub fn gaps(&self, local: &LocalBoard<N>) -> Bits<N> {
        (local.around(self.inside) & self.links) - self.inside
    }

    /// The gaps that lead further.
    #[inline]
    pub fn exits(&self, local: &LocalBoard<N>) -> Bits<N> {
        let gaps = self.gaps(local);
        gaps & (local.around(local.area - self.wall - self.inside - gaps) | local.sheltered)
    }

    /// The zone of the target's death, if it is dead.
    #[inline]
    pub fn death(mut self, local: &LocalBoard<N>, position: &FightState<N>) -> Option<Bits<N>> {
        let (eyes, gaps) = loop {
            let (eyes, gaps) = (self.possible_eyes(local), self.gaps(local));
            if (eyes - position.target).count() > MOST_EYES
                || (self.inside | gaps).meets(local.sheltered | local.escapes)
            {
                return None;
            }
            let (leaks, taken) = self.block(local, position, gaps);
            if leaks.is_empty() {
                self.taken = taken;
                break (eyes, gaps);
            }
            let open = (local.area - self.wall - self.links) | self.inside | leaks;
            self.inside = local.flood(self.inside | leaks, open);
        };
        let is_dead = |eyes: Bits<N>| {
            let has_room = |chain| has_room_for_two_eyes(local, position, eyes - chain, chain);
            !local.parts(position.target).any(has_room)
        };
        if !is_dead(eyes)
            && !is_dead(self.spoil(local, eyes - position.target) | (eyes & position.target))
        {
            return None;
        }
        let zone = self.inside | gaps | self.taken | (self.wall - position.safe);
        Some(zone | (local.around(zone) & position.safe))
    }

    /// Finds a block for each gap that leads further. Returns the gaps that have none, and the
    /// points that are taken then.
    #[inline]
    fn block(
        &self,
        local: &LocalBoard<N>,
        position: &FightState<N>,
        gaps: Bits<N>,
    ) -> (Bits<N>, Bits<N>) {
        let beyond = local.area - self.wall - self.inside - gaps;
        let (mut leaks, mut taken) = (Bits::NONE, self.taken);
        for gap in (gaps & local.around(beyond)).points() {
            let block = local.around(gap) & beyond;
            let ways = (local.around(block) & self.links & beyond) - taken;
            if block.has_several()
                || (gap | block).meets(taken)
                || !block.meets(position.empty(local))
            {
                leaks |= gap;
            } else if block.meets(self.links) {
                taken |= gap | block;
            } else if ways.has_several() {
                taken |= gap | block | ways.lowest_two();
            } else {
                leaks |= gap;
            }
        }
        (leaks, taken)
    }

    /// The `eyes` that are left when the attacker has taken away each that it has two ways to.
    #[inline]
    fn spoil(&mut self, local: &LocalBoard<N>, mut eyes: Bits<N>) -> Bits<N> {
        let half_false = local.half_false | local.diagonals(self.wall);
        for eye in eyes.points() {
            let can_be_false = !local.has_island && eye.meets(half_false);
            let corners = if can_be_false { local.diagonals(eye) } else { Bits::NONE };
            let ways = ((local.around(eye) | corners) & self.links) - self.taken;
            if ways.has_several() {
                self.taken |= ways.lowest_two();
                eyes -= eye;
            }
        }
        eyes
    }
}

/// `eyes` are the points that could ever be a true eye of `chain`.
#[inline]
fn has_room_for_two_eyes<const N: usize>(
    local: &LocalBoard<N>,
    position: &FightState<N>,
    eyes: Bits<N>,
    chain: Bits<N>,
) -> bool {
    match eyes.count() {
        0 | 1 => false,
        2 => !local.around(eyes).meets(eyes),
        // Three in a row, a pyramid or a cross, with the attacker on the vital point.
        count @ 3..=5 => !(eyes & position.attackers)
            .points()
            .any(|vital| (local.around(vital) & eyes & local.around(chain)).count() == count - 1),
        _ => true,
    }
}
