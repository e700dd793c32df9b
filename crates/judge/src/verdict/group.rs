//! What the reader can show of one chain's fate, inside given walls.

use tengen_board::{Board, Chain, Point, PointSet};
use tengen_game::{Fate, Rules};
use tengen_life::{Enclosure, Fight};

use super::outside::Outside;
use super::race::Race;
use super::reading::BudgetedReader;

/// What has been shown of a chain, whoever moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Proof {
    /// It is dead, in seki or alive, and moving first changes nothing.
    Settled(Fate),
    /// It cannot be killed, and its owner might get more than a seki by moving first.
    AtLeastSeki,
}

/// The life and death of the chain at `stone`, if no more than `most_empty_points` are in play.
///
/// It is read under Japanese rules, because bent four is dead in a verdict under any rules.
pub(super) fn fight(
    board: &Board,
    stone: Point,
    walls: &PointSet,
    most_empty_points: usize,
) -> Option<Fight> {
    let chain = board.chain(stone)?;
    let target = chain.stones().collect();
    let enclosure = Enclosure::up_to(board, &target, walls);
    let is_small = enclosure.empty_points(board) <= most_empty_points;
    is_small.then(|| Fight::group(chain.color(), target, enclosure, &Rules::JAPANESE))
}

/// Tries the cheapest proof first: counting the liberties of a race, then reading with most of the
/// outside liberties filled, and last reading the position as it stands.
pub(super) fn prove(
    reader: &mut BudgetedReader,
    board: &Board,
    chain: Chain,
    walls: &PointSet,
    most_empty_points: usize,
) -> Option<Proof> {
    if Race::of(board, chain, walls).is_some_and(Race::is_seki) {
        return Some(Proof::Settled(Fate::Seki));
    }
    let mut read = |board: &Board, walls: &PointSet| {
        read(reader, &fight(board, chain.head(), walls, most_empty_points)?, board)
    };
    let mut least = None;
    if let Some(filled) = Outside::of(board, chain, walls).fill(None) {
        match read(&filled.board, &filled.walls) {
            seki @ Some(Proof::Settled(Fate::Seki)) if filled.was_dame => return seki,
            _ if filled.is_race => {}
            alive @ Some(Proof::Settled(Fate::Alive)) => return alive,
            Some(Proof::Settled(Fate::Seki) | Proof::AtLeastSeki) => {
                least = Some(Proof::AtLeastSeki);
            }
            _ => {}
        }
    }
    read(board, walls).or(least)
}

fn read(reader: &mut BudgetedReader, fight: &Fight, board: &Board) -> Option<Proof> {
    let defender = fight.defender;
    match reader.fate(fight, board, defender.opponent())? {
        Fate::Alive => Some(Proof::Settled(Fate::Alive)),
        Fate::Seki if reader.reaches(fight, board, defender, Fate::Alive) == Some(false) => {
            Some(Proof::Settled(Fate::Seki))
        }
        Fate::Seki => Some(Proof::AtLeastSeki),
        Fate::Dead if reader.reaches(fight, board, defender, Fate::Ko) == Some(false) => {
            Some(Proof::Settled(Fate::Dead))
        }
        _ => None,
    }
}
