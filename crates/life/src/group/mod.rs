//! What is known of a group without searching. Every rule here is exact, except the `guess` at how
//! much work is left.

mod death;
mod life;

pub(crate) use self::death::Siege;
use crate::bits::{Bits, at_least};
use crate::local_board::LocalBoard;
use crate::state::{FightState, Outlook};
use crate::zone;

/// The outside liberties of a lone chain. They are all alike, and only the attacker wants to fill one.
#[inline]
pub(crate) fn outside_liberties<const N: usize>(
    local: &LocalBoard<N>,
    position: &FightState<N>,
) -> Bits<N> {
    let FightState { target, safe, .. } = *position;
    if local.flood(target.lowest(), target) != target {
        return Bits::NONE;
    }
    let links = position.empty(local) & (local.around(safe) | local.anchored);
    links - local.around(local.area - safe - target) - local.sheltered - local.escapes
}

/// The points that one safe stone of the attacker's cuts off from the target. A defender's move there
/// is answered by that stone, which leaves the same position but for a tighter wall.
#[inline]
pub(crate) fn behind_one_gap<const N: usize>(
    local: &LocalBoard<N>,
    position: &FightState<N>,
) -> Bits<N> {
    let open = local.area - position.safe;
    let links = position.empty(local) & (local.around(position.safe) | local.anchored);
    let inside = local.flood(position.target, open - links);
    let gaps = local.around(inside) & links;
    let parts = local.parts(open - inside - gaps);
    parts.filter(|&part| !(local.around(part) & gaps).has_several()).fold(Bits::NONE, |a, b| a | b)
}

#[inline]
pub(crate) fn outlook<const N: usize>(
    local: &LocalBoard<N>,
    position: &FightState<N>,
) -> Outlook<N> {
    let FightState { target, safe, defenders, .. } = *position;
    if target.is_empty() {
        return Outlook::Dead(Bits::NONE);
    } else if target.meets(local.sheltered) {
        return Outlook::Alive(local.flood((target & local.sheltered).lowest(), target));
    } else if position.can_capture(local, target) && local.flood(target.lowest(), target) == target
    {
        let zone = (target | local.around(target)) & local.area;
        return Outlook::Dead(zone::with_liberties(local, position, zone, true, Bits::NONE));
    }
    if let Some(zone) = life::escape(local, position) {
        return Outlook::Alive(zone);
    }
    let siege = Siege::of(local, position);
    let (eyes, exits) = (siege.possible_eyes(local), siege.exits(local));
    let is_loose = siege.inside.meets(local.sheltered);
    if let Some(zone) = siege.death(local, position) {
        return Outlook::Dead(zone);
    }
    let others = local.area - defenders;
    let enclosed = others - local.flood(local.around(safe) | local.anchored, others);
    if let Some(zone) = life::life(local, position, enclosed) {
        return Outlook::Alive(zone);
    }
    guess(local, position, eyes - defenders, enclosed, 2 * exits.count() + 9 * u32::from(is_loose))
}

/// How hard it looks to kill and to live, by how near the possible `eyes` are to being finished.
#[inline]
fn guess<const N: usize>(
    local: &LocalBoard<N>,
    position: &FightState<N>,
    eyes: Bits<N>,
    enclosed: Bits<N>,
    looseness: u32,
) -> Outlook<N> {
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
    let to_live = 4 + stones + 3 * stones * stones / 16 + 10 / (1 + liberties);
    let to_kill = 4 + room / 2 + liberties / 2 + room * room / 64 + looseness;
    Outlook::Open {
        // Room is of no use to stones in a ladder.
        to_kill: if liberties <= 2 { to_kill.min(16 + 10 * liberties) } else { to_kill },
        to_live: if position.is_attackers_turn { 3 * to_live } else { to_live },
    }
}
