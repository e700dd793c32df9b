use tengen_board::Color::{Black, White};
use tengen_board::Move;
use tengen_game::Game;
use tengen_runtime::complete;

use super::*;
use crate::Deadline;

const STRAIGHT_THREE: &str = "X X X X X X . . .\nO O O O X . . . .\n. . . O X . . . .";
const STRAIGHT_FOUR: &str = "X X X X X X . . .\nO O O O O X . . .\n. . . . O X . . .";
const SEKI: &str = "X X X X X X X . .\nO O O O O O X . .\n. X X X . O X . .";

fn game(rows: &str, to_move: Color) -> Game {
    let board = (". . . . . . . . .\n".repeat(6) + rows).parse().unwrap();
    let mut game = Game::from_board(&board).unwrap();
    game.set_to_move(to_move);
    game
}

fn only_group(game: &Game) -> Group {
    let [group] = Group::all_in(game.board()).try_into().unwrap();
    group
}

fn reader(nodes: u64) -> GroupReader {
    GroupReader::new(nodes, nodes, Deadline::never())
}

#[test]
fn a_group_is_shut_in_and_does_not_have_two_eyes_yet() {
    let group = only_group(&game(STRAIGHT_THREE, Black));
    assert_eq!((group.color, group.stones.len(), group.swing_value()), (White, 5, 16.0));
    let two_eyes = "X X X X X X . . .\nO O O O X . . . .\n. O . O X . . . .";
    let in_the_open = ". . . . . . . . .\nO O O O O O O . .\n. . . . . . O . .";
    for rows in [two_eyes, in_the_open] {
        assert_eq!(Group::all_in(game(rows, Black).board()), [], "{rows}");
    }
}

#[test]
fn a_group_is_critical_if_whoever_plays_first_wins() {
    for (rows, is_critical) in [(STRAIGHT_THREE, true), (STRAIGHT_FOUR, false), (SEKI, false)] {
        for color in Color::BOTH {
            let game = game(rows, color);
            let found = complete(reader(50_000).is_critical(&game, &only_group(&game), color));
            assert_eq!(found, is_critical, "{rows}");
        }
    }
}

#[test]
fn the_vital_point_is_the_same_for_both_sides() {
    for color in Color::BOTH {
        let game = game(STRAIGHT_THREE, color);
        let points = complete(reader(50_000).vital_points(&game, &only_group(&game)));
        let names: Vec<_> = points.iter().map(|&it| game.size().vertex(it).to_string()).collect();
        assert_eq!(names, ["B1"]);
    }
}

#[test]
fn a_seki_is_kept_by_leaving_it_alone() {
    let game = game(SEKI, White);
    let wins =
        |mv: Move, side| complete(reader(50_000).wins_after(&game, &only_group(&game), mv, side));
    let filling = game.size().parse_vertex("A1").unwrap();
    assert_eq!([wins(Move::Pass, White), wins(Move::Pass, Black)], [true, false]);
    assert_eq!([wins(filling, White), wins(filling, Black)], [false, true]);
}

#[test]
fn a_reader_without_nodes_denies_everything() {
    let game = game(STRAIGHT_THREE, Black);
    assert!(!complete(reader(0).is_critical(&game, &only_group(&game), Black)));
}

#[test]
fn walls_live_only_if_the_ownership_says_so() {
    let game = game(STRAIGHT_THREE, Black);
    let lives = |owner| only_group(&game).has_living_walls(game.board(), Black, &[owner; 81]);
    assert_eq!([1.0, -1.0].map(lives), [true, false]);
}
