//! Subtree value bias: where the search has shown the network to misjudge a local exchange, the same
//! exchange is taken to be misjudged elsewhere in the tree.

use std::hash::{Hash, Hasher};
use std::num::NonZeroU64;

use rustc_hash::FxHasher;
use tengen_board::Move;
use tengen_mcts::{GameState, MemoryBudget};

use super::table::SlotTable;
use super::{NodeStats, Params};

/// How far around the last move the stones must be alike.
const REACH: usize = 2;

/// The last two moves and the stones near the last.
#[derive(Clone, Copy, Debug)]
pub struct LocalPattern(NonZeroU64);

impl LocalPattern {
    pub fn of(position: &GameState) -> Option<Self> {
        let [.., before, last] = position.turns() else { return None };
        let Move::Play(point) = last.mv else { return None };
        let (board, mut hasher) = (position.board(), FxHasher::default());
        let size = board.size();
        (before.mv, point, last.color, board.ko()).hash(&mut hasher);
        let around = |line: usize| line.saturating_sub(REACH)..=line + REACH;
        for row in around(size.row(point)) {
            for near in around(size.column(point)).filter_map(|column| size.point(column, row)) {
                let chain = board.chain(near);
                chain
                    .map(|chain| (chain.color(), chain.last_liberty().is_some()))
                    .hash(&mut hasher);
            }
        }
        NonZeroU64::new(hasher.finish()).map(Self)
    }
}

/// Weighted sums of what searches found, less what the network said.
#[derive(Clone, Copy, Debug, Default)]
pub struct BiasSums {
    weight: f32,
    win_rate: f32,
    lead: f32,
    /// The move of the game at which the sums were last updated. They decay with each move after
    /// it.
    turn: u32,
}

impl BiasSums {
    fn faded(self, memory: f32, turn: u32) -> Self {
        let kept = memory.powi(turn.saturating_sub(self.turn) as i32);
        Self {
            weight: self.weight * kept,
            win_rate: self.win_rate * kept,
            lead: self.lead * kept,
            turn,
        }
    }
}

#[derive(Default)]
pub struct Biases {
    table: SlotTable<BiasSums>,
    /// The move of the game that the root is at.
    pub turn: u32,
}

impl Biases {
    pub fn reserve(&mut self, slots: usize, budget: &MemoryBudget) {
        self.table.reserve(slots, budget);
    }

    pub fn clear(&mut self) {
        self.table = SlotTable::default();
    }

    /// Replaces what a node has `reported` by how its `children` differ from its `own` evaluation,
    /// and returns that evaluation with its win rate and lead corrected. The caller must recompute
    /// its utility.
    pub fn correct(
        &self,
        params: &Params,
        pattern: LocalPattern,
        reported: &mut BiasSums,
        own: NodeStats,
        children: NodeStats,
    ) -> NodeStats {
        let Some(slot) = self.table.slot(pattern.0.get()) else { return own };
        let weight =
            if children.weight > 0.0 { children.weight.powf(params.bias_exponent) } else { 0.0 };
        let new = BiasSums {
            weight,
            win_rate: weight * (children.win_rate - own.win_rate),
            lead: weight * (children.lead - own.lead),
            turn: self.turn,
        };
        let old = std::mem::replace(reported, new).faded(params.bias_memory, self.turn);
        let mut sums = slot.lock();
        *sums = sums.faded(params.bias_memory, self.turn);
        sums.weight = (sums.weight + new.weight - old.weight).max(0.0);
        sums.win_rate += new.win_rate - old.win_rate;
        sums.lead += new.lead - old.lead;
        let share = params.bias_share / (sums.weight + params.bias_doubt);
        let win_rate = (own.win_rate + share * sums.win_rate).clamp(0.0, 1.0);
        NodeStats { win_rate, lead: own.lead + share * sums.lead, ..own }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_node_counts_once_however_often_it_reports_and_fades_as_the_game_goes_on() {
        let params = Params {
            bias_share: 0.5,
            bias_exponent: 1.0,
            bias_doubt: 4.0,
            bias_memory: 0.5,
            ..Params::default()
        };
        let (mut biases, mut reported) = (Biases::default(), BiasSums::default());
        biases.reserve(8, &MemoryBudget::megabytes(1));
        let stats = |weight, lead| NodeStats { weight, lead, ..NodeStats::default() };
        let [this, other] = [1, 2].map(|key| LocalPattern(NonZeroU64::new(key).unwrap()));
        for found in [stats(1.0, 50.0), stats(12.0, 11.0)] {
            biases.correct(&params, this, &mut reported, stats(1.0, 3.0), found);
        }
        let fresh = |biases: &Biases, pattern| {
            biases
                .correct(
                    &params,
                    pattern,
                    &mut BiasSums::default(),
                    stats(1.0, 1.0),
                    NodeStats::default(),
                )
                .lead
        };
        assert_eq!((fresh(&biases, this), fresh(&biases, other)), (4.0, 1.0));
        biases.turn = 1;
        assert!((fresh(&biases, this) - 3.4).abs() < 1e-5);
    }
}
