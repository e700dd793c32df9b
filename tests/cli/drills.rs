//! Problems and drills in `tengen play`.

use std::path::Path;

use crate::driver::{command, finish, folder_with};
use crate::solve::{SIX, THREE};

/// The outcome of a run in `folder`, which has a data folder of its own.
fn try_run(folder: &Path, options: &str, input: &str) -> (String, String, bool) {
    finish(
        command(options).current_dir(folder).env("TENGEN_DATA", folder.join(".data")),
        input.into(),
    )
}

fn run(folder: &Path, options: &str, input: &str) -> String {
    let (screen, stderr, succeeded) = try_run(folder, options, input);
    assert!(succeeded && !stderr.contains("warning"), "{stderr}");
    screen
}

fn assert_in_order(screen: &str, texts: &[&str]) {
    texts.iter().fold(screen, |rest, text| {
        rest.split_once(text).unwrap_or_else(|| panic!("{text} in {screen}")).1
    });
}

#[test]
fn problems_are_played_from_the_question_against_resistance() {
    let text = format!("(;{THREE};B[ba])(;{THREE}PL[W])(;{SIX})(;{THREE})");
    let folder = folder_with(&[("p.sgf", &text)]);
    let screen = run(folder.path(), "play p.sgf", "I5\nA18\nB19\nA19\nhint\nB18\nnext\nquit");
    assert_in_order(
        &screen,
        &[
            "Black to play and kill",
            "no column I",
            "occupied",
            "Solved.",
            "White to play and save",
            "Failed.",
            "The move was B19",
            "Hint: B18",
            "Tengen plays",
            "Problem 4",
            "You solved 1 of 3",
        ],
    );
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}

#[test]
fn folders_and_files_are_played_in_order_and_what_was_solved_is_remembered() {
    let folder = folder_with(&[
        ("set/p10.sgf", &format!("(;{SIX}LB[bb:A]C[Look at A.\n\x1b[2J\\]];B[bb]C[Correct])")),
        ("set/p9.sgf", &format!("(;{THREE};B[ba])")),
        ("set/game.sgf", "(;SZ[9]RE[B+R];B[ee];W[cc])"),
        ("one.sgf", &format!("(;{THREE}PL[W])")),
    ]);
    let screen = run(folder.path(), "play set one.sgf", "A19\nB19\nquit");
    assert_in_order(
        &screen,
        &[
            "1 of 4: one.sgf",
            "Failed.",
            "skipped: set",
            "p9.sgf",
            "Solved.",
            "p10.sgf",
            "  | Look at A.",
            "A is B18.",
        ],
    );
    assert!(!screen.contains('\x1b'));
    let screen = run(folder.path(), "play set", "quit");
    assert!(screen.contains("solved before: 1 of 3") && !screen.contains("p9.sgf"), "{screen}");
    assert!(run(folder.path(), "play set --again", "quit").contains("p9.sgf"));
    assert!(run(folder.path(), "play --drills", "").starts_with("No drill is due before"));
    for options in
        ["play missing.sgf nor.sgf", "play set --teach", "play --problems 7", "play set --drills"]
    {
        assert!(!try_run(folder.path(), options, "").2, "{options}");
    }
}

/// Black could capture six stones at D1, and plays A7.
fn blunder(players: &str) -> String {
    format!(
        "(;SZ[7]KM[0.5]{players}AB[ca:cc][bc:bg][dc][cg][ed:ff][eg]AW[ea:ec][fc][gc:gg][cd:df]PL[W];W[fg];B[aa];W[dg])"
    )
}

#[test]
fn a_player_gets_their_drills_however_the_name_is_typed() {
    let folder = folder_with(&[("game.sgf", &blunder("PB[Ann Lee]PW[Bo]"))]);
    let mut review = command("review game.sgf --playouts 20 --player");
    review.arg("ann  lee").current_dir(&folder).env("TENGEN_DATA", folder.path().join(".data"));
    let (summary, stderr, succeeded) = finish(&mut review, Vec::new());
    assert!(succeeded && summary.contains("What costs Ann Lee most:"), "{summary}{stderr}");
    let screen = run(folder.path(), "play --drills", "D1");
    assert_in_order(&screen, &["Ann Lee against Bo", "You solved 1 of 1"]);
}

#[test]
fn an_empty_name_forgets_the_player_in_the_summary_too() {
    let folder = folder_with(&[
        ("a.sgf", &blunder("PB[Ann]PW[Bo]")),
        ("b.sgf", &blunder("PB[Cy]PW[Di]").replace("B[aa]", "B[ab]")),
        ("c.sgf", "(;SZ[7]PB[Cy]PW[Ed];B[dd])"),
    ]);
    let review = |player: &str| run(folder.path(), &format!("review . --playouts 20 {player}"), "");
    for (player, name) in [("--player Ann", "Ann"), ("", "Ann"), ("--player=", "Cy")] {
        assert_in_order(&review(player), &[&format!("What costs {name} most:")]);
    }
}

#[test]
fn a_reviews_mistakes_are_drilled_and_its_index_names_the_costliest_kind() {
    let folder = folder_with(&[("game.sgf", &blunder("PB[Ann]PW[Bo]"))]);
    assert!(run(folder.path(), "play --drills", "").starts_with("There are no drills yet."));
    let summary = run(folder.path(), "review game.sgf --playouts 20 --player Ann", "");
    assert_in_order(&summary, &["in atari", "What costs Ann most:", "Missed ataris (1)"]);
    let index = std::fs::read_to_string(folder.path().join("review/index.html")).unwrap();
    assert_in_order(&index, &["What costs most", "Missed ataris"]);
    let screen = run(folder.path(), "play --drills", "hint\nD1");
    assert_in_order(
        &screen,
        &["Ann against Bo", "Black to play move 2", "lower side", "Solved.", "You solved 1 of 1"],
    );
    assert!(run(folder.path(), "play --drills", "").starts_with("No drill is due before"));
}

#[test]
fn the_built_in_problems_need_no_file_and_damaged_progress_is_left_alone() {
    let folder = folder_with(&[(".data/drills.json", "{\"version\": 1, \"dri")]);
    let (screen, stderr, succeeded) = try_run(folder.path(), "play --problems 2", "next\nquit");
    assert_in_order(&screen, &["Problem 1 of", "Beginner", "The move was", "Problem 2 of"]);
    assert!(
        succeeded && stderr.contains("not remembered") && stderr.contains("drills.json"),
        "{stderr}"
    );
    let (_, stderr, succeeded) = try_run(folder.path(), "play --drills", "");
    assert!(!succeeded && stderr.contains("drills.json"), "{stderr}");
    let stored = std::fs::read_to_string(folder.path().join(".data/drills.json")).unwrap();
    assert_eq!(stored, "{\"version\": 1, \"dri");
}
