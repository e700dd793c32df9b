//! Proofs on boards as books print them.

use futures_lite::future::block_on;
use tengen_board::Color::{Black, White};
use tengen_board::{Board, Color, Move};
use tengen_game::{Fate, Rules};
use tengen_life::{Finding, Reader, Reading, Stakes, until};
use tengen_mcts::Pool;

/// The rows stand in the upper left corner of an empty 13x13 board.
fn board(rows: &str) -> Board {
    let mut rows = rows.trim().lines();
    let row = |_| {
        let signs = rows.next().unwrap_or("").split_whitespace().chain(std::iter::repeat("."));
        signs.take(13).collect::<Vec<_>>().join(" ") + "\n"
    };
    (0..13).map(row).collect::<String>().parse().unwrap()
}

fn at(board: &Board, vertex: &str) -> Move {
    board.size().parse_vertex(vertex).unwrap()
}

fn stakes(board: &Board, vertex: &str) -> Stakes {
    let chain = board.chain(at(board, vertex).point().unwrap()).unwrap();
    Stakes::new(chain.color(), chain.stones().collect(), &Rules::CHINESE)
}

fn prove(reader: &mut Reader, board: &Board, vertex: &str, to_move: Color) -> Finding {
    let watch = &mut until(reader.nodes() + 400_000);
    block_on(reader.prove(&stakes(board, vertex), board, to_move, watch))
}

fn solve(board: &Board, vertex: &str, to_move: Color) -> Reading {
    let mut reader = Reader::new(1 << 24);
    let finding = prove(&mut reader, board, vertex, to_move);
    let watch = &mut until(reader.nodes() + 20_000);
    let reading = block_on(reader.explain(&finding, &stakes(board, vertex), board, to_move, watch));
    reading.unwrap_or_else(|| panic!("{:?} to {:?} in\n{board}", finding.least, finding.most))
}

/// Six die and eight live.
fn second_line(stones: usize) -> Board {
    let (white, black) = ("O ".repeat(stones), "X ".repeat(stones));
    board(&format!(".\n. X X {white} X X\n. . X {black} X"))
}

#[test]
fn seven_stones_on_the_second_line_depend_on_the_move() {
    for (stones, to_move, fate) in [
        (6, White, Fate::Dead),
        (7, Black, Fate::Dead),
        (7, White, Fate::Alive),
        (8, Black, Fate::Alive),
    ] {
        assert_eq!(solve(&second_line(stones), "D12", to_move).fate, fate, "{stones} {to_move}");
    }
}

#[test]
fn the_frame_lies_beyond_the_stones_and_the_moves() {
    let board = second_line(7);
    let finding = prove(&mut Reader::new(1 << 24), &board, "D12", Black);
    let [near, far] = ["C13", "G3"].map(|vertex| at(&board, vertex).point().unwrap());
    assert!(finding.area().contains(near) && finding.frame().contains(far));
    assert!(
        finding.frame().iter().all(|it| board.stone(it).is_none() && !finding.area().contains(it))
    );
}

#[test]
fn a_net_captures_and_the_stone_escapes_if_it_moves_first() {
    let board = board(".\n.\n. . . X X X\n. . . X O\n. . . X");
    let reading = solve(&board, "E10", Black);
    assert!(reading.fate == Fate::Dead && !reading.moves.is_empty(), "{reading:?}");
    let watch = &mut until(30_000);
    let finding =
        block_on(Reader::new(1 << 24).prove(&stakes(&board, "E10"), &board, White, watch));
    assert_ne!(finding.most, Fate::Dead);
}

#[test]
fn a_ladder_does_not_end_at_the_frame() {
    let board = board(".\n. . X X\n. X O X\n. X");
    assert_eq!(solve(&board, "C11", White).fate, Fate::Dead);
}

#[test]
fn an_unfinished_proof_says_how_hard_each_first_move_is_to_refute() {
    let board = board(".\n. X . . . . . . X\n. X O O O O O O X\n. X X X X X X X X");
    let (stakes, mut reader) = (stakes(&board, "D11"), Reader::new(1 << 24));
    let unfinished = block_on(reader.prove(&stakes, &board, White, &mut until(1000)));
    let numbers = unfinished.disproof_numbers.unwrap();
    let number = |mv: Move| numbers[mv.point().unwrap()];
    // A move that widens the eye space is harder to refute than one behind the wall.
    assert!(number(at(&board, "C12")) > number(at(&board, "A13")));
    assert_eq!(number(at(&board, "G3")), 0);
}

#[test]
fn a_ko_that_takes_many_threats_is_still_a_ko() {
    // White has to win the ko once for each of Black's five liberties.
    let board = board(
        ". O . O X . O
         O O O X X . O
         X X X X X . O
         X X X X X . O
         X X X X X . O
         O O O O O O O",
    );
    let reading = solve(&board, "B13", Black);
    assert_eq!((reading.fate, reading.ko_favours), (Fate::Ko, Some(Black)));
}

#[test]
fn what_is_proved_serves_the_positions_that_follow() {
    let (mut board, mut reader) = (second_line(7), Reader::new(1 << 24));
    assert_eq!(prove(&mut reader, &board, "D12", Black).fate(), Some(Fate::Dead));
    let first = solve(&board, "D12", Black).moves[0];
    board.set_stone(first.point().unwrap(), Some(Black));

    let (mut fresh, before) = (Reader::new(1 << 24), reader.nodes());
    for reader in [&mut reader, &mut fresh] {
        assert_eq!(prove(reader, &board, "D12", White).fate(), Some(Fate::Dead));
    }
    assert!(10 * (reader.nodes() - before) < fresh.nodes(), "{}", fresh.nodes());
}

#[test]
fn several_threads_give_the_same_fate_and_the_same_count_every_time() {
    let board = board(".\n. X . . . . . . X\n. X O O O O O O X\n. X X X X X X X X");
    let [alone, shared, again] = [1, 3, 3].map(|threads| {
        let mut reader = Reader::on(Pool::new(threads).unwrap(), 1 << 24);
        (prove(&mut reader, &board, "D11", Black).fate().unwrap(), reader.nodes())
    });
    assert!(alone.0 == shared.0 && alone.1 != shared.1, "{alone:?} {shared:?}");
    assert_eq!(shared, again);
}

#[test]
fn stones_that_have_joined_the_target_are_no_friends_outside() {
    let mut board = board(".\nO O O O\nX X X X X");
    board.set_stone(at(&board, "B13").point().unwrap(), Some(Black));
    let before = stakes(&board, "A12");
    board.set_stone(at(&board, "E12").point().unwrap(), Some(White));
    let fates = [before, stakes(&board, "A12")].map(|stakes| {
        let finding =
            block_on(Reader::new(1 << 24).prove(&stakes, &board, Black, &mut until(9000)));
        (finding.least, finding.most, finding.frame().len())
    });
    assert_eq!(fates[0], fates[1]);
}
