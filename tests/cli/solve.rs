//! `tengen solve`, and problems in `tengen play`.

use serde_json::{Value, json};
use tengen_game::sgf::Tree;

use crate::driver::{folder_with, run_in};

/// ```text
/// 19 . . . O X
/// 18 O O O O X
/// 17 X X X X X
///    A B C D E
/// ```
const THREE: &str = "AW[ab:db][da]AB[ac:ec][ea:eb]";
/// Six points in the corner without outside liberties. Black kills at B18, and B19 is only a ko.
const SIX: &str = "AW[ac:dc][da:db]AB[ad:ed][ea:ec]";

fn solve(text: &str, options: &str) -> (Value, String) {
    let folder = folder_with(&[("p.sgf", text)]);
    let (stdout, stderr, _) = run_in(folder.path(), &format!("solve p.sgf --json {options}"), "");
    (serde_json::from_str(&stdout).unwrap(), stderr)
}

#[test]
fn the_side_to_move_and_the_target_come_from_the_file_or_the_options() {
    for (rest, options, to_move, status) in [
        ("", "", "B", "dead"),
        ("PL[W]", "", "W", "alive"),
        ("C[White to live]TR[ab]", "", "W", "alive"),
        ("GN[白先活]", "", "W", "alive"),
        ("MA[da];W[ba]", "", "W", "alive"),
        ("PL[W]SQ[ac]", "--to-move black --target a18 --region A19:F15", "B", "dead"),
        (";B[pp];W[pd];B[dp];W[ba]", "--move 3", "W", "alive"),
    ] {
        let (answer, _) = solve(&format!("(;{THREE}{rest})"), options);
        let problem = &answer["problems"][0];
        assert_eq!(answer["version"], 1);
        for (field, value) in [("to_move", to_move), ("status", status), ("defender", "W")] {
            assert_eq!(problem[field], value, "{rest}: {answer}");
        }
        assert!(
            problem["proved"] == true
                && problem["moves"] == json!(["B19"])
                && problem["line"][0] == "B19"
        );
        assert_eq!(problem["target"], json!(["D19", "A18", "B18", "C18", "D18"]));
    }
}

#[test]
fn every_problem_of_a_collection_is_held_against_its_own_answer() {
    let problems =
        [format!("(;{THREE}(;B[aa]C[Wrong])(;B[ba]C[RIGHT]))"), format!("(;{SIX};B[ba])")];
    for text in [problems.concat(), format!("(;SZ[19]{})", problems.concat())] {
        let (answer, _) = solve(&text, "");
        assert_eq!([0, 1].map(|index| answer["problems"][index]["agrees"].clone()), [true, false]);
    }
}

#[test]
fn bad_input_is_told_what_to_mark() {
    for (text, options, cause) in [
        ("(;SZ[9])".to_owned(), "", "no stones"),
        ("(;AB[dd]AW[pp])".to_owned(), "", "no group is enclosed; mark"),
        (format!("(;{THREE}MA[aa])"), "", "A19 is an empty point; mark"),
        (format!("(;{THREE})"), "--target Z3", "--target"),
        (format!("(;{THREE})"), "--region A19", "two corners"),
        (format!("(;{THREE})"), "--move 5", "no move 5"),
    ] {
        let (answer, stderr) = solve(&text, options);
        assert!(stderr.contains(cause) && answer["problems"] == json!([]), "{stderr}");
    }
}

#[test]
fn the_solution_is_printed_and_written_with_wrong_moves_refuted() {
    let folder = folder_with(&[("p.sgf", &format!("(;{SIX})"))]);
    let (stdout, stderr, succeeded) = run_in(folder.path(), "solve p.sgf --out s.sgf", "");
    assert!(succeeded, "{stderr}");
    for text in
        [" 17 O O O O X", "dead (proved)", "First moves that work: B18\n", "Main line: B18 "]
    {
        assert!(stdout.contains(text), "{text} in {stdout}");
    }
    let tree = Tree::load(folder.path().join("s.sgf")).unwrap();
    assert!(
        tree.children(Tree::ROOT).count() == 5 && tree.to_string().contains("B[ba]BM[1]"),
        "{tree}"
    );
    assert!(tree.to_string().contains("C[Wrong. White's group at D19: ko (proved).]"), "{tree}");
    assert_eq!(solve(&tree.to_string(), "").0["problems"][0]["agrees"], true);
    assert!(run_in(folder.path(), "solve p.sgf --out s.sgf", "").1.contains("exists already"));
}

#[test]
fn problems_are_played_from_the_question_against_resistance() {
    let text = format!("(;{THREE};B[ba])(;{THREE}PL[W])(;{SIX})(;{THREE})");
    let folder = folder_with(&[("p.sgf", &text)]);
    let (screen, stderr, succeeded) =
        run_in(folder.path(), "play p.sgf", "A18\nB19\nA19\nhint\nB18\nnext\nquit");
    assert!(succeeded, "{stderr}");
    let mut rest = screen.as_str();
    for text in [
        "Black to play and kill",
        "occupied",
        "Solved.",
        "White to play and save",
        "Failed.",
        "The move was B19",
        "Hint: B18",
        "Tengen plays",
        "Problem 4",
        "You solved 1 of 3",
    ] {
        rest = rest.split_once(text).unwrap_or_else(|| panic!("{text} in {screen}")).1;
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}
