//! The same JSON queries and settings to both programs, on the same network.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::{B6, g170, katago, last_reply, older, options};
use crate::gtp::Gtp;
use crate::raw_output::{TOLERANCE, differences};
use crate::{TENGEN, run};

/// It leaves out `reportAnalysisWinratesAs`.
const CONFIGURATION: &str = "
    logToStderr = false
    maxVisits = 2
    numAnalysisThreads = 1
    numSearchThreads = 1
    nnMaxBatchSize = 1
    nnCacheSizePowerOfTwo = 10
    nnMutexPoolSizePowerOfTwo = 8
    nnRandomize = false
    ignorePreRootHistory = false
";

/// For each query, Tengen's answer and KataGo's. The fields go on top of an empty 9x9 board.
fn ask_both(queries: &[Value]) -> Vec<[Value; 2]> {
    ask_both_with_seed(queries, 1)
}

fn ask_both_with_seed(queries: &[Value], seed: u64) -> Vec<[Value; 2]> {
    let folder = TempDir::new().unwrap();
    let mut lines = String::new();
    for (id, fields) in queries.iter().enumerate() {
        let mut query = json!({
            "id": id.to_string(), "moves": [], "boardXSize": 9, "boardYSize": 9, "rules": "japanese",
        });
        query.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        lines += &format!("{query}\n");
    }
    fs::write(folder.path().join("queries"), lines).unwrap();
    fs::write(folder.path().join("analysis.cfg"), CONFIGURATION).unwrap();
    let answers = |program: &Path, options: &[&str]| -> Vec<Value> {
        let mut command = Command::new(program);
        command.args(["analysis", "-config", "analysis.cfg", "-model"]).arg(g170(B6, "bin"));
        command.args(options).current_dir(folder.path());
        let stdout = run(command.stdin(File::open(folder.path().join("queries")).unwrap()));
        stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    };
    let ours = answers(TENGEN.as_ref(), &["--threads", "1", "--seed", &seed.to_string()]);
    let both = [ours, answers(&older(), &[])];
    let answer = |id: usize, lines: &Vec<Value>| {
        let id = id.to_string();
        let found = lines.iter().find(|line| line["id"] == id && line["rootInfo"].is_object());
        found.unwrap_or_else(|| panic!("no answer to {id} in {lines:?}")).clone()
    };
    (0..queries.len()).map(|id| both.each_ref().map(|lines| answer(id, lines))).collect()
}

/// The programs show the network the board in different ways round, so values differ a little.
fn assert_close(answers: &[Value; 2], field: &str, tolerance: f64) {
    let [ours, theirs] = answers.each_ref().map(|it| it["rootInfo"][field].as_f64().unwrap());
    println!("query {}, {field}: {ours:.2}, and KataGo {theirs:.2}", answers[0]["id"]);
    assert!((ours - theirs).abs() < tolerance);
}

fn stones(color: &str, vertices: &str) -> Vec<Value> {
    vertices.split(' ').map(|vertex| json!([color, vertex])).collect()
}

#[test]
#[ignore = "needs KataGo"]
fn katrains_handicap_opponent_gets_the_same_lead() {
    let query = |player: &str| {
        json!({
            "boardXSize": 19, "boardYSize": 19, "komi": 0.5, "maxVisits": 20,
            "initialStones": stones("B", "D4 Q16 D16 Q4"), "initialPlayer": "W",
            "overrideSettings": {"playoutDoublingAdvantage": -1.5, "playoutDoublingAdvantagePla": player},
        })
    };
    let queries = ["BLACK", "WHITE", ""].map(query);
    let runs = [1, 2, 3, 4].map(|seed| ask_both_with_seed(&queries, seed));
    runs.iter().flatten().for_each(|answers| assert_close(answers, "rawLead", 2.0));
    // At a lead of 60 points, two searches by the same program differ by up to four.
    for id in 0..queries.len() {
        let [ours, theirs] = [0, 1].map(|program| {
            let leads = runs.iter().map(|run| &run[id][program]["rootInfo"]["scoreLead"]);
            leads.map(|lead| lead.as_f64().unwrap()).sum::<f64>() / runs.len() as f64
        });
        assert!((ours - theirs).abs() < 3.0, "query {id}: {ours:.2}, and KataGo {theirs:.2}");
    }
}

