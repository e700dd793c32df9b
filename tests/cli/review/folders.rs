//! Reviewing a folder, and the index.

use std::fs;
use std::path::Path;

use super::BLUNDER;
use crate::driver::{folder_with, run_in};

const GAMES: [(&str, &str); 5] = [
    ("club/a #1.sgf", BLUNDER),
    ("club/may/index.SGF", "(;SZ[5]PB[Ann]PW[天元]DT[2031-05-02];B[cc];W[bb])"),
    ("club/may/two.sgf", "(;SZ[5]PB[天元]PW[Cy];B[aa])(;SZ[5]PB[Ann];B[bb])"),
    ("club/notes.txt", "no game"),
    ("club/.hidden/x.sgf", "no game"),
];

/// What is printed, and how many games were searched.
fn review(folder: &Path, options: &str) -> (String, usize) {
    let (stdout, stderr, succeeded) =
        run_in(folder, &format!("review . --threads 1 --seed 1 {options}"), "");
    assert!(succeeded, "{stderr}");
    let searched = stdout.matches("The page is").count();
    (stdout, searched)
}

fn read(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join("review").join(name)).unwrap()
}

#[test]
fn only_what_is_new_or_wants_another_effort_is_searched() {
    let folder = folder_with(&GAMES);
    let searched = |options| review(folder.path(), options).1;
    assert_eq!(
        ["--playouts 2", "--playouts 2", "--playouts 3", "--playouts 3 --model none"].map(searched),
        [4, 0, 4, 4]
    );

    fs::write(folder.path().join(GAMES[1].0), GAMES[1].1.replace("[cc]", "[cc]C[New]")).unwrap();
    fs::remove_file(folder.path().join("review/two-1.html")).unwrap();
    assert_eq!(searched("--playouts 3 --model none"), 2);
}

#[test]
fn the_index_is_about_whoever_played_most_and_links_their_mistakes() {
    let folder = folder_with(&GAMES);
    let folder = folder.path();
    review(folder, "--playouts 20");
    let index = read(folder, "index.html");
    assert!(
        index.contains("4 games reviewed")
            && index.contains(r#"id="player">天元<"#)
            && !index.contains("<b>")
    );
    assert!(index.contains(r#"href="index-may.html""#));

    assert_eq!(review(folder, "--playouts 20 --player </SCRIPT><b>bo").1, 0);
    assert!(read(folder, "index.html").contains(r#"href="a%20%231.html#move=2""#));
    let (_, stderr, succeeded) = run_in(folder, "review . --playouts 20 --player Bob", "");
    assert!(
        !succeeded
            && stderr.contains(r#"no reviewed game has a player "Bob""#)
            && stderr.contains("Ann")
    );
}

#[test]
fn an_index_that_is_not_as_we_wrote_it_stays() {
    let folder = folder_with(&GAMES[1..2]);
    let folder = folder.path();
    review(folder, "--playouts 1");
    let changed = read(folder, "index.html").replace("<main>", "<main>Mine");
    fs::write(folder.join("review/index.html"), &changed).unwrap();
    for _ in 0..2 {
        assert!(review(folder, "--playouts 1").0.contains("index-2.html"));
    }
    assert_eq!(read(folder, "index.html"), changed);
}

#[test]
fn the_index_takes_in_a_review_by_release_1_and_an_empty_folder_is_named() {
    let stored = include_str!("../../release-1/review/game.json");
    let folder =
        folder_with(&[GAMES[1], ("review/old.json", stored), ("review/other.json", "[1]")]);
    review(folder.path(), "--playouts 1");
    assert!(read(folder.path(), "index.html").contains("old.html"));
    let (_, stderr, succeeded) = run_in(folder.path(), "review review", "");
    assert!(!succeeded && stderr.contains("no SGF, GIB, NGF or UGF file"), "{stderr}");
}
