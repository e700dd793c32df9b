//! Capturing dead stones before passing, where the rules or the referee ask for it.

use tengen_board::{Point, PointSet};
use tengen_game::Scoring;

use super::closing::Closing;
use super::situation::Situation;

/// The next move towards capturing the stones that must not stay, if any are left.
pub(super) fn next_move(closing: &Closing) -> Option<Point> {
    let Situation { game, color, .. } = *closing.situation;
    let (board, victims) = (game.board(), victims(closing));
    let mut chains: Vec<_> =
        board.chains().filter(|chain| victims.contains(chain.head())).collect();
    chains.sort_by_key(|chain| chain.liberty_count());
    let liberties = || chains.iter().flat_map(|chain| chain.liberties());
    let is_legal = |&point: &Point| game.is_legal_everywhere(color, point.into());
    let is_playable = |&point: &Point| closing.situation.is_playable(point);
    let keeps_eyes = |&point: &Point| !board.neighbourhood(point).is_eye(color);

    // A liberty that would be self-atari takes a connection first, or else a sacrifice.
    let approaches = liberties()
        .filter(is_legal)
        .flat_map(|liberty| board.liberties_after::<1>(color, liberty).first().copied());
    let bent_fours = closing.position.life.bent_fours.iter();
    let sacrifices = bent_fours
        .filter(|shape| shape.attacker == color)
        .map(|shape| shape.fourth)
        .filter(|&fourth| liberties().any(|liberty| liberty == fourth));
    let is_in_bent_four = |point| closing.position.life.bent_fours.iter().any(|s| s.covers(point));

    let searched = (closing.sound_moves())
        .filter(|&point| liberties().any(|liberty| liberty == point) && !is_in_bent_four(point));
    let mut throw_ins: Vec<_> = liberties().filter(is_legal).collect();
    throw_ins.retain(|&point| sacrifice_size(closing, point) <= LARGEST_NAKADE);
    throw_ins.sort_by_key(|&point| sacrifice_size(closing, point));

    (searched.chain(liberties().filter(is_playable)))
        .chain(sacrifices.filter(is_legal))
        .chain(approaches.filter(keeps_eyes).filter(is_playable))
        .chain(throw_ins)
        .find(|&point| closing.is_harmless(point))
}

/// The rabbity six is the largest shape that kills the group which captures it.
const LARGEST_NAKADE: usize = 6;

fn sacrifice_size(closing: &Closing, point: Point) -> usize {
    closing.situation.game.board().chain_size_after(closing.situation.color, point)
}

/// The opponent's stones that have to come off the board.
fn victims(closing: &Closing) -> PointSet {
    let Situation { game, color, clean_up, .. } = *closing.situation;
    let life = &closing.position.life;
    let is_theirs = |&point: &Point| game.board().stone(point) == Some(color.opponent());
    if clean_up || game.rules().all_stones_alive {
        life.dead.iter().filter(is_theirs).collect()
    } else if game.rules().scoring == Scoring::Area && can_afford_a_bent_four(closing) {
        // Only territory rules declare a bent four dead. Under area rules it has to be shown.
        life.bent_fours.iter().flat_map(|shape| shape.victims.iter()).filter(is_theirs).collect()
    } else {
        PointSet::new()
    }
}

/// Whether playing a bent four out is safe even if the referee turns out to count territory.
fn can_afford_a_bent_four(closing: &Closing) -> bool {
    // Under territory rules each of these stones costs a point, as does each liberty that is filled.
    const STONES_PLAYED_INSIDE: usize = 6;
    let board = closing.situation.game.board();
    let victims = closing.position.life.bent_fours.iter().flat_map(|shape| shape.victims.iter());
    let chains = victims.filter_map(|stone| board.chain(stone));
    let liberties: PointSet = chains.flat_map(|chain| chain.liberties()).collect();
    let cost = (STONES_PLAYED_INSIDE + liberties.len()) as f32;
    !(closing.situation.rules_are_unknown() && closing.wins_on_territory_by_at_most(cost))
}
