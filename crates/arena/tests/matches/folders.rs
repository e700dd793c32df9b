//! Continuing, sharding and merging neither lose a game nor count one twice.

use std::fs;
use std::sync::atomic::{AtomicBool, Ordering};

use tengen_arena::{Error, Results, merge};

use crate::{Trial, assert_says};

fn numbers(results: &Results) -> Vec<u32> {
    results.records.iter().map(|record| record.number).collect()
}

#[test]
fn an_interrupted_match_resumes() {
    let trial = Trial::new(&["", ""], 6);
    let stop = AtomicBool::new(false);
    let run = trial.open(&trial.path("out"), &stop).unwrap().run(|results| {
        stop.store(results.records.len() == 3, Ordering::Relaxed);
    });
    assert!(matches!(run, Err(Error::Interrupted)));
    let before = Results::read(&trial.path("out")).unwrap();
    assert_eq!(numbers(&before), [1, 2, 3]);

    let after = trial.play();
    assert_eq!(numbers(&after), [1, 2, 3, 4, 5, 6]);
    assert_eq!(after.records[..3], before.records);
}

#[test]
fn more_games_continue_a_match_even_after_a_torn_write() {
    let mut trial = Trial::new(&["", ""], 3);
    trial.play();
    let text = trial.read("out/results.jsonl");
    fs::write(trial.path("out/results.jsonl"), &text[..text.len() - 20]).unwrap();
    trial.plan.games = 5;
    assert_eq!(numbers(&trial.play()), [1, 2, 3, 4, 5]);
}

#[test]
fn a_folder_that_is_not_this_match_is_left_alone() {
    let mut trial = Trial::new(&["", ""], 2);
    trial.play();
    let (path, text) = (trial.path("out/results.jsonl"), trial.read("out/results.jsonl"));
    let last_line = text.lines().last().unwrap();
    trial.settings.komi = 5.5;
    for (content, problem) in [
        (text.clone(), "holds another match, with komi 7.5 and not 5.5"),
        (text.replace("\"version\":1", "\"version\":2"), "has version 2, not 1"),
        (format!("{text}{last_line}\n"), "game 2 is listed twice"),
        (text.replace("\"engine\":1", "\"engine\":7"), "line 2 is damaged"),
        ("notes".into(), "holds no match"),
    ] {
        fs::write(&path, &content).unwrap();
        assert_says(&trial.error(), problem);
        assert_eq!(trial.read("out/results.jsonl"), content);
    }
    fs::remove_file(path).unwrap();
    assert_says(&trial.error(), "but no results.jsonl");
}

#[test]
fn a_running_match_keeps_another_out_and_lets_a_report_in() {
    let trial = Trial::new(&["", ""], 2);
    let stop = AtomicBool::new(false);
    let _running = trial.open(&trial.path("out"), &stop).unwrap();
    assert_says(&trial.error(), "another match is running");
    assert_eq!(numbers(&Results::read(&trial.path("out")).unwrap()), [0; 0]);
}

#[test]
fn merged_shards_are_the_whole_match() {
    let mut trial = Trial::new(&["", ""], 10);
    trial.play_in("whole").unwrap();
    for shard in ["1", "2", "3"] {
        trial.plan.shard = format!("{shard}/3").parse().unwrap();
        assert!(trial.play_in(shard).unwrap().records.len() <= 4);
    }
    let shards = ["1", "2", "3", "1"].map(|shard| trial.path(shard));
    for _ in 0..2 {
        assert_eq!(numbers(&merge(&shards, &trial.path("all")).unwrap()), Vec::from_iter(1..=10));
    }
    for number in 1..=10 {
        let sgf = |folder: &str| trial.read(&format!("{folder}/game-{number:04}.sgf"));
        assert_eq!(sgf("all"), sgf("whole"));
    }
}

#[test]
fn only_parts_of_one_match_merge() {
    let mut trial = Trial::new(&["", ""], 2);
    trial.play_in("a").unwrap();
    trial.play_in("again").unwrap();
    let again = trial.read("again/results.jsonl").replace("B+1.5", "B+2.5");
    fs::write(trial.path("again/results.jsonl"), again).unwrap();
    trial.settings.seed = 2;
    trial.play_in("other").unwrap();
    for (second, problem) in [("again", "game 1 was also played"), ("other", "seed 1 and not 2")] {
        let error = merge(&[trial.path(second), trial.path("a")], &trial.path("all")).unwrap_err();
        assert_says(&error.to_string(), problem);
        assert!(!trial.path("all").exists());
    }
}

#[test]
fn a_match_whose_first_line_was_torn_begins_again() {
    for torn in ["", "{\"vers", "{\"version\":1,\"names\":[\"Mo", "\0\0\0"] {
        let trial = Trial::new(&["", ""], 2);
        fs::create_dir(trial.path("out")).unwrap();
        fs::write(trial.path("out/results.jsonl"), torn).unwrap();
        trial.play();
        assert_eq!(numbers(&Results::read(&trial.path("out")).unwrap()), [1, 2]);

        fs::write(trial.path("out/results.jsonl"), torn).unwrap();
        assert_says(&trial.error(), "holds game-");
    }
}
