//! `tengen analysis`: KataGo's JSON protocol.

use std::io::{Read, Write};

use serde_json::{Value, json};

use crate::driver::{Tengen, await_exit, command, transcript};
use crate::model::Model;

pub const OPTIONS: &str = "analysis --threads 1 --seed 1 --memory 32";
const ENDLESS: u64 = 1_000_000_000;

/// A query about the empty 7x7 board, with these fields on top.
pub fn query(id: &str, fields: Value) -> String {
    let mut query =
        json!({"id": id, "moves": [], "boardXSize": 7, "boardYSize": 7, "maxVisits": 50});
    query.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    query.to_string()
}

pub fn answers(lines: &[String]) -> Vec<Value> {
    let (stdout, _) = transcript(OPTIONS, lines.join("\n"));
    stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn next(engine: &mut Tengen) -> Value {
    serde_json::from_str(&engine.line()).unwrap()
}

fn next_final(engine: &mut Tengen) -> Value {
    std::iter::repeat_with(|| next(engine)).find(|line| line["isDuringSearch"] != true).unwrap()
}

/// Black has the four left columns and White the other three.
fn walls() -> Value {
    let wall = |color, column| (1..=7).map(move |row| json!([color, format!("{column}{row}")]));
    wall("B", 'D').chain(wall("W", 'E')).collect()
}

#[test]
fn values_are_blacks_unless_another_view_is_asked_for() {
    let ask = |view: &str| {
        let fields = json!({
            "initialStones": walls(), "initialPlayer": "W", "komi": -20, "maxVisits": 200,
            "includeOwnership": true, "includeMovesOwnership": true,
            "overrideSettings": {"reportAnalysisWinratesAs": view, "wideRootNoise": 0.04},
        });
        answers(&[query("q", fields)]).remove(0)
    };
    for (view, sign) in [("BLACK", 1.0), ("WHITE", -1.0), ("SIDETOMOVE", -1.0)] {
        let answer = ask(view);
        assert_eq!(
            (&answer["rootInfo"]["visits"], &answer["rootInfo"]["currentPlayer"]),
            (&json!(200), &json!("W"))
        );
        let signed = |value: &Value| sign * value.as_f64().unwrap();
        let best = &answer["moveInfos"][0];
        for part in [&answer["rootInfo"], best] {
            assert!(
                signed(&part["winrate"]) - sign * 0.5 > 0.3 && signed(&part["scoreLead"]) > 10.0
            );
        }
        for ownership in [&answer["ownership"], &best["ownership"]] {
            assert!(signed(&ownership[3]) > 0.5 && ownership.as_array().unwrap().len() == 49);
        }
        assert_ne!(answer["ownership"], best["ownership"]);
        assert_eq!((&best["order"], &best["pv"][0]), (&json!(0), &best["move"]));
    }
}

#[test]
fn the_policy_covers_every_legal_move_even_those_avoided() {
    let only = json!([{"player": "W", "moves": ["B1", "(2,6)"], "untilDepth": 1}]);
    let fields = json!({"moves": [["B", "A7"]], "includePolicy": true, "allowMoves": only});
    let answer = answers(&[query("q", fields)]).remove(0);
    let policy: Vec<f64> = serde_json::from_value(answer["policy"].clone()).unwrap();
    assert_eq!((policy.len(), policy[0]), (50, -1.0));
    assert!((policy[1..].iter().sum::<f64>() - 1.0).abs() < 1e-3 && policy[24] > 0.0);
    let moves = answer["moveInfos"].as_array().unwrap();
    assert!(moves.iter().all(|info| info["move"] == "B1" || info["move"] == "C1"));
}

#[test]
fn every_turn_gets_one_answer_in_the_order_of_priority() {
    let moves = json!([["B", "D4"], ["B", "C3"], ["W", "pass"]]);
    let fields = json!({"moves": moves, "analyzeTurns": [0, 1, 2, 3], "priorities": [0, 5, -1, 9], "maxVisits": 1});
    let answers = answers(&[query("q", fields)]);
    let order: Vec<_> = answers
        .iter()
        .map(|it| format!("{} {}", it["turnNumber"], it["rootInfo"]["currentPlayer"]))
        .collect();
    assert_eq!(order, [r#"3 "B""#, r#"1 "W""#, r#"0 "B""#, r#"2 "W""#]);
}

#[test]
fn a_bad_query_is_refused_by_its_field_and_the_others_go_on() {
    let cases = [
        ("moves", json!([["B", "D4"], ["W", "D4"]]), "Illegal move 1"),
        ("moves", json!([["B", "A2"], ["B", "B1"], ["W", "A1"]]), "suicide"),
        ("moves", json!([["B", "Z9"]]), "Z9"),
        ("moves", json!([["red", "D4"]]), "red"),
        ("moves", json!(vec![["B", "pass"]; 10_001]), "at most 10000"),
        ("moves", json!(null), "required"),
        ("boardYSize", json!(26), "2 to 25"),
        ("rules", json!({"hasButton": true}), "hasButton"),
        ("komi", json!(1e300), "finite"),
        ("maxVisits", json!(0), "at least 1"),
        ("analyzeTurns", json!([1]), "0 to 0"),
        ("initialStones", json!([["B", "pass"]]), "pass"),
        ("reportDuringSearchEvery", json!(-1), "seconds"),
        ("overrideSettings", json!({"maxTime": "soon"}), "maxTime"),
        ("action", json!("dance"), "terminate"),
    ];
    let mut lines: Vec<_> =
        cases.iter().map(|(field, value, _)| query("bad", json!({*field: value}))).collect();
    lines.extend(["[1]".into(), "{}".into(), "[".repeat(5000), "x".repeat(3 << 20), String::new()]);
    lines.push(query("good", json!({"colour": 1})));

    let answers = answers(&lines);
    for ((field, _, cause), answer) in cases.iter().zip(&answers) {
        assert_eq!((&answer["id"], &answer["field"]), (&json!("bad"), &json!(field)));
        assert!(answer["error"].as_str().unwrap().contains(cause), "{answer}");
    }
    let [nameless @ .., warning, good] = &answers[cases.len()..] else { panic!() };
    assert!(nameless.len() == 4 && nameless.iter().all(|answer| answer["error"].is_string()));
    assert_eq!((&warning["field"], warning["warning"].is_string()), (&json!("colour"), true));
    assert_eq!(good["rootInfo"]["visits"], 50);
}

#[test]
fn an_endless_search_reports_lets_others_by_and_can_be_ended() {
    let mut engine = Tengen::start(OPTIONS);
    engine.send(&query(
        "ponder",
        json!({"maxVisits": ENDLESS, "priority": 9, "reportDuringSearchEvery": 0.01}),
    ));
    assert_eq!(next(&mut engine)["isDuringSearch"], true);
    engine.send(&query("quick", json!({})));
    assert_eq!(next_final(&mut engine)["id"], "quick");

    let terminate = json!({"id": "t", "action": "terminate", "terminateId": "ponder"});
    engine.send(&terminate.to_string());
    assert_eq!(next_final(&mut engine), terminate);
    let last = next_final(&mut engine);
    assert!(last["id"] == "ponder" && last["rootInfo"]["visits"].is_u64());
    engine.close_stdin();
    assert!(await_exit(&mut engine.child).success());
}

#[test]
fn open_positions_are_limited_and_all_get_a_final_answer_when_cancelled() {
    let turns: Vec<_> = (0..10_000).collect();
    let long = query(
        "q",
        json!({"moves": vec![["B", "pass"]; 9999], "analyzeTurns": turns, "maxVisits": ENDLESS}),
    );
    let mut lines = vec![long; 11];
    lines.push(json!({"id": "t", "action": "terminate_all"}).to_string());
    let answers = answers(&lines);
    assert!(answers[0]["error"].as_str().unwrap().contains("at most 100000"));
    assert_eq!(answers.iter().filter(|answer| answer["isDuringSearch"] == false).count(), 100_000);
    assert!(answers.iter().filter(|answer| answer["noResults"] == true).count() > 99_900);
}

#[test]
fn it_starts_from_katagos_command_line() {
    let model = Model::tiny();
    let configuration = model.path.with_file_name("analysis.cfg");
    std::fs::write(&configuration, "maxVisits = 7\nnumSearchThreads = 8\n").unwrap();
    let mut command = command("analysis -override-config homeDataDir=x,maxTime=100 -model");
    let mut engine = Tengen::spawn(command.arg(&model.path).arg("-config").arg(&configuration));
    engine.send(r#"{"id":"m","action":"query_models"}"#);
    assert!(next(&mut engine)["models"][0]["name"].is_string());
    engine.send(&query("q", json!({"maxVisits": null})));
    assert_eq!(next(&mut engine)["rootInfo"]["visits"], 7);
}

#[test]
fn a_ko_may_be_retaken_at_once_and_excluding_every_move_leaves_none() {
    let ko = ["C4", "D4", "B3", "E3", "C2", "D2", "D3", "C3", "D3"];
    let ko: Value =
        ko.iter().zip(["B", "W"].iter().cycle()).map(|(at, by)| json!([by, at])).collect();
    let nothing = json!([{"player": "W", "moves": [], "untilDepth": 1}]);
    let answer = answers(&[query("q", json!({"moves": ko, "allowMoves": nothing}))]).remove(0);
    assert_eq!(
        (&answer["rootInfo"]["currentPlayer"], &answer["moveInfos"]),
        (&json!("W"), &json!([]))
    );

    let fields = json!({"moves": [["B", "D4"]], "initialPlayer": "W", "analyzeTurns": [0]});
    assert_eq!(answers(&[query("q", fields)])[0]["rootInfo"]["currentPlayer"], "W");
}

#[test]
fn no_number_of_endless_queries_starves_another() {
    let mut engine = Tengen::start(OPTIONS);
    let endless = json!({"maxVisits": ENDLESS, "firstReportDuringSearchAfter": 0});
    (0..40).for_each(|number| engine.send(&query(&number.to_string(), endless.clone())));
    let heard: std::collections::HashSet<_> =
        (0..40).map(|_| next(&mut engine)["id"].to_string()).collect();
    assert_eq!(heard.len(), 40);
    for priority in [-1, 0, 1] {
        engine.send(&query("quick", json!({"maxVisits": 1, "priority": priority})));
        assert_eq!(next_final(&mut engine)["id"], "quick");
    }
}

#[test]
fn a_new_query_gets_its_share_of_the_memory_that_others_have_filled() {
    let mut engine = Tengen::start("analysis --threads 1 --seed 1 --memory 8");
    for id in ["a", "b", "c", "d"] {
        let fields = json!({"maxVisits": ENDLESS, "priority": id.as_bytes()[0], "reportDuringSearchEvery": 0.01});
        engine.send(&query(id, fields));
        let is_full = |line: Value| line["id"] == id && line["memoryFull"] == true;
        while !is_full(next(&mut engine)) {}
    }
    engine.send(&query("new", json!({"maxVisits": 200, "priority": 999})));
    let is_answer = |line: &Value| line["id"] == "new" && line["isDuringSearch"] == false;
    let answer = std::iter::repeat_with(|| next(&mut engine)).find(is_answer).unwrap();
    assert!(answer["moveInfos"][0]["pv"].as_array().unwrap().len() > 2, "{answer}");

    let (stdout, _) = transcript("analysis --memory 1", query("q", json!({"maxVisits": 600})));
    assert!(stdout.contains(r#""warning":"memory ran short"#), "{stdout}");
}

#[test]
fn a_client_may_write_all_its_queries_before_it_reads() {
    let mut child = command(OPTIONS).spawn().unwrap();
    let line = query("q", json!({"maxVisits": 1, "boardXSize": 2, "boardYSize": 2, "colour": 1}));
    let mut stdin = child.stdin.take().unwrap();
    let (sender, written) = std::sync::mpsc::channel();
    std::thread::spawn(move || sender.send(stdin.write_all((line + "\n").repeat(3000).as_bytes())));
    written.recv_timeout(crate::driver::PATIENCE).unwrap().unwrap();
    let mut stdout = String::new();
    child.stdout.take().unwrap().read_to_string(&mut stdout).unwrap();
    assert!(stdout.lines().count() == 6000 && await_exit(&mut child).success());
}

#[test]
fn a_rank_names_its_move_beside_an_analysis_at_full_strength() {
    let ask = |fields| answers(&[query("q", fields)]).remove(0);
    let only_a1 = json!([{"player": "B", "moves": ["A1"], "untilDepth": 1}]);
    let (plain, ranked) = (ask(json!({})), ask(json!({"rank": "20k"})));
    assert!(plain.get("rankMove").is_none() && ranked["rankMove"].is_string());
    assert_eq!(plain["moveInfos"], ranked["moveInfos"]);
    assert_eq!(ask(json!({"rank": "20k", "allowMoves": only_a1}))["rankMove"], "A1");
    assert_eq!(ask(json!({"rank": "40k"}))["field"], "rank");
}