#[test]
#[ignore = "needs KataGo"]
fn the_raw_output_knows_of_the_same_advantage() {
    let model = g170(B6, "bin");
    let (katago, _folder) = katago(&older(), &model);
    let mut engines = [Gtp::start(TENGEN, &options(&model)), katago];
    for setting in ["Pla WHITE", "Pla BLACK", "Pla"] {
        let commands = format!(
            "boardsize 9 / kata-set-rules japanese / komi 6.5 / clear_board / play b E5 / \
             kata-set-param playoutDoublingAdvantage 2 / \
             kata-set-param playoutDoublingAdvantage{setting} / kata-raw-nn 0"
        );
        let [ours, theirs] = engines.each_mut().map(|engine| last_reply(engine, &commands));
        for (field, difference) in differences(&ours, &theirs) {
            assert!(difference <= TOLERANCE, "{field} differs by {difference} with {setting}");
        }
    }
}

#[test]
#[ignore = "needs KataGo"]
fn crowded_initial_stones_leave_the_same_board() {
    let mut random = SmallRng::seed_from_u64(1);
    let mut queries = Vec::new();
    for number in 0..100 {
        let mut stone = || {
            let color = if random.random() { "B" } else { "W" };
            json!([color, format!("({},{})", random.random_range(0..4), random.random_range(0..4))])
        };
        let stones: Vec<_> = (0..10 + number).map(|_| stone()).collect();
        // Which points are legal for each colour gives away the stones and their liberties.
        for player in ["B", "W"] {
            queries.push(json!({
                "boardXSize": 4, "boardYSize": 4, "initialStones": stones, "initialPlayer": player,
                "includePolicy": true,
            }));
        }
    }
    for (answers, query) in ask_both(&queries).iter().zip(&queries) {
        let [ours, theirs] = answers.each_ref().map(|answer| {
            let policy = answer["policy"].as_array().unwrap();
            policy.iter().map(|prior| prior == -1.0).collect::<Vec<_>>()
        });
        assert_eq!(ours, theirs, "{query}");
    }
}

#[test]
#[ignore = "needs KataGo"]
fn prisoners_of_the_set_up_count_alike() {
    let captured = [
        stones("W", "A1 B1 C1 D1 E1 F1 G1 H1 J1 C7 G7 E6"),
        stones("B", "A2 B2 C2 D2 E2 F2 G2 H2 J2"),
    ];
    let queries = [
        json!({"initialStones": captured.concat(), "komi": 6.5}),
        json!({"initialStones": captured.concat(), "komi": 6.5, "rules": "chinese"}),
    ];
    let answers = ask_both(&queries);
    assert_close(&answers[0], "rawLead", 3.0);
    assert_close(&answers[1], "rawLead", 3.0);
}

#[test]
#[ignore = "needs KataGo"]
fn an_answer_has_katagos_fields() {
    let query = json!({"moves": [["B", "E5"], ["W", "C4"], ["B", "G6"]], "komi": 5.5, "maxVisits": 100, "includePVVisits": true});
    let answers = ask_both(&[query]).remove(0);
    let missing = |pointer: &str| {
        let [ours, theirs] = answers.each_ref().map(|answer| {
            answer.pointer(pointer).unwrap().as_object().unwrap().keys().collect::<BTreeSet<_>>()
        });
        theirs.difference(&ours).map(|key| key.as_str()).collect::<Vec<_>>()
    };
    assert!(missing("").is_empty() && missing("/moveInfos/0").is_empty());
    assert_eq!(missing("/rootInfo"), ["symHash", "thisHash"]);
    for (field, tolerance) in [
        ("rawWinrate", 0.1),
        ("rawLead", 1.0),
        ("rawScoreSelfplay", 2.0),
        ("rawScoreSelfplayStdev", 2.0),
        ("rawNoResultProb", 0.01),
        ("rawStWrError", 1e-6),
        ("rawStScoreError", 1e-6),
        ("rawVarTimeLeft", 1e-6),
        ("utility", 0.3),
        ("weight", 10.0),
    ] {
        assert_close(&answers, field, tolerance);
    }
}
