//! The playout strategy as a whole.

mod counting;
mod playouts;
mod prior;
mod problems;

use tengen_board::Board;
use tengen_game::{Game, Rules};
use tengen_mcts::{MemoryBudget, Pool, Report, Search, Slice};
use tengen_playout::Playouts;

fn game(diagram: &str, rules: Rules, komi: f32) -> Game {
    let board: Board = diagram.parse().unwrap();
    let mut game = Game::new(board.size());
    game.set_rules(rules);
    game.set_komi(komi).unwrap();
    game.set_up(
        &board.size().points().map(|point| (point, board.stone(point))).collect::<Vec<_>>(),
    )
    .unwrap();
    game
}

fn search(game: &Game, playouts: u64) -> Report {
    search_with(Playouts::default(), game, playouts)
}

fn search_with(strategy: Playouts, game: &Game, playouts: u64) -> Report {
    let mut search = Search::new(strategy, MemoryBudget::megabytes(64), 1);
    search.set_root(game, game.to_move(), &[]);
    search.advance(&Pool::new(1).unwrap(), Slice::visits(playouts)).unwrap();
    search.report()
}
