//! Relevance zones (Shih et al. 2022): the points that a win depends on.
//!
//! A side that wins a position wins every other that has the same stones in the zone. So if the loser
//! has a move that leaves the winner's zone as it is, a pass for one, all moves outside that zone
//! fail too, and only those inside need an answer.
//!
//! ```text
//!  . . . . . . .      If Black passes, White lives at `a`. The zone is White's stones and the three
//!  X X X X X . .      points `z` and `a`, so Black's other moves need not be read.
//!  O O O O X . .
//!  z a z O X . .
//! ```
//!
//! Every chain of the winner's in a zone has a liberty there, so no move outside can capture it.

use crate::bits::Bits;
use crate::local_board::LocalBoard;
use crate::state::FightState;

/// The zone of a win before the move at `stone`, from its `zone` afterwards. `None` if the move
/// makes no difference to it.
#[inline]
pub(crate) fn before_move<const N: usize>(
    local: &LocalBoard<N>,
    before: &FightState<N>,
    stone: Bits<N>,
    mut zone: Bits<N>,
    mover_wins: bool,
) -> Option<Bits<N>> {
    let (removed, near) = (before.removed_by(local, stone), local.around(stone));
    let placed = match mover_wins {
        true => local.flood(stone, (before.own() - before.safe) | stone),
        false => stone,
    };
    let attacker_wins = before.is_attackers_turn == mover_wins;
    let removes = removed.meets(zone) || (attacker_wins && removed.meets(before.target));
    if !removes && !placed.meets(zone) {
        return None;
    }
    zone |= placed;
    if removes {
        // The neighbours of the stone decide whether the capture of a single one is a ko.
        let captor = if removed.has_several() { Bits::NONE } else { near };
        zone |= (removed | local.around(removed) | captor) & local.area;
    }
    if !mover_wins {
        return Some(zone);
    }
    if attacker_wins && !stone.meets(local.anchored) && !(near & before.safe).meets(zone) {
        zone |= (near & before.safe).lowest();
    }
    Some(with_liberties(local, before, zone, attacker_wins, Bits::NONE))
}

/// What makes the move at `stone` a suicide.
pub(crate) fn of_suicide<const N: usize>(
    local: &LocalBoard<N>,
    position: &FightState<N>,
    stone: Bits<N>,
) -> Bits<N> {
    let chain = local.flood(stone, position.own() | stone);
    let zone = (chain | local.around(chain)) & local.area;
    with_liberties(local, position, zone, !position.is_attackers_turn, stone)
}

/// `zone` with the whole of the winner's chains in it, and for each a liberty other than `filled`.
#[inline]
pub(crate) fn with_liberties<const N: usize>(
    local: &LocalBoard<N>,
    position: &FightState<N>,
    mut zone: Bits<N>,
    attacker_wins: bool,
    filled: Bits<N>,
) -> Bits<N> {
    let (stones, ground) = match attacker_wins {
        true => (position.attackers - position.safe, local.anchored),
        false => (position.defenders, local.sheltered),
    };
    let (chains, empty) = (local.flood(zone, stones), position.empty(local) - filled);
    zone |= chains;
    for chain in local.parts(chains - local.flood(local.around(zone & empty) | ground, chains)) {
        let liberties = local.around(chain) & empty;
        if !liberties.meets(zone) {
            // The loser's move on a liberty is soon answered if another connects to safety.
            zone |= liberties.preferring(ground | local.around(position.safe)).lowest();
        }
    }
    zone
}

/// Every point that the target could ever reach, with the safe stones around them.
#[inline]
pub(crate) fn whole<const N: usize>(local: &LocalBoard<N>, position: &FightState<N>) -> Bits<N> {
    let open = local.area - position.safe;
    (open | local.around(open)) & local.area
}
