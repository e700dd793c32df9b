//! `tengen play`, through pipes.

use std::fs;
use std::path::Path;

use tengen_game::sgf::{Record, Tree};

use crate::driver::{command, finish, run_in};

/// Black leads by seven points of area once B4 is taken off.
pub const ENDGAME: &str = "(;SZ[7]KM[6.5]RU[Chinese]C[Somebody's notes]\
    AB[da:dg][ab:cb][af:cf][ba][bg]AW[ea:eg][fb:gb][ff:gf][ga][gg][bd])";

/// At full strength, unless the options name another.
pub fn play(folder: &Path, options: &str, lines: &str) -> String {
    play_as_saved(folder, &format!("--level 10 {options}"), lines)
}

fn play_as_saved(folder: &Path, options: &str, lines: &str) -> String {
    let options = format!("play --threads 1 --seed 1 --playouts 200 {options}");
    let (stdout, stderr, succeeded) = run_in(folder, &options, &lines.replace(" / ", "\n"));
    assert!(succeeded, "{stderr}");
    stdout
}

pub fn saved(folder: &Path, name: &str) -> Record {
    Record::from_tree(&Tree::parse(&std::fs::read(folder.join(name)).unwrap()).unwrap()).unwrap()
}

#[test]
fn a_game_is_played_taken_back_and_resigned() {
    let folder = tempfile::tempdir().unwrap();
    let screen =
        play(folder.path(), "--save g.sgf", "undo / e5 / E5 / what / hint / A1 / undo / resign");
    for text in [
        "no move to take back",
        "(X)",
        "(O)",
        "prisoners 0",
        "occupied",
        "Type help",
        "Hint: ",
        "Tengen wins by resignation",
        "tengen review g.sgf",
    ] {
        assert!(screen.contains(text), "{text} in {screen}");
    }
    assert!(screen.is_ascii() && !screen.contains('\x1b'));
    let record = saved(folder.path(), "g.sgf");
    assert_eq!((record.game.turns().len(), record.result), (2, "W+R".parse().ok()));
}

#[test]
fn an_adjourned_game_comes_back_with_its_sides_level_handicap_and_clocks() {
    let folder = tempfile::tempdir().unwrap();
    play(
        folder.path(),
        "--save g.sgf --size 13 --color white --handicap 3 --level 2 --rules aga --clock 6000+3x30",
        "A1",
    );
    let screen = play_as_saved(folder.path(), "g.sgf", "N13");
    for text in [
        "Black: Tengen level 2",
        "White: you",
        "aga rules, komi 0.5",
        "+ 3 x 0:30",
        "tengen play g.sgf",
    ] {
        assert!(screen.contains(text), "{text} in {screen}");
    }
    let record = saved(folder.path(), "g.sgf");
    assert_eq!((record.game.turns().len(), record.game.white_bonus()), (4, 2.5));
}

#[test]
fn the_count_shows_the_dead_and_play_resumes_if_the_player_disagrees() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("end.sgf"), ENDGAME).unwrap();
    let script = "pass / no / ".to_owned() + &"pass / ".repeat(8) + "yes";
    let screen = play(folder.path(), "end.sgf --color white --no-resign --save g.sgf", &script);
    assert!(
        screen.contains("4 b o b X O w w") && screen.contains("Tengen wins by 0.5 points"),
        "{screen}"
    );
    let record = saved(folder.path(), "g.sgf");
    assert_eq!(
        (record.game.board().prisoners(tengen_board::Color::Black), record.result),
        (1, "B+0.5".parse().ok())
    );
}

#[test]
fn nobody_elses_file_is_written_to() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("end.sgf"), ENDGAME).unwrap();
    assert!(play(folder.path(), "", "save end.sgf").contains("exists already"));
    assert!(!run_in(folder.path(), "play --save end.sgf", "").2);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    assert!(play(folder.path(), "end.sgf", "A4").contains("tengen play tengen-"));
    assert_eq!(fs::read_to_string(folder.path().join("end.sgf")).unwrap(), ENDGAME);
}

#[test]
fn the_old_chinese_opening_is_placed() {
    let folder = tempfile::tempdir().unwrap();
    let screen = play(folder.path(), "--rules ancient-chinese --color white", "");
    assert!(screen.contains("7 . . O . + . X . .") && screen.contains("move 0"), "{screen}");
}

#[test]
fn no_color_is_respected() {
    let is_colored = |no_color| {
        let output = command("play").env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color).output();
        output.unwrap().stdout.contains(&0x1b)
    };
    assert!(is_colored("") && !is_colored("1"));
}

#[test]
fn a_player_who_never_moves_loses_on_time() {
    let mut engine = crate::driver::Tengen::start("play --clock 1");
    while !engine.line().contains("Tengen wins on time") {}
}

#[test]
fn a_result_is_kept_unless_the_player_had_help_at_any_sitting() {
    let (folder, data) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let play = |options: &str, lines: &str| {
        let mut command = command(&format!("play --seed 1 {options}"));
        command.current_dir(folder.path()).env("TENGEN_DATA", data.path());
        finish(&mut command, lines.replace(" / ", "\n").into()).0
    };
    let (game, results) = ("--size 7 --rank 10k --no-resign", data.path().join("results.json"));
    play(&format!("{game} --save helped.sgf"), "hint / A1 / A7 / G1 / G7");
    assert!(play("helped.sgf", "resign").contains("Tengen wins") && !results.exists());

    play(&format!("{game} --save alone.sgf"), "A1 / A7 / G1 / G7");
    let screen = play("alone.sgf", "resign");
    assert!(screen.contains("won 0 of 1") && screen.contains("--size 7 --rank 12k"), "{screen}");
    play("alone.sgf", "");
    let results: serde_json::Value = serde_json::from_slice(&fs::read(results).unwrap()).unwrap();
    assert_eq!((results["games"].as_array().unwrap().len(), &results["version"]), (1, &1.into()));
}

#[test]
fn only_a_rank_or_a_level_changes_the_opponent() {
    let folder = tempfile::tempdir().unwrap();
    for options in ["", "--playouts 50", "--move-time 1"] {
        let (screen, _, _) = run_in(folder.path(), &format!("play {options}"), "");
        assert!(screen.contains("White: Tengen level 4"), "{options}: {screen}");
    }
}

#[test]
fn the_login_name_stays_out_of_the_record() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = command("play --save g.sgf");
    command.envs(["USER", "USERNAME", "LOGNAME"].map(|variable| (variable, "secret")));
    assert!(finish(command.current_dir(folder.path()), b"E5".into()).2);
    let text = fs::read_to_string(folder.path().join("g.sgf")).unwrap();
    assert!(text.contains("PB[Human]") && !text.contains("secret"), "{text}");
}

#[test]
fn games_that_begin_and_end_at_once_keep_their_files_and_results() {
    let (folder, data) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let play = || {
        let mut command = command("play --seed 1 --threads 1 --size 5 --rank 25k --no-resign");
        command.current_dir(folder.path()).env("TENGEN_DATA", data.path());
        let (screen, _, succeeded) = finish(&mut command, b"A1\nE5\nA5\nresign".into());
        assert!(succeeded && !screen.contains("Warning"), "{screen}");
    };
    std::thread::scope(|scope| (0..8).for_each(|_| drop(scope.spawn(play))));
    let results = fs::read_to_string(data.path().join("results.json")).unwrap();
    assert_eq!((results.matches("25k").count(), folder.path().read_dir().unwrap().count()), (8, 8));
}
