use std::sync::LazyLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use tengen_board::Move;
use tengen_game::Rules;
use tengen_net::{Kernel, Precision};
use tengen_runtime::complete;

use super::*;

fn game(diagram: &str, rules: Rules, komi: f32) -> Game {
    let mut game = Game::from_board(&diagram.parse().unwrap()).unwrap();
    game.set_rules(rules);
    game.set_komi(komi).unwrap();
    game
}

pub(super) fn builtin_network() -> Arc<Network> {
    static NETWORK: LazyLock<Arc<Network>> = LazyLock::new(|| {
        Arc::new(Network::read(tengen_puct::BUILTIN, Kernel::fastest(), Precision::Fast).unwrap())
    });
    Arc::clone(&NETWORK)
}

pub(super) fn verdict_with(network: Option<Arc<Network>>, game: &Game) -> Verdict {
    verdict_on(&Pool::CALLER, network, game)
}

fn verdict_on(pool: &Pool, network: Option<Arc<Network>>, game: &Game) -> Verdict {
    let assessment =
        complete(Assessment::of(game.board(), network.as_ref(), pool, &Deadline::never()));
    Verdict::new(game, Arc::new(assessment.unwrap()))
}

fn judge_on(threads: usize, game: &Game) -> Verdict {
    verdict_on(&Pool::new(threads).unwrap(), None, game)
}

/// The verdict of playouts, with which the built-in network's must agree.
fn judge(diagram: &str, rules: Rules, komi: f32) -> Verdict {
    let game = game(diagram, rules, komi);
    let [alone, helped] = [None, Some(builtin_network())].map(|it| verdict_with(it, &game));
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
fn a_verdict_is_complete_or_absent_wherever_the_deadline_falls() {
    let (game, network) = (game(DAME_LEFT, Rules::JAPANESE, 6.5), builtin_network());
    let assess = |steps_allowed: usize| {
        let steps = Arc::new(AtomicUsize::new(0));
        let counter = Arc::clone(&steps);
        let deadline = Deadline::when(move || counter.fetch_add(1, Relaxed) >= steps_allowed);
        (
            complete(Assessment::of(game.board(), Some(&network), &Pool::CALLER, &deadline)),
            steps.load(Relaxed),
        )
    };
    let (whole, steps) = assess(usize::MAX);
    assert_eq!(assess(steps).0.unwrap().ownership.black, whole.unwrap().ownership.black);
    for allowed in [0, 100, steps / 2, steps - 20, steps - 1] {
        let (assessment, taken) = assess(allowed);
        assert!(assessment.is_none() && taken < allowed + 50, "{allowed} of {steps}: {taken}");
    }
}

#[test]
fn a_seki_with_nine_dame_around_it_has_no_dead_stones() {
    let diagram = "
        O . X . O . X . O
        O . X O O O X . O
        O . X X O O X . O
        O . . X X X X . O
        O O O O O O O O O
        . O . O X X X O .
        O O O O X . X O O
        X X X X X . X X X
        . . . . . . . . .";
    let verdict = judge(diagram, Rules::JAPANESE, 6.5);
    assert_eq!(stones(&verdict, Status::Dead), "");
    assert_eq!(verdict.outcome().to_string(), "B+1.5");
}

#[test]
fn a_stone_among_the_dame_is_no_part_of_the_seki() {
    let diagram = "
        . O . X . O O O . X . O .
        O O . X X X O X X X . O O
        . O . . O X X X O . . O .
        O O O . . . . . . . O O O
        O O O O O O O O O O O O O";
    let verdict = judge(diagram, Rules::JAPANESE, 0.5);
    assert_eq!(stones(&verdict, Status::Dead), "");
    assert_eq!(stones(&verdict, Status::Seki), "D5 F5 G5 H5 K5 D4 E4 F4 G4 H4 J4 K4 F3 G3 H3");
}

/// White's corner has one eye, and lives by capturing the black chain around it.
const RACE_WITH_AN_EYE: &str = "
    . O . X . O . . .
    O O . X . O . . .
    X X X X O O . . .
    O O O O O . . . .
    . . . . . . . . .
    . . . . . . . . .";

const RACE_IN_SEKI: &str = "
    O O . X . O . . .
    O O . X . O . . .
    O O . X X O . . .
    X X X X X O . . .
    O O O O O O . . .
    . . . . . . . . .";

#[test]
fn a_group_that_can_capture_the_wall_around_it_is_not_dead() {
    for diagram in [RACE_WITH_AN_EYE, RACE_IN_SEKI] {
        for network in [None, Some(builtin_network())] {
            let verdict = verdict_with(network, &game(diagram, Rules::JAPANESE, 0.5));
            assert!(!stones(&verdict, Status::Dead).contains("B6"), "{diagram}");
        }
    }
}

#[test]
fn no_kill_is_proved_by_a_wall_that_is_shut_in() {
    for diagram in [RACE_WITH_AN_EYE, RACE_IN_SEKI] {
        let board: Board = diagram.parse().unwrap();
        let point = |column, row| board.size().point(column, row).unwrap();
        let (corner, wall) = (board.chain(point(1, 0)).unwrap(), board.chain(point(3, 0)).unwrap());
        let mut ownership = Ownership::default();
        let mut is_shut_in = |outside_owner| {
            for outside in board.size().points().filter(|&it| !corner.contains(it)) {
                let owner = if wall.contains(outside) { Color::Black } else { outside_owner };
                ownership.settle(outside, owner, 0.0);
            }
            Walls::of(&board, &ownership).is_one_shut_in(&board, corner, &wall.stones().collect())
        };
        assert!(is_shut_in(Color::White) && !is_shut_in(Color::Black), "{diagram}");
    }
}

#[test]
fn a_large_group_that_loses_a_race_with_a_ko_is_dead() {
    // The reader proves nothing about Black's group at H4, so this rests on the network.
    let diagram = "
        . . X O O . . . . . . O O O O O O X .
        . . X X O . . . . . O O X X X O X X .
        . . . X O . O . O O O X X X X O X . .
        . . . O X O . O X O O O O O X X X . .
        . . X . X O . O X X O O O X X . . . .
        . . . . . X O O X X O X O O X X X X .
        . . . . . X X O O X X X X X X X X O .
        . X X . . X O O O X X X O X O X O . .
        X . . X . X O . . O O O O O O X O . .
        O X . X . X O O . . . . O O O X O X .
        . X . X X X O X . . . . X . O O X . X
        X X . X X O X O O O X . O O . O X X .
        X X X O O O X X X X O O O X O X X . .
        X O X O . O O O X O O O X X O X O X X
        O O O X X X O X X X X X X O O X O O X
        X O O O O . O X X O O X X O O O O . O
        X O X O O O O X X O . O O . . . X . .
        X X X X X O X X O O . O . . O . . . .
        . O . X X X X . X O O . . . . . . . .";
    let game = game(diagram, Rules::CHINESE, 7.5);
    assert_eq!(verdict_with(Some(builtin_network()), &game).outcome().to_string(), "W+76.5");
}
