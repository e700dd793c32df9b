use rayon::ThreadPoolBuilder;
use tengen_board::Move;
use tengen_game::Rules;

use super::*;

fn game(diagram: &str, rules: Rules, komi: f32) -> Game {
    let mut game = Game::from_board(&diagram.parse().unwrap()).unwrap();
    game.set_rules(rules);
    game.set_komi(komi).unwrap();
    game
}

fn judge_on(threads: usize, game: &Game) -> Verdict {
    let pool = ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    Judge::new(None).verdict(game, &pool, Deadline::default())
}

/// The verdict of playouts, with which the built-in network's must agree.
fn judge(diagram: &str, rules: Rules, komi: f32) -> Verdict {
    let (game, pool) =
        (game(diagram, rules, komi), ThreadPoolBuilder::new().num_threads(1).build().unwrap());
    let [alone, helped] = [None, Some(Network::builtin())]
        .map(|network| Judge::new(network).verdict(&game, &pool, Deadline::default()));
    for status in [Status::Dead, Status::Seki] {
        assert_eq!(stones(&helped, status), stones(&alone, status), "{status:?} in {game:?}");
    }
    alone
}

fn result(diagram: &str, rules: Rules, komi: f32) -> String {
    judge(diagram, rules, komi).outcome().to_string()
}

fn names(verdict: &Verdict, points: impl Iterator<Item = Point>) -> String {
    let size = verdict.assessment.board.size();
    points.map(|point| size.vertex(point).to_string()).collect::<Vec<_>>().join(" ")
}

fn stones(verdict: &Verdict, status: Status) -> String {
    let points = verdict.assessment.board.size().points();
    names(verdict, points.filter(|&point| verdict.status(point) == Some(status)))
}

const INVADED: &str = "
    . X . X O . O
    X X X X O O O
    . . . X O . .
    . O . X O . .
    . . . X O . .
    X X X X O O O
    . X . X O . O";

#[test]
fn a_dead_stone_comes_off_unless_the_rules_leave_it() {
    assert_eq!(stones(&judge(INVADED, Rules::CHINESE, 6.5), Status::Dead), "B4");
    assert_eq!(result(INVADED, Rules::CHINESE, 6.5), "B+0.5");
    assert_eq!(result(INVADED, Rules::JAPANESE, 6.0), "0");
    assert_eq!(stones(&judge(INVADED, Rules::TROMP_TAYLOR, 6.5), Status::Dead), "");
    assert_eq!(result(INVADED, Rules::TROMP_TAYLOR, 6.5), "W+9.5");
}

#[test]
fn neither_threads_nor_passes_change_the_evidence() {
    let mut game = game(". . . . .\n. X . O .\n. X O . .\n. . . . .", Rules::CHINESE, 0.5);
    let alone = judge_on(1, &game).assessment.ownership.black.clone();
    game.play(Color::Black, Move::Pass).unwrap();
    assert_eq!(judge_on(3, &game).assessment.ownership.black, alone);
}

#[test]
fn seki_without_eyes() {
    let diagram = "
        . O X . O X .
        O O X . O X X
        . O X X O X .
        O O O O X X X
        . . . O X . .
        . . . O X . .
        . . . O X . .";
    let verdict = judge(diagram, Rules::CHINESE, 0.5);
    assert_eq!(stones(&verdict, Status::Dead), "");
    assert_eq!(stones(&verdict, Status::Seki), "C7 E7 C6 E6 C5 D5 E5");
    assert_eq!(verdict.outcome().to_string(), "W+3.5");
}

#[test]
fn eyes_in_seki_are_no_territory() {
    let diagram = "
        . X . O . O X . .
        X X X O O O X . .
        O O O X X X X X X
        . . O X . . . X .
        O O O X . . . X X
        . . O X . . . . .";
    assert_eq!(result(diagram, Rules::JAPANESE, 0.0), "B+12");
    assert_eq!(stones(&judge(diagram, Rules::JAPANESE, 0.0), Status::Dead), "");
}

#[test]
fn a_corner_eye_against_an_eyeless_group_is_seki() {
    let diagram = "
        . X X O O O . X .
        X . X X X O O O X
        X X O O X X O . X
        O O O . O X O O O
        . O O O O X X X X
        O . O X X X . X .";
    let verdict = judge(diagram, Rules::JAPANESE, 0.0);
    assert_eq!(stones(&verdict, Status::Dead), "");
    assert!(stones(&verdict, Status::Seki).contains("J5"));
}

