//! `tengen review`. The page is tried in a browser among the interop tests.

mod folders;
mod index;
mod judging;
#[cfg(unix)]
mod terminal;

use std::fs;
use std::path::Path;

use serde_json::Value;
use tengen_game::sgf::{Record, Tree};

use crate::driver::{folder_with, run_in};
use crate::model::Model;

const OPTIONS: &str = "review --threads 1 --seed 1 --playouts 40";

/// Move 1 gives atari, and Black, who could capture at D1, plays A7 instead.
///
/// ```text
/// 7 . . X . O . .
/// 6 . . X . O . .
/// 5 . X X X O O O
/// 4 . X O O X X O
/// 3 . X O O X X O
/// 2 . X O O X X O
/// 1 . X X . X 1 O
///   A B C D E F G
/// ```
const BLUNDER: &str = r"(;SZ[7]KM[0.5]PB[</script><b>Bo]PW[天元]C[Root \] text]
    AB[ca:cc][bc:bg][dc][cg][ed:ff][eg]AW[ea:ec][fc][gc:gg][cd:df]PL[W]
    ;W[fg];B[aa]C[Oops]TR[aa](;W[dg];B[da])(;W[bb]C[A side line]))";

fn report(path: &Path) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

#[test]
fn a_blunder_is_found_and_shown_in_all_three_files() {
    assert!(!review_the_blunder("builtin").contains("rough"));
    assert!(review_the_blunder("none").contains("rough"));
}

/// Checks the files, and returns what was printed.
fn review_the_blunder(model: &str) -> String {
    let folder = folder_with(&[("game.sgf", BLUNDER)]);
    let (stdout, stderr, succeeded) =
        run_in(folder.path(), &format!("{OPTIONS} --model {model} game.sgf"), "");
    assert!(succeeded, "{stderr}");
    assert!(
        ["move   2  A7", "D1 is better", "game.html"].iter().all(|text| stdout.contains(text)),
        "{stdout}"
    );

    let file = |extension| folder.path().join("review/game").with_extension(extension);
    let report = report(&file("json"));
    let [_, blunder, capture, _] = &report["moves"].as_array().unwrap()[..] else { panic!() };
    assert!(report["version"] == 1 && report["black"]["worst"][0]["number"] == 2);
    assert!(blunder["number"] == 2 && blunder["color"] == "B" && blunder["move"] == "A7");
    assert!(blunder["best"] == "D1" && blunder["points_lost"].as_f64() > Some(15.0), "{blunder}");
    assert!(
        capture["points_lost"].as_f64() < Some(5.0) && capture["black_lead"].as_f64() < Some(0.0)
    );

    let (original, annotated) = (
        Tree::parse(BLUNDER.as_bytes()).unwrap(),
        Tree::parse(&std::fs::read(file("sgf")).unwrap()).unwrap(),
    );
    let turns = |tree| Record::from_tree(tree).unwrap().game.turns().to_vec();
    assert_eq!(turns(&annotated), turns(&original));
    let text = annotated.to_string();
    for kept in [
        r"C[Root \] text",
        "C[Oops\n\nTengen:",
        "TR[aa]",
        ";W[bb]C[A side line]",
        "BM[2]",
        "LB[dg:!]",
        ";B[dg]C[Tengen's",
    ] {
        assert!(text.contains(kept), "{kept} in {text}");
    }

    let page = fs::read_to_string(file("html")).unwrap();
    assert!(
        page.contains("天元")
            && !page.contains("<b>")
            && !page.contains("http:")
            && !page.contains("https:")
    );
    stdout
}

#[test]
fn bad_files_and_games_are_named_and_the_others_go_on() {
    let long = format!("(;SZ[5]{})", ";B[]".repeat(5001));
    let files = [
        ("club.sgf", "(;SZ[5];B[cc])(;SZ[5];B[cc];W[cc])(;SZ[5])(;SZ[5];B[bb];B[];AW[cc];W[dd])"),
        ("notes.txt", "no game"),
        ("long.sgf", &long),
    ];
    let folder = folder_with(&files);
    let options = format!("{OPTIONS} notes.txt missing.sgf long.sgf club.sgf ./club.sgf --out .");
    let (_, stderr, succeeded) = run_in(folder.path(), &options, "");
    assert!(!succeeded);
    for cause in [
        "notes.txt: no SGF",
        "missing.sgf",
        "at most 5000",
        "game 2: W[cc]",
        "game 3: the game has no moves",
        "4 of 7",
    ] {
        assert!(stderr.contains(cause), "{cause} in {stderr}");
    }
    let moves = |name| report(&folder.path().join(name))["moves"].as_array().unwrap().len();
    assert_eq!([moves("club-1.json"), moves("club-4.json")], [1, 3]);
    assert_eq!(fs::read_to_string(folder.path().join("club.sgf")).unwrap(), files[0].1);
}

#[test]
fn a_network_reviews_on_several_threads_and_is_named() {
    let (folder, model) = (folder_with(&[("game.sgf", BLUNDER)]), Model::tiny());
    fs::copy(&model.path, folder.path().join("net")).unwrap();
    let (stdout, _, succeeded) =
        run_in(folder.path(), "review game.sgf --model net --playouts 8 --threads 3", "");
    assert!(succeeded && !stdout.contains("rough"));
    assert!(report(&folder.path().join("review/game.json"))["network"].is_string());
}

#[test]
fn repairs_and_a_shortage_of_memory_are_in_the_review() {
    let folder = folder_with(&[("game.sgf", "(;SZ[7]HA[2];B[aa];B[ga];W[dd];B[aundefined])")]);
    let (_, stderr, succeeded) = run_in(
        folder.path(),
        "review --threads 1 --playouts 2000 --model none --memory 1 game.sgf",
        "",
    );
    assert!(succeeded, "{stderr}");
    let file = |extension| folder.path().join("review/game").with_extension(extension);
    for text in ["json", "sgf", "html"]
        .map(|it| fs::read_to_string(file(it)).unwrap())
        .iter()
        .chain([&stderr])
    {
        assert!(
            text.contains("move 4 and all after it") && text.contains("memory ran short"),
            "{text}"
        );
    }
    assert_eq!(report(&file("json"))["black"]["worst"], serde_json::json!([]));
}

#[test]
fn a_file_with_too_many_games_is_refused_by_the_limit() {
    let folder = folder_with(&[("many.sgf", &"(;)".repeat(100_001))]);
    let (_, stderr, succeeded) = run_in(folder.path(), "review many.sgf", "");
    assert!(!succeeded && stderr.contains("more than 100000 games") && stderr.lines().count() == 2);
}
