//! The way in: it picks the smallest board of bits that holds a fight.

use std::ops::ControlFlow;

use tengen_board::{Board, Color};
use tengen_game::Fate;

use crate::local_board::LocalBoard;
use crate::search::Search;
use crate::state::FightState;
use crate::table::Table;
use crate::window::Window;
use crate::{Fight, Reading};

/// Is told the reader's [nodes](Reader::nodes) every few hundred of them, and may stop it.
pub type Watch<'a> = &'a mut dyn FnMut(u64) -> ControlFlow<()>;

/// Reads one fight after another.
pub struct Reader {
    pub(crate) table: Table,
    /// Keeps the keys of this fight apart from those of earlier ones.
    pub(crate) salt: u64,
    /// Counts from 1 how often assumptions have been dropped.
    pub(crate) epoch: u16,
    pub(crate) nodes: u64,
}

macro_rules! read {
    ($reader:expr, $fight:expr, $board:expr, $to_move:expr, $watch:expr, $method:ident $(, $more:expr)*) => {{
        let area = $fight.area($board);
        let window = Window::around($board.size(), &area);
        macro_rules! with_words {
            ($words:literal) => {{
                let local = LocalBoard::<$words>::new($fight, $board, &area, window);
                let root = FightState::new(&local, $board, &area, &$fight.target, $to_move);
                Search::new(&local, $reader, $watch).$method(root $(, $more)*).ok()
            }};
        }
        match window.words() {
            ..=1 => with_words!(1),
            2 => with_words!(2),
            3..=6 => with_words!(6),
            _ => with_words!(11),
        }
    }};
}

impl Reader {
    /// Its table grows to at most `bytes`, from 16 kB.
    pub fn new(bytes: usize) -> Self {
        Self { table: Table::new(bytes), salt: 0, epoch: 1, nodes: 0 }
    }

    /// How many positions it has expanded in all.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// What becomes of the target with best play. `None` if the reading was stopped.
    pub fn fate(
        &mut self,
        fight: &Fight,
        board: &Board,
        to_move: Color,
        watch: Watch,
    ) -> Option<Fate> {
        read!(self, fight, board, to_move, watch, fate)
    }

    /// Whether the target fares at least as well as `least`, which takes less reading.
    pub fn reaches(
        &mut self,
        fight: &Fight,
        board: &Board,
        to_move: Color,
        least: Fate,
        watch: Watch,
    ) -> Option<bool> {
        read!(self, fight, board, to_move, watch, reaches, least)
    }

    /// The fate, and then for as long as it may the moves that lead there.
    pub fn solve(
        &mut self,
        fight: &Fight,
        board: &Board,
        to_move: Color,
        watch: Watch,
    ) -> Option<Reading> {
        read!(self, fight, board, to_move, watch, solve)
    }

    /// Like [`solve`](Self::solve) if the fate is the `expected` one. Otherwise it gives just the
    /// fate, which saves looking for the moves.
    pub(crate) fn solve_if(
        &mut self,
        fight: &Fight,
        board: &Board,
        to_move: Color,
        expected: Fate,
        watch: Watch,
    ) -> Option<Result<Reading, Fate>> {
        read!(self, fight, board, to_move, watch, solve_if, expected)
    }

    pub(crate) fn begin_fight(&mut self) {
        self.salt = self.salt.wrapping_add(0xA076_1D64_78BD_642F);
    }

    pub(crate) fn begin_epoch(&mut self) {
        self.epoch = self.epoch.checked_add(1).unwrap_or_else(|| {
            self.table.clear();
            1
        });
    }
}
