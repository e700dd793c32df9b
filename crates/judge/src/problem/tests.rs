use tengen_board::Color::{Black, White};
use tengen_game::Fate;
use tengen_runtime::{Control, Effort, Job, Runtime, SearchSetup, complete};

use super::*;

const THREE: &str = "
    . . . . . . . . .
    . . . . . . . . .
    . . . . . . . . .
    . . . . . . . . .
    . . . . . . . . .
    . . . . . . . . .
    X X X X X . . . .
    O O O O X . . . .
    . . . O X . . . .";

fn game(diagram: &str) -> Game {
    Game::from_board(&diagram.parse().unwrap()).unwrap()
}

fn points(game: &Game, vertices: &str) -> Vec<Point> {
    vertices
        .split_whitespace()
        .map(|it| game.size().parse_vertex(it).unwrap().point().unwrap())
        .collect()
}

fn setup() -> SearchSetup {
    SearchSetup { seed: Some(1), ..SearchSetup::new(Runtime::new(1, 64).unwrap()) }
}

/// The fate, whether it is proved, and the moves.
fn answer(problem: &Problem) -> (Option<Fate>, bool, String) {
    let effort = Effort { visits: Some(200), time: None };
    let solution = complete(problem.solve(&setup(), effort, Control::default()));
    let moves: Vec<_> =
        solution.moves.iter().map(|&mv| problem.game.size().vertex(mv).to_string()).collect();
    (solution.conclusion.likely(), solution.conclusion.is_proof(), moves.join(" "))
}

#[test]
fn the_enclosed_group_is_found_and_not_the_stones_inside_it() {
    let game = game(&THREE.replace(". . . O X", ". X . O X"));
    let problem = Problem::new(&game, &[], &[]).unwrap();
    assert_eq!((problem.defender(), problem.target().len(), problem.is_closed()), (White, 5, true));
    assert_eq!(answer(&problem).0, Some(Fate::Dead));
}

#[test]
fn a_problem_is_played_on_with_the_same_wall() {
    let mut problem = Problem::new(&game(THREE), &[], &[]).unwrap();
    problem.set_to_move(White);
    assert_eq!(answer(&problem), (Some(Fate::Alive), true, "B1".into()));
    problem.play(Move::Pass).unwrap();
    assert_eq!(
        (problem.game().to_move(), answer(&problem)),
        (Black, (Some(Fate::Dead), true, "B1".into()))
    );
}

#[test]
fn a_gap_in_the_wall_is_read_within_a_frame() {
    let problem = Problem::new(&game(&THREE.replace(". . . O X", ". . . O .")), &[], &[]).unwrap();
    assert_eq!(answer(&problem), (Some(Fate::Dead), true, "B1".into()));
    let frame = complete(problem.solve(&setup(), Effort::default(), Control::default())).frame;
    let [gap, far] = points(&problem.game, "E1 J9")[..] else { unreachable!() };
    assert!(frame.contains(&far) && !frame.contains(&gap));
}

#[test]
fn a_stone_of_the_wall_may_be_given_up() {
    // White captures E1, which gives it only a false eye.
    let diagram = THREE
        .replace("O O O O X . . . .", "O O O O O X . . .")
        .replace(". . . O X . .", ". O O O X . .");
    let diagram = diagram.replace("X X X X X . ", "X X X X X X ");
    let game = game(&diagram);
    let mut problem = Problem::new(&game, &points(&game, "A2"), &[]).unwrap();
    problem.set_to_move(White);
    assert_eq!(answer(&problem), (Some(Fate::Dead), true, String::new()));
}

#[test]
fn the_frame_leaves_nothing_to_play_for_outside() {
    let mut game = Game::new(tengen_board::Size::STANDARD);
    let stones = |color, vertices| {
        points(&game, vertices).into_iter().map(move |point| (point, Some(color)))
    };
    let stones: Vec<_> =
        stones(White, "J2 K2 L2").chain(stones(Black, "H2 H3 J3 K3 L3 M3")).collect();
    game.set_up(&stones).unwrap();
    let problem = Problem::new(&game, &[], &[]).unwrap();
    let framed = frame::framed(game.board(), &problem.region, problem.defender).unwrap();
    let owners = framed.unconditional_life();
    assert!(
        game.size().points().all(|point| problem.region.contains(point) || owners[point].is_some())
    );
    assert!(
        stones.iter().all(|&(point, stone)| framed.stone(point) == stone)
            && problem.defender == White
    );
}

#[test]
fn what_is_no_problem_is_refused() {
    let (three, open) = (
        game(THREE),
        game(
            &THREE
                .replacen(". . .", ". X .", 1)
                .replace("X X X X X", ". . . . .")
                .replace("O O O O X", ". . . . .")
                .replace("O X", "O ."),
        ),
    );
    let refusal = |game: &Game, target, region| {
        Problem::new(game, &points(game, target), &points(game, region)).unwrap_err()
    };
    assert_eq!(refusal(&Game::new(three.size()), "", ""), ProblemError::NoStones);
    assert_eq!(refusal(&open, "", ""), ProblemError::NothingEnclosed);
    assert_eq!(refusal(&three, "A1", ""), ProblemError::EmptyTarget("A1".into()));
    assert_eq!(refusal(&three, "A2 A3", ""), ProblemError::MixedTarget);
    assert_eq!(refusal(&three, "A2", "A1 A2"), ProblemError::TargetOutside);
}

