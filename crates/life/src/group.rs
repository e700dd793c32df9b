//! What is known of an enclosed group without searching. Every rule here is exact.

use crate::arena::Arena;
use crate::bits::{Bits, tally};
use crate::position::{Outlook, Position};

/// The points worth playing on.
#[inline]
pub(crate) fn moves<const N: usize>(arena: &Arena<N>, position: &Position<N>) -> Bits<N> {
    let Position { target, safe, defenders, is_attackers_turn, .. } = *position;
    let mut moves = position.empty(arena);
    // A defender's stone beyond a gap is safe only because it has come through.
    if !is_attackers_turn {
        moves -= arena.exits - arena.around(defenders);
    }
    // Outside liberties of a lone chain are all alike, and only the attacker wants to fill one.
    if arena.flood(target.lowest(), target) == target {
        let outer = moves & (arena.around(safe) | arena.anchored);
        let outer = outer - arena.around(arena.area - safe - target) - arena.sheltered;
        moves -= if is_attackers_turn { outer - outer.lowest() } else { outer };
    }
    moves
}

#[inline]
pub(crate) fn outlook<const N: usize>(arena: &Arena<N>, position: &Position<N>) -> Outlook {
    let Position { target, safe, defenders, .. } = *position;
    if target.is_empty() {
        return Outlook::Dead;
    } else if target.meets(arena.sheltered) {
        return Outlook::Alive;
    }
    let inner = arena.area - safe - arena.around(safe) - arena.anchored;
    let [one, two, _] = tally(arena.diagonal_steps(safe));
    let false_eyes = arena.false_eyes | (arena.half_false & one) | two;
    let eyes = if arena.has_island { inner } else { inner - false_eyes };

    let is_one_chain = arena.flood(target.lowest(), target) == target;
    let can_escape = !(arena.sheltered - safe).is_empty();
    let is_dead = |chain| !has_room_for_two_eyes(arena, position, eyes - chain, chain);
    if (is_one_chain && position.can_capture(arena, target))
        || (!can_escape
            && if is_one_chain { is_dead(target) } else { arena.parts(target).all(is_dead) })
    {
        return Outlook::Dead;
    }
    let others = arena.area - defenders;
    let enclosed = others - arena.flood(others - inner, others);
    if enclosed.has_several()
        && (is_unconditionally_alive(arena, position, enclosed)
            || (is_one_chain && has_a_living_shape(arena, position, enclosed)))
    {
        return Outlook::Alive;
    }
    guess(arena, position, eyes - defenders, enclosed)
}

/// `eyes` are the points that could ever be a true eye of `chain`.
#[inline]
fn has_room_for_two_eyes<const N: usize>(
    arena: &Arena<N>,
    position: &Position<N>,
    eyes: Bits<N>,
    chain: Bits<N>,
) -> bool {
    match eyes.count() {
        0 | 1 => false,
        2 => !arena.around(eyes).meets(eyes),
        // Three in a row, a pyramid or a cross, with the attacker on the vital point.
        count @ 3..=5 => !(eyes & position.attackers)
            .indices()
            .map(Bits::single)
            .any(|vital| (arena.around(vital) & eyes & arena.around(chain)).count() == count - 1),
        _ => true,
    }
}

/// Benson's algorithm. `regions` are the points that the defender's stones alone surround.
fn is_unconditionally_alive<const N: usize>(
    arena: &Arena<N>,
    position: &Position<N>,
    mut regions: Bits<N>,
) -> bool {
    let open = if arena.suicide { arena.area } else { position.empty(arena) };
    if arena.flood(regions.lowest(), regions) == regions {
        return false;
    }
    let mut alive = arena.flood(arena.around(regions), position.defenders);
    while alive.meets(position.target) {
        let lacks_eyes = |chain: &Bits<N>| {
            let near = arena.around(*chain);
            let vital = arena.flood(near, regions) - arena.flood(open - near, regions);
            arena.flood(vital.lowest(), vital) == vital && !chain.meets(arena.sheltered)
        };
        let Some(weak) = arena.parts(alive).find(lacks_eyes) else { return true };
        alive -= weak;
        regions -= arena.flood(arena.around(weak), regions);
    }
    false
}

/// Whether the target alone surrounds a narrow space, and can split it whatever the attacker does:
/// at once, or like four in a row at either of two points.
fn has_a_living_shape<const N: usize>(
    arena: &Arena<N>,
    position: &Position<N>,
    regions: Bits<N>,
) -> bool {
    let flawed = arena.around(position.defenders - position.target)
        | (regions - arena.around(position.target));
    let space = regions - arena.flood(flawed, regions);
    let splits = tally(arena.steps(space))[1] & space & position.empty(arena);
    let is_enough =
        if position.is_attackers_turn { splits.has_several() } else { !splits.is_empty() };
    is_enough && !arena.has_square(space)
}

/// How hard it looks to kill and to live, by how near the possible `eyes` are to being finished.
#[inline]
fn guess<const N: usize>(
    arena: &Arena<N>,
    position: &Position<N>,
    eyes: Bits<N>,
    enclosed: Bits<N>,
) -> Outlook {
    let open = arena.area - position.defenders;
    let sides = tally(arena.steps(open - enclosed));
    let corners = tally(arena.diagonal_steps(open - enclosed));
    let loose = (arena.half_false & corners[0]) | corners[1];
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
        cheapest(position.attackers & (arena.around(position.empty(arena)) - enclosed));
    let (second, _) = cheapest(eye | arena.around(eye) | position.attackers);
    let liberties = (arena.around(position.target) & position.empty(arena)).count();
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
