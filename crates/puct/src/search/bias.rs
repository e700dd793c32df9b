//! Subtree value bias: where the search has shown the network to misjudge a local exchange, the same
//! exchange is taken to be misjudged elsewhere in the tree.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;
use tengen_board::Move;
use tengen_mcts::{Edge, GameState, MemoryBudget};

use super::table::Table;
use super::{Params, Stats, Worth};

#[derive(Clone, Copy, Debug)]
pub struct Exchange([u32; 3]);

impl Exchange {
    pub fn of(position: &GameState, edges: &[Edge<Stats>]) -> Option<Self> {
        let [.., before, last] = position.turns() else { return None };
        let Move::Play(point) = last.mv else { return None };
        let board = position.board();
        let size = board.size();
        let key = |salt: u8, context: Option<Move>, centre: Move, reach: usize| {
            let mut hasher = FxHasher::default();
            (salt, context, centre, last.color, board.ko()).hash(&mut hasher);
            let around = |line: usize| line.saturating_sub(reach)..=line + reach;
            if let Some(point) = centre.point() {
                for row in around(size.row(point)) {
                    for near in
                        around(size.column(point)).filter_map(|column| size.point(column, row))
                    {
                        let chain = board.chain(near);
                        chain
                            .map(|chain| (chain.color(), chain.last_liberty().is_some()))
                            .hash(&mut hasher);
                    }
                }
            }
            hasher.finish() as u32
        };
        let intent = edges.iter().max_by(|a, b| a.prior.total_cmp(&b.prior))?.mv;
        Some(Self([
            key(0, Some(before.mv), point.into(), 2),
            key(1, None, point.into(), 1),
            key(2, None, intent, 1),
        ]))
    }
}

/// Weighted sums of what searches found, less what the network said.
#[derive(Clone, Copy, Debug, Default)]
pub struct Errors {
    weight: f32,
    win_rate: f32,
    lead: f32,
    /// The move of the game at which the sums held. They fade from there.
    turn: u32,
}

impl Errors {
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
    table: Table<Errors>,
    /// The move of the game that the root is at.
    pub turn: u32,
}

impl Biases {
    pub fn reserve(&mut self, slots: usize, budget: &MemoryBudget) {
        self.table.reserve(slots, budget);
    }

    pub fn clear(&mut self) {
        self.table = Table::default();
    }

    /// Replaces what a node has `reported` by how its `children` differ from its `own` evaluation,
    /// and returns that evaluation corrected, but for its utility.
    pub fn correct(
        &self,
        params: &Params,
        exchange: Exchange,
        reported: &mut Errors,
        own: Worth,
        children: Worth,
    ) -> Worth {
        let weight =
            if children.weight > 0.0 { children.weight.powf(params.bias_exponent) } else { 0.0 };
        let new = Errors {
            weight,
            win_rate: weight * (children.win_rate - own.win_rate),
            lead: weight * (children.lead - own.lead),
            turn: self.turn,
        };
        let old = std::mem::replace(reported, new).faded(params.bias_memory, self.turn);
        let shares = [
            (params.bias_share, params.bias_doubt),
            (params.wide_share, params.wide_doubt),
            (params.intent_share, params.wide_doubt),
        ];
        let mut corrected = own;
        for (key, (share, doubt)) in exchange.0.into_iter().zip(shares) {
            let Some(slot) = self.table.slot(key.into()) else { return own };
            let mut sums = slot.lock();
            *sums = sums.faded(params.bias_memory, self.turn);
            sums.weight = (sums.weight + new.weight - old.weight).max(0.0);
            sums.win_rate += new.win_rate - old.win_rate;
            sums.lead += new.lead - old.lead;
            let share = share / (sums.weight + doubt);
            corrected.win_rate += share * sums.win_rate;
            corrected.lead += share * sums.lead;
        }
        Worth { win_rate: corrected.win_rate.clamp(0.0, 1.0), ..corrected }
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
        let (mut biases, mut reported) = (Biases::default(), Errors::default());
        biases.reserve(8, &MemoryBudget::megabytes(1));
        let worth = |weight, lead| Worth { weight, lead, ..Worth::default() };
        let [this, other] = [1, 2].map(|key| Exchange([key, key + 2, key + 4]));
        for found in [worth(1.0, 50.0), worth(12.0, 11.0)] {
            biases.correct(&params, this, &mut reported, worth(1.0, 3.0), found);
        }
        let fresh = |biases: &Biases, exchange| {
            biases
                .correct(
                    &params,
                    exchange,
                    &mut Errors::default(),
                    worth(1.0, 1.0),
                    Worth::default(),
                )
                .lead
        };
        assert_eq!((fresh(&biases, this), fresh(&biases, other)), (4.0, 1.0));
        biases.turn = 1;
        assert!((fresh(&biases, this) - 3.4).abs() < 1e-5);
    }
}
