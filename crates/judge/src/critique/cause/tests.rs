use tengen_board::Color::{Black, White};
use tengen_game::Game;
use tengen_runtime::complete;

use crate::critique::tests::{THREE, critic, critique};
use crate::{CauseKind, Critique, Line, Standing};

#[test]
fn a_group_that_is_left_to_die_or_to_live_is_named() {
    let (left, sentence) = critique(THREE, White, "H6");
    assert_eq!(sentence, "White's group at A2 dies.");
    assert!(left.loss() > 10.0 && left.played.moves[1] == left.rivals[0].first(), "{left:?}");
    assert_eq!(
        critique(THREE, Black, "A9").1,
        "White's group at A2 lives, though it could have been captured."
    );
}

#[test]
fn a_lost_ladder_is_named() {
    let diagram = "
        . . . . . . . . .
        . . . . . . . . .
        . . O . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . X . . . . . .
        . X O . . . . . .
        . . X X . . O . .
        . . . . . . . . .";
    assert_eq!(
        critique(diagram, White, "D3").1,
        "This ladder fails: Black goes on with E3, and captures."
    );
}

#[test]
fn a_move_in_a_settled_corner_is_wasted() {
    let diagram = "
        . O . O X . . . . . .
        O O O O X . . . X . .
        . . . O X . . . . . .
        . . . O X . . . . . .
        O O O O X X . . X . .
        . . . . . . . . . . .
        . . . . . . . . . . .
        . . . . . . . . . . .
        . . O . . . . . . . .
        . . . . . . . . . . .
        . . . . . . . . . . .";
    assert_eq!(
        critique(diagram, White, "B9").1,
        "This stone is wasted inside White's own territory."
    );
}

/// The cause that is found for lines that a search is supposed to have given. White's `last` moves
/// and Black's answers come first. Then Black plays, and all stones stay their owners' but those
/// `at_stake`, which are Black's after the `best` line and White's after the `played` one.
fn cause(diagram: &str, last: &str, [played, best]: [&str; 2], at_stake: &str) -> String {
    let mut game = Game::from_board(&diagram.parse().unwrap()).unwrap();
    let size = game.size();
    let moves = |text: &str| -> Vec<_> {
        text.split_whitespace().map(|it| size.parse_vertex(it).unwrap()).collect()
    };
    game.set_to_move(if moves(last).len() % 2 == 1 { White } else { Black });
    moves(last).into_iter().for_each(|mv| game.play(game.to_move(), mv).unwrap());
    let line = |text, sign: f32| {
        let owner = |point: tengen_board::Point| match moves(at_stake).contains(&point.into()) {
            true => sign,
            false => game.board().stone(point).map_or(0.0, |color| color.sign()),
        };
        let mut standing = Standing::default();
        standing.black_ownership = size.points().map(owner).collect();
        standing.set_lead(sign * moves(at_stake).len() as f32);
        Line { moves: moves(text), standing }
    };
    let (played, rivals) = (line(played, -1.0), vec![line(best, 1.0)]);
    let mut critique =
        Critique { color: Black, played, rivals, also_tried: Vec::new(), noise: 0.0, cause: None };
    complete(critic().explain(&game, &mut critique)).unwrap();
    critique.cause.map_or(String::new(), |it| format!("{}: {}", it.kind.name(), it.sentence))
}

const TWO_LIBERTIES: &str = "
    . . . . . . . . .
    . . . . . . . . .
    . . . O O O . . .
    . . O X X X O . .
    . . O O . . X X .
    . . . . O X . . .
    . . . . O X . . .
    . . . . . . . . .
    . . . . . . . . .";

#[test]
fn an_atari_is_told_from_a_self_atari() {
    assert_eq!(
        cause(TWO_LIBERTIES, "E5", ["H2 F5", "F5"], "D6 E6 F6"),
        "atari: This leaves Black's three stones at D6 in atari, and White captures at F5."
    );
    assert_eq!(
        cause(TWO_LIBERTIES, "", ["E5 F5", "F5"], "D6 E6 F6"),
        "self_atari: This is self-atari: F5 captures Black's four stones at D6."
    );
}

#[test]
fn a_move_that_gains_no_liberty_or_fills_one_is_named() {
    // Only the capture of G6 gets the three stones out of atari.
    let atari = "
        . . . . . . . . .
        . . . . . . . . .
        . . . O O O X . .
        . . O X X X O X .
        . . O O O . . . .
        . . . . . O . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .";
    assert_eq!(
        cause(atari, "", ["F5 G5", "G5"], "D6 E6 F6"),
        "liberties: This gains no liberty: G5 captures Black's four stones at D6."
    );
    // With the liberty at B2, no ladder catches the two stones.
    let ladder = "
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        O O X . . . . . .
        O . X O . . . . .
        O O O O . . . . .";
    assert_eq!(
        cause(ladder, "", ["B2 C4", "C4"], "C3 C2"),
        "liberties: This leaves Black's three stones at C3 short of liberties: C4 captures."
    );
}

