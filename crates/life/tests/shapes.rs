//! Known shapes. White is the defender.

mod common;

use std::ops::ControlFlow;

use futures_lite::future::block_on;
use tengen_board::Color::{Black, White};
use tengen_board::{Board, PointSet};
use tengen_game::{Fate, Rules};
use tengen_life::{Fight, Reader, Stakes};

/// The fate and the first moves with Black to move, and with White.
fn readings(diagram: &str, rules: Rules) -> [String; 2] {
    let board: Board = diagram.parse().unwrap();
    [Black, White].map(|to_move| {
        let reading = common::solve(&common::fight(&board, White, &rules), &board, to_move);
        let mut moves: Vec<_> =
            reading.moves.iter().map(|&mv| board.size().vertex(mv).to_string()).collect();
        moves.sort();
        let moves = if moves.contains(&"pass".into()) { "pass".into() } else { moves.join(" ") };
        format!("{} {moves}", reading.fate).trim().into()
    })
}

#[test]
fn three_in_a_row_is_decided_at_its_middle() {
    let diagram = "
        . . . . . . .
        X X X X X . .
        O O O O X . .
        . . . O X . .";
    assert_eq!(readings(diagram, Rules::CHINESE), ["dead B1", "alive B1"]);
}

#[test]
fn the_l_group_is_dead_whoever_moves() {
    let diagram = "
        . . . . . . . .
        X X X X X . . .
        X X X X X . . .
        . O O O X . . .
        . . . O X X . .
        . . . . . X . .";
    assert_eq!(readings(diagram, Rules::JAPANESE), ["dead pass", "dead"]);
}

#[test]
fn six_in_the_corner_depends_on_its_outside_liberties() {
    let with_liberties = |row: &str| {
        let diagram = format!(
            ". . . . . . .\nX X X X X X .\n{row} X X .\nO O O O X . .\n. . . O X . .\n. . . O X . ."
        );
        readings(&diagram, Rules::CHINESE)[0].clone()
    };
    assert_eq!(with_liberties("X X X X"), "dead B2");
    assert_eq!(with_liberties(". X X X"), "ko B1");
    assert_eq!(with_liberties(". . X X"), "alive");
}

#[test]
fn bent_four_follows_the_rules() {
    let diagram = "
        . . . . . . .
        X X X . . . .
        O O X . . . .
        . O X X X . .
        X O O O X . .
        X X . O X . .";
    assert_eq!(readings(diagram, Rules::JAPANESE), ["dead pass", "dead"]);
    assert_eq!(readings(diagram, Rules::CHINESE), ["ko pass", "ko pass"]);
}

#[test]
fn three_stones_in_five_points_are_a_seki() {
    let diagram = "
        . . . . . . . . .
        X X X X X X X X X
        X O O O O O O O X
        X O . X X X . O X";
    assert_eq!(readings(diagram, Rules::JAPANESE), ["seki pass", "seki pass"]);
}

#[test]
fn a_double_ko_is_a_seki_however_many_threats_there_are() {
    let diagram = "
        . X X O O . O X . .
        X X . X O O O X . .
        X X X O O X X X . .
        X X O . O X . . . .
        X X X O O X . . . .
        O O O O X X . . . .
        X X X X X . . . . .";
    let board: Board = diagram.parse().unwrap();
    let fight = common::fight(&board, White, &Rules::CHINESE);
    assert_eq!(common::solve(&fight, &board, White).fate, Fate::Seki);
}

#[test]
fn a_ladder_and_a_net_are_read_in_the_open() {
    let falls = |diagram: &str, most_liberties| {
        let board: Board = diagram.parse().unwrap();
        let stone = board.size().parse_vertex("C3").unwrap().point().unwrap();
        let fight = Fight::chain(&board, stone, most_liberties, &PointSet::new()).unwrap();
        block_on(
            Reader::new(1 << 20).fate(&fight, &board, Black, &mut |_| ControlFlow::Continue(())),
        ) == Some(Fate::Dead)
    };
    let ladder = "
        . . . . . . . .
        . . . . . . a .
        . . . . . . . .
        . . . . . . . .
        . b . . . . . .
        . X O . . . . .
        . . X X . . . .
        . . . . . . . .";
    let with = |a, b| ladder.replace('a', a).replace('b', b);
    assert!(falls(&with(".", "."), 2) && !falls(&with("O", "."), 2));
    let net = with("O", "X");
    assert!(!falls(&net, 2) && falls(&net, 3));
}

#[test]
fn a_reading_can_be_stopped() {
    let board: Board = ("X X X X X X X X X . .\n".to_owned()
        + &". . . . O . . . X . .\n".repeat(6))
        .parse()
        .unwrap();
    let (fight, mut reader) = (common::fight(&board, White, &Rules::CHINESE), Reader::new(0));
    assert_eq!(block_on(reader.fate(&fight, &board, Black, &mut |_| ControlFlow::Break(()))), None);
    assert!(reader.nodes() < 1000);
}

#[test]
fn a_forcing_move_outside_is_among_the_moves_that_work() {
    // Black kills at A5 or C4, but may first force at E5.
    let board: Board = "
        . O X O . O .
        X X . . . O O
        X X O X O O .
        X X X X O O O
        . X . X O O O"
        .parse()
        .unwrap();
    let target: PointSet = board.size().point(1, 0).into_iter().collect();
    let (stakes, mut reader) = (Stakes::new(White, target, &Rules::CHINESE), Reader::new(1 << 20));
    let watch = &mut |_| ControlFlow::Continue(());
    let finding = block_on(reader.prove(&stakes, &board, Black, watch));
    let reading = block_on(reader.explain(&finding, &stakes, &board, Black, watch)).unwrap();
    assert_eq!((reading.fate, reading.has_all_moves), (Fate::Dead, true));
    for vertex in ["A5", "C4", "E5"] {
        assert!(reading.moves.contains(&board.size().parse_vertex(vertex).unwrap()), "{reading:?}");
    }
}
