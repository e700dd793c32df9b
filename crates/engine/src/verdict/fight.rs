//! The groups that are not plainly alive, read out exactly. Playouts and networks both misjudge
//! sekis, and are sure of it, so their confidence does not spare a small group the reading.

use std::cmp::Reverse;
use std::collections::HashMap;

use tengen_board::{Board, Chain, Color, Move, Point, PointSet};
use tengen_game::{Fate, Rules};
use tengen_life::{Enclosure, Fight};

use super::Deadline;
use super::ownership::Ownership;
use super::reading::BudgetedReader;
use super::walls::{SURE, Walls};

/// A fight with more empty points is left to the evidence: if that is in doubt, and if it is sure.
const MOST_EMPTY_POINTS: usize = 20;
const MOST_IF_SURE: usize = 12;

/// Bent four is dead in a verdict under any rules. Where it has to be shown, the clean-up does.
fn fight(board: &Board, chain: Chain, walls: &PointSet, most_empty_points: usize) -> Option<Fight> {
    let target = chain.stones().collect();
    let enclosure = Enclosure::up_to(board, &target, walls);
    let is_small = enclosure.empty_points(board) <= most_empty_points;
    is_small.then(|| Fight::group(chain.color(), target, enclosure, &Rules::JAPANESE))
}

/// Replaces the evidence with what can be proved, and returns the stones that are proved in seki.
pub(super) fn settle<'a>(
    board: &'a Board,
    walls: &Walls,
    ownership: &mut Ownership,
    deadline: &Deadline,
) -> PointSet {
    let mut reader = BudgetedReader::new(deadline);
    let mut chains: Vec<_> = board.chains().filter(|&chain| !walls.has(chain)).collect();
    let walls_of: HashMap<_, _> =
        chains.iter().map(|it| (it.head(), walls.around(board, it.color(), it.head()))).collect();
    let faces_a_wall = |chain: Chain| {
        chain.opponents().any(|other| walls_of[&chain.head()].contains(other.head()))
    };
    chains.sort_by_key(|&chain| Reverse((faces_a_wall(chain), chain.size())));
    let read = |chain: Chain<'a>| {
        let most =
            if ownership.safety(chain).abs() > SURE { MOST_IF_SURE } else { MOST_EMPTY_POINTS };
        let fight = fight(board, chain, &walls_of[&chain.head()], most)?;
        Some((chain, reader.settled_fate(&fight, board)?))
    };
    let fates: Vec<_> = chains.into_iter().filter_map(read).collect();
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
        if inside.iter().all(|&rival| fate(rival).is_none() && !faces_a_wall(rival)) {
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

/// Whether a stone of `color` on `point` would leave some of its chains worse off than they are
/// proved to be without it.
pub(super) fn gives_up(
    board: &Board,
    walls: &Walls,
    color: Color,
    point: Point,
    deadline: &Deadline,
) -> bool {
    let mut after = board.clone();
    after.force(color, Move::Play(point));
    let all = walls.around(board, color, point);
    let theirs: PointSet = all.iter().filter(|&stone| board.stone(stone) != Some(color)).collect();
    let is_small = |(_, around): &(_, Enclosure)| around.empty_points(board) <= MOST_EMPTY_POINTS;
    // Without its own walls, which may owe their life to this very point, unless that is too much.
    let enclosures = [theirs, all]
        .map(|walls| (walls, Enclosure::up_to(board, &[point].into_iter().collect(), &walls)));
    let Some((walls, around)) = enclosures.into_iter().find(is_small) else { return false };

    let mut reader = BudgetedReader::new(deadline);
    let exposed =
        board.chains().filter(|it| it.color() == color && around.area.contains(it.head()));
    exposed.filter_map(|chain| fight(board, chain, &walls, MOST_EMPTY_POINTS)).any(|fight| {
        let before =
            reader.fate(&fight, board, color.opponent()).filter(|&fate| fate >= Fate::Seki);
        before.is_some_and(|fate| {
            reader.reaches(&fight, &after, color.opponent(), fate) == Some(false)
        })
    })
}
