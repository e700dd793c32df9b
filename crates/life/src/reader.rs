//! The way in: it picks the smallest board of bits that holds a fight.

use tengen_board::{Board, Color, Point};
use tengen_game::Fate;

use crate::local_board::LocalBoard;
use crate::search::{Lasting, Search, Watch};
use crate::state::FightState;
use crate::window::Window;
use crate::{Fight, Reading};

/// Reads one fight after another. Each reading is a future that pauses every millisecond or so, and
/// waits for nothing, so that it can be part of a job that advances in steps.
pub struct Reader {
    lasting: Lasting,
}

macro_rules! read {
    ($reader:expr, $fight:expr, $board:expr, $to_move:expr, $watch:expr, $method:ident $(, $more:expr)*) => {{
        let area = $fight.area($board);
        let window = Window::around($board.size(), &area);
        macro_rules! with_words {
            ($words:literal) => {{
                let local = LocalBoard::<$words>::new($fight, $board, &area, window);
                let root = FightState::new(&local, $board, &area, &$fight.target, $to_move);
                Search::new(&local, &mut $reader.lasting, $watch).$method(root $(, $more)*).await.ok()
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
        Self { lasting: Lasting::new(bytes) }
    }

    /// How many positions it has expanded in all.
    pub fn nodes(&self) -> u64 {
        self.lasting.nodes
    }

    /// What becomes of the target with best play. `None` if the reading was stopped.
    pub async fn fate(
        &mut self,
        fight: &Fight,
        board: &Board,
        to_move: Color,
        watch: Watch<'_>,
    ) -> Option<Fate> {
        read!(self, fight, board, to_move, watch, fate)
    }

    /// Whether the target fares at least as well as `least`, which takes less reading.
    pub async fn reaches(
        &mut self,
        fight: &Fight,
        board: &Board,
        to_move: Color,
        least: Fate,
        watch: Watch<'_>,
    ) -> Option<bool> {
        read!(self, fight, board, to_move, watch, reaches, least)
    }

    /// Up to `most` moves with which the attacker captures the target without a ko, or the defender
    /// prevents that. There are none if no move does, and `None` if that could not be read.
    pub async fn deciding_moves(
        &mut self,
        fight: &Fight,
        board: &Board,
        to_move: Color,
        most: usize,
        watch: Watch<'_>,
    ) -> Option<Vec<Point>> {
        read!(self, fight, board, to_move, watch, deciding_moves, most)
    }

    /// The fate, and then for as long as it may the moves that lead there.
    pub async fn solve(
        &mut self,
        fight: &Fight,
        board: &Board,
        to_move: Color,
        watch: Watch<'_>,
    ) -> Option<Reading> {
        read!(self, fight, board, to_move, watch, solve)
    }

    /// Like [`solve`](Self::solve) if the fate is the `expected` one. Otherwise it gives just the
    /// fate, which saves looking for the moves.
    pub(crate) async fn solve_if(
        &mut self,
        fight: &Fight,
        board: &Board,
        to_move: Color,
        expected: Fate,
        watch: Watch<'_>,
    ) -> Option<Result<Reading, Fate>> {
        read!(self, fight, board, to_move, watch, solve_if, expected)
    }
}
