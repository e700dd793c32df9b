use std::ops::ControlFlow;

use futures_lite::future::block_on;
use tengen_board::Color::{self, Black, White};
use tengen_game::{Restriction, Rules};
use tengen_runtime::Task;

use super::*;
use crate::{Engine, Settings};

const STRAIGHT_THREE: &str = "X X X X X X . . .\nO O O O X . . . .\n. . . O X . . . .";
const SEKI: &str = "X X X X X X X . .\nO O O O O O X . .\n. X X X . O X . .";

fn game(rows: &str, to_move: Color) -> Game {
    let board = (". . . . . . . . .\n".repeat(6) + rows).parse().unwrap();
    let mut game = Game::from_board(&board).unwrap();
    game.set_rules(Rules::CHINESE);
    game.set_to_move(to_move);
    game
}

/// The move that is played if a search finds these, best first, each with its lead and with how
/// surely White's stones live after it.
fn choice(game: &Game, found: [(&str, f32, f32); 2]) -> String {
    let (size, color) = (game.size(), game.to_move());
    let ownership = |life: f32| -> Vec<f32> {
        let black = |point| if game.board().stone(point) == Some(White) { -life } else { 1.0 };
        size.points().map(|point| color.sign() * black(point)).collect()
    };
    let settings = Settings { threads: 1, analysis_playouts: Some(2), ..Settings::default() };
    let mut engine = Engine::new(game.clone(), settings).unwrap();
    let mut analyses = found.map(|(vertex, lead, life)| {
        let only = Restriction::allow(color, vec![size.parse_vertex(vertex).unwrap()], 1);
        let task = Task::new(color).restricted(vec![only]);
        let mut analysis = engine.analyze(&task, |_| ControlFlow::Continue(()));
        analysis.ownership = ownership(life);
        (analysis.candidates[0].score_lead, analysis.candidates[0].ownership) =
            (lead, ownership(life));
        analysis.candidates[0].variation.truncate(1);
        analysis
    });
    let [analysis, second] = &mut analyses;
    analysis.candidates.append(&mut second.candidates);

    let reader = &mut reader_for(Effort { visits: Some(400), time: None }).unwrap();
    let critical = block_on(Groups::default().find_critical(game, &analysis.ownership, reader));
    block_on(hold_to_the_proofs(game, &critical, analysis, reader));
    size.vertex(analysis.candidates[0].mv).to_string()
}

#[test]
fn a_group_that_the_search_takes_for_alive_is_saved() {
    assert_eq!(choice(&game(STRAIGHT_THREE, White), [("G7", 5.0, 0.9), ("B1", 0.0, 1.0)]), "B1");
}

#[test]
fn a_kill_that_the_search_does_not_believe_in_is_played() {
    assert_eq!(choice(&game(STRAIGHT_THREE, Black), [("G7", 5.0, 1.0), ("B1", 0.0, 0.8)]), "B1");
}

#[test]
fn a_group_may_be_given_up_on_purpose() {
    assert_eq!(choice(&game(STRAIGHT_THREE, White), [("G7", 5.0, -1.0), ("B1", 0.0, 1.0)]), "G7");
    assert_eq!(choice(&game(STRAIGHT_THREE, White), [("G7", 30.0, 0.9), ("B1", 0.0, 1.0)]), "G7");
}

#[test]
fn a_seki_is_not_thrown_away() {
    assert_eq!(choice(&game(SEKI, White), [("A1", 5.0, 0.9), ("G7", 0.0, 0.9)]), "G7");
    assert_eq!(choice(&game(SEKI, White), [("C7", 5.0, 0.9), ("G7", 0.0, 0.9)]), "C7");
}

#[test]
fn a_hurried_move_gets_no_reader() {
    let time =
        |milliseconds| Effort { visits: None, time: Some(Duration::from_millis(milliseconds)) };
    assert_eq!([50, 500].map(|it| reader_for(time(it)).is_some()), [false, true]);
}
