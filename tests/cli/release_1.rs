//! What release 1 stored keeps opening.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use tempfile::TempDir;

use crate::driver::{EVALUATORS, QUICK, Tengen, command, run_in};

fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release-1").join(name)
}

fn text(name: &str) -> String {
    fs::read_to_string(stored(name)).unwrap()
}

pub fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

fn copy_of(names: &[&str]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for name in names {
        fs::copy(stored(name), folder.path().join(Path::new(name).file_name().unwrap())).unwrap();
    }
    folder
}

/// The fields of `old` that `new` lacks, or holds another kind of value in. A null stands for an
/// absent value of any kind, and an array's first element for all.
fn lost_fields(old: &Value, new: &Value, path: &str) -> Vec<String> {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => (old.iter())
            .flat_map(|(key, old)| match new.get(key) {
                Some(new) => lost_fields(old, new, &format!("{path}.{key}")),
                None => vec![format!("{path}.{key}")],
            })
            .collect(),
        (Value::Array(old), Value::Array(new)) => match old.first() {
            Some(old) => lost_fields(old, new.first().unwrap_or(&Value::Null), path),
            None => Vec::new(),
        },
        (Value::Null, _) => Vec::new(),
        _ if std::mem::discriminant(old) == std::mem::discriminant(new) => Vec::new(),
        _ => vec![path.into()],
    }
}

pub fn assert_keeps_fields(old: &str, new: &str) {
    assert_eq!(lost_fields(&json(old), &json(new), ""), [""; 0], "in {new}");
}

#[test]
fn a_lost_or_changed_field_is_noticed() {
    let old = json(r#"{"a":1,"b":[{"c":"x","d":null}],"e":true}"#);
    assert_eq!(
        lost_fields(&old, &json(r#"{"a":"1","b":[{"d":2}],"e":false,"f":0}"#), ""),
        [".a", ".b.c"]
    );
}

#[test]
fn a_match_folder_gives_the_same_report_and_can_be_continued() {
    let files = ["match/results.jsonl", "match/game-0001.sgf", "match/game-0002.sgf"];
    let folder = copy_of(&files);
    let (report, _, _) = run_in(folder.path(), "match --report . --sprt 0,50 --json", "");
    assert_keeps_fields(&text("match.json"), &report);
    assert_eq!(
        json(&report)["pairings"][0]["tally"],
        json(&text("match.json"))["pairings"][0]["tally"]
    );

    let mut longer = command("match --size 7 --games 4 --rules tromp-taylor --clock 600+5 --out .");
    for playouts in [100, 20] {
        longer.args(["--engine", &format!("tengen --threads 1 --seed 1 --playouts {playouts}")]);
    }
    let binary = Path::new(env!("CARGO_BIN_EXE_tengen"));
    let output =
        longer.current_dir(folder.path()).env("PATH", binary.parent().unwrap()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let now = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert!(now("results.jsonl").starts_with(&text(files[0])));
    assert_eq!((now("results.jsonl").lines().count(), now("game-0002.sgf")), (5, text(files[2])));
}

#[test]
fn saved_games_come_back_whole() {
    let folder = copy_of(&["played.sgf", "printed.sgf"]);
    let (screen, _, _) = run_in(folder.path(), "play played.sgf --seed 1", "quit");
    for part in ["White: Tengen level 3", "Black: you", "komi 0.5", "10:00 + 3 x 0:30"] {
        assert!(screen.contains(part), "{part} in {screen}");
    }
    let mut engine = Tengen::spawn(command(QUICK).current_dir(folder.path()));
    for (name, black, white) in [("played", "G7 C3", "G3"), ("printed", "G7 C3", "C7 E5")] {
        engine.run(&format!("loadsgf {name}.sgf"));
        assert_eq!([engine.run("list_stones b"), engine.run("list_stones w")], [black, white]);
    }
    assert_eq!(engine.run("get_komi"), "0.5");
    assert!(engine.run("kata-get-rules").contains("TERRITORY"));
    assert!(engine.run("printsgf").contains(";W[ee];B[];W[cc]"));
}

#[test]
fn a_review_opens_and_a_new_one_keeps_its_fields() {
    for model in EVALUATORS {
        let folder = copy_of(&["review/game.sgf"]);
        let (_, stderr, succeeded) =
            run_in(folder.path(), &format!("review game.sgf {QUICK} {model}"), "");
        assert!(succeeded, "{stderr}");
        let now = |name| fs::read_to_string(folder.path().join("review").join(name)).unwrap();
        assert_keeps_fields(&text("review/game.json"), &now("game.json"));
        let moves = |json: &str| {
            serde_json::from_str::<Value>(json).unwrap()["moves"].as_array().unwrap().len()
        };
        assert_eq!(moves(&now("game.json")), moves(&text("review/game.json")));
        let sgf = now("game.sgf");
        assert!(!sgf.contains("A KataGo network") && !sgf.contains("about 54.6"), "{sgf}");
        assert!(sgf.matches("C[Tengen's choice for move 2").count() == 1, "{sgf}");
    }
}
