//! A JSON query means what it means to KataGo. `tests/interop` holds these against the real one.

use serde_json::{Value, json};

use crate::analysis::{OPTIONS, answers, query};
use crate::driver::{command, finish, folder_with, run_in, transcript};
use crate::model::Model;

fn answer(fields: Value) -> Value {
    answers(&[query("q", fields)]).pop().unwrap()
}

fn answer_with(model: &Model, fields: Value) -> Value {
    let line = query("q", fields).into();
    let (stdout, _, _) = finish(command(OPTIONS).arg("--model").arg(&model.path), line);
    serde_json::from_str(&stdout).unwrap()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

/// From a list such as `BA1 WB2`.
fn stones(list: &str) -> Value {
    list.split(' ').map(|stone| json!([stone[..1], stone[1..]])).collect()
}

#[test]
fn the_advantage_goes_to_the_player_named_and_reaches_the_policy() {
    let model = Model::tiny();
    let ask = |doublings: i32, player: &str| {
        let settings =
            json!({"playoutDoublingAdvantage": doublings, "playoutDoublingAdvantagePla": player});
        let fields = json!({
            "moves": [["B", "D4"]], "maxVisits": 2, "includePolicy": true, "overrideSettings": settings,
        });
        answer_with(&model, fields)
    };
    let (ahead, behind) = (ask(2, ""), ask(-2, ""));
    assert_ne!(ahead["rootInfo"], behind["rootInfo"]);
    assert_ne!(ahead["policy"], behind["policy"]);
    assert_eq!(ask(2, "WHITE"), ahead);
    assert_eq!(ask(2, "BLACK"), behind);
}

#[test]
fn with_a_configuration_the_usual_view_is_the_side_to_moves() {
    let folder =
        folder_with(&[("empty.cfg", ""), ("black.cfg", "reportAnalysisWinratesAs = BLACK")]);
    for (options, view, is_whites) in [
        ("", "", false),
        ("-override-config maxTime=100", "", false),
        ("-config empty.cfg", "", true),
        ("-config empty.cfg", "BLACK", false),
        ("-config black.cfg", "", false),
        ("-config black.cfg -override-config reportAnalysisWinratesAs=", "", true),
    ] {
        let settings = json!({"reportAnalysisWinratesAs": view});
        let fields =
            json!({"initialPlayer": "W", "komi": 30, "maxVisits": 1, "overrideSettings": settings});
        let (stdout, _, _) =
            run_in(folder.path(), &format!("{OPTIONS} {options}"), &query("q", fields));
        let answer: Value = serde_json::from_str(&stdout).unwrap();
        assert_eq!(number(&answer["rootInfo"]["scoreLead"]) > 0.0, is_whites, "{options} {view}");
    }
}

#[test]
fn an_ignored_setting_draws_a_warning_and_the_query_is_answered() {
    for (model, key, value, warning) in [
        ("builtin", "maxVisit", json!(5), "did you mean maxVisits?"),
        ("builtin", "rootPolicyTemperature", json!(2), "is ignored"),
        ("builtin", "ignorePreRootHistory", json!(true), "is ignored"),
        ("none", "playoutDoublingAdvantage", json!(1), "no effect on playouts"),
    ] {
        let line = query("q", json!({"maxVisits": 1, "overrideSettings": {key: value}}));
        let (stdout, _) = transcript(&format!("{OPTIONS} --model {model}"), line);
        let lines: Vec<Value> = stdout.lines().map(|it| it.parse().unwrap()).collect();
        let text = lines[0]["warning"].as_str().unwrap();
        assert!(text.contains(key) && text.contains(warning), "{text}");
        assert_eq!(lines[1]["rootInfo"]["visits"], 1);
    }
    let quiet = json!({"ignorePreRootHistory": false, "warnUnusedFields": false, "maxTime": ""});
    assert_eq!(answers(&[query("q", json!({"colour": 1, "overrideSettings": quiet}))]).len(), 1);
}

#[test]
fn initial_stones_are_put_down_one_by_one_and_capture() {
    let fields = |list, komi: f32| {
        json!({
            "initialStones": stones(list), "initialPlayer": "B", "rules": "japanese", "komi": komi,
            "maxVisits": 2, "includePolicy": true,
        })
    };
    for (given, left, blacks_prisoners) in [
        // A stone is captured, and one that comes too late is left out.
        ("WA1 BA2 BB1 WG7", "BA2 BB1 WG7", 1.0),
        ("BA2 BB1 WA1 WG7", "BA2 BB1 WG7", 0.0),
        // A stone that fills the last liberty of its chain takes the chain along.
        ("BA2 BB2 BC1 WA1 WB1 WG7", "BA2 BB2 BC1 WG7", 2.0),
        // A later stone replaces an earlier one.
        ("BA2 BB2 BC1 BD4 WG7 WG7 WD4", "BA2 BB2 BC1 WG7 WD4", 0.0),
        ("BA2 BB2 BC1 BB1 WB1 WG7", "BA2 BB2 BC1 WB1 WG7", 0.0),
    ] {
        assert_eq!(
            answer(fields(given, 6.5)),
            answer(fields(left, 6.5 - blacks_prisoners)),
            "{given}"
        );
    }
}

#[test]
fn a_komi_of_350_is_350() {
    let lines = answers(&[query("q", json!({"komi": 350}))]);
    assert!(lines[0]["field"] == "komi" && lines[0]["warning"].is_string());
    // Both are beyond what the network is shown.
    assert_eq!(lines.last(), Some(&answer(json!({"komi": 351}))));
}

#[test]
fn the_searchs_own_values_are_sent() {
    let found = answer(json!({"komi": -30, "maxVisits": 200, "includePVVisits": true}));
    let (root, moves) = (&found["rootInfo"], found["moveInfos"].as_array().unwrap());
    // Only the score can take a utility beyond that of a certain win.
    assert!(number(&root["utility"]) > 1.0 && number(&moves[0]["utility"]) > 1.0, "{root}");
    let weights: f64 = moves.iter().map(|info| number(&info["weight"])).sum();
    assert!((weights - number(&root["weight"])).abs() < 0.1 && weights > 100.0);
    for info in moves {
        assert!(number(&info["utilityLcb"]) < number(&info["utility"]));
        let list = |key: &str| info[key].as_array().unwrap();
        let (positions, edges) = (list("pvVisits"), list("pvEdgeVisits"));
        assert!(positions.len() == list("pv").len() && edges.len() == positions.len());
        assert!(positions[0] == info["visits"] && edges[0] == info["edgeVisits"]);
        assert!(
            positions.iter().zip(&edges[1..]).all(|(before, next)| number(next) < number(before))
        );
    }
    let selection: Vec<_> = moves.iter().map(|info| number(&info["playSelectionValue"])).collect();
    assert!(selection[0] > selection[1] && selection.is_sorted_by(|a, b| a >= b));

    let unsearched = answer(json!({"komi": -30, "overrideSettings": {"maxTime": 0}}));
    assert!(unsearched["moveInfos"][0].get("pvVisits").is_none());
    for (raw, searched) in [("rawWinrate", "winrate"), ("rawLead", "scoreLead")] {
        assert_eq!(root[raw], unsearched["rootInfo"][searched]);
    }
    assert_ne!(root["rawLead"], root["scoreLead"]);
}
