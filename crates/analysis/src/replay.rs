//! The games that a thread has lately replayed, so that the next turn of one costs a single move.

use std::collections::VecDeque;
use std::sync::Arc;

use tengen_game::Game;

use crate::query::Query;

/// The schedule goes back and forth between a few queries.
const MOST_GAMES: usize = 4;

/// The one that was last asked for comes first.
#[derive(Default)]
pub(crate) struct Replays(VecDeque<(Arc<Query>, Game)>);

impl Replays {
    /// The query's game after so many moves.
    pub fn after(&mut self, query: &Arc<Query>, moves: usize) -> &Game {
        let index = self.0.iter().position(|(known, _)| Arc::ptr_eq(known, query));
        let mut game = match index.and_then(|index| self.0.remove(index)) {
            Some((_, game)) => game,
            None => query.line.start(),
        };
        query.line.wind(&mut game, moves);
        self.0.truncate(MOST_GAMES - 1);
        self.0.push_front((query.clone(), game));
        &self.0[0].1
    }
}
