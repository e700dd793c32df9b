//! Ladders and unconditional life, on diagrams.

use tengen_board::{Board, Color, Point, Size};

fn at(board: &Board, vertex: &str) -> Point {
    board.size().parse_vertex(vertex).unwrap().point().unwrap()
}

fn with(mut board: Board, color: Color, vertices: &str) -> Board {
    vertices.split(' ').for_each(|vertex| board.set_stone(at(&board, vertex), Some(color)));
    board
}

#[test]
fn a_ladder_runs_across_the_board_unless_it_is_broken() {
    let board = with(Board::new(Size::STANDARD), Color::Black, "C4 D5 E3 D3");
    let board = with(board, Color::White, "D4 Q4 D16");
    assert!(board.is_caught_in_ladder(at(&board, "D4")));
    assert!(board.runs_into_ladder(Color::White, at(&board, "E4")));

    let board = with(board, Color::White, "Q16");
    assert!(!board.is_caught_in_ladder(at(&board, "D4")));
    assert!(!board.runs_into_ladder(Color::White, at(&board, "E4")));
}

#[test]
fn only_the_atari_on_the_right_side_works() {
    let board: Board = "
        7 . . . . . . .
        6 . . . . . . .
        5 . . X . . . .
        4 . X O . . . .
        3 . . . X . . .
        2 . . . . . . .
        1 O . . . . . .
          A B C D E F G"
        .parse()
        .unwrap();
    let board = with(board, Color::White, "B2");
    assert!(board.starts_ladder(at(&board, "C3"), at(&board, "C4")));
    assert!(!board.starts_ladder(at(&board, "D4"), at(&board, "C4")));
}

#[test]
fn capturing_a_chaser_escapes() {
    let mut board: Board = "
        5 . . . . . .
        4 . . O . . .
        3 . O X . . .
        2 . X O X . .
        1 . . . . . .
          A B C D E F"
        .parse()
        .unwrap();
    assert!(!board.is_caught_in_ladder(at(&board, "C2")));
    board.set_stone(at(&board, "C4"), None);
    assert!(board.is_caught_in_ladder(at(&board, "C2")));
}

/// Each row of the board with the unconditional owner of each point.
fn owners(board: &Board) -> Vec<String> {
    let owners = board.unconditional_life();
    let symbols: Vec<char> = (board.size().points())
        .map(|point| {
            owners[point].map_or('.', |color| if color == Color::Black { 'x' } else { 'o' })
        })
        .collect();
    symbols.chunks(board.size().width()).map(|row| row.iter().collect()).collect()
}

#[test]
fn two_eyes_live_and_a_false_eye_does_not() {
    let board: Board = "
        . X O . X . .
        X X X X X . .
        . . . . . . .
        O O O X . . .
        . O . O . . ."
        .parse()
        .unwrap();
    assert_eq!(owners(&board), ["xxxxx..", "xxxxx..", ".......", ".......", "......."]);
}

#[test]
fn suicide_can_take_an_eye_away() {
    let mut board: Board = "
        O . X . X .
        . X X X X .
        X X . . . .
        . . . . . ."
        .parse()
        .unwrap();
    assert_eq!(owners(&board)[0], "xxxxx.");
    board.allow_suicide(true);
    assert_eq!(owners(&board)[0], "......");
}
