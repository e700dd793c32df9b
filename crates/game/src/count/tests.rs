use tengen_board::Move;

use super::*;
use crate::Rules;

/// Two groups each, if the white stone on B4 is dead.
const INVADED: &str = "
    . X . X O . O
    X X X X O O O
    . . . X O . .
    . O . X O . .
    . . . X O . .
    X X X X O O O
    . X . X O . O";

/// The groups in the corner have an eye each and share C7.
const SEKI: &str = "
    . X . O . O X .
    X X X O O O X X
    O O O X X X X .
    . . O X . . . .";

fn count(diagram: &str, rules: Rules, komi: f32, dead: &str, seki: &str) -> Count {
    let mut game = Game::from_board(&diagram.parse().unwrap()).unwrap();
    game.set_rules(rules);
    game.set_komi(komi).unwrap();
    let set = |vertices: &str| {
        let moves = vertices.split_whitespace().map(|v| game.size().parse_vertex(v).unwrap());
        moves.filter_map(Move::point).collect()
    };
    Count::new(&game, &set(dead), &set(seki))
}

fn points(count: &Count) -> [usize; 2] {
    [Color::Black, Color::White].map(|color| count.points(color))
}

#[test]
fn area_territory_and_stones() {
    assert_eq!(points(&count(INVADED, Rules::CHINESE, 0.0, "B4", "")), [28, 21]);
    assert_eq!(points(&count(INVADED, Rules::JAPANESE, 0.0, "B4", "")), [14, 8]);
    assert_eq!(points(&count(INVADED, Rules::STONE_SCORING, 0.0, "B4", "")), [26, 19]);
}

#[test]
fn a_stone_left_alive_spoils_the_region() {
    assert_eq!(count(INVADED, Rules::CHINESE, 6.5, "", "").outcome().to_string(), "W+9.5");
}

#[test]
fn eyes_in_seki_count_only_without_a_tax() {
    assert_eq!(points(&count(SEKI, Rules::CHINESE, 0.0, "", "B4 D4")), [19, 12]);
    assert_eq!(points(&count(SEKI, Rules::JAPANESE, 0.0, "", "B4 D4")), [6, 2]);
    assert_eq!(points(&count(SEKI, Rules::STONE_SCORING, 0.0, "", "B4 D4")), [16, 9]);
}

#[test]
fn a_level_count_is_a_draw_except_under_ing_rules() {
    assert_eq!(count(INVADED, Rules::NEW_ZEALAND, 7.0, "B4", "").outcome().to_string(), "0");
    assert_eq!(count(INVADED, Rules::ING, 7.0, "B4", "").outcome().to_string(), "B+0");
}

#[test]
fn the_referee_splits_shared_points_and_halves_the_komi() {
    assert_eq!(
        count(SEKI, Rules::CHINESE, 7.5, "", "B4 D4").in_stones().to_string(),
        "Black 19 1/2, less 3 3/4 returned, against 16: White wins by 1/4"
    );
}
