//! A small bot, written with the three library crates, takes on Tengen's weakest rank.
//!
//! ```sh
//! cargo run --release -p tengen-engine --example bot
//! ```

use std::error::Error;

use tengen_board::{Color, Move, Point, Size};
use tengen_engine::{Decision, Engine, Rank, Settings};
use tengen_game::Game;

/// Captures what it can, keeps its liberties and its eyes, and otherwise likes the centre.
fn choose(game: &Game, color: Color) -> Move {
    let (board, size) = (game.board(), game.size());
    let captures = |point: Point| board.captures(color, point);
    let liberties = |point: Point| board.liberties_after::<4>(color, point).len();
    let is_sensible = |&point: &Point| {
        game.is_legal(color, point.into())
            && !board.neighbourhood(point).is_eye(color)
            && (captures(point) > 0 || liberties(point) > 1)
    };
    let height = |point: Point| {
        let (column, row) = (size.column(point), size.row(point));
        column.min(size.width() - 1 - column).min(row).min(size.height() - 1 - row)
    };
    let merit = |&point: &Point| (captures(point), liberties(point), height(point));
    size.points().filter(is_sensible).max_by_key(merit).map_or(Move::Pass, Move::Play)
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut settings = Settings::default();
    settings.rank = Some(Rank::WEAKEST);
    settings.seed = Some(1);
    let mut engine = Engine::new(Game::new(Size::square(9)?), settings)?;

    while engine.game().passes() < 2 {
        if engine.game().to_move() == Color::Black {
            let mv = choose(engine.game(), Color::Black);
            engine.game_mut().play(Color::Black, mv)?;
        } else if engine.play(Color::White) == Decision::Resign {
            break;
        }
    }

    let record = engine.record();
    println!("{}\n\n{}\n", record.game.board(), record.to_tree());
    println!("The result is {}.", record.result.ok_or("the game has no result")?);
    Ok(())
}

#[test]
fn the_game_comes_to_a_result() {
    main().unwrap();
}
