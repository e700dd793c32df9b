//! The reader of life and death, limited to the nodes that a verdict can afford.

use tengen_board::{Board, Chain, Color, Point, PointSet};
use tengen_game::Fate;
use tengen_life::{Fight, Reader, Watch};
use tengen_runtime::complete;

use super::params::READING;
use crate::Deadline;

pub(super) struct BudgetedReader<'a> {
    reader: Reader,
    budget: u64,
    per_question: u64,
    deadline: &'a Deadline,
}

impl<'a> BudgetedReader<'a> {
    pub fn new(deadline: &'a Deadline) -> Self {
        let (budget, per_question) = (READING.nodes_in_all, READING.nodes_per_question);
        Self { reader: Reader::new(READING.table_bytes), budget, per_question, deadline }
    }

    pub fn turn_to_large_fights(&mut self) {
        self.budget = READING.nodes_for_large_fights;
        self.per_question = READING.nodes_per_large_question;
    }

    /// Asks the reader a question, and stops it when the nodes or the time run out. A node of this
    /// fight is charged `cost` times over.
    fn ask<T>(
        &mut self,
        cost: u64,
        question: impl FnOnce(&mut Reader, Watch) -> Option<T>,
    ) -> Option<T> {
        let (began, deadline) = (self.reader.nodes(), self.deadline);
        let limit = began + self.budget.min(self.per_question) / cost;
        let mut watch = deadline.watch(limit);
        if watch(began).is_break() {
            return None;
        }
        let answer = question(&mut self.reader, &mut watch);
        self.budget = self.budget.saturating_sub((self.reader.nodes() - began) * cost);
        answer
    }

    pub fn fate(&mut self, fight: &Fight, board: &Board, to_move: Color) -> Option<Fate> {
        self.ask(fight.cost(board), |reader, watch| {
            complete(reader.fate(fight, board, to_move, watch))
        })
    }

    pub fn reaches(
        &mut self,
        fight: &Fight,
        board: &Board,
        to_move: Color,
        least: Fate,
    ) -> Option<bool> {
        self.ask(fight.cost(board), |reader, watch| {
            complete(reader.reaches(fight, board, to_move, least, watch))
        })
    }

    /// Whether ataris alone capture the chain at `stone`, or with it some other part of the `wall`.
    pub fn falls(&mut self, board: &Board, stone: Point, wall: &PointSet) -> bool {
        let is_short = |chain: &Chain| chain.liberty_count() <= 2;
        let fight =
            board.chain(stone).filter(is_short).and_then(|_| Fight::chain(board, stone, 2, wall));
        fight.is_some_and(|it| {
            self.reaches(&it, board, it.defender.opponent(), Fate::Alive) == Some(false)
        })
    }
}
