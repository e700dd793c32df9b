//! Chasing one chain in the open: ladders, nets and short races.

use crate::bits::Bits;
use crate::local_board::LocalBoard;
use crate::state::{FightState, Outlook};

#[inline]
fn liberties<const N: usize>(
    local: &LocalBoard<N>,
    position: &FightState<N>,
    stones: Bits<N>,
) -> Bits<N> {
    local.around(stones) & position.empty(local)
}

/// The chains that hold or touch `seeds`, of `stones`, with at most so many liberties.
fn weak<const N: usize>(
    local: &LocalBoard<N>,
    position: &FightState<N>,
    seeds: Bits<N>,
    stones: Bits<N>,
    most: u32,
) -> Bits<N> {
    let chains = local.parts(local.flood(seeds | local.around(seeds), stones));
    let weak = chains.filter(|&chain| liberties(local, position, chain).count() <= most);
    weak.fold(Bits::NONE, |all, chain| all | chain)
}

fn guarded_in_danger<const N: usize>(local: &LocalBoard<N>, position: &FightState<N>) -> Bits<N> {
    weak(local, position, local.guarded, position.defenders, local.guarded_liberties)
}

/// The moves against the other side's weak chains beside the target's liberties, `own`.
fn around_the_liberties<const N: usize>(
    local: &LocalBoard<N>,
    position: &FightState<N>,
    own: Bits<N>,
) -> Bits<N> {
    let FightState { target, attackers, defenders, is_attackers_turn, .. } = *position;
    if is_attackers_turn {
        // The target may hope to connect to one of these, which a shortage of liberties prevents.
        return liberties(local, position, weak(local, position, own, defenders - target, 3));
    }
    // A rival with more liberties may still have to fill the shared ones itself, which makes a seki.
    let rivals = local.parts(local.flood(local.around(target), attackers));
    let outside = rivals.map(|rival| liberties(local, position, rival) - own);
    let of_rivals = outside.filter(|outside| outside.count() <= own.count());
    let of_placements = liberties(local, position, weak(local, position, own, attackers, 2));
    of_rivals.fold(of_placements, |all, outside| all | outside)
}

pub(crate) fn moves<const N: usize>(
    local: &LocalBoard<N>,
    position: &FightState<N>,
    most_liberties: u32,
) -> Bits<N> {
    let FightState { target, attackers, defenders, is_attackers_turn, .. } = *position;
    let liberties = |stones| liberties(local, position, stones);
    let (own, count) = (liberties(target), liberties(target).count());
    let in_danger = guarded_in_danger(local, position);
    let mut moves = liberties(in_danger);
    if is_attackers_turn && count > most_liberties {
        return moves;
    }
    moves |= own;
    if most_liberties > 2 && count >= 2 {
        moves |= liberties(own) | around_the_liberties(local, position, own);
    }
    if !is_attackers_turn {
        moves |= liberties(weak(local, position, target | in_danger, attackers, count));
    } else if most_liberties > 2 {
        let endangered = weak(local, position, target, attackers, count.min(2));
        moves |= liberties(endangered) | liberties(weak(local, position, endangered, defenders, 1));
    }
    moves
}

/// Whether the attacker's `stone` has taken one stone, only to be taken back with others.
pub(crate) fn is_snapback<const N: usize>(
    local: &LocalBoard<N>,
    before: &FightState<N>,
    after: &FightState<N>,
    stone: Bits<N>,
) -> bool {
    let captured = before.defenders - after.defenders;
    captured.meets(before.target | local.guarded) && !captured.has_several() && {
        let chain = local.flood(stone, after.attackers);
        chain.has_several() && !liberties(local, after, chain).has_several()
    }
}

pub(crate) fn outlook<const N: usize>(
    local: &LocalBoard<N>,
    position: &FightState<N>,
    most_liberties: u32,
) -> Outlook<N> {
    let count = liberties(local, position, position.target).count();
    if position.target.is_empty() || !(local.guarded - position.defenders).is_empty() {
        Outlook::Dead(Bits::ALL)
    } else if count > most_liberties && guarded_in_danger(local, position).is_empty() {
        Outlook::Alive(Bits::ALL)
    } else {
        Outlook::Open {
            to_kill: 1 + 2 * count * count,
            to_live: 1 + 3 * most_liberties.saturating_sub(count),
        }
    }
}
