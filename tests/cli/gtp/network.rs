//! The binary with a network: a tiny one with random weights, which plays legally but not well.

use std::io::Write;

use tengen_net::tiny::{self, Encoding};

use crate::driver::{QUICK, Tengen, command, is_vertex, numbers};
use crate::model::Model;

#[test]
fn raw_output_has_katagos_shape() {
    let model = Model::tiny();
    let mut engine = model.start(QUICK);
    let reply = engine.run("rectangular_boardsize 4 3 / play b A3 / kata-raw-nn 2");
    let lines: Vec<Vec<_>> = reply.lines().map(|line| line.split_whitespace().collect()).collect();
    let heads: Vec<_> = lines.iter().map(|line| line[0]).collect();
    assert_eq!(lines[0], ["symmetry", "2"]);
    assert_eq!([heads[1], heads[10], heads[11]], ["whiteWin", "policy", "NAN"]);
    assert_eq!([heads[14], heads[15]], ["policyPass", "whiteOwnership"]);
    assert_eq!((lines.len(), lines[18].len()), (19, 4));
    let priors = lines[11..15].concat().into_iter().filter_map(|word| word.parse::<f64>().ok());
    assert!((priors.filter(|prior| !prior.is_nan()).sum::<f64>() - 1.0).abs() < 1e-4);

    assert_eq!(engine.run("kata-raw-nn all").matches("symmetry").count(), 8);
    for bad in ["kata-raw-nn", "kata-raw-nn 8", "kata-raw-nn -1", "kata-raw-nn 0 0"] {
        assert!(engine.ask(bad).starts_with("? syntax error"), "{bad}");
    }
    assert!(Tengen::start("--model none").ask("kata-raw-nn 0").contains("--model"));
}

#[test]
fn the_option_and_the_variable_both_bring_the_network_into_the_search() {
    let model = Model::tiny();
    let opinion = |mut engine: Tengen| {
        engine.run("boardsize 7");
        [engine.run("tengen-prior b"), engine.run("kata-genmove_analyze b 100000")]
    };
    let by_option = opinion(model.start(QUICK));
    assert_eq!(by_option, opinion(Tengen::spawn(command(QUICK).env("TENGEN_MODEL", &model.path))));
    let without = opinion(Tengen::spawn(command(QUICK).env("TENGEN_MODEL", "")));
    assert!(by_option[0] != without[0] && by_option[1] != without[1]);
    assert!(numbers(&by_option[1], "visits").iter().sum::<f64>() > 0.0);
}

#[test]
fn the_built_in_network_is_the_default_and_a_file_wins_over_a_name() {
    let folder = tempfile::tempdir().unwrap();
    let names = |options: &str, variable: &str| {
        let mut command = command(&format!("analysis {options}"));
        let mut engine = Tengen::spawn(command.current_dir(&folder).env("TENGEN_MODEL", variable));
        engine.send(r#"{"id":"1","action":"query_models"}"#);
        let answer: serde_json::Value = serde_json::from_str(&engine.line()).unwrap();
        answer["models"][0]["name"].as_str().unwrap_or("playouts").to_owned()
    };
    let builtin = tengen_engine::Network::builtin();
    for (options, variable) in [("", ""), ("", "builtin"), ("--model builtin", "none")] {
        assert_eq!(names(options, variable), builtin.name());
    }
    assert_eq!([names("--model none", "builtin"), names("", "none")], ["playouts"; 2]);

    std::fs::create_dir(folder.path().join("builtin")).unwrap();
    assert_eq!(names("--model builtin", ""), builtin.name());
    std::fs::write(folder.path().join("none"), tiny::network(8, Encoding::Binary)).unwrap();
    assert_eq!(names("--model none", ""), "tiny-v8");
}

#[test]
fn a_board_too_large_for_the_network_is_played_with_playouts() {
    let model = Model::tiny();
    let mut engine = model.start(QUICK);
    let large = "boardsize 21 / genmove b";
    assert_eq!(engine.run(large), Tengen::start(&format!("{QUICK} --model none")).run(large));
    assert!(engine.ask("kata-raw-nn 0").contains("19x19"));
    assert!(is_vertex(&engine.run("boardsize 9 / genmove b")));
}

#[test]
fn an_empty_clock_still_gets_a_move() {
    let model = Model::tiny();
    let commands = "time_settings 1 0 0 / time_left b 0 0 / genmove b";
    assert!(is_vertex(&model.start("--threads 2").run(commands)));
}

#[test]
fn a_game_comes_to_its_end() {
    let model = Model::tiny();
    let mut engine = model.start("--threads 1 --playouts 8 --seed 1 --no-resign");
    engine.run("boardsize 5");
    let mut moves = ["b", "w"].iter().cycle().map(|color| engine.run(&format!("genmove {color}")));
    let mut passes = 0;
    let is_over = |mv: String| {
        passes = if mv == "pass" { passes + 1 } else { 0 };
        passes == 2
    };
    assert!(moves.by_ref().take(1000).any(is_over));
    assert!(engine.run("final_score").starts_with(['B', 'W']));
}

#[test]
fn a_file_that_will_not_load_is_explained_in_replies_and_on_stderr() {
    let whole = tiny::network(8, Encoding::Binary);
    for (bytes, cause) in [(&whole[..9000], "ends early"), (b"new 99 22 19", "version is 99")] {
        let model = Model::holding(bytes);
        let mut child = command("--model").arg(&model.path).spawn().unwrap();
        child.stdin.take().unwrap().write_all(b"1 name\n2 genmove b\n3 quit\n").unwrap();
        let output = child.wait_with_output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|b| String::from_utf8(b).unwrap());
        let reason = stderr.strip_prefix("tengen: ").unwrap().trim_end();
        assert!(["碁 net.txt.gz", cause, "8 to 17"].iter().all(|part| reason.contains(part)));
        assert_eq!(stdout, format!("?1 {reason}\n\n?2 {reason}\n\n=3 \n\n"));
        assert_eq!((output.status.code(), reason.lines().count()), (Some(1), 1));
    }
}

#[test]
fn bench_reports_the_kernel_that_was_asked_for() {
    let model = Model::tiny();
    let bench = |kernel| {
        let mut bench = command("bench --size 5 --json --move-time 0.01 --model");
        bench.arg(&model.path).env("TENGEN_KERNEL", kernel).output().unwrap()
    };
    let figures: serde_json::Value = serde_json::from_slice(&bench("portable").stdout).unwrap();
    assert_eq!(figures["kernel"], "portable");
    assert!(figures["evals_per_s"].as_f64().unwrap() > 0.0);
    assert!(String::from_utf8(bench("mmx").stderr).unwrap().contains("this CPU runs"));
    let builtin = command("bench").env("TENGEN_KERNEL", "mmx").output().unwrap();
    assert!(String::from_utf8(builtin.stderr).unwrap().contains("this CPU runs"));
}

#[test]
fn a_network_is_also_looked_for_beside_the_executable() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let program = folder.path().join(format!("碁 tengen{}", std::env::consts::EXE_SUFFIX));
    std::fs::hard_link(env!("CARGO_BIN_EXE_tengen"), &program).unwrap();
    std::fs::write(folder.path().join("my net"), tiny::network(8, Encoding::Binary)).unwrap();
    let output = std::process::Command::new(program).args(["--model", "my net"]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}
