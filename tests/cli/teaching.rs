//! `tengen play` as a teacher.

use tengen_game::sgf::Tree;

use crate::driver::{folder_with, run_in};
use crate::play::{ENDGAME, play, saved};

/// Whoever takes B1 wins.
///
/// ```text
/// 7 . . X O . . .
/// 6 X . X O . O .
/// 5 . . X O O . O
/// 4 X X X X O O .
/// 3 X X X X X O O
/// 2 O O O O X O .
/// 1 . . . O X O .
///   A B C D E F G
/// ```
const THREE: &str = "(;SZ[7]KM[0.5]RU[Chinese]RE[?]PL[W]AB[ca:cc][ab][ad:de][ee:eg]\
    AW[da:dc][fb][ec][gc][ed][fd:fg][ge][af:df][dg])";
const GAME: &str = "(;SZ[9]PB[Bo]PW[Wu]RE[W+R];B[ee];W[cc];B[gg];W[cg];B[gc];W[ce])";

#[test]
fn a_large_loss_brings_a_warning_with_its_reason_and_can_be_taken_back() {
    let folder = folder_with(&[("three.sgf", THREE)]);
    let screen = play(
        folder.path(),
        "three.sgf --teach --no-resign --save g.sgf",
        "what F7 / what B1 / F7 / A1 / yes / B1",
    );
    let text = screen.replace('\n', " ");
    assert_eq!(text.matches("White's group at A2 dies.").count(), 3, "{screen}");
    for said in [
        "Black would reply at B1. B1 is better.",
        "B1 is a good move",
        "Take it back?",
        "First answer yes or no",
    ] {
        assert!(text.contains(said), "{said} in {screen}");
    }
    let game = saved(folder.path(), "g.sgf").game;
    assert_eq!(game.turns()[0].mv, game.size().parse_vertex("B1").unwrap());
}

#[test]
fn the_hint_has_a_line_and_the_score_agrees_with_it() {
    let screen = play(folder_with(&[]).path(), "--handicap 3 --color white", "hint / score");
    let leads: Vec<_> = screen
        .split("you are ")
        .skip(1)
        .map(|rest| rest.split_once(" behind").unwrap().0)
        .collect();
    assert!(
        leads.len() == 2
            && leads[0] == leads[1]
            && screen.contains("The line: ")
            && screen.contains(" 2 ."),
        "{screen}"
    );
}

#[test]
fn a_game_is_replayed_from_a_move_and_wound_back_and_forth_in_a_new_file() {
    let folder = folder_with(&[("game.sgf", GAME)]);
    let moves = |number: usize, options: &str, lines| {
        play(folder.path(), &format!("game.sgf --save {number}.sgf {options}"), lines);
        saved(folder.path(), &format!("{number}.sgf")).game.turns().len()
    };
    assert_eq!(moves(1, "--from-move 4", ""), 3);
    assert_eq!(moves(2, "--from-move 3", "redo"), 4);
    assert_eq!(moves(3, "", "undo 2"), 2);
    assert_eq!(moves(4, "", "undo 99 / redo 2"), 4);
    assert_eq!(moves(5, "", "undo 3 / A1 / redo"), 2);
    assert!(run_in(folder.path(), "play game.sgf --from-move 7", "").1.contains("no move 7"));
    assert_eq!(std::fs::read_to_string(folder.path().join("game.sgf")).unwrap(), GAME);
}

#[test]
fn the_player_may_mark_the_dead_stones() {
    let folder = folder_with(&[("end.sgf", &ENDGAME.replace(')', ";W[];B[])"))]);
    let result = |name: &str, lines| {
        play(folder.path(), &format!("end.sgf --color white --save {name}"), lines);
        saved(folder.path(), name).result.unwrap().to_string()
    };
    assert_eq!(result("a", "B4 / C4 / b4 / yes"), "B+0.5");
    assert_eq!(result("b", "alive B4 / yes"), "W+9.5");
}

#[test]
fn a_resignation_comes_with_an_offer_to_play_on() {
    let folder = folder_with(&[("lost.sgf", &ENDGAME.replace("KM[6.5]", "KM[-30]PL[W]"))]);
    let result = |name: &str, lines| {
        let screen = play(folder.path(), &format!("lost.sgf --color black --save {name}"), lines);
        assert!(screen.contains("Tengen resigns") && screen.contains("Play on"), "{screen}");
        saved(folder.path(), name).result.map(|result| result.to_string())
    };
    assert_eq!([result("a", ""), result("b", "no")], [Some("B+R".into()), Some("B+R".into())]);
    assert_eq!(result("c", "yes"), None);
}

#[test]
fn the_record_has_the_date_and_the_name() {
    let folder = folder_with(&[]);
    play(folder.path(), "--save g.sgf --name Ann", "E5");
    play(folder.path(), "g.sgf", "A1");
    let tree = Tree::parse(&std::fs::read(folder.path().join("g.sgf")).unwrap()).unwrap();
    assert!(
        tree[Tree::ROOT].get("PB").unwrap() == "Ann"
            && tree[Tree::ROOT].get("DT").unwrap().len() == 10
    );
    assert_eq!(tree.main_line().count(), 5);
}

#[test]
fn every_screen_of_a_large_board_fits_80_by_24() {
    let options = "--size 19 --clock 9000 --teach --move-time 0.1";
    let output =
        play(folder_with(&[]).path(), options, "Q16 / no / help / hint / score / what A1 / x");
    let screens: Vec<_> =
        output.split("> \n").flat_map(|part| part.split("thinking...\n")).collect();
    assert!(screens.len() > 8);
    for screen in screens.iter().map(|screen| screen.trim_start_matches('\n')) {
        assert!(
            screen.lines().count() <= 24 && screen.lines().all(|line| line.len() <= 80),
            "{screen}"
        );
    }
}
