//! What is known of an enclosed group without searching. Every rule here is exact, except the
//! `guess` at how much work is left.
//!
//! ```text
//!  X X X X X X     Only the points `e` can become eyes. `f` would be false, because the wall holds
//!  O O O O X X     its diagonal, and `w` touches the wall. Two possible eyes that are neighbours
//!  e e O f w X     are no more than one, so White is dead.
//! ```

use crate::bits::{Bits, at_least};
use crate::local_board::LocalBoard;
use crate::state::{FightState, Outlook};

/// The points worth playing on.
#[inline]
pub(crate) fn moves<const N: usize>(local: &LocalBoard<N>, position: &FightState<N>) -> Bits<N> {
    let FightState { target, safe, defenders, is_attackers_turn, .. } = *position;
    let mut moves = position.empty(local);
    // A defender's stone beyond a gap is safe only because it has come through.
    if !is_attackers_turn {
        moves -= local.exits - local.around(defenders);
    }
    // Outside liberties of a lone chain are all alike, and only the attacker wants to fill one.
    if local.flood(target.lowest(), target) == target {
        let outer = moves & (local.around(safe) | local.anchored);
        let outer = outer - local.around(local.area - safe - target) - local.sheltered;
        moves -= if is_attackers_turn { outer - outer.lowest() } else { outer };
    }
    moves
}

#[inline]
pub(crate) fn outlook<const N: usize>(local: &LocalBoard<N>, position: &FightState<N>) -> Outlook {
    let FightState { target, safe, defenders, .. } = *position;
    if target.is_empty() {
        return Outlook::Dead;
    } else if target.meets(local.sheltered) {
        return Outlook::Alive;
    }
    let inner = local.area - safe - local.around(safe) - local.anchored;
    let [one, two, _] = at_least(local.diagonal_steps(safe));
    let false_eyes = local.false_eyes | (local.half_false & one) | two;
    let eyes = if local.has_island { inner } else { inner - false_eyes };

    let is_one_chain = local.flood(target.lowest(), target) == target;
    let can_escape = !(local.sheltered - safe).is_empty();
    let is_dead = |chain| !has_room_for_two_eyes(local, position, eyes - chain, chain);
    if (is_one_chain && position.can_capture(local, target))
        || (!can_escape
            && if is_one_chain { is_dead(target) } else { local.parts(target).all(is_dead) })
    {
        return Outlook::Dead;
    }
    let others = local.area - defenders;
    let enclosed = others - local.flood(others - inner, others);
    if enclosed.has_several()
        && (is_unconditionally_alive(local, position, enclosed)
            || (is_one_chain && has_a_living_shape(local, position, enclosed)))
    {
        return Outlook::Alive;
    }
    guess(local, position, eyes - defenders, enclosed)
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
            .indices()
            .map(Bits::single)
            .any(|vital| (local.around(vital) & eyes & local.around(chain)).count() == count - 1),
        _ => true,
    }
}

/// Benson's algorithm. `regions` are the points that the defender's stones alone surround.
fn is_unconditionally_alive<const N: usize>(
    local: &LocalBoard<N>,
    position: &FightState<N>,
    mut regions: Bits<N>,
) -> bool {
    let open = if local.suicide { local.area } else { position.empty(local) };
    if local.flood(regions.lowest(), regions) == regions {
        return false;
    }
    let mut alive = local.flood(local.around(regions), position.defenders);
    while alive.meets(position.target) {
        let lacks_eyes = |chain: &Bits<N>| {
            let near = local.around(*chain);
            let vital = local.flood(near, regions) - local.flood(open - near, regions);
            local.flood(vital.lowest(), vital) == vital && !chain.meets(local.sheltered)
        };
        let Some(weak) = local.parts(alive).find(lacks_eyes) else { return true };
        alive -= weak;
        regions -= local.flood(local.around(weak), regions);
    }
    false
}

/// Whether the target alone surrounds a narrow space, and can split it whatever the attacker does:
/// at once, or like four in a row at either of two points.
fn has_a_living_shape<const N: usize>(
    local: &LocalBoard<N>,
    position: &FightState<N>,
    regions: Bits<N>,
) -> bool {
    let flawed = local.around(position.defenders - position.target)
        | (regions - local.around(position.target));
    let space = regions - local.flood(flawed, regions);
    let splits = at_least(local.steps(space))[1] & space & position.empty(local);
    let is_enough =
        if position.is_attackers_turn { splits.has_several() } else { !splits.is_empty() };
    is_enough && !local.has_square(space)
}

/// How hard it looks to kill and to live, by how near the possible `eyes` are to being finished.
#[inline]
fn guess<const N: usize>(
    local: &LocalBoard<N>,
    position: &FightState<N>,
    eyes: Bits<N>,
    enclosed: Bits<N>,
) -> Outlook {
    let open = local.area - position.defenders;
    let sides = at_least(local.steps(open - enclosed));
    let corners = at_least(local.diagonal_steps(open - enclosed));
    let loose = (local.half_false & corners[0]) | corners[1];
    // The eyes that need no more than no, one, two and three stones.
    let within = [
        eyes - sides[0] - loose,
        eyes - sides[1] - (sides[0] & loose),
        eyes - sides[2] - (sides[1] & loose),
        eyes - (sides[2] & loose),
    ];
    let cheapest = |but: Bits<N>| {
        let found = (0..).zip(within).find(|(_, eyes)| !(*eyes - but).is_empty());
        found.map_or((4, Bits::NONE), |(stones, eyes)| (stones, (eyes - but).lowest()))
    };
    let (first, eye) =
        cheapest(position.attackers & (local.around(position.empty(local)) - enclosed));
    let (second, _) = cheapest(eye | local.around(eye) | position.attackers);
    let liberties = (local.around(position.target) & position.empty(local)).count();
    // The weights were fitted for the fewest nodes, on problems whose answers are not measured.
    let stones = first + second;
    let room = 2 * (eyes - position.attackers).count()
        + within[1].count()
        + 2 * within[2].count()
        + eyes.count();
    let to_live = 4 + 2 * stones + stones * stones / 4 + 8 / (1 + liberties);
    let to_kill = 4 + room / 2 + liberties / 2 + room * room / 64;
    Outlook::Open {
        to_kill,
        to_live: if position.is_attackers_turn { 3 * to_live } else { to_live },
    }
}
