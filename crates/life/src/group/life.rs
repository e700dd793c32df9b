//! When a group is alive without any more reading.

use crate::bits::{Bits, at_least};
use crate::local_board::LocalBoard;
use crate::state::FightState;

/// The zone of the target's life, if it has two eyes in the `regions` that the defender's stones alone
/// surround, or cannot be kept from making them there.
#[inline]
pub(super) fn life<const N: usize>(
    local: &LocalBoard<N>,
    position: &FightState<N>,
    regions: Bits<N>,
) -> Option<Bits<N>> {
    if !regions.has_several() {
        return None;
    }
    unconditional_life(local, position, regions).or_else(|| {
        let mut chains = local.parts(local.flood(local.around(regions), position.target));
        chains.find_map(|chain| living_shape(local, position, chain, regions))
    })
}

/// The zone of a chain of the target that has reached open space. It has a liberty there and two
/// more, which a chain in a ladder never has.
#[inline]
pub(super) fn escape<const N: usize>(
    local: &LocalBoard<N>,
    position: &FightState<N>,
) -> Option<Bits<N>> {
    let out = position.target & local.escapes;
    if out.is_empty() {
        return None;
    }
    local.parts(local.flood(out, position.target)).find_map(|chain| {
        let liberties = local.around(chain) & position.empty(local);
        liberties.has_several().then(|| chain | liberties.lowest_two())
    })
}

/// Benson's algorithm.
fn unconditional_life<const N: usize>(
    local: &LocalBoard<N>,
    position: &FightState<N>,
    mut regions: Bits<N>,
) -> Option<Bits<N>> {
    let open = if local.suicide { local.area } else { position.empty(local) };
    if local.flood(regions.lowest(), regions) == regions {
        return None;
    }
    let vital = |chain: Bits<N>, regions: Bits<N>| {
        let near = local.around(chain);
        local.flood(near, regions) - local.flood(open - near, regions)
    };
    let mut alive = local.flood(local.around(regions), position.defenders);
    loop {
        if !alive.meets(position.target) {
            return None;
        }
        let lacks_eyes = |&chain: &Bits<N>| {
            let vital = vital(chain, regions);
            local.flood(vital.lowest(), vital) == vital && !chain.meets(local.sheltered)
        };
        let Some(weak) = local.parts(alive).find(lacks_eyes) else { break };
        alive -= weak;
        regions -= local.flood(local.around(weak), regions);
    }

    // Two eyes of one chain are enough, with two of every chain that borders on those.
    let (mut zone, mut pending) = (Bits::NONE, (alive & position.target).lowest());
    while !pending.is_empty() {
        let chain = local.flood(pending.lowest(), alive);
        let (mut eyes, mut others) = (Bits::NONE, vital(chain, regions));
        for _ in 0..if chain.meets(local.sheltered) { 0 } else { 2 } {
            eyes |= local.flood(others.preferring(zone).lowest(), others);
            others -= eyes;
        }
        zone |= chain | eyes;
        pending = (pending | (local.around(eyes) & alive)) - zone;
    }
    Some(zone)
}

/// Whether `chain` alone surrounds a narrow space, and can split it whatever the attacker does: at
/// once, or like four in a row at either of two points.
fn living_shape<const N: usize>(
    local: &LocalBoard<N>,
    position: &FightState<N>,
    chain: Bits<N>,
    regions: Bits<N>,
) -> Option<Bits<N>> {
    let flawed = local.around(position.defenders - chain) | (regions - local.around(chain));
    let space = regions - local.flood(flawed, regions);
    let splits = at_least(local.steps(space))[1] & space & position.empty(local);
    let is_enough =
        if position.is_attackers_turn { splits.has_several() } else { !splits.is_empty() };
    (is_enough && !local.has_square(space)).then_some(chain | space)
}

#[cfg(test)]
mod tests {
    use tengen_board::{Board, ByColor, Color, PointSet};
    use tengen_game::Rules;

    use super::*;
    use crate::fight::Grant;
    use crate::window::Window;
    use crate::{Fight, Stakes};

    /// Whether White's stones have escaped, if all from the fourth column on is open space.
    fn has_escaped(diagram: &str) -> bool {
        let board: Board = diagram.parse().unwrap();
        let size = board.size();
        let [area, open]: [PointSet; 2] = [true, false]
            .map(|is_left| size.points().filter(|&it| (size.column(it) < 3) == is_left).collect());
        let target = area.iter().filter(|&it| board.stone(it) == Some(Color::White)).collect();
        let grant = Grant { favoured: Color::Black, safe: ByColor::default(), open };
        let fight =
            Fight::granting(&Stakes::new(Color::White, target, &Rules::CHINESE), area, grant);
        let local = LocalBoard::<1>::new(&fight, &board, &area, Window::around(size, &area));
        escape(&local, &FightState::new(&local, &board, &area, &target, Color::Black)).is_some()
    }

    #[test]
    fn a_chain_escapes_by_touching_open_space_with_two_liberties_to_spare() {
        assert!(has_escaped("X X . . .\nO O O . .\nX X . . ."));
        assert!(!has_escaped("X X X . .\nO O O . .\nX X . . ."));
        assert!(!has_escaped("X . . . .\nO O . . .\nX . . . ."));
    }
}
