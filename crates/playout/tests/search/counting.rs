//! How the search counts its playouts under each kind of rules.

use tengen_game::Rules;

use crate::{game, search};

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
