//! `tengen solve`.

use serde_json::{Value, json};
use tengen_game::sgf::Tree;

#[cfg(unix)]
use crate::driver::command;
use crate::driver::{folder_with, run_in};

/// ```text
/// 19 . . . O X
/// 18 O O O O X
/// 17 X X X X X
///    A B C D E
/// ```
pub const THREE: &str = "AW[ab:db][da]AB[ac:ec][ea:eb]";
/// Six points in the corner without outside liberties. Black kills at B18, and B19 is only a ko.
pub const SIX: &str = "AW[ac:dc][da:db]AB[ad:ed][ea:ec]";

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
        (format!("(;{THREE})"), "--target A19", "A19 is an empty point; mark"),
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
    let tree = Tree::parse(&std::fs::read(folder.path().join("s.sgf")).unwrap()).unwrap();
    assert!(
        tree.children(Tree::ROOT).count() == 5 && tree.to_string().contains("B[ba]BM[1]"),
        "{tree}"
    );
    assert!(tree.to_string().contains("C[Wrong. White's group at D19: ko (proved).]"), "{tree}");
    assert_eq!(solve(&tree.to_string(), "").0["problems"][0]["agrees"], true);
    assert!(run_in(folder.path(), "solve p.sgf --out s.sgf", "").1.contains("exists already"));
}

#[test]
fn a_proof_shows_its_frame_and_whom_a_ko_favours() {
    let text = format!("(;{SIX};B[ba])");
    let problem = &solve(&text, "--move 1").0["problems"][0];
    let frame = problem["frame"].as_array().unwrap();
    assert!(frame.contains(&json!("K10")) && !frame.contains(&json!("A19")), "{problem}");
    assert!(problem["status"] == "ko" && problem["ko_favours"].is_string(), "{problem}");
    let folder = folder_with(&[("p.sgf", &text)]);
    let stdout = run_in(folder.path(), "solve p.sgf --move 1", "").0;
    for text in [" + + +", "within the frame (+)", "The ko favours"] {
        assert!(stdout.contains(text), "{text} in {stdout}");
    }
}

#[test]
fn a_wall_that_is_shut_in_takes_part_in_the_race() {
    let eye = "SZ[9]AB[da][db][ac:dc]AW[ba][fa][ab][bb][fb][ec][fc][ad:ed]";
    let seki = "SZ[13]AB[da:dc][ec][ad:ed]AW[aa:bc][fa:fd][ae:fe]";
    let one_move = "SZ[13]AB[da:dc][ad:ed]AW[ba][ab][bb][ac:cc][fa:fd][ae:fe]";
    for (stones, to_move, status, moves) in [
        (eye, "B", "alive", ""),
        (seki, "W", "seki", "E12 E13"),
        (one_move, "W", "alive", "E11 E12 E13"),
        (one_move, "B", "dead", "C12 C13"),
    ] {
        let problem = &solve(&format!("(;{stones}PL[{to_move}]MA[ba])"), "").0["problems"][0];
        let mut found: Vec<String> = serde_json::from_value(problem["moves"].clone()).unwrap();
        found.sort();
        assert_eq!((&problem["status"], found.join(" ").as_str()), (&json!(status), moves));
        assert!(problem["proved"] == true && problem["all_moves"] == true, "{problem}");
    }
    let folder = folder_with(&[("p.sgf", &format!("(;{eye})"))]);
    let commands = "loadsgf p.sgf\nreport_uncertainty on\nowl_attack B9\ndragon_status B9\n";
    assert!(run_in(folder.path(), "gtp", commands).0.ends_with("= 0\n\n= alive\n\n"));
}

#[test]
fn files_mean_what_their_authors_meant() {
    let before_hane = THREE.replace("[da]AB", "AB");
    for (text, to_move) in [
        (format!("{THREE}(;B[aa];W[ba]C[White lives.])(;B[ba]GB[1])"), "B"),
        (format!("{THREE}(;B[aa];W[ba]GW[1])(;B[ba])"), "B"),
        (format!("{THREE}(;B[aa];W[ba]C[Wrong])(;B[ba])"), "B"),
        (format!("{THREE}(;B[aa];W[ba]WV[])(;C[Another try];B[ba])"), "B"),
        (format!("{THREE}(;B[aa];W[ba])(;B[ba]C[+])"), "B"),
        (format!("{THREE}(;B[aa];W[ba]TE[1])(;B[ba]CH[])"), "B"),
        (format!("{THREE}(;B[aa]C[不正解];W[ba])(;B[ba]C[这是正解])"), "B"),
        (format!("{THREE}(;B[aa]TR[aa];W[ba])(;B[ba])"), "B"),
        (format!("{THREE}(;B[aa]TR[aa];W[ba])(;B[ba]TR[ba]C[Correct])"), "B"),
        (format!("{THREE}CR[ea]C[Black to kill];B[ba]C[RIGHT]"), "B"),
        (format!("{THREE}TR[ea]SQ[ab];B[ba]"), "B"),
        (format!("{THREE}TR[ea][ab];B[ba]"), "B"),
        (format!("{THREE}MA[aa][ba];B[ba]"), "B"),
        (format!("{before_hane};W[da]C[Black to play](;B[ba]C[RIGHT])(;B[aa];W[ba])"), "B"),
        (format!("{before_hane};W[da](;B[aa];W[ba])(;B[ba]C[RIGHT])"), "B"),
        (format!("{before_hane}C[Black to kill];W[da];B[ba]"), "B"),
        (format!("{THREE};W[](;B[ba]C[RIGHT])(;B[aa])"), "B"),
        (format!("{THREE}PL[B]C[White to play](;W[ba]C[RIGHT])(;W[aa];B[ba])"), "W"),
        (format!("{THREE}PL[W](;B[ba])(;W[ba]C[RIGHT])"), "W"),
        (format!("{THREE};B[ba]C[This forces White to give up.];W[aa];B[ca]C[RIGHT]"), "B"),
    ] {
        let (answer, stderr) = solve(&format!("(;{text})"), "");
        let problem = &answer["problems"][0];
        let found = ["to_move", "defender", "moves", "file_moves", "agrees"].map(|it| &problem[it]);
        assert_eq!(json!(found), json!([to_move, "W", ["B19"], ["B19"], true]), "{text} {stderr}");
    }
}

