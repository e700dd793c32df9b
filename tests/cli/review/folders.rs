//! Reviewing a folder.

use std::collections::BTreeMap;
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
pub fn review(folder: &Path, options: &str) -> (String, usize) {
    let (stdout, stderr, succeeded) =
        run_in(folder, &format!("review . --threads 1 --seed 1 {options}"), "");
    assert!(succeeded, "{stderr}");
    let searched = stdout.matches("The page is").count();
    (stdout, searched)
}

pub fn read(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join("review").join(name)).unwrap()
}

/// The names and contents of the reviews' files.
fn files(folder: &Path) -> BTreeMap<String, String> {
    let names = fs::read_dir(folder.join("review")).unwrap();
    let names = names.map(|file| file.unwrap().file_name().into_string().unwrap());
    names.map(|name| (name.clone(), read(folder, &name))).collect()
}

#[test]
fn only_what_is_new_or_wants_a_deeper_review_is_searched() {
    let folder = folder_with(&GAMES);
    let searched = |options| review(folder.path(), options).1;
    assert_eq!(
        ["--playouts 2 --model none", "--playouts 2", "--playouts 2", "--playouts 3"].map(searched),
        [4, 4, 0, 4]
    );
    assert_eq!(files(folder.path()).len(), 4 * 3 + 1);

    fs::write(folder.path().join(GAMES[1].0), GAMES[1].1.replace("[cc]", "[cc]C[New]")).unwrap();
    fs::remove_file(folder.path().join("review/two-1.html")).unwrap();
    assert_eq!(searched("--playouts 3"), 2);
}

#[test]
fn a_quick_review_never_replaces_a_deeper_one() {
    for deep in ["--playouts 30", "--move-time 0.01"] {
        let folder = folder_with(&[("game.sgf", GAMES[1].1)]);
        let folder = folder.path();
        review(folder, deep);
        let before = files(folder);
        for quick in ["--playouts 2", "--playouts 2 --model none"] {
            assert!(
                review(folder, quick).0.contains("at least as deeply: 1 of 1"),
                "{deep} {quick}"
            );
        }
        assert_eq!(files(folder), before);

        // A record that is named is searched, but the index keeps to the deeper review.
        let (_, stderr, succeeded) = run_in(folder, "review game.sgf --playouts 2", "");
        assert!(succeeded && stderr.contains("game.html may be deeper"), "{stderr}");
        let after = files(folder);
        assert!(after.len() == 7 && before.iter().all(|(name, text)| after[name] == *text));
    }
}

#[test]
fn a_save_that_failed_halfway_is_finished_by_the_next_run() {
    for left_behind in [&["game.sgf", "game.html"][..], &["game.html"]] {
        let folder = folder_with(&[("game.sgf", GAMES[1].1), ("other.sgf", "(;SZ[5];B[aa])")]);
        let folder = folder.path();
        review(folder, "--playouts 1");
        let old = files(folder);
        review(folder, "--playouts 9");
        let new = files(folder);
        for &name in left_behind {
            assert_ne!(old[name], new[name]);
            fs::write(folder.join("review").join(name), &old[name]).unwrap();
        }
        run_in(folder, "review other.sgf --playouts 9", "");
        assert!(!read(folder, "index.html").contains("game.html"));

        assert_eq!([(); 2].map(|()| review(folder, "--playouts 9").1), [1, 0]);
        assert!(files(folder).keys().eq(new.keys()));
        assert!(left_behind.iter().all(|&name| read(folder, name) == new[name]));
    }
}

#[test]
fn notes_in_a_reviews_sgf_are_no_reason_to_search_again() {
    let folder = folder_with(&[("game.sgf", GAMES[1].1)]);
    review(folder.path(), "--playouts 1");
    let noted = read(folder.path(), "game.sgf").replace("B[cc]", "B[cc]TR[aa]");
    fs::write(folder.path().join("review/game.sgf"), noted).unwrap();
    assert_eq!(review(folder.path(), "--playouts 1").1, 0);
}

#[test]
#[cfg(unix)]
fn linked_folders_are_entered_once_and_a_broken_link_is_named() {
    let root = folder_with(&[("club/a.sgf", GAMES[1].1), ("away/b.sgf", "(;SZ[5];B[aa])")]);
    let link = |target, name| std::os::unix::fs::symlink(target, root.path().join(name)).unwrap();
    link("../away", "club/linked");
    link("../away", "club/twice");
    link(".", "club/loop");
    link("../club", "away/back");
    link("gone", "club/notes.txt");
    link("gone", "club/.#a.sgf");
    let club = root.path().join("club");
    assert_eq!(review(&club, "--playouts 1").1, 2);

    link("../unplugged", "club/archive");
    let (_, stderr, succeeded) = run_in(&club, "review . --playouts 1", "");
    assert!(!succeeded && stderr.contains("archive") && stderr.lines().count() == 2, "{stderr}");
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
