//! Whole playouts, and how the search counts them under each kind of rules.

use rayon::ThreadPoolBuilder;
use tengen_board::{Board, Color, Move, Size};
use tengen_game::{Game, Rules};
use tengen_mcts::{MemoryBudget, Report, Search, Slice};
use tengen_policy::prior::Prior;
use tengen_policy::{Playout, Playouts, Policy};

#[test]
fn every_move_is_legal_and_the_game_ends_on_any_size() {
    let mut playout = Playout::new(1);
    for (width, height) in [(2, 2), (2, 9), (5, 5), (9, 9), (19, 7), (25, 25)] {
        let empty = Board::new(Size::new(width, height).unwrap());
        for policy in [Policy::Light, Policy::Tactical].repeat(30) {
            playout.run(policy, &empty, Color::Black, &[]);
            let mut board = empty.clone();
            for (&mv, color) in playout.moves().iter().zip(Color::BOTH.into_iter().cycle()) {
                assert_eq!(board.play(color, mv), Ok(()), "{board:?}");
            }
            assert_eq!(board.hash(), playout.board().hash());
            let is_cut_off = playout.moves().len() == 3 * width * height;
            assert!(is_cut_off || playout.moves().ends_with(&[Move::Pass; 2]));
        }
    }
}

/// In how many of 200 playouts the stone at `vertex` stays its owner's.
fn survivals(diagram: &str, vertex: &str) -> usize {
    let board: Board = diagram.parse().unwrap();
    let point = board.size().parse_vertex(vertex).unwrap().point().unwrap();
    let mut playout = Playout::new(1);
    let survives = |&first: &Color| {
        playout.run(Policy::Tactical, &board, first, &[]);
        playout.owner(point) == board.stone(point)
    };
    Color::BOTH.repeat(100).into_iter().filter(survives).count()
}

const SEKI: &str = "
    7 . O X . O X .
    6 O O X . O X X
    5 . O X X O X .
    4 O O O O X X X
    3 . O . O X . X
    2 O O O O X X X
    1 . O . O X . X
      A B C D E F G";

#[test]
fn a_seki_stands() {
    assert_eq!([survivals(SEKI, "C7"), survivals(SEKI, "E7")], [200, 200]);
}

#[test]
fn a_nakade_kills() {
    let diagram = "
        6 . X . X . X .
        5 X X X X X X X
        4 X X X X X X .
        3 O O O O X X X
        2 . . O O X . X
        1 . X . O X X .
          A B C D E F G";
    let survivals = survivals(diagram, "A3");
    assert!(survivals <= 20, "{survivals}");
}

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
    let mut search = Search::new(Playouts::default(), MemoryBudget::megabytes(64), 1);
    search.set_root(game, Color::Black, &[]);
    search
        .advance(
            &ThreadPoolBuilder::new().num_threads(1).build().unwrap(),
            Slice::playouts(playouts),
        )
        .unwrap();
    search.report()
}

#[test]
fn playouts_are_counted_by_the_rules() {
    // Black has two groups with 19 stones and 4 points, White one with 17 stones and 2 points.
    let diagram = "
        . X O O O O
        X X O . O O
        . X O O O .
        X X O O O O
        O O O X X X
        X X X X . X
        . X X X X X";
    for (rules, lead) in [("chinese", 4.0), ("japanese", 2.0), ("stone-scoring", 2.0)] {
        let report = search(&game(diagram, rules.parse().unwrap(), 0.5), 0);
        assert_eq!(report.lead, lead - 0.5, "{rules}");
    }
}

#[test]
fn a_level_game_is_half_a_win_unless_the_rules_break_ties() {
    let diagram = ". X O .\nX X O O\n. X O .";
    assert_eq!(search(&game(diagram, Rules::CHINESE, 0.0), 0).win_rate, 0.5);
    assert_eq!(search(&game(diagram, "ing".parse().unwrap(), 0.0), 0).win_rate, 1.0);
}

#[test]
fn far_ahead_or_behind_it_still_takes_the_points() {
    let diagram = "
        7 . X . X O . O
        6 X X X X O O O
        5 . X O O X O .
        4 X X O . X O O
        3 . X O O X O .
        2 X X X X O O O
        1 . X . X O . O
          A B C D E F G";
    for komi in [-60.5, 60.5] {
        let game = game(diagram, Rules::CHINESE, komi);
        let report = search(&game, 600);
        assert_eq!(game.size().vertex(report.candidates[0].mv).to_string(), "D4");
        assert_eq!(report.win_rate, f32::from(komi < 0.0));
    }
}

#[test]
fn the_prior_sums_to_one_and_does_not_mind_mirrors_or_colours() {
    let mut prior = Prior::new();
    let mut playout = Playout::new(1);
    for (width, height) in [(2, 2), (9, 9), (13, 7), (19, 19), (25, 25)] {
        let (size, turned) = (Size::new(width, height).unwrap(), Size::new(height, width).unwrap());
        let turn = |mv: Move| {
            mv.point().map_or(mv, |p| {
                turned.point(size.row(p), width - 1 - size.column(p)).unwrap().into()
            })
        };
        let (mut game, mut twin) = (Game::new(size), Game::new(turned));
        playout.run(Policy::Tactical, game.board(), Color::Black, &[]);
        for &mv in playout.moves().iter().take(size.area() / 3) {
            twin.force(game.to_move().opponent(), turn(mv)).unwrap();
            game.force(game.to_move(), mv).unwrap();
        }
        let moves = prior.rate(game.board(), game.to_move(), game.turns()).to_vec();
        let twins = prior.rate(twin.board(), game.to_move().opponent(), twin.turns());
        assert!(
            (moves.iter().map(|&(_, probability)| probability).sum::<f32>() - 1.0).abs() < 1e-4
        );
        for (mv, probability) in moves {
            let (_, expected) = twins.iter().find(|(twin, _)| *twin == turn(mv)).unwrap();
            assert!(
                (probability - expected).abs() < 1e-4,
                "{}: {probability} {expected}",
                size.vertex(mv)
            );
        }
    }
}
