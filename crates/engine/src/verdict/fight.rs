//! The groups that are not plainly alive, read out exactly. Playouts and networks both misjudge
//! sekis, and are sure of it, so their confidence does not spare a small group the reading.

use std::cmp::Reverse;
use std::collections::HashMap;

use tengen_board::{Board, Chain, PointSet};
use tengen_game::Fate;

use super::deadline::Deadline;
use super::group::{Proof, prove};
use super::outside::Outside;
use super::ownership::Ownership;
use super::reading::BudgetedReader;
use super::walls::{SURE, Walls};

/// A fight with more empty points is left to the evidence: if that is in doubt, and if it is sure.
pub(super) const MOST_EMPTY_POINTS: usize = 20;
const MOST_IF_SURE: usize = 12;
/// A chain with this ownership counts as alive, and as worth another move.
const UNSETTLED_LIFE: f32 = 0.4;

/// Replaces the evidence with what can be proved, and returns the stones that are proved in seki.
pub(super) fn settle(
    board: &Board,
    walls: &Walls,
    ownership: &mut Ownership,
    deadline: &Deadline,
) -> PointSet {
    let mut reader = BudgetedReader::new(deadline);
    let mut chains: Vec<_> = board.chains().filter(|&chain| !walls.has(chain)).collect();
    let walls_of: HashMap<_, _> =
        chains.iter().map(|it| (it.head(), walls.around(board, it.color(), it.head()))).collect();
    let facing: PointSet = (chains.iter().copied())
        .filter(|&chain| {
            let walls = &walls_of[&chain.head()];
            chain.opponents().any(|other| walls.contains(other.head()))
                || Outside::of(board, chain, walls).touches_target()
        })
        .map(Chain::head)
        .collect();
    let faces_a_wall = |chain: Chain| facing.contains(chain.head());
    chains.sort_by_key(|&chain| Reverse((faces_a_wall(chain), chain.size())));
    let mut fates = Vec::new();
    for chain in chains {
        let safety = ownership.safety(chain);
        let most = if safety.abs() > SURE { MOST_IF_SURE } else { MOST_EMPTY_POINTS };
        match prove(&mut reader, board, chain, &walls_of[&chain.head()], most) {
            Some(Proof::Settled(Fate::Dead))
                if walls.is_one_shut_in(board, chain, &walls_of[&chain.head()]) => {}
            Some(Proof::Settled(fate)) => fates.push((chain, fate)),
            Some(Proof::AtLeastSeki) if safety < UNSETTLED_LIFE => {
                for stone in chain.stones() {
                    ownership.black[stone] = chain.color().sign() * UNSETTLED_LIFE;
                }
            }
            _ => {}
        }
    }
    let fate = |chain| fates.iter().find(|known| known.0 == chain).map(|known| known.1);
    let has_rival = |chain, wanted| rivals(board, chain).any(|rival| fate(rival) == Some(wanted));

    let (mut seki, mut dead) = (PointSet::new(), PointSet::new());
    for &(chain, _) in fates.iter().filter(|known| known.1 == Fate::Dead) {
        // That stones can be captured does not make them dead if they are a sacrifice.
        let is_stronger = |other| {
            walls.has(other)
                || fate(other) == Some(Fate::Alive)
                || ownership.safety(other) > ownership.safety(chain)
        };
        if let Some(captor) = rivals(board, chain).find(|&rival| fate(rival) == Some(Fate::Seki)) {
            // If they face a wall, it is the captor that is the sacrifice.
            let is_a_part = !(has_rival(captor, Fate::Seki) || faces_a_wall(chain))
                || is_ko_stone(board, chain);
            if is_a_part { &mut seki } else { &mut dead }.extend(chain.stones());
        } else if !chain.opponents().any(|other| dead.contains(other.head()))
            && (faces_a_wall(chain) || chain.opponents().all(is_stronger))
        {
            dead.extend(chain.stones());
        }
    }
    // A group that can neither be killed nor make two eyes is in seki with the stones inside it.
    for &(chain, _) in fates.iter().filter(|known| known.1 == Fate::Seki && faces_a_wall(known.0)) {
        let inside =
            rivals(board, chain).filter(|rival| !walls_of[&chain.head()].contains(rival.head()));
        let inside: Vec<_> = inside.collect();
        if inside.iter().all(|&rival| {
            (fate(rival).is_none() || seki.contains(rival.head())) && !faces_a_wall(rival)
        }) {
            for stone in inside.into_iter().flat_map(Chain::stones) {
                seki.insert(stone);
                ownership.settle(stone, chain.color().opponent(), 1.0);
            }
        }
    }
    for &(chain, fate) in &fates {
        // Against a rival whose own fate is open, a seki is only the least that a chain gets.
        let has_partner = has_rival(chain, Fate::Seki)
            || rivals(board, chain).any(|rival| seki.contains(rival.head()));
        if fate == Fate::Seki && has_partner {
            seki.extend(chain.stones());
        }
        let (head, color) = (chain.head(), chain.color());
        if dead.contains(head) || seki.contains(head) || fate != Fate::Dead {
            let owner = if dead.contains(head) { color.opponent() } else { color };
            let is_open = fate == Fate::Seki && !seki.contains(head);
            let share = if is_open { ownership.seki[head] } else { f32::from(seki.contains(head)) };
            chain.stones().for_each(|stone| ownership.settle(stone, owner, share));
        }
    }
    seki
}

/// The opposing chains that touch a chain or one of its liberties.
fn rivals<'a>(board: &'a Board, chain: Chain<'a>) -> impl Iterator<Item = Chain<'a>> {
    let sharing = chain
        .liberties()
        .flat_map(move |point| board.adjacent_chains(point, chain.color().opponent()));
    chain.opponents().chain(sharing)
}

/// The kos of a double ko change hands for ever, and their stones belong to the seki.
fn is_ko_stone(board: &Board, chain: Chain) -> bool {
    let is_mouth = |liberty| board.neighbourhood(liberty).is_ringed_by(chain.color());
    chain.size() == 1 && chain.last_liberty().is_some_and(is_mouth)
}