#[test]
fn the_same_move_with_another_result_is_no_agreement() {
    // With an outside liberty, the six points are only a ko.
    let ko = SIX.replace("[ad:ed]", "[bd:ed][ae:be]");
    for (rest, agrees) in [
        ("C[Black to kill];B[ba]C[RIGHT]", false),
        ("C[Black to kill];B[ba]C[Correct. Ko.]", true),
        (";B[ba]C[RIGHT]", true),
    ] {
        let problem = &solve(&format!("(;{ko}{rest})"), "").0["problems"][0];
        assert!(problem["status"] == "ko" && problem["agrees"] == agrees, "{rest}: {problem}");
    }
    assert_eq!(
        solve(&format!("(;{THREE};B[ba]C[Correct. Ko.])"), "").0["problems"][0]["agrees"],
        false
    );
}

/// Three stones on the side that can run into the open, so that no machine is quick enough to prove
/// their fate.
const OPEN: &str = "(;AW[jc][kc][lc]AB[ic][id][jd][kd]TR[jc]C[Black to play];B[mc])";

#[test]
fn an_estimate_is_never_told_as_a_fact() {
    let folder = folder_with(&[("p.sgf", OPEN), ("bare.sgf", &OPEN.replace(";B[mc]", ""))]);
    let (report, ..) = run_in(folder.path(), "solve p.sgf --playouts 20 --seed 1 --out s.sgf", "");
    let (drill, ..) =
        run_in(folder.path(), "play bare.sgf --playouts 20 --seed 1", "hint\nA1\nnext");
    let saved = std::fs::read_to_string(folder.path().join("s.sgf")).unwrap();
    let all = [report.as_str(), &drill, &saved].concat();
    for fact in ["proved)", "Failed", "Solved", "is needed", "The move was", "Correct", "This dis"]
    {
        assert!(!all.contains(fact), "{fact} in {all}");
    }
    assert!(drill.contains("(an estimate)") && drill.contains("not judge 1"), "{drill}");

    let commands = "loadsgf p.sgf 1\nreport_uncertainty on\nowl_attack K17\n";
    let (replies, ..) = run_in(folder.path(), "gtp --playouts 20 --seed 1", commands);
    assert!(replies.contains(" uncertain\n") || replies.contains("? unknown"), "{replies}");
}

#[cfg(unix)]
#[test]
fn an_interruption_keeps_the_finished_solutions() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    let folder = folder_with(&[("p.sgf", &format!("(;{THREE})(;SZ[9]){OPEN}"))]);
    let mut solver = command("solve p.sgf --json --out s.sgf --move-time 1000");
    solver.current_dir(folder.path()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = solver.spawn().unwrap();
    // The second problem is refused once the first is finished.
    let mut remarks = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(remarks.any(|line| line.unwrap().contains("problem 2")));
    Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap();
    let output = child.wait_with_output().unwrap();

    let answer: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(!output.status.success() && answer["problems"].as_array().unwrap().len() == 1);
    assert!(
        Tree::parse(&std::fs::read(folder.path().join("s.sgf")).unwrap())
            .unwrap()
            .to_string()
            .contains("B[ba]")
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_stdout_is_an_error_and_the_file_is_still_written() {
    for options in ["", "--json"] {
        let folder = folder_with(&[("p.sgf", &format!("(;{THREE})"))]);
        let mut solver = command(&format!("solve p.sgf --out s.sgf {options}"));
        let full = std::fs::File::create("/dev/full").unwrap();
        let output = solver.current_dir(folder.path()).stdout(full).output().unwrap();
        assert!(!output.status.success() && folder.path().join("s.sgf").exists());
        assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write to stdout"));
    }
}

#[cfg(unix)]
#[test]
fn a_file_name_stays_text() {
    let folder = folder_with(&[("a\x1b[2J.sgf", &format!("(;{THREE})(;SZ[9])"))]);
    let (stdout, stderr, _) = run_in(folder.path(), "solve a\x1b[2J.sgf", "");
    assert!(stdout.contains("[2J.sgf") && stderr.contains("[2J.sgf"), "{stdout}{stderr}");
    assert!(!stdout.contains('\x1b') && !stderr.contains('\x1b'));
}

/// White has three eyes, and the wall is open.
///
/// ```text
/// 19 . O . O . . O . .
/// 18 O O O O O O O . a
/// 17 X X X X X X X X .
///    A B C D E F G H J
/// ```
#[test]
fn a_proof_about_stones_that_were_only_guessed_does_not_overrule_the_file() {
    for (mark, agrees) in [("", Value::Null), ("MA[ab]", json!(false))] {
        let text = format!("(;AW[ab:gb][ba][da][ga]AB[ac:hc]{mark};B[ib]C[Correct])");
        let (answer, _) = solve(&text, "--threads 1");
        let problem = &answer["problems"][0];
        assert_eq!(
            (&problem["status"], &problem["agrees"]),
            (&json!("alive"), &agrees),
            "{answer}"
        );
    }
}