#[test]
fn sente_is_given_up_only_if_the_best_move_has_to_be_answered() {
    let with_corner = |first_line: &str| {
        format!(
            ". . . . X O . O .
             . X . . X O . . .
             . . . . X O O . .
             . X . . X O . . .
             . . . . X O . O .
             . . . . X X O . .
             X X X X X X O O .
             O O O O O X O . .
             {first_line} O X O . ."
        )
    };
    assert_eq!(
        cause(&with_corner(". . . ."), "", ["B4 H8", "C1 B1 H6"], "H8 J8"),
        "sente: This gives up sente: White turns to H8. C1 would have to be answered."
    );
    // With two eyes already, White can ignore the same move.
    assert_eq!(cause(&with_corner(". O . ."), "", ["B4 H8", "C1 D1 H6"], "H8 J8"), "");
}

#[test]
fn a_missed_capture_is_named_by_its_technique() {
    let net = "
        . . . . . . . . .
        . . . . . . . O .
        . . . . . . . . .
        . . . . . . . . .
        . . X . . . . . .
        . O X O . . . . .
        . O O X X . . . .
        . . . O X . . . .
        . . . . . . . . .";
    assert_eq!(
        cause(net, "", ["H2 D5", "E5"], "D4"),
        "net: E5 would capture White's stone at D4 in a net. Now White gets to play D5."
    );
    // White can take the stone at E1 only by D1, which leaves E1 as the last liberty.
    let snapback = "
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . O .
        . . X X X X . O O
        . . X O O X X X O
        . . X . . O O O O";
    let found = cause(snapback, "", ["H8 E1", "E1"], "D2 E2");
    assert!(found.starts_with("snapback: E1 would capture White's two stones at D2"), "{found}");
}

#[test]
fn a_race_that_is_lost_by_one_move_is_named() {
    let race = "
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . O O O X X X . .
        . O . X O . X . .
        . O . X O . X . .
        . O . X O . X . .";
    assert_eq!(
        cause(race, "", ["H8 C2", "F2"], "D1 D2 D3 E1 E2 E3"),
        "race: Black's three stones at D3 now lose the capturing race with White's three stones at E3. F2 would win it."
    );
}

const PEEP: &str = "
    . . . . . . . . .
    . . . . . . . . .
    . . . . X . . . .
    . . . . X . . . .
    . . . . . . . . .
    . . . . X . . . .
    . . . . X . . . .
    . . . . . . . . .
    . . . . . . . . .";

#[test]
fn a_cut_is_named_if_the_stones_come_apart_and_otherwise_the_missing_answer() {
    assert_eq!(
        cause(PEEP, "D5", ["A9 E5", "E5"], "E5 E4 E3"),
        "cut: White can cut at E5, which parts Black's two stones at E4 from E7."
    );
    assert_eq!(
        cause(PEEP, "D5", ["J9 C4", "C5"], "C5 C4 C3 B4"),
        "unanswered: White's D5 needed an answer: White follows it up at C4."
    );
}

#[test]
fn a_ko_threat_is_explained_by_the_ko_and_not_by_the_stones_that_it_threatens() {
    let ko = "
        . . . . . . X O .
        . . . . . . X O .
        . . . . . . X O O
        . . . . . . . X X
        . . . . . . . . .
        . . . . . . . . .
        . X O . . . . . .
        X . X O . . . . .
        . X O . . . . . .";
    assert_eq!(
        cause(ko, "B2", ["A9 C2", "J9 J8 C2"], "H9 H8 H7 J7"),
        "ko: As a ko threat this is too small: White wins the ko with C2. J9 would be answered."
    );
}

#[test]
fn the_refutation_shows_the_reason_or_none_is_given() {
    // The supposed line never captures. A real search shows that White does well to.
    let mut game = Game::from_board(&THREE.parse().unwrap()).unwrap();
    game.set_to_move(White);
    let (mut found, _) = critique(THREE, White, "H6");
    let (killing, elsewhere) = (found.played.moves[1], game.size().parse_vertex("A9").unwrap());
    let mut explained = |by: f32| {
        found.cause = None;
        found.played.moves = vec![found.played.first(), elsewhere];
        let lead = found.played.standing.black_lead;
        found.played.standing.set_lead(lead + by);
        complete(critic().explain(&game, &mut found)).unwrap();
        (found.cause.as_ref().is_some_and(|it| it.kind == CauseKind::Group), found.played.moves[1])
    };
    assert_eq!(explained(0.0), (true, killing));
    // If the move had lost far more than the group is worth, its death would not explain that.
    assert_eq!(explained(100.0), (false, elsewhere));
}
