//! Which chains are dead, which live in seki, and which are still in doubt.

use tengen_board::{Board, Chain, Color, PointSet};
use tengen_game::regions;

use super::bent_four;
use super::ownership::Ownership;

/// A chain is dead below this ownership: the opponent gets it in 60% of the playouts.
const DEAD: f32 = -0.2;
/// A chain's fate is in doubt while its ownership is nearer to zero than this.
const CLEAR: f32 = 0.5;
/// Inside the opponent's territory, a chain is dead below this ownership already.
const INTRUDER: f32 = 0.3;
/// It takes this many empty points to make such a territory.
const TERRITORY: usize = 4;
/// A chain is in seki if this share of the playouts leave it a liberty that neither side can fill.
const SEKI: f32 = 0.5;

/// The fate of the stones on a board.
#[derive(Clone, Debug, Default)]
pub(crate) struct Life {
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
            if safety < DEAD && !has_deader_neighbour(chain, ownership) {
                life.dead.extend(chain.stones());
            }
            if safety.abs() < CLEAR || is_in_mutual_atari(chain) {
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

    /// Stones that live only when a playout botches the defence of the territory around them.
    fn remove_intruders(&mut self, board: &Board, ownership: &Ownership) {
        for color in Color::BOTH {
            let is_shaky =
                |chain: Chain| chain.color() == color && ownership.safety(chain) < INTRUDER;
            let is_inside = |point| {
                board.chain(point).is_none_or(|chain| !self.is_alive(chain) || is_shaky(chain))
            };
            for region in regions(board.size(), is_inside) {
                let empty = || region.iter().filter(|&&point| board.stone(point).is_none());
                let lost =
                    empty().filter(|&&point| ownership.of_color(color, point) < -CLEAR).count();
                let kept =
                    empty().filter(|&&point| ownership.of_color(color, point) > CLEAR).count();
                if lost >= TERRITORY && kept == 0 {
                    self.dead
                        .extend(region.iter().copied().filter(|&p| board.stone(p) == Some(color)));
                }
            }
        }
    }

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

    fn find_sekis(&mut self, board: &Board, ownership: &Ownership, proved: &PointSet) {
        let is_stuck = |chain: Chain| {
            self.is_alive(chain)
                && ownership.seki[chain.head()] > SEKI
                && (proved.contains(chain.head()) || !can_break_out(board, chain))
        };
        let stuck_at = |point, color| board.adjacent_chains(point, color).any(is_stuck);
        let shared: PointSet = (board.empty_points().iter().copied())
            .filter(|&point| Color::BOTH.into_iter().all(|color| stuck_at(point, color)))
            .collect();
        // It takes two for a seki.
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

/// Of two chains that touch, only one can be dead.
fn has_deader_neighbour(chain: Chain, ownership: &Ownership) -> bool {
    chain.opponents().any(|other| ownership.safety(other) < ownership.safety(chain))
}

/// Whoever moves first captures, so the fight is not over, however it is likely to end.
fn is_in_mutual_atari(chain: Chain) -> bool {
    chain.liberty_count() == 1 && chain.opponents().any(|other| other.liberty_count() == 1)
}
