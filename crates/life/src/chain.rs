//! Chasing one chain in the open: ladders, nets and short races.

use crate::arena::Arena;
use crate::bits::Bits;
use crate::position::{Outlook, Position};

#[inline]
fn liberties<const N: usize>(arena: &Arena<N>, position: &Position<N>, stones: Bits<N>) -> Bits<N> {
    arena.around(stones) & position.empty(arena)
}

/// The chains that hold or touch `seeds`, of `stones`, with at most so many liberties.
fn weak<const N: usize>(
    arena: &Arena<N>,
    position: &Position<N>,
    seeds: Bits<N>,
    stones: Bits<N>,
    most: u32,
) -> Bits<N> {
    let chains = arena.parts(arena.flood(seeds | arena.around(seeds), stones));
    let weak = chains.filter(|&chain| liberties(arena, position, chain).count() <= most);
    weak.fold(Bits::NONE, |all, chain| all | chain)
}

fn guarded_in_atari<const N: usize>(arena: &Arena<N>, position: &Position<N>) -> Bits<N> {
    weak(arena, position, arena.guarded, position.defenders, 1)
}

pub(crate) fn moves<const N: usize>(
    arena: &Arena<N>,
    position: &Position<N>,
    most_liberties: u32,
) -> Bits<N> {
    let Position { target, attackers, defenders, is_attackers_turn, .. } = *position;
    let liberties = |stones| liberties(arena, position, stones);
    let (own, count) = (liberties(target), liberties(target).count());
    let in_atari = guarded_in_atari(arena, position);
    let mut moves = liberties(in_atari);
    if is_attackers_turn && count > most_liberties {
        return moves;
    }
    moves |= own;
    if most_liberties > 2 && count >= 2 {
        moves |= liberties(own);
    }
    if !is_attackers_turn {
        moves |= liberties(weak(arena, position, target | in_atari, attackers, count));
    } else if most_liberties > 2 {
        let endangered = weak(arena, position, target, attackers, count.min(2));
        moves |= liberties(endangered) | liberties(weak(arena, position, endangered, defenders, 1));
    }
    moves
}

/// Whether the attacker's `stone` has taken one stone, only to be taken back with others.
pub(crate) fn is_snapback<const N: usize>(
    arena: &Arena<N>,
    before: &Position<N>,
    after: &Position<N>,
    stone: Bits<N>,
) -> bool {
    let captured = before.defenders - after.defenders;
    captured.meets(before.target | arena.guarded) && !captured.has_several() && {
        let chain = arena.flood(stone, after.attackers);
        chain.has_several() && !liberties(arena, after, chain).has_several()
    }
}

pub(crate) fn outlook<const N: usize>(
    arena: &Arena<N>,
    position: &Position<N>,
    most_liberties: u32,
) -> Outlook {
    let count = liberties(arena, position, position.target).count();
    if position.target.is_empty() || !(arena.guarded - position.defenders).is_empty() {
        Outlook::Dead
    } else if count > most_liberties && guarded_in_atari(arena, position).is_empty() {
        Outlook::Alive
    } else {
        Outlook::Open {
            to_kill: 1 + 2 * count * count,
            to_live: 1 + 3 * most_liberties.saturating_sub(count),
        }
    }
}
