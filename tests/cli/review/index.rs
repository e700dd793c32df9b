//! Which games the index lists, in which order, and whose they are.

use std::fs;
use std::path::Path;

use super::folders::{read, review};
use crate::driver::{folder_with, run_in};

const QUICK: &str = "--playouts 1";

/// A game of so many moves, which fill a 9x9 board row by row.
fn game(particulars: &str, moves: u8) -> String {
    let play = |number: u8| {
        let [column, row] = [number % 8, number / 8].map(|line| char::from(b'a' + line));
        format!(";{}[{column}{row}]", if number.is_multiple_of(2) { 'B' } else { 'W' })
    };
    format!("(;SZ[9]{particulars}{})", (0..moves).map(play).collect::<String>())
}

/// The names of the listed reviews, latest game first.
fn listed(folder: &Path) -> Vec<String> {
    let index = read(folder, "index.html");
    let rows = index.split(r#"<tr><td><a href=""#).skip(1);
    rows.map(|row| row.split_once(".html").unwrap().0.into()).collect()
}

fn review_file(folder: &Path, name: &str) {
    let (_, stderr, succeeded) = run_in(folder, &format!("review {name} {QUICK}"), "");
    assert!(succeeded, "{stderr}");
}

#[test]
fn a_game_that_was_resumed_or_corrected_counts_once() {
    let versions = [
        game("PB[An]DT[2024-01-01]", 3).replace(')', ";W[];B[])"),
        game("PB[An]DT[2024-01-01]", 24),
        game("PB[An]DT[2024-01-02]", 24),
        game("PB[Ann]DT[2024-01-02]", 24),
        // The last two moves were taken back.
        game("PB[Ann]DT[2024-01-02]", 22).replace(')', ";B[ii])"),
    ];
    for input in [".", "game.sgf"] {
        let folder = folder_with(&[("other.sgf", "(;SZ[5];B[aa])")]);
        let folder = folder.path();
        review(folder, QUICK);
        for version in &versions {
            fs::write(folder.join("game.sgf"), version).unwrap();
            review_file(folder, input);
            let listed = listed(folder);
            assert!(listed.len() == 2 && !read(folder, "index.html").contains("since deleted"));
            let sgf = read(folder, &format!("{}.sgf", listed[0]));
            assert!(sgf.contains(version[1..].split(';').nth(1).unwrap()), "{version} {sgf}");
        }
    }
}

#[test]
fn a_copy_counts_once_but_a_shared_opening_is_no_copy() {
    let folder = folder_with(&[
        ("adjourned.sgf", &game("PB[Ann]", 21)),
        ("finished.sgf", &game("PB[Ann Lee]", 23)),
        ("other.sgf", &game("PB[Ann]", 20).replace(')', ";B[ii])")),
        ("short.sgf", &game("PB[Bo]", 4)),
    ]);
    review(folder.path(), QUICK);
    assert_eq!(listed(folder.path()), ["short", "other", "finished"]);
}

#[test]
fn the_player_is_remembered_and_is_one_however_the_name_is_typed() {
    let folder = folder_with(&[
        ("a.sgf", &game("PB[ann  lee]PW[Bo]", 2)),
        ("b.sgf", &game("PB[Ａｎｎ Lee]PW[Bo]", 3)),
        ("c.sgf", &game("PB[Cy]PW[Ann Lee]", 4)),
    ]);
    let folder = folder.path();
    let is_about = |name: &str, games: &str| {
        let index = read(folder, "index.html");
        index.contains(&format!(r#"id="player">{name}<"#)) && index.contains(games)
    };
    review(folder, QUICK);
    assert!(is_about("Ann Lee", "over 3 games"));
    review(folder, "--playouts 1 --player cy");
    review(folder, QUICK);
    review_file(folder, "a.sgf");
    assert!(is_about("Cy", "over 1 game"));
    review(folder, "--playouts 1 --player=");
    assert!(is_about("Ann Lee", "over 3 games"));
}

#[test]
fn games_are_in_the_order_of_their_dates_however_those_are_written() {
    let dates = ["March 9, 2025", "2024-12-31", "15/06/2024", "01/02/2024", "20230101", "2022"];
    let folder = folder_with(&[]);
    for (date, number) in dates.into_iter().zip(1..) {
        fs::write(folder.path().join(format!("{number}.sgf")), game(&format!("DT[{date}]"), 1))
            .unwrap();
    }
    review(folder.path(), QUICK);
    assert_eq!(listed(folder.path()), ["1", "2", "3", "4", "5", "6"]);

    let admits_a_guess = || read(folder.path(), "index.html").contains("taken to be in February");
    assert!(!admits_a_guess());
    fs::remove_file(folder.path().join("3.sgf")).unwrap();
    review(folder.path(), QUICK);
    assert!(admits_a_guess());
}

#[test]
fn the_chart_keeps_to_one_network_and_every_game_names_its_own() {
    let folder = folder_with(&[("a.sgf", &game("PB[Ann]", 2)), ("b.sgf", &game("PB[Ann]", 3))]);
    let folder = folder.path();
    review(folder, QUICK);
    assert!(!read(folder, "index.html").contains("reviewed with"));
    fs::write(folder.join("c.sgf"), game("PB[Ann]", 4)).unwrap();
    review_file(folder, "c.sgf --model none");
    let index = read(folder, "index.html");
    assert!(index.contains("over 2 games") && index.contains("Not in the chart: 1 game"));
    assert!(
        index.contains("c · reviewed without a network") && index.contains("a · reviewed with ")
    );
}

#[test]
fn a_game_that_is_deleted_from_its_folder_leaves_the_index() {
    let [one, two, three, four, five] = [1, 2, 3, 4, 5].map(|moves| game("", moves));
    let folder = folder_with(&[
        ("club/kept.sgf", &one),
        ("club/may/gone.sgf", &two),
        ("club/pair.sgf", &format!("{three}{four}")),
        ("download.sgf", &five),
    ]);
    let folder = folder.path();
    review_file(folder, "club download.sgf");
    fs::remove_dir_all(folder.join("club/may")).unwrap();
    fs::remove_file(folder.join("download.sgf")).unwrap();
    fs::write(folder.join("club/pair.sgf"), format!("{three}(;SZ[5];B[cc])")).unwrap();
    fs::create_dir(folder.join("club/old")).unwrap();
    fs::rename(folder.join("club/kept.sgf"), folder.join("club/old/kept.sgf")).unwrap();

    // The folder is now named in another way, and later not at all.
    assert!(run_in(&folder.join("club"), "review . --playouts 1 --out ../review", "").2);
    review_file(folder, "club/pair.sgf");
    assert_eq!(listed(folder), ["pair-1", "pair-2-club", "kept", "download"]);
    assert!(folder.join("review/gone.html").exists());
    assert!(read(folder, "index.html").contains("1 game since deleted"));

    fs::write(folder.join("club/gone.sgf"), two).unwrap();
    fs::remove_file(folder.join("review/download.html")).unwrap();
    review_file(folder, "club");
    assert_eq!(listed(folder), ["pair-1", "pair-2-club", "kept", "gone"]);
}

#[test]
fn handicap_stones_do_not_lower_the_loss_a_move() {
    let folder = folder_with(&[("game.sgf", "(;SZ[9]HA[2]PB[Ann];B[cc];B[gg];W[ee])")]);
    review(folder.path(), QUICK);
    assert!(read(folder.path(), "index.html").contains("<td>– · "));
}
