//! Solved zones, kept as patterns. One serves every position that has the same stones in its zone,
//! which the transposition table cannot see.

use crate::bits::Bits;
use crate::local_board::LocalBoard;
use crate::state::{FightState, Step};
use crate::zone;

/// Longer lists find no more than they cost.
const LONGEST_LIST: usize = 13;

#[derive(Clone, Copy)]
struct Pattern<const N: usize> {
    zone: Bits<N>,
    attackers: Bits<N>,
    defenders: Bits<N>,
    safe: Bits<N>,
    target: Bits<N>,
    terms: u16,
    attacker_wins: bool,
}

/// A short list for each last move and side to move, with the latest to be of use first. The last move
/// is nearly always part of the pattern, or the position before it would have matched one.
#[derive(Default)]
pub(crate) struct Patterns<const N: usize> {
    lists: Vec<Vec<Pattern<N>>>,
}

fn terms<const N: usize>(position: &FightState<N>) -> u16 {
    u16::from(position.threats) << 8 | position.question as u16
}

fn list<const N: usize>(position: &FightState<N>, last: Step) -> Option<usize> {
    let last = last.filter(|_| position.ko.is_none())?;
    Some(2 * usize::from(last) + usize::from(position.is_attackers_turn))
}

impl<const N: usize> Pattern<N> {
    /// A safe stone is the best that the attacker can have on a point, and the worst for the defender.
    #[inline]
    fn fits(&self, position: &FightState<N>) -> bool {
        let differences = self.zone
            & ((self.attackers ^ position.attackers) | (self.defenders ^ position.defenders));
        if self.attacker_wins {
            (differences - position.safe).is_empty()
                && (((self.safe & self.zone) - position.safe) | (position.target - self.target))
                    .is_empty()
        } else {
            (differences - self.safe).is_empty()
                && ((self.target & self.zone) - position.target).is_empty()
        }
    }
}

impl<const N: usize> Patterns<N> {
    /// Whether the attacker wins, and the zone.
    #[inline]
    pub fn find(
        &mut self,
        local: &LocalBoard<N>,
        position: &FightState<N>,
        last: Step,
    ) -> Option<(bool, Bits<N>)> {
        let (list, terms) = (self.lists.get_mut(list(position, last)?)?, terms(position));
        let place = list.iter().position(|it| it.fits(position) && it.terms == terms)?;
        let Pattern { zone, attacker_wins, .. } = list[place];
        list.swap(place, place / 2);
        let whole = zone::whole(local, position);
        if !attacker_wins {
            return Some((false, zone::with_liberties(local, position, zone, false, Bits::NONE)));
        }
        Some((true, if (zone - whole).is_empty() { zone } else { whole }))
    }

    #[inline]
    pub fn add(
        &mut self,
        position: &FightState<N>,
        last: Step,
        attacker_wins: bool,
        zone: Bits<N>,
    ) {
        let Some(number) = list(position, last) else { return };
        self.lists.resize_with(2 * 64 * N, Vec::new);
        let FightState { attackers, defenders, safe, target, .. } = *position;
        let terms = terms(position);
        let list = &mut self.lists[number];
        list.truncate(LONGEST_LIST - 1);
        let pattern = Pattern { zone, attackers, defenders, safe, target, terms, attacker_wins };
        list.insert(list.len() / 4, pattern);
    }
}
