//! Tengen against the real programs that it has to work with.
//!
//! A plain `cargo test` ignores these, since they need those programs; a missing one is a failure.
//! `.ci/run` installs them and runs `cargo test --test interop -- --ignored`.

mod gnugo;
mod gtp;
mod katago;
mod katrain;
mod node;
mod parallel;
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod qemu;
#[path = "../common/raw_output.rs"]
mod raw_output;

use std::process::Command;

use serde_json::Value;

const TENGEN: &str = env!("CARGO_BIN_EXE_tengen");

/// Keeps what the user has installed out of the tests.
const NO_DATA: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/no-data");

/// The values of `TENGEN_MODEL` that every client is tried with.
const EVALUATORS: [&str; 2] = ["builtin", "none"];

/// Runs a program to its successful end, and returns what it printed.
fn run(command: &mut Command) -> String {
    let output = command
        .env("TENGEN_DATA", NO_DATA)
        .output()
        .unwrap_or_else(|cause| panic!("cannot run {command:?}: {cause}"));
    let [stdout, stderr] =
        [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));
    assert!(output.status.success(), "{command:?} failed:\n{stdout}\n{stderr}");
    stdout.into_owned()
}

/// The command line of a Tengen that plays the same way every time, with playouts.
fn tengen_with(playouts: u32) -> String {
    format!("\"{TENGEN}\" --threads 1 --seed 1 --playouts {playouts} --model none")
}

/// Runs `tengen match`, and returns the report of a match in which every game had a proper end.
fn clean_match(arguments: &[&str]) -> Value {
    let report = run(Command::new(TENGEN).args(["match", "--json"]).args(arguments));
    let report: Value = serde_json::from_str(&report).unwrap();
    for list in ["forfeits", "void"] {
        assert_eq!(report[list], Value::Array(Vec::new()), "{list}");
    }
    report
}

fn games_counted(report: &Value) -> u64 {
    let tally = report["pairings"][0]["tally"].as_object().unwrap();
    tally.values().filter_map(Value::as_u64).sum()
}