#[test]
fn a_seki_includes_the_chains_behind_its_eyes() {
    let diagram = "
        . X . X X X X X X
        X X X X X O O X O
        . . . . X X O O O
        . . X . X O . O .
        . . X . X O O X X
        . . . X O O . O .";
    let verdict = judge(diagram, Rules::CHINESE, 0.0);
    assert_eq!(stones(&verdict, Status::Seki), "F5 G5 J5 G4 H4 J4 F3 H3 F2 G2 H2 J2 E1 F1 H1");
}

#[test]
fn a_dame_that_each_side_must_connect_for_is_no_seki() {
    let diagram = "
        . X X . X . X .
        O X O X X X X X
        . O O O O O X .
        O O . O . O X X";
    assert_eq!(stones(&judge(diagram, Rules::JAPANESE, 0.0), Status::Seki), "");
}

#[test]
fn bent_four_in_the_corner_is_dead_unless_the_group_has_another_eye() {
    let dead = "
        . . . . X . .
        . . . . X . .
        X X X . X . .
        O O X . X . .
        . O X X X . .
        X O O O X . .
        X X . O X . .";
    let verdict = judge(dead, Rules::JAPANESE, 0.5);
    assert_eq!(stones(&verdict, Status::Dead), "A4 B4 B3 B2 C2 D2 D1");
    assert_eq!(verdict.outcome().to_string(), "B+39.5");

    let alive = "
        X X X X X . .
        O O O X X . .
        O . O X X . .
        O O O X X . .
        . O X X X . .
        X O O O X . .
        X X . O X . .";
    assert_eq!(stones(&judge(alive, Rules::JAPANESE, 0.5), Status::Dead), "A2 A1 B1");
}

#[test]
fn moonshine_life_is_dead_and_the_double_ko_that_feeds_it_is_seki() {
    let diagram = "
        . O O X X . X O .
        O O . O X X X O O
        O O O X X O O O .
        O O X . X O . O O
        O O O X X O O O .
        X X X O O O . . .
        . . X O O O O O O
        X X X O . O X X X
        . . X O O X . X .";
    let verdict = judge(diagram, Rules::JAPANESE, 0.5);
    assert_eq!(stones(&verdict, Status::Dead), "G2 H2 J2 F1 H1");
    assert!(stones(&verdict, Status::Seki).starts_with("B9 C9 D9 E9 G9"));
}

/// Once White fills D4 and E3, Black has to connect at C3.
const DAME_LEFT: &str = "
    . X . X O . O .
    X X X X O O O O
    . . X X O . . .
    . . X . O . . .
    . X . X . O . .
    X X X O O O . .
    . . X O . . . .";

#[test]
fn points_between_living_groups_are_shared() {
    let count = judge(DAME_LEFT, Rules::CHINESE, 0.0).count;
    assert_eq!(Color::BOTH.map(|color| count.points(color)), [25, 29]);
}

#[test]
fn a_connection_that_the_dame_force_can_decide_the_game() {
    let verdict = judge(DAME_LEFT, Rules::JAPANESE, -6.5);
    let connections = &verdict.assessment.connections;
    assert_eq!(names(&verdict, connections.black.iter().copied()), "C3");
    assert_eq!(connections.white, []);
    assert_eq!(verdict.outcome().to_string(), "W+0.5");
}

#[test]
fn every_board_gets_a_verdict() {
    for (width, height) in [(2, 2), (2, 25), (3, 3), (9, 9)] {
        let game = Game::new(tengen_board::Size::new(width, height).unwrap());
        assert_eq!(judge_on(1, &game).outcome().to_string(), "W+7.5");
    }
}

#[test]
fn a_hurried_verdict_does_not_answer_a_later_question_and_a_late_one_does_no_work() {
    let game = game(INVADED, Rules::CHINESE, 6.5);
    let pool = ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let evidence = |judge: &mut Judge, deadline| {
        judge.verdict(&game, &pool, deadline).assessment.ownership.black.clone()
    };
    let (new, now) = (|| Judge::new(Some(Network::builtin())), Some(std::time::Instant::now()));
    let (mut judge, calm) = (new(), evidence(&mut new(), Deadline::default()));
    assert_ne!(evidence(&mut judge, Deadline { soft: now, hard: None }), calm);
    assert_eq!(evidence(&mut judge, Deadline::default()), calm);

    let open = Game::new(tengen_board::Size::STANDARD);
    let late = new().verdict(&open, &pool, Deadline { soft: now, hard: now });
    assert!(open.size().points().all(|point| late.ownership(Color::Black, point) == 0.0));
}
