//! Runs every `.tst` script under `gtp-fixtures` as gogui-regress would.
//!
//! A script is GTP commands. After one with an id, `#? [pattern]` is a regular expression that
//! the whole reply must match, `#? [!pattern]` one that it must not, and a `*` after the bracket
//! marks a known failure. Every command must succeed. A line `# options: ...` replaces the
//! engine's usual options, and `FIXTURE=text` in the environment picks scripts by their paths.

use std::path::{Path, PathBuf};
use std::{env, fs};

use regex_lite::Regex;

use crate::driver::{Tengen, command};
use crate::model::Model;

const USUAL_OPTIONS: &str = "--threads 1 --playouts 1000 --seed 1";
const NETWORK_VISITS: &str = "64";

#[test]
fn every_fixture_passes_with_playouts() {
    assert_none(&run_fixtures("gtp-fixtures", None));
}

#[test]
fn every_fixture_passes_with_the_built_in_network() {
    assert_none(&run_fixtures("gtp-fixtures", Some(Path::new("builtin"))));
}

/// Random weights play legally but not well, so their choice of move is not judged, nor whether
/// it left a stone.
#[test]
fn the_protocol_fixtures_pass_with_a_tiny_network() {
    let mut failures = run_fixtures("gtp-fixtures/protocol", Some(&Model::tiny().path));
    let is_a_choice =
        |failure: &str| failure.contains("genmove") || failure.contains("64 list_stones");
    failures.retain(|failure| !(is_a_choice(failure) && failure.contains(": expected")));
    assert_none(&failures);
}

#[test]
#[ignore = "needs a real network in TENGEN_MODEL"]
fn every_fixture_passes_with_a_real_network() {
    let model = env::var_os("TENGEN_MODEL").expect("TENGEN_MODEL is not set");
    assert_none(&run_fixtures("gtp-fixtures", Some(&fs::canonicalize(model).unwrap())));
}

fn assert_none(failures: &[String]) {
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

fn run_fixtures(folder: &str, model: Option<&Path>) -> Vec<String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut scripts = scripts_under(&root.join("gtp-fixtures"));
    let wanted = env::var("FIXTURE").unwrap_or_default();
    scripts.retain(|path| path.strip_prefix(root).unwrap().to_string_lossy().contains(&wanted));
    assert!(!scripts.is_empty(), "no fixture has {wanted} in its path");
    scripts.retain(|path| path.starts_with(root.join(folder)));
    assert!(!scripts.is_empty() || !wanted.is_empty(), "{folder} has no fixture");
    scripts.sort();

    let mut report = Vec::new();
    for path in scripts {
        let script = fs::read_to_string(&path).unwrap();
        for failure in failures(&script, path.parent().unwrap(), model) {
            report.push(format!("{}:{failure}", path.display()));
        }
    }
    report
}

#[test]
fn the_runner_notices_every_kind_of_failure() {
    let count = |script| failures(script, Path::new("."), None).len();
    assert_eq!(count("1 name\n#? [Teng.n|x]\n2 name\n#? [!Ten]\n3 name\n#? [x]*"), 0);
    assert_eq!(count("1 name\n#? [Ten]"), 1);
    assert_eq!(count("1 name\n#? [!Tengen]"), 1);
    assert_eq!(count("1 name\n#? [Tengen]*"), 1);
    assert_eq!(count("1 nonsense\n#? [!x]"), 1);
    assert_eq!(count("nonsense\nname"), 1);
    assert_eq!(count("name\n#? [Tengen]"), 1);
}

fn scripts_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths
        .flat_map(|path| if path.is_dir() { scripts_under(&path) } else { vec![path] })
        .filter(|path| path.extension().is_some_and(|extension| extension == "tst"))
        .collect()
}

/// Runs a script in a fresh process started in `folder`, with playouts if there is no model.
fn failures(script: &str, folder: &Path, model: Option<&Path>) -> Vec<String> {
    let options = script.lines().find_map(|line| line.strip_prefix("# options:"));
    let mut command = command(options.unwrap_or(USUAL_OPTIONS));
    command.arg("--model").arg(model.unwrap_or(Path::new("none")));
    // A script that sets a level or a single playout is about just that.
    if model.is_some() && options.is_none_or(|options| options.contains("--playouts 1000")) {
        command.args(["--playouts", NETWORK_VISITS]);
    }
    let mut engine = Tengen::spawn(command.current_dir(folder));
    let mut failures = Vec::new();
    let (mut asked, mut answer) = ("", None);
    for (line, number) in script.lines().map(str::trim).zip(1..) {
        if let Some(expectation) = line.strip_prefix("#?") {
            let has_id = asked.starts_with(|c: char| c.is_ascii_digit());
            match answer.as_deref() {
                _ if !has_id => failures.push(format!("{number}: {asked} needs an id")),
                Some(text) if !meets(text, expectation.trim()) => {
                    failures
                        .push(format!("{number}: {asked}: expected{expectation}, got [{text}]"));
                }
                _ => {}
            }
        } else if !line.is_empty() && !line.starts_with('#') {
            let reply = engine.ask(line);
            asked = line;
            answer = reply.strip_prefix('=').map(|rest| {
                rest.trim_start_matches(|c: char| c.is_ascii_digit()).trim().to_owned()
            });
            if answer.is_none() {
                failures.push(format!("{number}: {line}: {reply}"));
            }
        }
    }
    failures
}

fn meets(text: &str, expectation: &str) -> bool {
    let known_failure = expectation.ends_with('*');
    let bracketed = expectation.trim_end_matches('*');
    let pattern = bracketed.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    let pattern = pattern.unwrap_or_else(|| panic!("{expectation} is not in brackets")).trim();
    let (negated, pattern) = pattern.strip_prefix('!').map_or((false, pattern), |p| (true, p));
    let matches = Regex::new(&format!(r"(?ms)\A(?:{pattern})\z")).unwrap().is_match(text);
    (matches != negated) != known_failure
}
