//! The way in: it picks the smallest board of bits that holds a fight.

use std::pin::Pin;

use tengen_board::{Board, Color, Move, Point, PointMap, PointSet};
use tengen_game::Fate;
use tengen_mcts::Pool;

use crate::extent::Extent;
use crate::local_board::LocalBoard;
use crate::search::{Memory, Prover, Watch};
use crate::state::FightState;
use crate::window::Window;
use crate::{Fight, Guide, Reading};

/// Reads one fight after another. Each reading is a future that pauses every millisecond or so, and
/// waits for nothing, so that it can be part of a job that advances in steps.
pub struct Reader {
    /// One for each thread.
    memories: Vec<Memory>,
    pool: Pool,
    /// Where the last proof took place.
    pub(crate) last_extent: Option<Extent>,
}

/// A reading, which gives `None` if it was stopped. Unboxed, it would be compiled again in every crate
/// that awaits it, with the whole search in five sizes.
pub type Answer<'a, T> = Pin<Box<dyn Future<Output = Option<T>> + Send + 'a>>;

macro_rules! read {
    ($reader:expr, $fight:expr, $board:expr, $to_move:expr, $watch:expr, $method:ident $(, $more:expr)*) => {Box::pin(async move {
        let area = $fight.area($board);
        let window = Window::around($board.size(), &area);
        macro_rules! with_words {
            ($words:literal) => {{
                let local = LocalBoard::<$words>::new($fight, $board, &area, window);
                let root = FightState::new(&local, $board, &area, &$fight.target, $to_move);
                Prover::new(&local, &mut $reader.memories, &$reader.pool, $watch).$method(root $(, $more)*).await.ok()
            }};
        }
        match window.words() {
            ..=1 => with_words!(1),
            2 => with_words!(2),
            3 => with_words!(3),
            4..=6 => with_words!(6),
            _ => with_words!(11),
        }
    })};
}

impl Reader {
    /// Its table grows to at most `bytes`, from 16 kB.
    pub fn new(bytes: usize) -> Self {
        Self::on(Pool::CALLER, bytes)
    }

    /// The same with `bytes` shared among the pool's threads.
    pub fn on(pool: Pool, bytes: usize) -> Self {
        let threads = pool.threads();
        let memories = (0..threads).map(|thread| Memory::new(bytes / threads, thread)).collect();
        Self { memories, pool, last_extent: None }
    }

    pub fn set_guide(&mut self, guide: Box<dyn Guide>) {
        self.memories[0].guide = Some(guide);
    }

    /// Has the next [proof](Self::prove) keep to the likely first moves, if there is a guide. Each has a
    /// doubt, which is how much less likely it is than the likeliest, as a power of e.
    pub fn recommend(&mut self, doubts: Option<PointMap<f32>>) {
        self.memories[0].doubts_at_the_root = doubts.map(Box::new);
    }

    /// How many positions it has expanded in all.
    pub fn nodes(&self) -> u64 {
        self.memories.iter().map(|memory| memory.nodes).sum()
    }

    /// What becomes of the target with best play.
    pub fn fate<'a>(
        &'a mut self,
        fight: &'a Fight,
        board: &'a Board,
        to_move: Color,
        watch: Watch<'a>,
    ) -> Answer<'a, Fate> {
        read!(self, fight, board, to_move, watch, fate)
    }

    /// Whether the target fares at least as well as `least`, which takes less reading.
    pub fn reaches<'a>(
        &'a mut self,
        fight: &'a Fight,
        board: &'a Board,
        to_move: Color,
        least: Fate,
        watch: Watch<'a>,
    ) -> Answer<'a, bool> {
        read!(self, fight, board, to_move, watch, reaches, least)
    }

    /// Up to `most` moves with which the attacker captures the target without a ko, or the defender
    /// prevents that. There are none if no move does, and `None` if that could not be read.
    pub fn deciding_moves<'a>(
        &'a mut self,
        fight: &'a Fight,
        board: &'a Board,
        to_move: Color,
        most: usize,
        watch: Watch<'a>,
    ) -> Answer<'a, Vec<Point>> {
        read!(self, fight, board, to_move, watch, deciding_moves, most)
    }

    /// The fate, and then for as long as it may the moves that lead there.
    pub fn solve<'a>(
        &'a mut self,
        fight: &'a Fight,
        board: &'a Board,
        to_move: Color,
        watch: Watch<'a>,
    ) -> Answer<'a, Reading> {
        read!(self, fight, board, to_move, watch, solve)
    }

    /// The moves and the line for a `fate` that is known.
    pub(crate) fn show<'a>(
        &'a mut self,
        fight: &'a Fight,
        board: &'a Board,
        to_move: Color,
        fate: Fate,
        watch: Watch<'a>,
    ) -> Answer<'a, Reading> {
        read!(self, fight, board, to_move, watch, explain, fate)
    }

    /// For each move, how hard it looks by now to show that it loses the question of `least`.
    pub(crate) fn disproof_numbers<'a>(
        &'a mut self,
        fight: &'a Fight,
        board: &'a Board,
        to_move: Color,
        least: Fate,
        watch: Watch<'a>,
    ) -> Answer<'a, PointMap<u16>> {
        read!(self, fight, board, to_move, watch, disproof_numbers, least)
    }

    /// The points next to the frame on which the answer to the question of `least` depends.
    pub(crate) fn rim_in_the_zone<'a>(
        &'a mut self,
        fight: &'a Fight,
        board: &'a Board,
        to_move: Color,
        least: Fate,
        watch: Watch<'a>,
    ) -> Answer<'a, PointSet> {
        read!(self, fight, board, to_move, watch, rim_in_the_zone, least)
    }

    /// All the moves that get the side to move `fate`.
    pub(crate) fn working_moves<'a>(
        &'a mut self,
        fight: &'a Fight,
        board: &'a Board,
        to_move: Color,
        fate: Fate,
        watch: Watch<'a>,
    ) -> Answer<'a, Vec<Move>> {
        read!(self, fight, board, to_move, watch, working_moves, fate)
    }
}
