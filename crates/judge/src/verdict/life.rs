//! Which chains are dead, which live in seki, and which are still in doubt.

use tengen_board::{Board, Chain, Color, PointSet};
use tengen_game::regions;

use super::bent_four;
use super::ownership::Ownership;
use super::params::STATUS;

/// The fate of the stones on a board.
#[derive(Clone, Debug, Default)]
pub struct Life {
    pub dead: PointSet,
    pub seki: PointSet,
    /// The liberties that the two sides of a seki share.
    pub shared: PointSet,
    /// Stones, dead or alive, that the next move might still save or kill.
    pub doubtful: PointSet,
    /// Corners whose defenders count as dead, though killing them takes a ko.
    pub bent_fours: Vec<bent_four::BentFour>,
}

impl Life {
    /// `proved_seki` holds the stones that reading has shown to be in seki.
    pub fn of(board: &Board, ownership: &Ownership, proved_seki: &PointSet) -> Life {
        let mut life = Life::default();
        for chain in board.chains() {
            let safety = ownership.safety(chain);
            if safety < STATUS.dead && !has_deader_neighbour(chain, ownership) {
                life.dead.extend(chain.stones());
            }
            if safety.abs() < STATUS.clear || is_in_mutual_atari(chain) {
                life.doubtful.extend(chain.stones());
            }
        }
        life.remove_intruders(board, ownership);
        life.apply_bent_fours(board, ownership);
        life.find_sekis(board, ownership, proved_seki);
        life
    }

    pub fn is_alive(&self, chain: Chain) -> bool {
        !self.dead.contains(chain.head())
    }

    /// Marks as dead the stones that live only when a playout fails to defend the territory around
    /// them.
    fn remove_intruders(&mut self, board: &Board, ownership: &Ownership) {
        for color in Color::BOTH {
            let is_shaky =
                |chain: Chain| chain.color() == color && ownership.safety(chain) < STATUS.intruder;
            let is_inside = |point| {
                board.chain(point).is_none_or(|chain| !self.is_alive(chain) || is_shaky(chain))
            };
            for region in regions(board.size(), is_inside) {
                let empty = || region.iter().filter(|&&point| board.stone(point).is_none());
                let lost = empty()
                    .filter(|&&point| ownership.of_color(color, point) < -STATUS.clear)
                    .count();
                let kept = empty()
                    .filter(|&&point| ownership.of_color(color, point) > STATUS.clear)
                    .count();
                if lost >= STATUS.least_territory && kept == 0 {
                    self.dead
                        .extend(region.iter().copied().filter(|&p| board.stone(p) == Some(color)));
                }
            }
        }
    }

    /// Marks the victims of each bent four as dead and its attackers as alive, whatever the evidence.
    fn apply_bent_fours(&mut self, board: &Board, ownership: &Ownership) {
        self.bent_fours = bent_four::find(board, ownership);
        for shape in &self.bent_fours {
            for stone in shape.attackers.iter().chain(shape.victims.iter()) {
                self.dead.remove(stone);
                self.doubtful.remove(stone);
            }
            self.dead.extend(shape.victims.iter());
        }
    }

    /// Marks the living chains that are left with a liberty which neither side can fill.
    fn find_sekis(&mut self, board: &Board, ownership: &Ownership, proved: &PointSet) {
        let is_stuck = |chain: Chain| {
            self.is_alive(chain)
                && ownership.seki[chain.head()] > STATUS.seki
                && (proved.contains(chain.head()) || !can_break_out(board, chain))
        };
        let stuck_at = |point, color| board.adjacent_chains(point, color).any(is_stuck);
        let shared: PointSet = (board.empty_points().iter().copied())
            .filter(|&point| Color::BOTH.into_iter().all(|color| stuck_at(point, color)))
            .collect();
        // A chain is only in seki if an opposing chain beside it is stuck as well.
        let has_partner = |chain: Chain| {
            chain.opponents().any(is_stuck) || chain.liberties().any(|point| shared.contains(point))
        };
        let chains = board.chains().filter(|&chain| is_stuck(chain) && has_partner(chain));
        let mut stones: PointSet = chains.flat_map(Chain::stones).collect();
        // A chain that shares its eyes with one of these is part of the same group.
        let shares_an_eye = |chain: &Chain| {
            let ringed = |point| board.neighbourhood(point).is_ringed_by(chain.color());
            let mut friends =
                chain.liberties().flat_map(|eye| board.adjacent_chains(eye, chain.color()));
            chain.liberties().all(ringed) && friends.any(|friend| stones.contains(friend.head()))
        };
        let behind: Vec<_> = board.chains().filter(shares_an_eye).collect();
        stones.extend(behind.into_iter().filter(|&c| self.is_alive(c)).flat_map(Chain::stones));
        (self.shared, self.seki) = (shared, stones);
    }
}

/// Whether one move gives a chain more liberties than a seki has, as a connection does.
fn can_break_out(board: &Board, chain: Chain) -> bool {
    let gains = |point| board.liberties_after::<8>(chain.color(), point).len();
    chain.liberties().any(|liberty| gains(liberty) > chain.liberty_count().max(3))
}

/// Whether an opposing chain that touches this one is less safe. Only one of the two can be dead.
fn has_deader_neighbour(chain: Chain, ownership: &Ownership) -> bool {
    chain.opponents().any(|other| ownership.safety(other) < ownership.safety(chain))
}

/// Whether a chain and an opposing neighbour are both in atari. Whoever moves first captures, so
/// the fight is not over, however it is likely to end.
fn is_in_mutual_atari(chain: Chain) -> bool {
    chain.liberty_count() == 1 && chain.opponents().any(|other| other.liberty_count() == 1)
}
