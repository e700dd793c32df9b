use tengen_board::{
    Color::{Black, White},
    IllegalMove, Point,
};

use super::*;
use crate::LongCycle;

fn game(side: usize, rules: Rules) -> Game {
    let mut game = Game::new(Size::square(side).unwrap());
    game.set_rules(rules);
    game
}

fn at(game: &Game, vertex: &str) -> Move {
    game.size().parse_vertex(vertex).unwrap()
}

fn point(game: &Game, vertex: &str) -> Point {
    let Move::Play(point) = at(game, vertex) else { panic!("{vertex} is no point") };
    point
}

fn alternate(game: &mut Game, vertices: &str) {
    for vertex in vertices.split_whitespace() {
        game.play(game.to_move(), at(game, vertex)).unwrap();
    }
}

fn drawn(diagram: &str, rules: Rules) -> Game {
    let mut game = Game::from_board(&diagram.parse().unwrap()).unwrap();
    game.set_rules(rules);
    game
}

#[test]
fn undoing_a_long_game_retraces_it_exactly() {
    let mut game = game(5, Rules::CHINESE);
    let state = |game: &Game| {
        let legal: Vec<_> = (game.size().points())
            .map(|point| game.is_legal(game.to_move(), point.into()))
            .collect();
        (game.board().hash(), game.positions().to_vec(), game.prisoners(Black), legal)
    };
    let mut states = Vec::new();
    for number in 0..900 {
        if number == 300 {
            game.set_up(&[(point(&game, "C3"), None)]).unwrap();
        }
        states.push(state(&game));
        let color = game.to_move();
        let mut points = game.size().points().cycle().skip(7 * number).take(25);
        let mv = points.find(|&point| game.is_legal(color, point.into()));
        game.play(color, mv.map_or(Move::Pass, Move::Play)).unwrap();
    }
    assert!(game.prisoners(Black) > 100);
    while let Some(earlier) = states.pop() {
        game.undo().unwrap();
        assert_eq!(state(&game), earlier, "{}", states.len());
    }
}

#[test]
fn a_record_has_a_longest_length() {
    let mut game = game(5, Rules::CHINESE);
    (0..Game::MAX_MOVES).for_each(|_| _ = game.force(Black, Move::Pass).unwrap());
    assert_eq!(game.force(Black, Move::Pass), Err(Violation::TooLong));
}

/// White has just taken two stones, and B1 would take one back.
const SENT_TWO: &str = "B1 A2 C2 B2 D1 E5 A1 C1";

#[test]
fn sending_two_to_return_one_depends_on_the_ko_rule() {
    for (rules, legal) in [
        (Rules::CHINESE, false),
        (Rules::CHINESE_TOURNAMENT, false),
        (Rules::AGA, true),
        (Rules::JAPANESE, true),
    ] {
        let mut game = game(7, rules);
        alternate(&mut game, SENT_TWO);
        assert_eq!(game.is_legal(Black, at(&game, "B1")), legal, "{rules}");
        assert!(!game.is_legal_everywhere(Black, at(&game, "B1")));
    }
}

#[test]
fn a_forced_move_names_the_rule_that_it_breaks() {
    let mut repeating = game(7, Rules::CHINESE);
    alternate(&mut repeating, SENT_TWO);
    let b1 = at(&repeating, "B1");
    assert_eq!(repeating.force(Black, b1), Ok(Some(Violation::Repetition)));

    let mut ko = game(7, Rules::JAPANESE);
    alternate(&mut ko, "A2 B2 B1 C1 G7 A1");
    assert_eq!(ko.play(Black, b1), Err(IllegalMove::Ko.into()));
    assert_eq!(ko.force(Black, b1), Ok(Some(IllegalMove::Ko.into())));
}

#[test]
fn suicide_follows_the_rules() {
    let mut game = Game::new(Size::square(7).unwrap());
    alternate(&mut game, "A1 A2 G7 B2 G6 C1");
    let b1 = at(&game, "B1");
    assert_eq!(game.clone().force(Black, b1), Ok(Some(IllegalMove::Suicide.into())));
    game.set_rules(Rules::CHINESE);
    assert_eq!(game.play(Black, b1), Err(IllegalMove::Suicide.into()));
    game.set_rules(Rules::NEW_ZEALAND);
    assert!(!game.is_legal_everywhere(Black, b1));
    game.play(Black, b1).unwrap();
    assert_eq!(game.prisoners(White), 2);
}

