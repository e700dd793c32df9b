//! The human-style network, alone and beside the main one.

use serde_json::{Value, json};
use tengen_net::tiny::{Design, Encoding};

use crate::driver::{QUICK, Tengen, command, numbers, values};
use crate::model::Model;

fn human() -> Model {
    Model::holding(&Design::HUMAN_STYLE.file(Encoding::Binary))
}

fn beside(model: &Model, options: &str) -> Tengen {
    Tengen::spawn(command(options).arg("--human-model").arg(&model.path))
}

fn ask(engine: &mut Tengen, profile: &str) -> Value {
    let query = json!({
        "id": "1", "moves": [["B", "C3"]], "boardXSize": 5, "boardYSize": 5, "maxVisits": 8,
        "includePolicy": true, "overrideSettings": {"humanSLProfile": profile},
    });
    engine.send(&query.to_string());
    serde_json::from_str(&engine.line()).unwrap()
}

#[test]
fn answers_have_its_policy_while_a_profile_is_set() {
    let model = human();
    let mut engine = beside(&model, "analysis --threads 1");
    let [kyu, dan, none] = ["rank_15k", "preaz_5d", ""].map(|profile| ask(&mut engine, profile));
    let policy: Vec<f64> = serde_json::from_value(kyu["humanPolicy"].clone()).unwrap();
    assert_eq!((policy.len(), policy[12]), (26, -1.0));
    assert!(policy.iter().sum::<f64>().abs() < 1e-4, "the legal moves add up to one");
    assert_ne!(kyu["humanPolicy"], dan["humanPolicy"]);
    let best = &kyu["moveInfos"][0];
    let point = tengen_board::Size::square(5).unwrap();
    let mut moves = point.points().map(|it| point.vertex(it).to_string()).chain(["pass".into()]);
    assert_eq!(best["humanPrior"], policy[moves.position(|it| best["move"] == it).unwrap()]);
    assert!(kyu["rootInfo"]["humanWinrate"].is_f64() && !none.to_string().contains("human"));
    assert!(
        ask(&mut engine, "rank_30k")["error"].as_str().unwrap().contains("rank_20k to rank_9d")
    );

    let warning = ask(&mut Tengen::start("analysis"), "rank_1d");
    assert!(warning["warning"].as_str().unwrap().contains("networks install human"));
}

#[test]
fn alone_it_searches_by_the_profile_which_the_cache_tells_apart() {
    let model = human();
    let mut engine = model.start("analysis --threads 1");
    let [kyu, dan, again] = ["rank_15k", "rank_5d", "rank_15k"].map(|it| ask(&mut engine, it));
    assert_ne!(kyu["policy"], dan["policy"]);
    assert_eq!(kyu["policy"], again["policy"]);
}

#[test]
fn gtp_shows_its_opinion_and_plays_its_moves() {
    let model = human();
    let mut engine = beside(&model, QUICK);
    assert_eq!(engine.ask("kata-raw-human-nn 0"), "? humanSLProfile is not set");
    assert!(engine.ask("kata-set-param humanSLProfile 5k").starts_with("? humanSLProfile must be"));
    let set = "boardsize 9 / kata-set-param humanSLProfile rank_5k";
    assert_eq!(engine.run(&format!("{set} / kata-get-param humanSLProfile")), "rank_5k");
    let line = engine.analyze("kata-analyze 1", 1.0);
    assert_eq!(numbers(&line, "humanPrior").len(), values(&line, "move").len());

    let mut first_moves = |share| {
        engine.run(&format!("kata-set-param humanSLChosenMoveProp {share}"));
        engine.run("clear_board / genmove b / genmove w / genmove b / list_stones b")
    };
    assert_eq!(first_moves(0), first_moves(0));
    assert_ne!(first_moves(1), first_moves(0));
    assert!(Tengen::start("").ask("kata-raw-human-nn 0").contains("--human-model"));
}

#[test]
fn a_rank_may_be_drawn_from_it() {
    let model = human();
    let moves = |options: &str| {
        let mut engine = beside(&model, &format!("--seed 1 {options}"));
        engine.run("boardsize 9 / genmove b / genmove w / genmove b / list_stones b")
    };
    assert_ne!(moves("--rank 1k --human"), moves("--rank 1k"));
    assert!(!moves("--rank 9d --human").is_empty());
    let mut engine = beside(&model, "--rank 8k --human");
    assert!(engine.ask("tengen-param rank 25k").contains("from 20k to 9d"));
}
