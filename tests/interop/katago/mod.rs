//! Tengen's `kata-raw-nn` against KataGo's, on KataGo's networks and on one of each version.
//!
//! `KATAGO_PREFIX` names a conda environment with conda-forge's `katago`, which brings the networks.
//! That is too old for transformers: for the tests named `katago_1_17`, `KATAGO_1_17` names a newer
//! executable, and `KATAGO_1_17_MODELS` the folder `cpp/tests/models` of its source.

mod analysis;
mod positions;
mod transformer;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::{env, fs};

use tempfile::TempDir;
use tengen_engine::Network;
use tengen_net::tiny::{Design, Encoding};

use self::positions::{Case, POSITIONS_PER_GAME, played_by};
use crate::TENGEN;
use crate::gtp::Gtp;
use crate::raw_output::{TOLERANCE, differences, recording};

const MODELS: &str = "etc/conda/test-files/katago/0/cpp/tests/models";
const B6: &str = "g170-b6c96-s175395328-d26788732";
const B10: &str = "g170e-b10c128-s1141046784-d204142634";
const B28: &str = "var/katago/weights/kata1-b28c512nbt-s8209287936-d4596492266.bin.gz";

const PROFILES: [&str; 7] = [
    "rank_20k",
    "preaz_1d",
    "rank_3k_9d",
    "preaz_5d_12k",
    "proyear_1800",
    "proyear_2020",
    "proyear_2021",
];

const CONFIGURATION: &str = "
    logAllGTPCommunication = false
    logSearchInfo = false
    logToStderr = false
    rules = tromp-taylor
    numSearchThreads = 1
    nnCacheSizePowerOfTwo = 10
    nnMutexPoolSizePowerOfTwo = 8
    dynamicPlayoutDoublingAdvantageCapPerOppLead = 0
";

static GAMES: LazyLock<Vec<Case>> = LazyLock::new(|| {
    let network = Network::from_bytes(&std::fs::read(g170(B6, "bin")).unwrap()).unwrap();
    let positions = played_by(&network, &[(9, 9), (13, 13), (19, 19)]);
    for kind in [Case::has_ko, Case::has_ladder, Case::follows_a_pass] {
        let count = positions.iter().filter(|position| kind(position)).count();
        assert!(count >= 15, "the games were too tame to show anything");
    }
    positions
});

fn installed(path: &str) -> PathBuf {
    Path::new(&env::var_os("KATAGO_PREFIX").expect("KATAGO_PREFIX is not set")).join(path)
}

fn g170(name: &str, encoding: &str) -> PathBuf {
    installed(&format!("{MODELS}/{name}.{encoding}.gz"))
}

fn newer() -> PathBuf {
    env::var_os("KATAGO_1_17").expect("KATAGO_1_17 is not set").into()
}

fn older() -> PathBuf {
    installed("bin/katago")
}

fn generated(design: Design, folder: &TempDir) -> PathBuf {
    let model = folder.path().join(format!("tiny-{}.bin", design.name()));
    fs::write(&model, design.file(Encoding::Binary)).unwrap();
    model
}

/// The options of both programs. A human-style network takes both of its roles.
fn options(model: &Path) -> Vec<&str> {
    let model = model.to_str().unwrap();
    let human = ["-human-model", model, "-override-config", "humanSLProfile=rank_9d"];
    [&["gtp", "-model", model][..], if is_human_style(model) { &human } else { &[] }].concat()
}

fn is_human_style(name: &str) -> bool {
    name.contains(&Design::HUMAN_STYLE.name())
}

/// The commands that ask for the output of a network.
fn question(name: &str, number: usize, symmetry: usize) -> String {
    if !is_human_style(name) {
        return format!("kata-raw-nn {symmetry}");
    }
    let command = if number.is_multiple_of(2) { "kata-raw-human-nn" } else { "kata-raw-nn" };
    let profile = PROFILES[number % PROFILES.len()];
    format!("kata-set-param humanSLProfile {profile} / {command} {symmetry}")
}

/// KataGo with `model`, and the folder that it works in.
fn katago(program: &Path, model: &Path) -> (Gtp, TempDir) {
    let folder = TempDir::new().unwrap();
    let configuration = folder.path().join("gtp.cfg");
    // KataGo loads a network anew for each size of board, unless it may pad them all to 19x19.
    let pads = model.ends_with(B28);
    fs::write(&configuration, format!("{CONFIGURATION}gtpForceMaxNNSize = {pads}\n")).unwrap();
    let mut command = Command::new(program);
    command.args(options(model)).arg("-config").arg(configuration);
    (Gtp::spawn(command.stderr(Stdio::null())), folder)
}

/// Prints the largest difference in each field, and fails on any beyond the tolerance.
fn compare<'a>(program: &Path, model: &Path, positions: impl Iterator<Item = (&'a Case, usize)>) {
    let (katago, _folder) = katago(program, model);
    let mut engines =
        [Gtp::start(TENGEN, &[&options(model)[..], &["--threads", "1"]].concat()), katago];
    let mut ask = |commands: &str| engines.each_mut().map(|engine| last_reply(engine, commands));
    let model = model.to_str().unwrap();

    let mut worst = std::collections::BTreeMap::new();
    let (mut count, mut size) = (0, None);
    for (position, symmetry) in positions {
        let board = position.game.size();
        if size.replace(board) != Some(board) {
            ask(&format!("rectangular_boardsize {} {}", board.width(), board.height()));
        }
        let commands = position.commands();
        commands.iter().for_each(|command| drop(ask(command)));
        let [ours, theirs] = ask(&question(model, count, symmetry));
        for (field, difference) in differences(&ours, &theirs) {
            assert!(
                difference <= TOLERANCE,
                "{field} differs by {difference} with {model}, symmetry {symmetry}, after\n{}\n{}",
                commands.join(" / "),
                position.game.board(),
            );
            let largest = worst.entry(field.to_owned()).or_insert(0.0);
            *largest = difference.max(*largest);
        }
        count += 1;
    }
    assert!(count > 0);
    let shown = ["policy", "policyPass", "whiteWin", "whiteOwnership"];
    let shown = shown.map(|field| format!("{field} {:.6}", worst[field])).join(", ");
    println!("{model}, {count} positions: {shown}");
}