/// White's group in the corner, Black's wall around it, and White's stones around that. White has an
/// `eye` of one point or none, they have `shared` liberties, and Black has `outside` ones.
///
/// ```text
///  . O . X . O .     With an eye, two shared liberties
///  O O . X . O .     and three outside.
///  O O X X . O .
///  O O X X X O .
///  O O X X X O .
///  X X X X X O .
///  O O O O O O .
/// ```
fn race(eye: bool, shared: usize, outside: usize) -> Game {
    let row = |y: usize| match y {
        0..5 => {
            let stone_unless = |is_empty, stone| if is_empty { '.' } else { stone };
            let corner = stone_unless(eye && y == 0, 'O');
            let (inner, outer) = (stone_unless(y < shared, 'X'), stone_unless(y < outside, 'X'));
            format!("{corner} O {inner} X {outer} O")
        }
        5 => "X X X X X O".into(),
        6 => "O O O O O O".into(),
        _ => ". . . . . .".into(),
    };
    game(&(0..11).map(|y| row(y) + " . . . . .\n").collect::<String>())
}

#[test]
fn races_end_as_counting_the_liberties_says() {
    for (eye, shared, outside) in (0..40).map(|n| (n % 2 == 1, 1 + n / 2 % 4, n / 8)) {
        for to_move in [Black, White] {
            let game = race(eye, shared, outside);
            let mut problem = Problem::new(&game, &points(&game, "B11"), &[]).unwrap();
            problem.set_to_move(to_move);
            // A side wins with more liberties, or with as many and the move.
            let wins =
                |color, own: usize, other: usize| own + usize::from(to_move == color) > other;
            let expected = match eye {
                // Against an eye, Black counts none of the shared liberties, and there is no seki.
                true if wins(Black, outside, 1 + shared) => Fate::Dead,
                true => Fate::Alive,
                // Otherwise the side that attacks counts one of them, and the other side all.
                false if wins(Black, outside + 1, shared) => Fate::Dead,
                false if wins(White, 1, outside + shared) => Fate::Alive,
                false => Fate::Seki,
            };
            let (fate, is_proved, _) = answer(&problem);
            assert_eq!((fate, is_proved), (Some(expected), true), "{to_move}\n{}", game.board());
        }
    }
}

#[test]
fn a_race_is_won_against_a_wall_that_has_liberties_in_the_open() {
    // Black cannot make two eyes, but captures the five stones at C3.
    let game = game(
        "
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        O O O O . . . . .
        . . . O . . . . .
        X X X O . . . . .
        . X O X X X . . .
        X X O O . X . . .
        X X O O . X . . .",
    );
    let mut problem = Problem::new(&game, &points(&game, "B2"), &[]).unwrap();
    problem.set_to_move(Black);
    let (fate, is_proved, _) = answer(&problem);
    assert_eq!((fate, is_proved), (Some(Fate::Alive), true));
}

#[test]
fn a_wall_that_lives_in_its_own_territory_is_safe() {
    let game = game(
        "
        . . . . . X O . .
        X X X X X X O . .
        O O O O X O O . .
        . . . O X O . . .
        O O O O X O . . .
        X X X X X O . . .
        O O O O O O . . .
        . . . . . . . . .
        . . . . . . . . .",
    );
    let problem = Problem::new(&game, &points(&game, "A7"), &[]).unwrap();
    assert_eq!(answer(&problem), (Some(Fate::Dead), true, "B6".into()));
}

#[test]
fn a_chase_that_runs_out_of_nodes_is_unknown_and_not_safe() {
    let game = game(&THREE.replacen(
        ". . . . . . . . .\n    . . . . . .",
        ". . . . . . . . .\n    . . . . X O",
        1,
    ));
    let (stone, runtime) = (points(&game, "F8")[0], setup().runtime);
    let within = |nodes| complete(chase::chase_for(nodes, &runtime, game.board(), stone, Black));
    assert_eq!(within(0).unwrap().conclusion, Conclusion::Unknown);
    assert!(matches!(within(u64::MAX).unwrap().conclusion, Conclusion::Estimate(_)));
}

#[test]
fn a_long_proof_advances_in_steps_and_can_be_cancelled() {
    let wide = ". . . . . . . . . . .\n".repeat(3)
        + "X X X X X X X X X . .\n"
        + &". . . . O . . . X . .\n".repeat(4);
    let game = game(&wide);
    let (problem, setup) = (Problem::new(&game, &points(&game, "E1"), &[]).unwrap(), setup());
    let mut job = Job::new(|control| problem.solve(&setup, Effort::default(), control));
    let mut nodes = 0;
    for _ in 0..3 {
        assert!(job.step().is_none() && job.control().done() > nodes);
        nodes = job.control().done();
    }
    assert!(!job.cancel().conclusion.is_proof());
}

#[test]
fn an_unmarked_problem_turns_to_the_stones_that_a_move_captures() {
    // White's corner has two eyes, and the three stones beside it are in atari.
    let rows = "
        . X X X X X X X . . . . .
        O O O O X O O X . . . . .
        . O . O . O X X . . . . .";
    let game = game(&(". . . . . . . . . . . . .\n".repeat(10) + rows.trim_start()));
    let mut problem = Problem::new(&game, &[], &[]).unwrap();
    assert!(problem.target().contains(points(&game, "A2")[0]));
    let effort = Effort { visits: Some(200), time: None };
    let solution =
        complete(problem.solve_as_set(&Proofs::default(), &setup(), effort, Control::default()));
    assert_eq!(problem.target().iter().collect::<Vec<_>>(), points(&game, "F2 G2 F1"));
    assert_eq!(solution.conclusion, Conclusion::Proof(Fate::Dead));
    assert_eq!(solution.moves, [game.size().parse_vertex("E1").unwrap()]);
}
