//! Nothing of the user's is lost.

use std::fs;
use std::path::Path;

use crate::driver::{QUICK, Tengen, command, folder_with, run_in};

const GAME: &str = "(;SZ[5];B[cc];W[bb])";

fn read(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join(name)).unwrap()
}

fn names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> =
        entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// Reviews `game.sgf`, and returns how many reviews there then are.
fn review(folder: &Path) -> usize {
    let (_, stderr, succeeded) = run_in(folder, "review --threads 1 --playouts 5 game.sgf", "");
    assert!(succeeded, "{stderr}");
    names(&folder.join("review")).iter().filter(|name| name.ends_with(".json")).count()
}

#[test]
fn a_review_replaces_only_that_of_the_same_game() {
    let folder = folder_with(&[("game.sgf", GAME)]);
    let folder = folder.path();
    assert_eq!([review(folder), review(folder)], [1, 1]);
    let first = read(folder, "review/game.sgf");
    for (other, reviews) in [
        ("(;SZ[5];B[cc];W[dd])", 2),
        ("(;SZ[5]PB[x];B[cc];W[bb])", 3),
        ("(;SZ[5];B[aa])", 4),
        ("(;SZ[5];B[bb])", 5),
    ] {
        fs::write(folder.join("game.sgf"), other).unwrap();
        assert_eq!([review(folder), review(folder)], [reviews; 2]);
    }
    assert_eq!(read(folder, "review/game.sgf"), first);
    fs::write(folder.join("game.sgf"), GAME.replace("[bb]", "[bb]C[New]")).unwrap();
    assert!(review(folder) == 5 && read(folder, "review/game.sgf").contains("New"));
}

#[test]
fn a_review_that_was_changed_stays() {
    for (name, from, to) in [
        ("sgf", "B[cc]", "B[cc]C[Mine]"),
        ("html", "</body>", "Mine</body>"),
        ("json", "{", r#"{"mine":1,"#),
    ] {
        let (folder, name) = (folder_with(&[("game.sgf", GAME)]), format!("review/game.{name}"));
        let folder = folder.path();
        review(folder);
        let changed = read(folder, &name).replacen(from, to, 1);
        fs::write(folder.join(&name), &changed).unwrap();
        assert_eq!(([review(folder), review(folder)], read(folder, &name)), ([2, 2], changed));
    }
}

#[test]
fn a_review_by_release_1_is_known_by_its_game_and_stays_if_it_was_changed() {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release-1/review");
    let (sgf, json) = (read(&stored, "game.sgf"), read(&stored, "game.json"));
    let game = "(;SZ[7]KM[0.5]AB[ca:cc][bc:bg][dc][cg][ed:ff][eg]AW[ea:ec][fc][gc:gg][cd:df]PL[W];W[fg];B[aa];W[dg];B[da])";
    for (game, sgf, reviews) in [
        (game, sgf.clone(), 1),
        (GAME, sgf.clone(), 2),
        (game, sgf.replace("is better.", "is better. Why?"), 2),
        (game, sgf.replace(";W[fa]", ";W[fa];B[ab]"), 2),
        (game, sgf.replace("W[dg]", "W[dg]TR[aa]"), 2),
        (game, sgf.replace("(;B[dg]", "(;B[ab])(;B[dg]"), 2),
        (game, sgf.clone() + "My notes", 2),
    ] {
        let folder = folder_with(&[
            ("game.sgf", game),
            ("review/game.sgf", &sgf),
            ("review/game.json", &json),
        ]);
        assert_eq!(review(folder.path()), reviews, "{sgf}");
        assert_eq!(read(folder.path(), "review/game.sgf") == sgf, reviews == 2);
    }
}

#[test]
fn a_folder_that_cannot_be_written_is_found_before_the_search() {
    let folder = folder_with(&[("game.sgf", GAME)]);
    let outs = ["game.sgf/review"].into_iter().chain(cfg!(target_os = "linux").then_some("/proc"));
    for out in outs {
        let mut start = command(&format!("review game.sgf --playouts 1000000000 --out {out}"));
        let mut child = start.current_dir(folder.path()).spawn().unwrap();
        assert!(!crate::driver::await_exit(&mut child).success());
    }
}

#[test]
fn two_windows_on_one_game_lose_neither_s_moves() {
    let folder = folder_with(&[]);
    let folder = folder.path();
    run_in(folder, &format!("play {QUICK} --save g.sgf"), "A1");
    let open = || {
        let mut window = Tengen::spawn(command(&format!("play {QUICK} g.sgf")).current_dir(folder));
        while !window.line().contains("Type a move") {}
        window
    };
    let (idle, playing) = (open(), open());
    run_in(folder, &format!("play {QUICK} g.sgf"), "A9");
    let newest = read(folder, "g.sgf");
    for (mut window, lines) in [(idle, "quit"), (playing, "J9\nquit")] {
        window.send(lines);
        assert!(crate::driver::await_exit(&mut window.child).success());
    }
    let [kept, other] = &names(folder)[..] else { panic!("{:?}", names(folder)) };
    assert!(newest.contains("B[aa]") && read(folder, kept) == newest);
    assert!(read(folder, other).contains("B[ia]"));
}

#[test]
fn printsgf_takes_the_whole_name_and_keeps_what_was_not_its_own() {
    let notes = "(;SZ[9]C[Notes];B[ee])";
    let folder = folder_with(&[("game", "precious"), ("notes.sgf", notes)]);
    let script = "loadsgf notes.sgf\nprintsgf game #1.sgf\nprintsgf a.sgf # comment\nclear_board\n\
        printsgf notes.sgf\nloadsgf game #1.sgf\nprintsgf a.sgf\nprintsgf notes.sgf\nlist_stones b";
    let (stdout, stderr, _) = run_in(folder.path(), QUICK, script);
    assert!(stdout.ends_with("= E5\n\n") && !stdout.contains('?') && stderr.contains(".1.bak"));
    assert_eq!(
        names(folder.path()),
        ["a.sgf", "game", "game #1.sgf", "notes.sgf", "notes.sgf.1.bak"]
    );
    assert_eq!(
        [read(folder.path(), "game"), read(folder.path(), "notes.sgf.1.bak")],
        ["precious", notes]
    );
}

#[test]
fn a_tilde_is_the_home_folder() {
    let home = folder_with(&[]);
    for (options, line) in [("play", "save ~/x.sgf"), ("gtp", "loadsgf ~/x.sgf\nprintsgf ~/y.sgf")]
    {
        let mut start = command(options);
        let mut engine =
            Tengen::spawn(start.env("HOME", home.path()).env("USERPROFILE", home.path()));
        engine.send(&format!("{line}\nquit"));
        crate::driver::await_exit(&mut engine.child);
    }
    assert_eq!(names(home.path()), ["x.sgf", "y.sgf"]);
}