fn last_reply(engine: &mut Gtp, commands: &str) -> String {
    commands.split(" / ").map(|command| engine.reply(command)).collect::<Vec<_>>().pop().unwrap()
}

fn unturned(position: &Case) -> (&Case, usize) {
    (position, 0)
}

#[test]
#[ignore = "needs KataGo"]
fn the_g170_networks_agree() {
    compare(&older(), &g170(B6, "bin"), GAMES.iter().map(unturned));
    compare(&older(), &g170(B10, "bin"), GAMES.iter().map(unturned));
    compare(&older(), &g170(B6, "txt"), GAMES.iter().step_by(20).map(unturned));
}

#[test]
#[ignore = "needs KataGo"]
fn katago_runs_the_built_in_network_alike() {
    let model = Path::new(env!("CARGO_MANIFEST_DIR")).join("crates/puct/builtin.bin");
    compare(&older(), &model, GAMES.iter().step_by(3).map(unturned));
}

#[test]
#[ignore = "needs KataGo"]
fn a_large_nested_network_agrees() {
    compare(&older(), &installed(B28), GAMES.iter().step_by(22).map(unturned));
}

#[test]
#[ignore = "needs KataGo and b18c384nbt"]
fn the_real_b18_agrees() {
    let model = PathBuf::from(env::var_os("TENGEN_B18").expect("TENGEN_B18 is not set"));
    compare(&older(), &model, GAMES.iter().step_by(8).zip((0..8).cycle()));
}

#[test]
#[ignore = "needs KataGo 1.17"]
fn katago_1_17_agrees_on_its_own_transformers() {
    let models = env::var_os("KATAGO_1_17_MODELS").expect("KATAGO_1_17_MODELS is not set");
    for name in ["b7c96h3tfrs-test5-cnorm", "b7c96h6kv3qk32v16tflrs-fson-bnh"] {
        let model = Path::new(&models).join(format!("{name}.bin.gz"));
        compare(&newer(), &model, GAMES.iter().zip((0..8).cycle()));
    }
}

#[test]
#[ignore = "needs KataGo 1.17"]
fn katago_1_17_agrees_on_generated_transformers_and_its_recordings() {
    check_generated(&newer(), |design| design.version >= 17);
}

#[test]
#[ignore = "needs KataGo"]
fn katago_agrees_on_generated_networks_and_its_recordings() {
    check_generated(&older(), |design| design.version < 17);
}

/// Random weights play wild games, and notice every single input. They do so on odd boards, under
/// every symmetry. `RECORD=1` makes the recordings anew, as a change to the networks requires.
fn check_generated(program: &Path, is_wanted: impl Fn(&Design) -> bool) {
    let folder = TempDir::new().unwrap();
    for (number, design) in Design::all().enumerate().filter(|(_, design)| is_wanted(design)) {
        let (model, side) = (generated(design, &folder), number % 9 + 2);
        let boards = [(side, side), (side + 3, 4), (7, 7)];
        let positions =
            played_by(&Network::from_bytes(&std::fs::read(&model).unwrap()).unwrap(), &boards);
        compare(program, &model, positions.iter().zip((0..8).cycle()));

        let (mut katago, _folder) = katago(program, &model);
        let mut ask = |commands: &str| last_reply(&mut katago, commands);
        if env::var_os("RECORD").is_some() {
            let line = |commands: &String| format!("{commands} -> {}\n", shortened(&ask(commands)));
            let lines: String = questions(design, number).iter().map(line).collect();
            fs::write(recording(design), lines).unwrap();
        }
        for line in fs::read_to_string(recording(design)).unwrap().lines() {
            let (commands, recorded) = line.split_once(" -> ").unwrap();
            let differences = differences(recorded, &ask(commands));
            assert!(differences.iter().all(|&(_, by)| by < TOLERANCE / 10.0), "{commands}");
        }
    }
}

/// Two positions under each rule set. The features are the same for all designs, so each takes
/// other boards.
fn questions(design: Design, number: usize) -> Vec<String> {
    let boards = [(19, 19), (9, 9), (7, 7), (5, 5), (9, 4), (3, 8), (6, 6), (2, 3), (8, 8)];
    let board = [&boards[..], &[(7, 6), (9, 5), (6, 7), (4, 4)]].concat()[number];
    let cases = played_by(
        &Network::from_bytes(&std::fs::read(g170(B6, "bin")).unwrap()).unwrap(),
        &[board],
    );
    let ask = |(number, case): (usize, &Case)| {
        let (setting, symmetry) = (case.commands().join(" / "), (number + number / 8) % 8);
        let question = question(&design.name(), number, symmetry);
        format!("rectangular_boardsize {} {} / {setting} / {question}", board.0, board.1)
    };
    let two = cases.chunks(POSITIONS_PER_GAME).flat_map(|game| [&game[0], &game[game.len() - 1]]);
    two.enumerate().map(ask).collect()
}

fn shortened(reply: &str) -> String {
    let short = |word: &str| match word.parse::<f64>() {
        Ok(number) if number.is_finite() => ((number * 1e4).round() / 1e4).to_string(),
        _ => word.into(),
    };
    reply.split_whitespace().map(short).collect::<Vec<_>>().join(" ")
}
