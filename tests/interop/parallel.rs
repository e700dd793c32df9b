//! A match spread by GNU parallel is the same match.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

use crate::{TENGEN, clean_match, games_counted, run, tengen_with};

#[test]
#[ignore = "needs GNU parallel"]
fn shards_merge_into_the_whole_match() {
    let scratch = TempDir::new().unwrap();
    let path = |name: &str| scratch.path().join(name).to_str().unwrap().to_owned();
    let (strong, weak) = (tengen_with(100), tengen_with(20));
    // Under these rules the board decides, so the engines cannot disagree on a count.
    let rules = ["--rules", "tromp-taylor", "--size", "7", "--games", "8"];
    let contest = [&["--engine", &strong, "--engine", &weak], &rules[..]].concat();

    run(Command::new("parallel").args(["--quote", TENGEN, "match"]).args(&contest).args([
        "--shard",
        "{}/3",
        "--out",
        &path("shard-{}"),
        ":::",
        "1",
        "2",
        "3",
    ]));
    let [one, two, three] = ["shard-1", "shard-2", "shard-3"].map(path);
    let merged = clean_match(&["--merge", &one, &two, &three, "--out", &path("merged")]);
    assert_eq!(games_counted(&merged), 8);

    clean_match(&[&contest[..], &["--out", &path("whole")]].concat());
    for number in 1..=8 {
        let start = |folder: &str| {
            let sgf = fs::read_to_string(path(&format!("{folder}/game-{number:04}.sgf"))).unwrap();
            let game = tengen_game::sgf::Tree::parse(sgf.as_bytes()).unwrap();
            let record = tengen_game::sgf::Record::from_tree(&game).unwrap();
            let black = record.info.into_iter().find(|(name, _)| name == "PB").unwrap();
            (black, record.game.turns()[..2].to_vec())
        };
        assert_eq!(start("merged"), start("whole"));
    }
}