#[test]
fn a_triple_ko_that_nobody_leaves_ends_the_game() {
    let diagram = "
        . X O . . . .
        X O . O . . .
        . X O . . . .
        . X O . . . .
        X . X O . . .
        . X O . . . .
        . X O . . . .
        X O . O . . .
        . X O . . . .";
    for (rules, end) in
        [(Rules::JAPANESE, LongCycle::NoResult), (Rules::CHINESE_TOURNAMENT, LongCycle::Draw)]
    {
        let mut game = drawn(diagram, rules);
        alternate(&mut game, "C8 B5 C2 B8 C5 B2");
        assert_eq!(game.long_cycle(), None);
        alternate(&mut game, "C8 B5 C2 B8 C5 B2");
        assert_eq!(game.long_cycle(), Some(end));
        alternate(&mut game, "pass pass");
        assert_eq!(game.long_cycle(), Some(end));
    }
    let mut game = drawn(diagram, Rules::AGA);
    alternate(&mut game, "C8 B5 C2 B8 C5");
    assert_eq!(game.check(White, at(&game, "B2")), Err(Violation::Repetition));
}

#[test]
fn undo_restores_stones_prisoners_passes_and_history() {
    let mut game = game(7, Rules::CHINESE);
    alternate(&mut game, "B1 A2 C2 B2 D1 pass A1");
    let before = game.clone();
    alternate(&mut game, "C1");
    assert_eq!(game.prisoners(White), 2);
    game.undo().unwrap();
    assert_eq!((game.positions(), game.prisoners(White)), (before.positions(), 0));
    game.undo().unwrap();
    assert_eq!((game.passes(), game.to_move()), (1, Black));
}

#[test]
fn undo_goes_through_later_setups_but_not_the_handicap() {
    let mut game = game(9, Rules::CHINESE);
    game.place_fixed_handicap(2).unwrap();
    let start = game.board().hash();
    alternate(&mut game, "E5");
    game.set_up(&[(point(&game, "A1"), Some(White)), (point(&game, "C3"), None)]).unwrap();
    assert!(game.undo().is_some() && game.undo().is_none());
    assert_eq!((game.board().hash(), game.to_move()), (start, White));
}

#[test]
fn a_setup_without_liberties_is_refused() {
    let mut game = game(7, Rules::CHINESE);
    let stones = [("A1", Black), ("A2", White), ("B1", White)];
    let stones = stones.map(|(vertex, color)| (point(&game, vertex), Some(color)));
    assert_eq!(game.set_up(&stones), Err(SetupError::NoLiberties));
    assert_eq!(game.board().stone(stones[1].0), None);
}

#[test]
fn fixed_handicaps_follow_the_protocol() {
    for (side, stones, expected) in [
        (19, 3, "D4 Q16 D16"),
        (19, 7, "D4 Q16 D16 Q4 D10 Q10 K10"),
        (19, 8, "D4 Q16 D16 Q4 D10 Q10 K4 K16"),
        (9, 5, "C3 G7 C7 G3 E5"),
    ] {
        let mut game = game(side, Rules::CHINESE);
        let expected: Vec<_> = expected.split(' ').map(|vertex| point(&game, vertex)).collect();
        assert_eq!(game.place_fixed_handicap(stones), Ok(expected));
        assert_eq!(game.place_fixed_handicap(2), Err(HandicapError::BoardNotEmpty));
    }
    for (side, stones) in [(19, 1), (19, 10), (8, 5), (7, 5), (6, 2)] {
        let refused = game(side, Rules::CHINESE).place_fixed_handicap(stones);
        assert_eq!(refused, Err(HandicapError::InvalidNumber));
    }
}

#[test]
fn a_komi_that_was_set_outlives_rules_handicap_and_restart() {
    let mut game = game(9, Rules::JAPANESE);
    assert_eq!(game.komi(), 6.5);
    game.place_fixed_handicap(2).unwrap();
    assert_eq!(game.komi(), 0.5);
    game.set_komi(3.0).unwrap();
    game.set_rules(Rules::ING);
    game.restart(game.size());
    assert_eq!(game.set_komi(f32::NAN), Err(InvalidKomi));
    assert_eq!(game.komi(), 3.0);
}

#[test]
fn the_default_rules_compensate_a_real_handicap_as_chinese_rules_do() {
    let mut game = Game::new(Size::square(9).unwrap());
    game.place_fixed_handicap(3).unwrap();
    assert_eq!(game.compensation(), 3);
    game.set_rules(Rules::CHINESE);
    assert_eq!(game.compensation(), 3);
    game.set_up(&[(point(&game, "A1"), Some(White))]).unwrap();
    assert_eq!(game.compensation(), 0);
}

#[test]
fn a_run_of_black_moves_is_a_handicap_that_counts_only_on_request() {
    let mut game = game(9, Rules::CHINESE);
    alternate(&mut game, "C3 pass G7 pass C7 E5 G3");
    assert_eq!((game.inferred_handicap(), game.white_bonus()), (3, 7.5));
    game.trust_inferred_handicap(true);
    assert_eq!(game.white_bonus(), 3.5);
}
