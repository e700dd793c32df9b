//! Replays what real clients once said to Tengen, from `gtp-fixtures/exchanges`.
//!
//! A line there is `command -> reply`, with long replies cut short. Every command must still
//! succeed with a reply of the same kind. Tengen is free to choose other moves today, so each
//! move is taken back and the recorded one played in its place.

use std::fs;
use std::path::Path;

use tengen_game::Outcome;

use crate::driver::{EVALUATORS, Tengen, is_vertex};

#[test]
fn every_recorded_client_is_still_understood() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("gtp-fixtures/exchanges");
    let paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!paths.is_empty());
    for path in paths {
        println!("{}", path.display());
        let exchange = fs::read_to_string(path).unwrap();
        EVALUATORS.iter().for_each(|model| replay(&exchange, model));
    }
}

fn replay(exchange: &str, model: &str) {
    let options = exchange.lines().find_map(|line| line.strip_prefix("# options:")).unwrap();
    let mut engine =
        Tengen::start(&format!("--threads 1 --playouts 20 --seed 1 --no-resign {model} {options}"));
    let mut analysing = false;
    for line in exchange.lines().filter(|line| !line.starts_with('#')) {
        let (command, recorded) = line.split_once(" -> ").unwrap();
        let (head, recorded) = recorded.split_once(' ').unwrap_or((recorded, ""));
        engine.send(command);
        // A client ends an analysis just by sending its next command.
        if std::mem::take(&mut analysing) {
            engine.reply();
        }
        let words: Vec<_> =
            command.split(' ').skip_while(|word| word.parse::<u32>().is_ok()).collect();
        if words[0] == "kata-analyze" {
            assert_eq!(engine.line(), head, "{line}");
            assert!(engine.line().starts_with("info move "), "{line}");
            analysing = true;
            continue;
        }
        let reply = engine.reply();
        let text = reply.strip_prefix(&format!("{head} "));
        compare(&mut engine, &words, recorded, text.unwrap_or_else(|| panic!("{line}: {reply}")));
    }
}

fn compare(engine: &mut Tengen, command: &[&str], recorded: &str, text: &str) {
    let is_alike = match *command {
        ["genmove", color] => {
            engine.run(&format!("undo / play {color} {recorded}"));
            is_vertex(text) || text == "pass"
        }
        ["place_free_handicap", stones] => {
            engine.run(&format!("clear_board / set_free_handicap {recorded}"));
            text.split(' ').map(is_vertex).eq(vec![true; stones.parse().unwrap()])
        }
        ["final_score"] => text.parse::<Outcome>().is_ok(),
        ["cputime"] => text.parse::<f64>().is_ok(),
        ["name" | "protocol_version"] => text == recorded,
        _ => text.is_empty() == recorded.is_empty(),
    };
    assert!(is_alike, "{command:?} was answered with `{recorded}`, and now with `{text}`");
}
